"""Set-up's one picture of a board. The colours stand in a row, so it is the same from every side of the table."""

from itertools import accumulate, pairwise

from firmware import symbols
from firmware.art.shapes import FACES
from firmware.scene.views import BoardCheck
from firmware.screens import font, parts
from firmware.screens.canvas import WIDTH, Canvas, one_line
from firmware.screens.font import NARROW, SMALL
from firmware.screens.pages import draw_title
from firmware.wording import words

_SHAPE = 13
_NAME_GAPS = {SMALL: 4, NARROW: 2}
_LEAST_NAME_WIDTH = 23  # with the gap, it leaves room for an arrow between two shapes
_FEWEST_LETTERS = 5
_BOTTOM_ROW = 40
_MARK_WIDTH = 21


def draw(canvas: Canvas, view: BoardCheck) -> None:
    draw_title(canvas, view.title)
    _draw_colours(canvas, view)
    _draw_die_and_spaces(canvas, view)


def _draw_colours(canvas: Canvas, view: BoardCheck) -> None:
    """Each takes the room that its name needs, and an equal share of what is left. Four long names are cut short."""
    whole = [words(f"colour.{colour}") for colour in view.seats]
    for names, size in ((whole, SMALL), (whole, NARROW), ([name[:_FEWEST_LETTERS] for name in whole], NARROW)):
        widths = [max(font.width(name, size), _LEAST_NAME_WIDTH) for name in names]
        if (spare := WIDTH - sum(widths)) >= _NAME_GAPS[size] * len(names):
            break
    cells = list(pairwise(accumulate((width + spare // len(names) for width in widths), initial=0)))
    centres = [(left + right) // 2 for left, right in cells]
    for colour, name, (left, right), centre in zip(view.seats, names, cells, centres, strict=True):
        symbol = symbols.start(colour) if view.steps else symbols.seat(colour)
        parts.draw_symbol(canvas, symbol, centre - _SHAPE // 2, 17, _SHAPE)
        canvas.fit(name, one_line(left, 31, right), (size,))
    for here, there in pairwise(centres):
        _draw_arrow(canvas, (here + there) // 2, view.steps)


def _draw_arrow(canvas: Canvas, x: int, steps: int | None) -> None:
    """From one colour to the next, under the number of steps."""
    y = 27 if steps else 23
    canvas.line([(x - 5, y), (x + 5, y)])
    canvas.polygon([(x + 4, y - 2), (x + 6, y), (x + 4, y + 2)])
    if steps:
        canvas.centred(str(steps), x, 17)


def _draw_die_and_spaces(canvas: Canvas, view: BoardCheck) -> None:
    marks_at = WIDTH - _MARK_WIDTH * len(view.marks)
    pitch = min(marks_at // len(view.faces), 19)
    size, left = min(pitch - 1, 16), (marks_at - pitch * len(view.faces)) // 2
    for index, face in enumerate(view.faces):
        canvas.art(FACES[face], left + pitch * index, _BOTTOM_ROW + (16 - size) // 2, size)
    for index, (steps, mark) in enumerate(view.marks):
        x = marks_at + _MARK_WIDTH * index
        parts.draw_symbol(canvas, mark, x, _BOTTOM_ROW + 1, _SHAPE)
        canvas.fit(str(steps), one_line(x + _SHAPE + 1, _BOTTOM_ROW + 4, x + _MARK_WIDTH), (SMALL,), align="left")
