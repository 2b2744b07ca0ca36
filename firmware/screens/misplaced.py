"""The sensing board's objection: one large pawn, which way it must go, and a map with nothing else on it."""

from engine.board import Board, Point, quarter_turned
from firmware.scene import symbols
from firmware.scene.symbols import Symbol
from firmware.scene.views import Misplaced
from firmware.screens import parts
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas, Spot, around
from firmware.screens.font import HUGE, SMALL
from firmware.screens.turn import SHAPE
from firmware.sensing.spaces import sensed_spaces
from firmware.wording import text

TARGET = 19
_SPLIT = 66
_LEFT, _TOP, _SPAN = 77, 9, 40
_PAWN, _SIGN = 9, 19


def draw(canvas: Canvas, view: Misplaced, board: Board) -> None:
    """A question has its left part white, as a choice does."""
    ink = not view.asking
    pawn: Symbol = symbols.seat(view.colour) if view.colour else "car"
    canvas.badge = (_LEFT + _SPAN // 2 - 5, _TOP + 3)
    canvas.fill((0, 0, _SPLIT, HEIGHT), not ink)
    parts.large(canvas, pawn, 1, 1, SHAPE, ink)
    _which_way(canvas, view, ink)
    canvas.fit(text(view.caption), (1, 46, _SPLIT - 1, HEIGHT), (SMALL,), ink)
    _map(canvas, view, board, pawn)
    parts.pager(canvas, (_SPLIT + WIDTH) // 2, WIDTH - _SPLIT)


def _which_way(canvas: Canvas, view: Misplaced, ink: bool) -> None:
    x = SHAPE + 3
    if view.steps:
        parts.large(canvas, "move" if view.steps > 0 else "back", x, 1, _SIGN, ink)
        canvas.centred(str(abs(view.steps)), x + _SIGN // 2 + 1, 22, HUGE, ink)
        return
    parts.large(canvas, "query" if view.asking else "move", x, 1, _SIGN, ink)
    if view.belongs is None:
        parts.large(canvas, "garage", x, 24, _SIGN, ink)
    else:
        _target(canvas, (x + _SIGN // 2, 24 + _SIGN // 2), ink)


def _map(canvas: Canvas, view: Misplaced, board: Board, pawn: Symbol) -> None:
    spots = [_spot(canvas, space.point) for space in sensed_spaces(board)]
    for spot, space in zip(spots, sensed_spaces(board), strict=True):
        canvas.fill(around(spot, {"start": 4, "lane": 1}.get(space.kind, 2)))
    goal = _spot(canvas, (0.5, 0.5)) if view.belongs is None else spots[view.belongs]
    if view.belongs is None:
        canvas.fill(around(goal, _SIGN + 4), False)
        parts.large(canvas, "garage", *around(goal, _SIGN)[:2], _SIGN)
    if view.stands is not None:
        canvas.dotted(spots[view.stands], goal)
    if view.belongs is not None:
        _target(canvas, goal, ink=True)
    if view.stands is not None:
        spot = goal if canvas.moment.blink and view.belongs is not None else spots[view.stands]
        canvas.fill(around(spot, _PAWN + 2), False)
        parts.large(canvas, pawn, *around(spot, _PAWN)[:2], _PAWN)


def _target(canvas: Canvas, spot: Spot, ink: bool) -> None:
    """A thick frame, through which the spaces beside it still show."""
    for size in (TARGET, TARGET - 2):
        canvas.outline(around(spot, size), ink)
    canvas.fill(around(spot, 5), ink)


def _spot(canvas: Canvas, point: Point) -> Spot:
    x, y = quarter_turned(point, canvas.moment.turns)
    return _LEFT + round(_SPAN * x), _TOP + round(_SPAN * y)
