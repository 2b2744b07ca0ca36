"""Splits text into capitals and their marks, and puts the marks on.

An accented capital is made shorter, so that with its marks it is no taller than any other. Only the smallest sizes
borrow a row, from the two above the line.
"""

import re
import unicodedata
from itertools import groupby

from firmware.screens.alphabets import ABOVE, BELOW, HORN

Rows = tuple[str, ...]

_LEAST_ROWS = 5  # of a capital: an E has three bars
_GREEK = "\u0391-\u03a9"
_VARIATION_SELECTORS = "[\ufe00-\ufe0f]"


def capitals(text: str) -> list[str]:
    """Each is a capital followed by its combining marks. What is invisible is left out."""
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).upper())
    found: list[str] = []
    for char in re.sub(_VARIATION_SELECTORS, "", _as_greek_is_written(text)):
        if unicodedata.combining(char) and found:
            found[-1] += char
        elif unicodedata.category(char) != "Cf":
            found.append(char)
    return found


def _as_greek_is_written(text: str) -> str:
    """Greek in capitals has no stress marks or breathings. Two vowels that the stress kept apart get a diaeresis."""
    text = re.sub("([\u0391\u0395\u039f\u03a5])\u0301([\u0399\u03a5])(?!\u0308)", "\\1\\2\u0308", text)
    return re.sub(f"([{_GREEK}])[\u0300\u0301\u0313\u0314\u0342]*(\u0308?)[\u0300\u0301\u0342]*", r"\1\2", text)


def can_draw(marks: str) -> bool:
    above, below = sum(mark in ABOVE for mark in marks), sum(mark in BELOW for mark in marks)
    return above + below + (HORN in marks) == len(marks) and above <= 2 and below <= 1


def marked(letter: Rows, marks: str, stroke: int) -> Rows:
    """The letter with its marks. `stroke` is the thickness of its strokes, in pixels."""
    above = _side_by_side([_mark(ABOVE[mark], stroke) for mark in marks if mark in ABOVE])
    below = _side_by_side([_mark(BELOW[mark], stroke) for mark in marks if mark in BELOW])
    height = len(letter) + 1 if stroke == 1 and above else len(letter)
    if above and height - len(above) - len(below) > _LEAST_ROWS:
        above += ("",) * max(stroke - 1, 1)
    elif height - len(above) - len(below) < _LEAST_ROWS:
        above, below = above[:2], below[-1:]
    letter = _shortened(letter, height - len(above) - len(below))
    wide = max(map(len, (*above, *letter, *below)))
    rows = tuple(_centred(row, wide) for row in (*above, *letter, *below))
    return _with_horn(rows, len(above), stroke) if HORN in marks else rows


def _mark(designs: tuple[str, str], stroke: int) -> Rows:
    coarse, fine = designs
    if stroke == 2:
        return tuple(fine.split())
    rows = coarse.split()
    tall = stroke if len(rows) == 1 else max(stroke - 1, 1)
    wide = stroke if len(rows[0]) <= 3 else max(stroke - 1, 1)
    return tuple("".join(dot * wide for dot in row) for row in rows for _ in range(tall))


def _side_by_side(marks: list[Rows]) -> Rows:
    """As Vietnamese sets a tone beside a circumflex."""
    tall = max(map(len, marks), default=0)
    padded = [("." * len(mark[0]),) * (tall - len(mark)) + mark for mark in marks]
    return tuple(".".join(parts) for parts in zip(*padded, strict=True))


def _centred(row: str, wide: int) -> str:
    return ("." * ((wide - len(row)) // 2) + row).ljust(wide, ".")


def _shortened(letter: Rows, height: int) -> Rows:
    """Takes rows out of the longest stretches that are alike, and then the inner rows with least ink."""
    runs = [list(run) for _, run in groupby(letter)]
    for _ in range(len(letter) - height):
        run = max(runs, key=len)
        if len(run) == 1:
            run = min(filter(None, runs[1:-1]), key=lambda inner: inner[0].count("#"))
        run.pop()
    return tuple(row for run in runs for row in run)


def _with_horn(rows: Rows, top: int, stroke: int) -> Rows:
    """A hook on the letter's right shoulder."""
    right = max(row.rfind("#") for row in rows[top:]) + 1
    tip, arm = "." * (stroke // 2 + 1) + "#" * stroke, "#" * (stroke // 2 + 2)
    horn = dict(enumerate([tip] * stroke + [arm] * (stroke // 2 + 1), top))
    horned = [row[:right] + horn[y] if y in horn else row for y, row in enumerate(rows)]
    return tuple(row.ljust(max(map(len, horned)), ".") for row in horned)
