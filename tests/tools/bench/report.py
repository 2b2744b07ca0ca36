"""The table of results, for the terminal and for the docs."""

import os
import platform
import re
from pathlib import Path
from typing import NamedTuple

from tests.tools.manual import rewrite_between_marks

PAGE = Path(__file__).parents[3] / "docs/testing.md"
_HEADINGS = ("What", "Stock", "Victory Lane", "Ratio", "Target", "Result")


class Row(NamedTuple):
    what: str
    stock: str
    ours: str
    ratio: float | None = None  # ours over stock
    target: str = ""
    met: bool | None = None  # None for a figure that is only reported
    is_headline: bool = False  # goes in the manual's first table

    def as_headline(self):
        return self._replace(is_headline=True)

    def cells(self):
        result = {True: "met", False: "MISSED", None: "reported"}[self.met]
        return self.what, self.stock, self.ours, "" if self.ratio is None else f"{self.ratio:.2f}", self.target, result


def at_most(what, stock, ours, limit, format_value):
    """A row whose target is a ratio to stock."""
    return Row(
        what, format_value(stock), format_value(ours), ours / stock, f"ratio ≤ {limit:.2g}", ours / stock <= limit
    )


def milliseconds(seconds):
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def kilohertz(hertz):
    return f"{hertz // 1000} kHz"


def table(rows):
    lines = [_HEADINGS, *(row.cells() for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def hardware():
    named = re.findall(r"^(?:model name|Model)\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    processor = ", ".join([*named[-1:], platform.machine()])
    return f"{os.cpu_count()} cores ({processor}), {platform.system()}, Python {platform.python_version()}"


def rewrite(page, rows):
    headlines = [row for row in rows if row.is_headline]
    others = [row for row in rows if not row.is_headline]
    parts = f"Measured by `make bench` on {hardware()}.", table(headlines), "The rest:", table(others)
    rewrite_between_marks(page, "make bench", "\n\n".join(parts))
