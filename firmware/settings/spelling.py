"""Evens out the ways in which one word or value may be typed."""

from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

DOUBLE_QUOTES = '"\u201c\u201d\u201e'
SINGLE_QUOTES = "'\u2018\u2019\u201a"
QUOTES = DOUBLE_QUOTES + SINGLE_QUOTES
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"  # marks that come with pasted text
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2013\u2014\u2212", "-"))


def drop_invisible(text: str) -> str:
    return text.translate(str.maketrans("", "", _INVISIBLE))


def trim(text: str) -> str:
    """Drops spaces and invisible marks from both ends."""
    return text.strip().strip(_INVISIBLE).strip()


def normalise(value: Any) -> str:
    """A value as trimmed, lower-case text with plain letters and dashes. A list's items get commas between them."""
    if isinstance(value, list):
        return ",".join(map(normalise, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, dict):
        return "{...}"
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to write such a number in decimal
        return hex(value)
    return drop_invisible(normalize("NFKC", str(value))).translate(_DASHES).strip().lower()


def split_words(value: Any) -> tuple[str, ...]:
    """The words of a list, or of a string that has commas or spaces between them."""
    words = (word.strip(QUOTES) for word in normalise(value).replace(",", " ").split())
    return tuple(filter(None, words))


def quote(text: str) -> str:
    """The user's text, made short and printable enough to stand in a message."""
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")


def join_with_or(choices: Iterable[str]) -> str:
    *first, last = choices
    return f"{', '.join(first)} or {last}" if first else last
