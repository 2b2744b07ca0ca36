"""Which settings apply, and why any that a family wrote do not. The box, doctor and check-config all ask here."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from firmware import paths
from firmware.settings.hashed import hashed_settings, template
from firmware.settings.model import Settings
from firmware.settings.reader import LARGEST_FILE, reading
from firmware.settings.strays import strays
from firmware.settings.syntax import shown
from firmware.textfile import TextError, read_text

LAST_GOOD = "last-good-settings.toml"
_SECTOR = 512  # bytes: a card that is pulled too soon loses whole ones
_PUT_BACK = "put your settings back, or add the line # defaults"


class Review(NamedTuple):
    settings: Settings  # the file's, or else the last good ones or the defaults
    text: str | None  # what the last good copy should now hold, or None if the file is not used
    faults: Sequence[TextError] = ()
    doubts: Sequence[TextError] = ()  # valid, but perhaps not what was meant

    @property
    def problems(self) -> list[TextError]:
        return [*self.faults, *self.doubts]


def review(path: Path, state: Path | None) -> Review:
    """Writes nothing. With no state folder, the file is judged with no knowledge of what it held before."""
    earlier = _copy(state) if state else ""
    try:
        text = read_text(path, LARGEST_FILE)
    except TextError as error:
        return Review(_usable(earlier), None, [error if os.path.lexists(path) else _missing(path, error)])
    found = reading(text)
    if found.mistakes:
        return Review(_usable(earlier), None, found.mistakes)
    settings = found.settings
    faults = [TextError(_not_read(name, path)) for name in strays(path, settings)]
    doubts = [] if text == earlier else hashed_settings(text, found, earlier)
    if loss := _loss(path, text, settings, earlier):
        return Review(_usable(earlier), None, faults or [TextError(loss)])
    if settings == Settings() and (faults or doubts):
        return Review(_usable(earlier), None, faults, doubts)
    if not (state or text.strip()):
        doubts = [TextError("the file is empty, so it sets nothing")]
    return Review(settings, _without(text, doubts), faults, [*found.unused, *doubts])


def _copy(state: Path) -> str:
    try:
        return read_text(state / LAST_GOOD, 3 * LARGEST_FILE)  # as UTF-8, it can be three times the original's size
    except TextError:
        return ""


def _usable(earlier: str) -> Settings:
    found = reading(earlier)
    return Settings() if found.mistakes else found.settings


def _missing(path: Path, error: TextError) -> TextError:
    if names := strays(path, None):
        return TextError(f"{error.reason}, and {_not_read(names[0], path)}")
    if path == paths.INSTALLED_SETTINGS and not os.path.ismount(path.parent):
        return TextError(f"{error.reason}, as the card's boot partition is not mounted")
    return error


def _not_read(name: str, path: Path) -> str:
    return f"{shown(name)} is not read: save it as plain text named {path.name}, or delete it"


def _loss(path: Path, text: str, settings: Settings, earlier: str) -> str | None:
    """What has become of a valid file that has lost what the last good copy holds."""
    if text == earlier or not earlier.strip():
        return None
    if not text.strip():
        return f"the file is empty: {_PUT_BACK}"
    if text == template() and _usable(earlier) != settings:
        return f"the file is the blank template again: {_PUT_BACK}"
    if earlier.startswith(text) and path.stat().st_size % _SECTOR == 0 and _usable(earlier) != settings:
        return "the file is cut short: put the rest back, or add an empty line"
    return None


def _without(text: str, doubts: Sequence[TextError]) -> str:
    """A line that got into the copy would count as turned off on purpose, and be reported only once."""
    doubted = {doubt.line for doubt in doubts}
    return "\n".join("" if line in doubted else row for line, row in enumerate(text.split("\n"), 1))
