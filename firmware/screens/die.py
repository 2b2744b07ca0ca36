"""The die in the air and as it lands, beside the shape of whoever popped."""

from functools import cache

from firmware import symbols
from firmware.art.shapes import FACES
from firmware.art.vector import Art, turned
from firmware.scene.views import TUMBLE_STEPS, Landed, Tumble
from firmware.screens import parts, turn
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas

_TUMBLING_SIZE = 40  # pixels: the largest die that a 100 kHz bus can send 45 times a second


def draw_tumble(canvas: Canvas, view: Tumble) -> None:
    """Shows the faces in a fixed order, which gives away nothing about the result."""
    turn.draw_popper(canvas, view.colour, view.turns_left)
    step = canvas.moment.page % TUMBLE_STEPS
    canvas.art(_tumbled(view.faces[-step % len(view.faces)], step), 76, 8, _TUMBLING_SIZE)


def draw_landed(canvas: Canvas, view: Landed) -> None:
    turn.draw_popper(canvas, view.colour, view.turns_left)
    parts.draw_symbol(canvas, symbols.face(view.face), WIDTH - HEIGHT, 0, HEIGHT)


@cache
def _tumbled(face: str, step: int) -> Art:
    return turned(FACES[face], 360 * step / TUMBLE_STEPS + 8, 0.76)
