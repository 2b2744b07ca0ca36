"""Several signs of Race Champions on white. A child looks among them for the one under its car."""

from collections.abc import Sequence

from engine.deck import LIMITS
from firmware import symbols
from firmware.screens import parts
from firmware.screens.canvas import Canvas, PixelRect
from firmware.screens.font import LARGE
from firmware.symbols import Symbol

_SIZE, _PITCH, _MOST_IN_A_ROW = 18, 21, 4
_MOST_AT_FULL_SIZE, _FULL_SIZE = 3, 28
_LIMIT_NUMBERS: dict[Symbol, str] = {symbols.sign(limit): limit[-1] for limit in LIMITS}


def draw(canvas: Canvas, signs: Sequence[Symbol], box: PixelRect) -> None:
    left, top, right, bottom = box
    canvas.fill(box)
    if len(signs) <= _MOST_AT_FULL_SIZE:
        y = (top + bottom - _FULL_SIZE) // 2
        parts.draw_row(canvas, signs, (left + 1, y, right - 1, y + _FULL_SIZE), ink=False)
    elif len(signs) <= _MOST_IN_A_ROW:
        _draw_row(canvas, signs, (left + right) // 2, (top + bottom - _SIZE) // 2)
    else:
        half = (len(signs) + 1) // 2
        _draw_row(canvas, signs[:half], (left + right) // 2, top + 1)
        _draw_row(canvas, signs[half:], (left + right) // 2, bottom - _SIZE)


def _draw_row(canvas: Canvas, signs: Sequence[Symbol], middle: int, y: int) -> None:
    """Speed limits differ only in their number, so their ring is thin, to leave room for a large one."""
    for index, sign in enumerate(signs):
        x = middle - (_PITCH * (len(signs) - 1) + _SIZE) // 2 + _PITCH * index
        if number := _LIMIT_NUMBERS.get(sign):
            canvas.disc((x - 1, y, x + _SIZE + 1, y + _SIZE), ink=False)
            canvas.disc((x, y + 1, x + _SIZE, y + _SIZE - 1))
            canvas.centred(number, x + _SIZE // 2, y + (_SIZE - LARGE.height) // 2, LARGE, ink=False)
        else:
            parts.draw_symbol(canvas, sign, x, y, _SIZE, ink=False)
