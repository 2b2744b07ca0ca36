"""Puts a drawing of the lap board's size on one sheet, or on four that are glued together."""

from collections.abc import Callable
from functools import partial

from engine.board import Point
from firmware.art.palette import GREY, INK, MIST, ROAD
from firmware.printing.lap_layout import FLAP, Layout
from firmware.printing.pen import Pen
from firmware.printing.sheets import Sheet
from firmware.wording import words

Draw = Callable[[Pen, Layout], None]
_QUARTERS = {"top-left": (0, 0), "top-right": (1, 0), "bottom-left": (0, 1), "bottom-right": (1, 1)}


def tiled(layout: Layout, name: str, draw: Draw, key: Draw) -> list[Sheet]:
    """`name` is the catalogue's key for the whole, and begins those of its parts. The last sheet has the key."""
    if layout.across == 1:
        return [Sheet(words(name), words(f"{name}.advice"), partial(_whole, layout, draw, key))]
    advice = words("print.quarter.advice")
    return [
        Sheet(words(f"{name}.{corner}"), advice, partial(_quarter, layout, draw, key, *place))
        for corner, place in _QUARTERS.items()
    ]


def _whole(layout: Layout, draw: Draw, key: Draw, pen: Pen) -> None:
    draw(pen, layout)
    key(pen, layout)


def _quarter(layout: Layout, draw: Draw, key: Draw, column: int, row: int, pen: Pen) -> None:
    half = layout.size / 2
    if not column:
        _flap(pen, (half + FLAP / 2, half / 2), -90, half)
    if not row:
        _flap(pen, (half / 2, half + FLAP / 2), 0, half)
    with pen.within((0, 0, half, half)), pen.at(-column * half, -row * half):
        draw(pen, layout)
    pen.box((0, 0, half, half), None, GREY, weight=0.1)
    if column and row:
        key(pen, layout)


def _flap(pen: Pen, at: Point, turn: float, length: float) -> None:
    x, y = length / 2, FLAP / 2
    with pen.at(*at, turn):
        pen.polygon([(-x, -y), (x, -y), (x - FLAP, y), (FLAP - x, y)], MIST, INK, 0.25)
        pen.write(words("print.glue"), (FLAP - x, -y, length - 2 * FLAP, FLAP), 3, ink=ROAD, align="centre")
