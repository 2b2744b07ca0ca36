"""Draws the sheet that lies under a sensing board: where each switch goes, and its row and column."""

from collections.abc import Sequence
from functools import partial

from firmware.art.palette import GREY, INK, MIST, PAPER, ROAD, tint
from firmware.printing.lap_layout import SMALLEST_SPACE, Layout
from firmware.printing.pen import FOLD, Pen, seat_ink
from firmware.printing.sheets import HEIGHT, WIDTH, Sheet
from firmware.printing.tiling import tiled
from firmware.printing.typeface import PLAIN
from firmware.sensing.matrix import row_and_column
from firmware.sensing.spaces import sensed_spaces
from firmware.wording import words

_GLASS = (14, 2.2)  # of the usual reed switch


def sheets(layout: Layout, switches: Sequence[int]) -> list[Sheet]:
    """Seen from above, as the board is. `switches` has the one under each space."""
    return tiled(layout, "print.underlay", partial(_underlay, switches), _key)


def _underlay(switches: Sequence[int], pen: Pen, layout: Layout) -> None:
    pen.box((0, 0, layout.size, layout.size), None, GREY, layout.road / 2)
    spaces = dict(sorted(zip(switches, sensed_spaces(layout.board), strict=True), key=lambda pair: pair[0]))
    for row in {row_and_column(switch)[0] for switch in spaces}:
        spots = [layout.middle(space) for switch, space in spaces.items() if row_and_column(switch)[0] == row]
        pen.line(spots, ROAD, 0.6, FOLD)
    for switch, space in spaces.items():
        with pen.at(*layout.middle(space)):
            _switch(pen, switch, layout.space - 3, tint(seat_ink(space.colour), 0.3) if space.colour else MIST)


def _switch(pen: Pen, switch: int, size: float, ground: str) -> None:
    (length, width), (row, column) = _GLASS, row_and_column(switch)
    pen.disc((0, 0), size, ground, GREY)
    pen.box((-length / 2, -width / 2, length, width), PAPER, INK, width / 2)
    pen.line([(0, -width / 2), (0, width / 2)])
    pen.figure(str(switch), (0, -4.4), 4.2)
    pen.write(words("print.underlay.wires", row=row, column=column), (-6, 2, 12, 4), 3, PLAIN, align="centre")


def _key(pen: Pen, layout: Layout) -> None:
    top = HEIGHT - 27
    pen.box((0, top, WIDTH, 24), None, GREY, radius=4)
    with pen.at(12.5, top + 12):
        _switch(pen, 17, SMALLEST_SPACE - 3, MIST)
    pen.write(words("print.underlay.key"), (25, top + 2, WIDTH - 29, 20), 3.4)
