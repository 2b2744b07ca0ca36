"""Draws the fold-up cars, and the stickers for shop-bought pawns."""

from collections.abc import Sequence
from functools import partial

from engine.board import Point
from firmware.art import icons
from firmware.art.palette import GREY, INK, MIST, PAPER, ROAD, tint
from firmware.printing.pen import FOLD, Pen, seat_ink
from firmware.printing.sheets import HEIGHT, WIDTH, Sheet
from firmware.printing.typeface import BOLD, RACING, text_width
from firmware.wording import words

# A folded car, as shares of the space that it stands on. The diagonal of its floor is that space's diameter.
_LENGTH, _FLOOR, _WALL = 0.8, 0.6, 1.0
_CARS_WIDTH = WIDTH - 28  # the rest shows how to fold them
_GAP = 4
_STICKER_ROWS = ((13.5, 12, 3), (26.5, 12, 3), (39, 8, 5))  # how far down, the diameter, and how many
_STEPS = {  # the strip, seen from its edge
    "cut": ((-11, 4), (11, 4)),
    "fold": ((-3, 9), (-9, 5), (0, -4), (9, 5), (3, 9)),
    "glue": ((3, 7.8), (-4, 7.8), (0, -4), (4.3, 9), (-3.5, 9)),
}


def sheet(seats: Sequence[str], cars: int, space: float) -> Sheet:
    return Sheet(words("print.cars"), words("print.cars.advice"), partial(_draw, seats, cars, space))


def draw_car_from_side(pen: Pen, colour: str, road: Point, length: float) -> None:
    """The panel's car, painted. Its layers are the body, the window, and an arch and a tyre for each wheel."""
    body, window, *wheels = icons.CAR.layers
    with pen.at(road[0] - length / 2, road[1] - 0.86 * length, scale=length / 100):
        pen.polygon(body.points, seat_ink(colour), INK, 2)
        pen.polygon(window.points, PAPER, INK, 1.5)
        for tyre in (layer for layer in wheels if layer.ink):
            pen.polygon(tyre.points, INK, INK, 2)
            x, y = (sum(axis) / len(axis) for axis in zip(*tyre.points, strict=True))
            pen.disc((x, y), 12, PAPER)


def _draw(seats: Sequence[str], cars: int, space: float, pen: Pen) -> None:
    length, strip = _LENGTH * space, 2 * (_FLOOR + _WALL) * space
    across = len(seats) if len(seats) * (cars * length + _GAP) <= _CARS_WIDTH else 2
    for index, colour in enumerate(seats):
        row, column = divmod(index, across)
        left = (column + 0.5) * _CARS_WIDTH / across - cars * length / 2
        for car in range(cars):
            with pen.at(left + (car + 0.5) * length, row * (strip + _GAP) + strip / 2):
                _draw_strip(pen, colour, space)
    _draw_how_to_fold(pen)
    with pen.at(0, min(max(len(seats) // across * (strip + _GAP), 76) + 12, HEIGHT - 58)):
        _draw_stickers(pen, seats)


def _draw_strip(pen: Pen, colour: str, space: float) -> None:
    """One car, drawn about the fold along its roof."""
    length, floor, wall = _LENGTH * space, _FLOOR * space, _WALL * space
    left = -length / 2
    for turn in (0, 180):
        with pen.at(0, 0, turn):
            pen.box((left, 0, length, wall), tint(seat_ink(colour), 0.25))
            pen.box((left, wall, length, floor), MIST)
            pen.seat(colour, (0, 0.235 * wall), 0.33 * space)
            draw_car_from_side(pen, colour, (0, 0.95 * wall), 0.84 * length)
    pen.write(words("print.glue"), (left + 1, wall + 1, length - 2, floor - 2), 2.6, ink=ROAD, align="centre")
    for y in (-wall, 0, wall):
        pen.line([(left, y), (-left, y)], INK, 0.25, FOLD)
    pen.box((left, -wall - floor, length, 2 * (wall + floor)), None, INK, weight=0.25)


def _draw_how_to_fold(pen: Pen) -> None:
    pen.box((WIDTH - 26, 0, 26, 76), MIST, radius=3)
    for index, (step, edge) in enumerate(_STEPS.items()):
        with pen.at(WIDTH - 13, 12 + 24 * index):
            pen.write(words(f"print.cars.{step}"), (-12, -10, 24, 5), 3.3, BOLD, align="centre")
            pen.line(edge, INK, 0.6)


def _draw_stickers(pen: Pen, seats: Sequence[str]) -> None:
    heading = words("print.stickers")
    left = min(text_width(heading, 5, RACING), 32) + 5
    pen.write(heading, (0, 0, left - 4, 6.5), 5, RACING)
    pen.write(words("print.stickers.why"), (left, -1.5, WIDTH - left, 8.3), 3.3)
    pen.write(words("print.stickers.how"), (left, 6.8, WIDTH - left, 4.8), 3.3)
    width = WIDTH / len(seats)
    for index, colour in enumerate(seats):
        with pen.at((index + 0.5) * width, 13):
            pen.box((0.5 - width / 2, 0, width - 1, 45), None, GREY, 3, 0.2)
            pen.write(
                words(f"print.stickers.{colour}", colour=colour),
                (2 - width / 2, 1.5, width - 4, 5),
                3.3,
                BOLD,
                align="centre",
            )
            for y, diameter, count in _STICKER_ROWS:
                for place in range(count):
                    at = ((place - (count - 1) / 2) * 1.1 * diameter, y)
                    pen.disc(at, diameter, PAPER, ROAD, 0.2)
                    pen.seat(colour, at, 0.56 * diameter)
