"""Reads a settings file, and names the line and the cause of everything that is wrong with it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from firmware.errors import BoxError
from firmware.settings.clashes import find_head_start_clashes, find_pin_clashes, find_rule_clashes, find_wifi_clashes
from firmware.settings.entries import MOST_MISTAKES, Entries
from firmware.settings.model import Settings
from firmware.settings.sections import Place, build_settings
from firmware.textfile import TextError, read_text

LARGEST_FILE = 64 * 1024


class SettingsError(BoxError):
    """Settings that cannot be used. The message is the first problem, and each further one is a note."""

    def __init__(self, path: Path, problems: Sequence[TextError]) -> None:
        super().__init__(f"{path}: {problems[0]}")
        for problem in problems[1:]:
            self.add_note(f"{path}: {problem}")


class CheckedText(NamedTuple):
    settings: Settings  # from the lines that could be read
    values: dict[Place, Any]  # only what the text itself sets
    mistakes: list[TextError]
    warnings: list[TextError]


def check_text(text: str) -> CheckedText:
    entries = Entries(text)
    settings = build_settings(entries.values)
    mistakes = list(entries.mistakes)
    if len(mistakes) <= MOST_MISTAKES:  # otherwise the text was not read to its end
        mistakes += [*find_pin_clashes(settings, entries, text), *find_rule_clashes(settings, entries)]
    mistakes = mistakes or [*find_head_start_clashes(settings, entries), *find_wifi_clashes(settings, entries)]
    mistakes.sort(key=lambda mistake: mistake.line or 0)
    return CheckedText(settings, entries.values, mistakes, entries.warnings)


def parse_settings(text: str) -> Settings:
    """Raises the first mistake, a TextError."""
    checked = check_text(text)
    if checked.mistakes:
        raise checked.mistakes[0]
    return checked.settings


def read_settings(path: Path) -> Settings:
    """Raises SettingsError with every mistake."""
    try:
        checked = check_text(read_text(path, LARGEST_FILE))
    except TextError as error:
        raise SettingsError(path, [error]) from None
    if checked.mistakes:
        raise SettingsError(path, checked.mistakes)
    return checked.settings
