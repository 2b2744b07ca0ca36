"""The settings that the box starts with. A broken file never stops it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from firmware.durable import write_file
from firmware.settings.model import Settings

if TYPE_CHECKING:
    from firmware.textfile import TextError

_TOLD_IN_FULL = 3
_LINES_LISTED = 6


def load(path: Path | None, state: Path) -> tuple[Settings, str | None]:
    """The file's settings, or else the last good ones or the defaults; and any problems, worded for the panel."""
    if path is None:
        return Settings(), None
    from firmware.settings.review import LAST_GOOD, review

    found = review(path, state)
    if found.text is not None:
        with suppress(OSError):
            _keep(found.text.encode(), state / LAST_GOOD)
    return found.settings, _notice(found.problems) or None


def _notice(problems: "Sequence[TextError]") -> str:
    """The first few in full, and where the others are."""
    told, others = [str(problem) for problem in problems[:_TOLD_IN_FULL]], problems[_TOLD_IN_FULL:]
    if others:
        lines = [str(line) for line in dict.fromkeys(problem.line for problem in others) if line]
        listed = ", ".join(lines[:_LINES_LISTED]) + (" and later" if lines[_LINES_LISTED:] else "")
        told.append(f"and {len(others)} more" + (f", on line{'s' if lines[1:] else ''} {listed}" if lines else ""))
    return "; ".join(told).replace("?; ", "? ")


def _keep(data: bytes, copy: Path) -> None:
    """Writes only what has changed, to spare the card."""
    with suppress(OSError):
        if copy.stat().st_size == len(data) and copy.read_bytes() == data:
            return
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_file(copy, data)
