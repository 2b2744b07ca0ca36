"""Which plain pawn to move: a map with one colour's cars alone, and the one to move much the largest."""

from collections.abc import Iterator
from math import dist

from engine.board import Board, Point, quarter_turned
from firmware import symbols
from firmware.scene.views import OwnCars
from firmware.screens import parts
from firmware.screens.canvas import Canvas, PixelRect, Spot, around

MOVER, OTHER = 24, 9  # the sizes of the cars; the mover's is a white tile with its shape cut out
_LEFT, _TOP, _SPAN = 85, 12, 31
_NUDGES = 40


def draw(canvas: Canvas, board: Board, view: OwnCars) -> None:
    colour, start, end = view.move
    route = [board.space(colour, place).point for place in range(board.places.stop)]
    track = route[: board.lap]
    canvas.line([_spot(canvas, point) for point in (*track, track[0])])
    canvas.dotted(_spot(canvas, route[0]), _spot(canvas, route[-1]))
    canvas.line([_spot(canvas, point) for point in route[start : end + 1]], width=3)
    if view.leap is not None:
        canvas.line([_spot(canvas, route[end]), _spot(canvas, route[view.leap])])
        target = around(_spot(canvas, route[view.leap]), OTHER)
        canvas.fill(target, False)
        parts.draw_symbol(canvas, "warp", target[0], target[1], OTHER)
    mover = around(_spot(canvas, route[start]), MOVER)
    taken = [mover]
    others = [place for place in view.places if place != start and place >= 0]
    for place in sorted(others, key=lambda place: dist(route[place], route[start])):
        boxes = [
            around(_spot(canvas, point), OTHER) for point in _points_away_from_mover(route, board.lap, place, start)
        ]
        box = next((box for box in boxes if not any(_overlap(box, other) for other in taken)), boxes[0])
        taken.append(box)
        canvas.fill((box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1), False)
        parts.draw_symbol(canvas, symbols.seat(colour), box[0], box[1], OTHER)
    canvas.fill(mover)
    parts.draw_symbol(canvas, symbols.seat(colour), mover[0] + 2, mover[1] + 2, MOVER - 4, False)


def _points_away_from_mover(route: list[Point], lap: int, place: int, mover: int) -> Iterator[Point]:
    """Where else a car could be drawn so that the mover does not hide it: ever further away, on the same side."""
    direction = 1 if (place - min(mover, lap)) % lap < lap / 2 else -1
    if place >= lap:  # along the lane's diagonal, and from its end round the track
        lane_point = route[place]
        place, direction = (0, -1) if place < mover else (lap // 2, 1)
        yield from (_between(lane_point, route[place], step / _NUDGES) for step in range(_NUDGES))
    for step in range(_NUDGES):
        below, share = divmod(place + direction * lap * step / (2 * _NUDGES), 1)
        yield _between(route[int(below) % lap], route[(int(below) + 1) % lap], share)


def _between(one: Point, other: Point, share: float) -> Point:
    return one[0] + share * (other[0] - one[0]), one[1] + share * (other[1] - one[1])


def _overlap(one: PixelRect, other: PixelRect) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def _spot(canvas: Canvas, point: Point) -> Spot:
    x, y = quarter_turned(point, canvas.moment.turns)
    return _LEFT + round(_SPAN * x), _TOP + round(_SPAN * y)
