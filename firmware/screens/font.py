"""The box's own capitals: one seven-row design, stretched into four sizes."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

_GLYPHS = {
    "A": ".###. #...# #...# ##### #...# #...# #...#",
    "B": "####. #...# #...# ####. #...# #...# ####.",
    "C": ".#### #.... #.... #.... #.... #.... .####",
    "D": "####. #...# #...# #...# #...# #...# ####.",
    "E": "#### #... #... ###. #... #... ####",
    "F": "#### #... #... ###. #... #... #...",
    "G": ".#### #.... #.... #..## #...# #...# .###.",
    "H": "#...# #...# #...# ##### #...# #...# #...#",
    "I": "# # # # # # #",
    "J": "....# ....# ....# ....# ....# #...# .###.",
    "K": "#...# #..## #.##. ###.. #.##. #..## #...#",
    "L": "#... #... #... #... #... #... ####",
    "M": "#...# ##.## ##### #.#.# #...# #...# #...#",
    "N": "#...# ##..# ###.# #.### #..## #...# #...#",
    "O": ".###. #...# #...# #...# #...# #...# .###.",
    "P": "####. #...# #...# ####. #.... #.... #....",
    "Q": ".###. #...# #...# #...# #.#.# #..#. .##.#",
    "R": "####. #...# #...# ####. #..## #...# #...#",
    "S": ".#### #.... #.... .###. ....# ....# ####.",
    "T": "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "U": "#...# #...# #...# #...# #...# #...# .###.",
    "V": "#...# #...# #...# #...# ##.## .###. ..#..",
    "W": "#...# #...# #...# #.#.# ##### ##.## #...#",
    "X": "#...# ##.## .###. ..#.. .###. ##.## #...#",
    "Y": "#...# #...# ##.## .###. ..#.. ..#.. ..#..",
    "Z": "##### ....# ..##. .##.. ##... #.... #####",
    "0": ".###. #...# #..## #.#.# ##..# #...# .###.",
    "1": "..# ### ..# ..# ..# ..# ..#",
    "2": "####. ....# ....# .###. #.... #.... #####",
    "3": "####. ....# ....# .###. ....# ....# ####.",
    "4": "#...# #...# #...# ##### ....# ....# ....#",
    "5": "##### #.... #.... ####. ....# ....# ####.",
    "6": ".###. #.... #.... ####. #...# #...# .###.",
    "7": "##### ....# ...## ..##. ..#.. ..#.. ..#..",
    "8": ".###. #...# #...# .###. #...# #...# .###.",
    "9": ".###. #...# #...# .#### ....# ....# .###.",
    " ": ".. .. .. .. .. .. ..",
    "!": "# # # # # . #",
    "?": ".###. #...# ....# ..##. ..#.. ..... ..#..",
    ".": ". . . . . . #",
    ",": ".. .. .. .. .. .# #.",
    ":": ". . # . . # .",
    "'": "# # . . . . .",
    '"': "#.# #.# ... ... ... ... ...",
    "-": "... ... ... ### ... ... ...",
    "_": ".... .... .... .... .... .... ####",
    "=": ".... .... #### .... #### .... ....",
    "+": "..... ..#.. ..#.. ##### ..#.. ..#.. .....",
    "/": "..# ..# .#. .#. .#. #.. #..",
    "(": ".# #. #. #. #. #. .#",
    ")": "#. .# .# .# .# .# #.",
    "[": "## #. #. #. #. #. ##",
    "]": "## .# .# .# .# .# ##",
    "<": "... ..# .#. #.. .#. ..# ...",
    ">": "... #.. .#. ..# .#. #.. ...",
    "&": ".##.. #..#. #.#.. .#... #.#.# #..#. .##.#",
    "#": ".#.#. .#.#. ##### .#.#. ##### .#.#. .#.#.",
}
_MISSING = "... ### #.# #.# #.# ### ..."
ROWS = 7


class Size(NamedTuple):
    stem: int  # pixels for each even column, where the upright strokes are
    gap: int  # pixels for each odd column, and between letters
    row: int

    @property
    def height(self) -> int:
        return ROWS * self.row


SMALL = Size(1, 1, 1)
LARGE = Size(2, 1, 2)
HUGE = Size(3, 2, 3)
GIANT = Size(4, 3, 4)


def bitmap(rows: str) -> Image.Image:
    """A 1-bit image from rows of `#` and `.` parted by spaces."""
    lines = rows.split()
    pixels = "".join(lines).encode().replace(b"#", b"\xff").replace(b".", b"\0")
    return Image.frombytes("L", (len(lines[0]), len(lines)), pixels).convert("1", dither=Image.Dither.NONE)


@lru_cache(maxsize=256)
def _letter(char: str, size: Size) -> tuple[str, ...]:
    rows = _GLYPHS.get(char, _MISSING).split()
    return tuple("".join(dot * (size.gap if x % 2 else size.stem) for x, dot in enumerate(row)) for row in rows)


def _capitals(text: str) -> str:
    if text.isascii():
        return text.upper()
    import unicodedata

    return "".join(char for char in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(char))


def width(text: str, size: Size) -> int:
    return max(sum(len(_letter(char, size)[0]) + size.gap for char in _capitals(text)) - size.gap, 0)


@lru_cache(maxsize=256)
def render(text: str, size: Size) -> Image.Image:
    letters = [_letter(char, size) for char in _capitals(text) or " "]
    rows = (("." * size.gap).join(letter[y] for letter in letters) for y in range(ROWS))
    return bitmap(" ".join(row for row in rows for _ in range(size.row)))


def wrap(text: str, size: Size, room: int) -> list[str]:
    """Lines no wider than the room, broken at spaces where there are any."""
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for char in word:
            if lines[-1] and width(lines[-1] + char, size) > room:
                lines.append("")
            lines[-1] += char
    return lines
