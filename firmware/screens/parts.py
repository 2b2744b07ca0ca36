"""The pieces that screens share."""

from collections.abc import Sequence
from functools import cache

from engine.board import Point, quarter_turned
from firmware.art.library import picture
from firmware.art.vector import Art, filling
from firmware.scene.moment import HOLD_STAGES
from firmware.screens import sprites, typesetting
from firmware.screens.canvas import Canvas, Figure, PixelRect, Spot, one_line
from firmware.screens.font import SMALL
from firmware.symbols import Symbol
from firmware.wording import words

HALF = 62  # the width of the left half
_HOLD_WORD = 44  # the widest that it may be
_BUTTON = "...###... .#######. .#######. ......... #########"
_ARROW_HEAD = "#.. ##. ### ##. #.."


def map_spot(canvas: Canvas, point: Point) -> Spot:
    """The whole map takes the right half of the panel."""
    x, y = quarter_turned(point, canvas.moment.turns)
    return 68 + round(55 * x), 4 + round(55 * y)


def draw_pager(canvas: Canvas, centre: int, room: int, ink: bool = True, lower: int = 0) -> None:
    """One dot for each choice, with the present one large. A one-button box also shows a hint to hold POP."""
    count, cursor = canvas.moment.choices, canvas.moment.cursor
    if count < 2:
        return
    if canvas.moment.hold is not None:
        used = _draw_how_to_hold(canvas, centre - room // 2 + 1, room - 2 * count if room > HALF else 0, ink, lower)
        centre, room = centre + used // 2, room - used
    pitch, y = min(8, (room - 4) / count), 60 + lower
    for index in range(count):
        x = round(centre + pitch * (index - (count - 1) / 2))
        canvas.fill((x - 2, y - 1, x + 3, y + 3) if index == cursor else (x, y, x + 1, y + 2), ink)


def _draw_how_to_hold(canvas: Canvas, left: int, spare: int, ink: bool, lower: int) -> int:
    """A word if the dots leave room, the button, and an arrow that fills while it is held. Returns the width."""
    x, y, word = left, 60 + lower, words("panel.hold")
    wide = typesetting.fitted(word, (SMALL,), _HOLD_WORD, SMALL.height).width + 3
    if wide + 28 <= spare and not lower:
        canvas.fit(word, one_line(x, 57, x + _HOLD_WORD), (SMALL,), ink, "left")
        x += wide
    canvas.stamp(sprites.dots(_BUTTON), x, 58 + lower, ink)
    for stage in range(HOLD_STAGES):
        held = stage < (canvas.moment.hold or 0)
        bar = x + 11 + 3 * stage
        canvas.fill((bar, y - 1, bar + 3, y + 2) if held else (bar, y, bar + 2, y + 1), ink)
    canvas.stamp(sprites.dots(_ARROW_HEAD), x + 23, 58 + lower, ink)
    return x + 28 - left


def draw_row(canvas: Canvas, symbols: Sequence[Symbol], box: PixelRect, ink: bool = True) -> None:
    """Pictures side by side in the middle of a box, as large as fits."""
    left, top, right, bottom = box
    pitch = min((right - left + 1) // len(symbols), bottom - top + 3)
    size = min(pitch - 1, bottom - top)
    x = (left + right - pitch * (len(symbols) - 1) - size) // 2
    for index, symbol in enumerate(symbols):
        draw_symbol(canvas, symbol, x + index * pitch, (top + bottom - size) // 2, size, ink)


def draw_symbol(canvas: Canvas, symbol: Symbol, x: int, y: int, size: int, ink: bool = True) -> None:
    canvas.art(art_of(symbol), x, y, size, ink)
    canvas.figures.append(Figure(symbol, x, y, size))


@cache
def art_of(symbol: Symbol) -> Art:
    """A colour's shape takes the whole of the size that it is given, whichever shape it is."""
    return filling(picture(symbol)) if symbol.startswith("seat-") else picture(symbol)
