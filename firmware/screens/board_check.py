"""Set-up's one picture of a board. The colours stand in a row, so it is the same from every side of the table."""

from firmware import symbols
from firmware.art.shapes import FACES
from firmware.scene.views import BoardCheck
from firmware.screens import parts
from firmware.screens.canvas import WIDTH, Canvas, one_line
from firmware.screens.font import SMALL
from firmware.screens.pages import draw_title
from firmware.wording import words

_CELL = WIDTH // 4
_SHAPE = 13
_BOTTOM_ROW = 40
_MARK_WIDTH = 22


def draw(canvas: Canvas, view: BoardCheck) -> None:
    draw_title(canvas, view.title)
    for index, colour in enumerate(view.seats):
        left = _CELL * index
        symbol = symbols.start(colour) if view.steps else symbols.seat(colour)
        parts.draw_symbol(canvas, symbol, left + (_CELL - _SHAPE) // 2, 17, _SHAPE)
        canvas.fit(words(f"colour.{colour}"), one_line(left, 31, left + _CELL - 1), (SMALL,))
        if index:
            _draw_arrow(canvas, left, view.steps)
    _draw_die_and_spaces(canvas, view)


def _draw_arrow(canvas: Canvas, x: int, steps: int | None) -> None:
    """From one colour to the next, under the number of steps."""
    y = 27 if steps else 23
    canvas.line([(x - 7, y), (x + 5, y)])
    canvas.polygon([(x + 4, y - 2), (x + 6, y), (x + 4, y + 2)])
    if steps:
        canvas.centred(str(steps), x - 1, 18)


def _draw_die_and_spaces(canvas: Canvas, view: BoardCheck) -> None:
    room = WIDTH - _MARK_WIDTH * len(view.marks)
    pitch = min(room // len(view.faces), 19)
    size, left = min(pitch - 1, 16), (room - pitch * len(view.faces)) // 2
    for index, face in enumerate(view.faces):
        canvas.art(FACES[face], left + pitch * index, _BOTTOM_ROW + (16 - size) // 2, size)
    for index, (steps, mark) in enumerate(view.marks):
        x = room + 1 + _MARK_WIDTH * index
        parts.draw_symbol(canvas, mark, x, _BOTTOM_ROW + 1, _SHAPE)
        canvas.fit(str(steps), one_line(x + _SHAPE + 1, _BOTTOM_ROW + 4, x + _MARK_WIDTH - 1), (SMALL,), align="left")
