"""The settings that the box starts with. A broken file never stops it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from firmware.durable import write_file
from firmware.settings.model import Settings, default_settings
from firmware.settings.review import LAST_GOOD, review
from firmware.textfile import TextError

_PROBLEMS_IN_FULL = 3
_LINES_LISTED = 6


def load(path: Path | None, state: Path) -> tuple[Settings, str | None]:
    """The file's settings, or else the last good ones or the defaults; and any problems, worded for the panel."""
    if path is None:
        return default_settings(), None
    reviewed = review(path, state)
    if reviewed.text is not None:
        with suppress(OSError):
            _write_if_changed(state / LAST_GOOD, reviewed.text.encode(), bool(reviewed.settings.wifi.password))
    return reviewed.settings, _summarise(reviewed.problems) or None


def _summarise(problems: Sequence[TextError]) -> str:
    """The first few in full, and the lines of the others."""
    parts, others = [str(problem) for problem in problems[:_PROBLEMS_IN_FULL]], problems[_PROBLEMS_IN_FULL:]
    if others:
        lines = [str(line) for line in dict.fromkeys(problem.line for problem in others) if line]
        listed = ", ".join(lines[:_LINES_LISTED]) + (" and later" if lines[_LINES_LISTED:] else "")
        parts.append(f"and {len(others)} more" + (f", on line{'s' if lines[1:] else ''} {listed}" if lines else ""))
    return "; ".join(parts).replace("?; ", "? ")


def _write_if_changed(path: Path, data: bytes, private: bool) -> None:
    """Spares the SD card a write at every start."""
    with suppress(OSError):
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, data, private)
