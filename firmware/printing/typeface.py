"""The typeface, and how words are broken into lines and made smaller until they fit."""

from collections.abc import Iterator
from functools import cache
from typing import cast
from unicodedata import normalize

from reportlab.pdfbase.pdfmetrics import getFont, registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from firmware import wording
from firmware.errors import BoxError

PLAIN, BOLD, RACING = "plain", "bold", "racing"  # the catalogue names a TrueType font for each
SMALLEST = 2.2  # mm, which is just over 6 points
LEADING = 1.25  # a line's height, with its accents and tails, as a share of the size
_STAND_INS = str.maketrans(
    {
        "\N{NARROW NO-BREAK SPACE}": "\N{NO-BREAK SPACE}",
        "\N{NON-BREAKING HYPHEN}": "-",
        "\N{SOFT HYPHEN}": "",
        "\n": " ",
    }
)


def font_name(font: str) -> str:
    """What reportlab calls it in the language in force."""
    return _registered(wording.words(f"print.font.{font}"))


@cache
def _registered(name: str) -> str:
    """reportlab looks among its own fonts and the system's."""
    try:
        registerFont(TTFont(name, f"{name}.ttf"))
    except TTFError:
        raise BoxError(f"this language is printed in the font {name}.ttf, which is not installed") from None
    return name


def spelled(words: str) -> str:
    """With the typeface's own spaces, hyphens and accented letters."""
    return normalize("NFC", words).translate(_STAND_INS)


def missing_letters(words: str, font: str) -> list[str]:
    glyphs = cast(TTFont, getFont(font_name(font))).face.charToGlyph
    return sorted({letter for letter in spelled(words) if not glyphs.get(ord(letter))})


def text_width(words: str, size: float, font: str = PLAIN) -> float:
    return stringWidth(spelled(words), font_name(font), size)


def wrapped(words: str, size: float, width: float, font: str = PLAIN) -> list[str]:
    """reportlab's own splitter would also break at a no-break space, and so separate a French colon from its word."""
    first, *rest = spelled(words).split(" ")
    lines = [first]
    for word in rest:
        if text_width(f"{lines[-1]} {word}", size, font) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def sizes(largest: float, smallest: float = SMALLEST) -> Iterator[float]:
    """Downwards, by a tenth of a millimetre."""
    size = largest
    while size > smallest:
        yield size
        size = round(size - 0.1, 3)
    yield smallest


def fitting_size(words: str, largest: float, width: float, height: float, font: str) -> float | None:
    for size in sizes(largest):
        lines = wrapped(words, size, width, font)
        is_short_enough = len(lines) * LEADING * size <= height + 1e-6
        if is_short_enough and all(text_width(line, size, font) <= width for line in lines):
            return size
    return None
