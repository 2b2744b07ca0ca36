"""A small car drives from space to space. The large pawn stays, to say whose car it is and where it stood."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.board import Board
from firmware.scene.script import Script, times_of
from firmware.scene.views import PawnMove
from firmware.screens import flourishes, pawn_move, race_strip, sprites
from firmware.screens.animation import Act
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas, Figure, PixelRect, Spot, around
from firmware.screens.flourishes import arch, between
from firmware.screens.lap_strip import MARK, PAWN, Strip
from firmware.screens.pawn_move import ROAD

CAR = """
.......########........
......##..#...##.......
##...##...#....##......
.#..##....#.....##.....
.#####################.
#######################
###.....#######.....###
##..###..#####..###..##
##.#####.#####.#####.##
...##.##.......##.##...
...#####.......#####...
....###.........###....
"""
LOW_CAR = """
......#######......
##...##..#..##.....
.#..##...#...##....
.#################.
###################
##.....#####.....##
#..###..###..###..#
...#.#.......#.#...
...###.......###...
"""
DASH_SECONDS = 0.064  # to a space whose tick sounds as the picture comes up
_HOP_SECONDS = 0.22  # to any other. For the rest of a tick the car stands, so that the space can be counted
_OUT_SECONDS, _LEAP_SECONDS, _STREAK_SECONDS, _RAM_SECONDS, _PARKED_SECONDS = 0.48, 0.32, 0.1, 0.13, 0.8
_ON_THE_ROAD, _ON_A_LANDMARK, _UNDER_THE_CARDS = ROAD + 7, ROAD - 7, HEIGHT - 5  # the height of the car's middle
_SAG = 5  # how far the road gives way under the car, so that it hides no space
_WHOLE_ROAD = (0, ROAD, WIDTH, HEIGHT)


class _Leg(NamedTuple):
    leaves: float
    arrives: float
    height: int  # of its hop


class _Route(NamedTuple):
    stops: Sequence[Spot]  # of the car's middle: where it sets out, and then one for each leg
    draw_road: Callable[[Canvas, Spot], None]  # is given where the car is
    takes_over: tuple[PixelRect, ...]
    car: str = CAR
    landing: tuple[Spot, int] | None = None  # its middle and radius, if it is not where the car stops


def drive(still: Canvas, board: Board, view: PawnMove, script: Script, victim: Figure | None) -> list[Act]:
    if not (legs := _legs(view, script)):
        return []
    if board.shape == "ring":
        route = _past_the_cards(len(legs))
    elif pawn_move.landing_picture(board, view):
        route = _to_the_picture(still, len(legs))
    else:
        route = _along_the_strip(pawn_move.strip_of(board, view), view, len(legs), victim)
    hit = times_of(script, ("bump",))[:1] if victim else []
    car, solid = sprites.dots(route.car), sprites.dots(re.sub(r"#\S*#", lambda row: "#" * len(row[0]), route.car))

    def draw(canvas: Canvas, time: float) -> None:
        x, y = _car_at(route.stops, legs, time)
        if victim and hit:
            lunge = max(1 - abs(time - hit[0]) / _RAM_SECONDS, 0) * 0.4
            x, y = between(x, victim.middle[0], lunge), between(y, victim.middle[1], lunge)
        route.draw_road(canvas, (x, y))
        streak, tail = min(x - _car_at(route.stops, legs, time - _STREAK_SECONDS)[0], 7), x - car.width // 2 - 2
        for row in (-3, 0) if streak > 1 else ():
            canvas.fill((tail - streak, y + row, tail, y + row + 1))
        flourishes.draw_outlined(canvas, car, (x, y), solid)

    parked_at = legs[-1].arrives
    driving = Act(0, max([parked_at, *hit]) + _PARKED_SECONDS, draw, takes_over=route.takes_over)
    return (
        [driving] if victim else [flourishes.sparks(parked_at, *(route.landing or (route.stops[-1], 13)), 8), driving]
    )


def _legs(view: PawnMove, script: Script) -> list[_Leg]:
    """A leg ends with each tick. A hop over a car of the same colour is one more, and so is coming out."""
    if not view.face:
        return []
    legs = [_Leg(max(at - _HOP_SECONDS, 0), max(at, DASH_SECONDS), 3) for at in times_of(script, ("tick",))]
    if not legs:
        return [_Leg(at, at + _OUT_SECONDS, 0) for at in times_of(script, ("out", "flag"))]
    hops = times_of(script, ("hop",))[:1] if "hop" in view.extras else []
    return legs + [_Leg(at, at + _LEAP_SECONDS, 9) for at in hops]


def _car_at(stops: Sequence[Spot], legs: Sequence[_Leg], time: float) -> Spot:
    for start, end, leg in zip(stops, stops[1:], legs, strict=False):
        if time < leg.arrives:
            share = max((time - leg.leaves) / (leg.arrives - leg.leaves), 0)
            eased = share * share * (3 - 2 * share)
            return between(start[0], end[0], eased), between(start[1], end[1], eased) - round(leg.height * arch(share))
    return stops[-1]


def _along_the_strip(strip: Strip, view: PawnMove, legs: int, victim: Figure | None) -> _Route:
    """The car climbs onto a landmark. If a victim stands there, it stops just short."""
    cells, middles, _, start, end = strip
    spots = [
        (x, _ON_A_LANDMARK if cell.kind == "symbol" and index != start else _ON_THE_ROAD)
        for index, (cell, x) in enumerate(zip(cells, middles, strict=True))
    ]
    if victim and spots[end][1] == _ON_A_LANDMARK:
        spots[end] = victim.left - 9, _ON_A_LANDMARK
    arrow = middles[start] + PAWN // 2, PAWN - MARK + 3, WIDTH, ROAD
    if all(cell.follows for cell in cells[start + 1 : end + 1]):
        stops = [spots[min(start + leg, end)] for leg in range(legs)]
    else:
        stops = _evenly(middles[start], middles[end], legs, _ON_THE_ROAD)[:-1]

    def draw_road(canvas: Canvas, car: Spot) -> None:
        weight = min(max((car[1] - _ON_A_LANDMARK) / (_ON_THE_ROAD - _ON_A_LANDMARK - 3), 0), 1)
        sags = [
            0 if cell.kind == "symbol" else round(_SAG * weight * min(max((27 - abs(x - car[0])) / 10, 0), 1))
            for cell, x in zip(cells, middles, strict=True)
        ]
        canvas.fill(_WHOLE_ROAD, ink=False)
        pawn_move.draw_road(canvas, view, strip, sags)

    return _Route(
        [*stops, spots[end]], draw_road, (_WHOLE_ROAD, arrow) if victim or cells[end].symbol else (_WHOLE_ROAD,)
    )


def _to_the_picture(still: Canvas, legs: int) -> _Route:
    """This picture has no strip, so the spaces are laid between the figures of its bottom row."""
    row = [figure for figure in still.figures if figure.top >= ROAD]
    left = max((figure.left + figure.size for figure in row if figure.top == ROAD), default=0)
    right = min((figure.left for figure in row if figure.top > ROAD), default=WIDTH - 8)
    stops = _evenly(left, max(right - 12, left + 4 * legs), legs, _ON_THE_ROAD)
    return _Route(stops, partial(_draw_spaces, stops, ROAD + 17, 5), ())


def _past_the_cards(legs: int) -> _Route:
    """Only the landing and its neighbours are shown, so a dot stands for each card on the way."""
    stops = _evenly(PAWN - 14, race_strip.LANDING_MIDDLE[0], legs, _UNDER_THE_CARDS)
    road, margin = partial(_draw_spaces, stops, HEIGHT - 2, 3), (0, HEIGHT - 11, WIDTH, HEIGHT)
    return _Route(stops, road, (margin,), LOW_CAR, (race_strip.LANDING_MIDDLE, 19))


def _evenly(left: int, right: int, legs: int, y: int) -> list[Spot]:
    return [(between(left, right, leg / legs), y) for leg in range(legs + 1)]


def _draw_spaces(stops: Sequence[Spot], y: int, size: int, canvas: Canvas, car: Spot) -> None:
    for x, _ in stops[1:]:
        canvas.disc(around((x, y), size))
