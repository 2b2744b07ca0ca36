"""The box's own capitals: one seven-row design stretched into four sizes, and a condensed one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from firmware.screens import accents, alphabets
from firmware.screens.glyphs import ASCII, CONDENSED

_MISSING = "... ### #.# #.# #.# ### ..."
ROWS = 7


class Size(NamedTuple):
    stem: int  # pixels for each even column, where the upright strokes are
    gap: int  # pixels for each odd column, and between letters
    row: int
    condensed: bool = False

    @property
    def height(self) -> int:
        return ROWS * self.row


NARROW = Size(1, 1, 1, condensed=True)
SMALL = Size(1, 1, 1)
LARGE = Size(2, 1, 2)
HUGE = Size(3, 2, 3)
GIANT = Size(4, 3, 4)


def image_from_rows(rows: str) -> Image.Image:
    """A 1-bit image from rows of `#` and `.` separated by spaces."""
    lines = rows.split()
    pixels = "".join(lines).encode().replace(b"#", b"\xff").replace(b".", b"\0")
    return Image.frombytes("L", (len(lines[0]), len(lines)), pixels).convert("1", dither=Image.Dither.NONE)


def _capitals(text: str) -> Sequence[str]:
    """The text's capitals, each with its accents."""
    if text.isascii():
        return text.upper()
    return accents.capitals(text)


def _design(capital: str, condensed: bool = False) -> str | None:
    """The design of the letter without its accents, or None if the font lacks the letter or an accent."""
    char = capital[0]
    if not capital.isascii():
        if not accents.can_draw(capital[1:]):
            return None
        char = alphabets.LOOKALIKES.get(char, char)
        if char == "I" and not alphabets.BELOW.keys().isdisjoint(capital):
            return alphabets.SERIFED_I
        if char in alphabets.LETTERS:
            return alphabets.LETTERS[char]
    return CONDENSED[char] if condensed and char in CONDENSED else ASCII.get(char)


@lru_cache(maxsize=256)
def _letter(capital: str, size: Size) -> tuple[str, ...]:
    design = _design(capital, size.condensed)
    stretched = (
        "".join(dot * (size.gap if x % 2 else size.stem) for x, dot in enumerate(row))
        for row in (design or _MISSING).split()
    )
    rows = tuple(row for row in stretched for _ in range(size.row))
    if design is None or len(capital) == 1:
        return rows
    return accents.marked(rows, capital[1:], size.stem)


def lacking(text: str) -> list[str]:
    """The letters that would be drawn as a box."""
    return [capital for capital in _capitals(text) if _design(capital) is None]


def is_blank(text: str) -> bool:
    return not "".join(_capitals(text)).strip()


@lru_cache(maxsize=256)
def width(text: str, size: Size) -> int:
    return max(sum(len(_letter(capital, size)[0]) + size.gap for capital in _capitals(text)) - size.gap, 0)


def rise(text: str, size: Size) -> int:
    """How many rows its accents stand above the other capitals: none, or one."""
    return 0 if text.isascii() else render(text, size).height - size.height


@lru_cache(maxsize=256)
def render(text: str, size: Size) -> Image.Image:
    letters = [_letter(capital, size) for capital in _capitals(text) or " "]
    tall = max(map(len, letters))
    level = [("." * len(letter[0]),) * (tall - len(letter)) + letter for letter in letters]
    return image_from_rows(" ".join(("." * size.gap).join(parts) for parts in zip(*level, strict=True)))
