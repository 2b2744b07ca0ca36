"""A ring of cards, drawn in the right half of the panel, with a sign and the tokens inside it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.board import Board, Pieces, Point, Space, on_edge
from engine.events import Move
from firmware.art.library import picture
from firmware.screens import sprites
from firmware.screens.canvas import Canvas, around
from firmware.screens.parts import draw_target, map_spot
from firmware.symbols import Symbol

_CHEQUERS = "##..## ##..## ..##.. ..##.. ##..## ##..##"
_TOKEN = "##### ##### .###. ..#.. .###."
_SIDEWAYS = (0, 0, -1.5, 1.5)  # in cards, for each of the cars that share one
_INWARDS = 6 / 27.5  # of the way to the middle


def draw(
    canvas: Canvas, board: Board, pieces: Pieces, moves: Sequence[Move], lit: Sequence[str], centre: Symbol | None
) -> None:
    canvas.badge = (110, 9)
    line, *cards = board.track
    for card in cards:
        canvas.fill(around(map_spot(canvas, card.point), 1 if card.number % 5 else 2))
    x, y = map_spot(canvas, line.point)
    canvas.stamp(sprites.dots(_CHEQUERS), x - 3, y - 3)
    if centre:
        canvas.art(picture(centre), 82, 17, 28)
    _draw_tokens(canvas, Counter(pieces.tokens))
    for colour, start, end in moves:
        places = range(min(start, end), max(start, end) + 1)
        canvas.line([map_spot(canvas, board.space(colour, place).point) for place in places])
    one_car = len({move.colour for move in moves}) == 1
    for colour, _, end in moves[-1:] if one_car else moves:
        draw_target(canvas, around(map_spot(canvas, board.space(colour, end).point), 7))
    taken: list[int] = []
    for colour, place in sorted(pieces.pawns, key=lambda pawn: pawn.colour not in lit):
        spot = map_spot(canvas, _car_point(board, board.space(colour, place), taken.count(place)))
        taken.append(place)
        canvas.fill(around(spot, 7 if colour in lit else 5), colour in lit)
        canvas.seat(colour, spot[0] - 2, spot[1] - 2, 5, colour not in lit)


def _car_point(board: Board, space: Space, others: int) -> Point:
    """Cars on the line, and those that share a card, stand in a row just inside it, clear of the sign in the middle."""
    if space.kind == "line":
        return space.point[0] + 7 * (others + 1) / 55, space.point[1] + 7 / 55
    if not others:
        return space.point
    x, y = on_edge((space.along + _SIDEWAYS[others] / board.lap) % 1)
    return x + (0.5 - x) * _INWARDS, y + (0.5 - y) * _INWARDS


def _draw_tokens(canvas: Canvas, held: Mapping[str, int]) -> None:
    """Each holder's shape, and a cup for each token."""
    pitch = 6 if len(held) + sum(held.values()) <= 8 else 5
    x = 97 - pitch * (len(held) + sum(held.values())) // 2
    for colour, count in held.items():
        canvas.seat(colour, x, 48, 5)
        for token in range(1, count + 1):
            canvas.stamp(sprites.dots(_TOKEN), x + pitch * token, 48)
        x += pitch * (count + 1)
