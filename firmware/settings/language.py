"""The kind of value that names a language."""

from typing import Any
from unicodedata import combining, normalize

from firmware import wording
from firmware.settings.kinds import BadValue, Kind, write_toml_or_auto
from firmware.settings.spelling import join_with_or, normalise


def _read_language(value: Any) -> str | None:
    """Takes a code, a locale such as de_AT.UTF-8, or the language's name in itself or in English."""
    typed = normalise(value)
    if typed == "auto":
        return None
    for code in wording.languages():
        if typed == code.lower():
            return code
    for code in wording.languages():
        with wording.in_language(code):
            names = [_drop_accents(wording.words(key)) for key in ("language.name", "language.in-english")]
        if _drop_accents(typed) in names or typed.startswith((f"{code}-", f"{code}_")):
            return code
    raise BadValue


def _drop_accents(text: str) -> str:
    return "".join(char for char in normalize("NFD", normalise(text)) if not combining(char))


LANGUAGE = Kind(join_with_or([*wording.languages(), "auto"]), _read_language, write_toml_or_auto)
