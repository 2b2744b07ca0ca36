"""Decides whether the file or the last good copy applies, and says why. The box, doctor and check-config all ask."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from firmware import paths
from firmware.settings.model import Settings, default_settings
from firmware.settings.reader import LARGEST_FILE, check_text
from firmware.settings.spelling import quote
from firmware.textfile import TextError, decode, read_bytes, read_text

LAST_GOOD = "last-good-settings.toml"
TEMPLATE = Path(__file__).with_name("template.toml")
_SECTOR = 512  # bytes: an SD card that is pulled out too soon loses whole sectors
_PUT_BACK = "put your settings back, or add the line # defaults"


class Review(NamedTuple):
    settings: Settings  # the file's, or else the last good ones or the defaults
    text: str | None  # what the last good copy should now hold, or None if the file is not used
    faults: Sequence[TextError] = ()
    warnings: Sequence[TextError] = ()  # check-config prints these and still succeeds

    @property
    def problems(self) -> list[TextError]:
        return [*self.faults, *self.warnings]


def review(path: Path, state: Path | None) -> Review:
    """Writes nothing. With no state folder, the file is judged with no knowledge of what it held before."""
    last_good = _read_last_good(state) if state else ""
    try:
        data = read_bytes(path, LARGEST_FILE)
        text = last_good if data == last_good.encode() else decode(data)  # the first picture waits for this
    except TextError as error:
        return _fall_back(last_good, [error if os.path.lexists(path) else _explain_missing(path, error)])
    settings, _, mistakes, warnings = check_text(text)
    if mistakes:
        return _fall_back(last_good, mistakes, warnings)
    faults = [TextError(_explain_txt_file(path))] if _txt_file_differs(path, settings) else []
    if faults and settings == default_settings():
        return _fall_back(last_good, faults, warnings)
    if loss := _find_loss(path, text, settings, last_good):
        return _fall_back(last_good, [TextError(loss), *faults], warnings)
    if not (state or text.strip()):
        warnings = [TextError("the file is empty, so it sets nothing")]
    return Review(settings, text, faults, warnings)


def _read_last_good(state: Path) -> str:
    try:
        # The box writes it as UTF-8, which can be three times the original's size.
        return read_bytes(state / LAST_GOOD, 3 * LARGEST_FILE).decode()
    except (TextError, UnicodeDecodeError):
        return ""


def _fall_back(last_good: str, faults: Sequence[TextError], warnings: Sequence[TextError] = ()) -> Review:
    """To the last good copy, or to the defaults if that is damaged too."""
    copy = check_text(last_good)
    warnings = warnings or [TextError(f"in {LAST_GOOD}, {warning}") for warning in copy.warnings]
    return Review(default_settings() if copy.mistakes else copy.settings, None, faults, warnings)


def _find_loss(path: Path, text: str, settings: Settings, last_good: str) -> str | None:
    """What has happened to a valid file that has lost what the last good copy holds."""
    if text == last_good or not last_good.strip():
        return None
    if not text.strip():
        return f"the file is empty: {_PUT_BACK}"
    if _fall_back(last_good, []).settings == settings:
        return None
    if text == TEMPLATE.read_text(encoding="ascii"):
        return f"the file is the blank template again: {_PUT_BACK}"
    if last_good.startswith(text) and path.stat().st_size % _SECTOR == 0:
        return "the file is cut short: put the rest back, or add an empty line"
    return None


def _explain_missing(path: Path, error: TextError) -> TextError:
    if os.path.isfile(name_txt_file(path)):
        return TextError(f"{error.reason}, and {_explain_txt_file(path)}")
    if path == paths.INSTALLED_SETTINGS and not os.path.ismount(path.parent):
        return TextError(f"{error.reason}, as the SD card's boot partition is not mounted")
    return error


def name_txt_file(path: Path) -> Path:
    """Where the settings end up when an editor adds .txt to their name, as Notepad and TextEdit do."""
    return Path(f"{path}.txt")


def _txt_file_differs(path: Path, settings: Settings) -> bool:
    """Whether there is such a file, and it holds something other than these settings or the defaults."""
    if not os.path.isfile(name_txt_file(path)):
        return False
    try:
        other = check_text(read_text(name_txt_file(path), LARGEST_FILE))
    except TextError:
        return True
    return bool(other.mistakes) or other.settings not in (settings, default_settings())


def _explain_txt_file(path: Path) -> str:
    return f"{quote(name_txt_file(path).name)} is not read: save it as plain text named {path.name}, or delete it"
