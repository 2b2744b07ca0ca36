"""Finds settings that were saved beside the file, under a name that the box does not read."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from firmware.paths import INSTALLED_SETTINGS
from firmware.settings.hashed import hashed_settings
from firmware.settings.model import Settings
from firmware.settings.reader import LARGEST_FILE, reading
from firmware.settings.syntax import folded
from firmware.textfile import TextError, read_text

# Any other ending, such as .bak, .old, .save or ~, is a backup or another kind of file.
_DOCUMENTS = ("rtf", "rtfd", "doc", "docx", "odt", "pages")
_ENDINGS = "|".join(("toml", "tml", "tom", "txt", "text", "ini", "cfg", "conf", *_DOCUMENTS))
_NUMBERED = r" ?\(\d+\)| \d+"
_COPY = "copy|copie|copia|kopie"


def strays(path: Path, settings: Settings | None) -> list[str]:
    """The names of the files that may have been meant. `settings` are the file's own, or None if it is missing."""
    if is_misnamed(path):
        return []
    is_in_use = settings not in (None, Settings())
    return [
        name
        for name in _lookalikes(path)
        if not (is_in_use and re.search(_COPY, folded(name)))  # a copy of a file that is in use is its backup
        and (settings is None or _says_otherwise(path.with_name(name), settings))
    ]


def is_misnamed(path: Path) -> bool:
    """Whether the file is itself a stray of the one that an installed box reads."""
    return path.name.lower() != INSTALLED_SETTINGS.name and bool(
        _alike(INSTALLED_SETTINGS).fullmatch(folded(path.name))
    )


def _alike(path: Path) -> re.Pattern[str]:
    stem = "[-_. ]*".join(map(re.escape, re.split("[-_. ]+", folded(path.stem))))
    return re.compile(rf"(copy of )?{stem}({_NUMBERED}|[-_ ]+({_COPY})|\.({_ENDINGS}))*\.?")


def _lookalikes(path: Path) -> Iterator[str]:
    alike = _alike(path)
    with suppress(OSError):
        for name in sorted(os.listdir(path.parent)):
            if name == path.name or not alike.fullmatch(folded(name)):
                continue
            other = path.with_name(name)
            is_the_file = path.exists() and other.exists() and path.samefile(other)  # the card ignores letter case
            if not is_the_file and (other.is_file() or _is_document(name)):
                yield name


def _is_document(name: str) -> bool:
    return folded(name).rpartition(".")[2] in _DOCUMENTS


def _says_otherwise(stray: Path, settings: Settings) -> bool:
    try:
        text = read_text(stray, LARGEST_FILE)
    except TextError:
        return _is_document(stray.name)
    found = reading(text)
    if found.mistakes:
        return bool(found.headings or found.lines)
    if found.settings == Settings() == settings:
        return bool(hashed_settings(text, found))
    return found.settings not in (settings, Settings())
