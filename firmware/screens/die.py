"""The die in the air and as it lands, under the name of whoever popped."""

from functools import cache

from firmware.art.shapes import FACES
from firmware.art.vector import Art, turned
from firmware.scene.views import TUMBLE_STEPS, Landed, Tumble
from firmware.screens import font
from firmware.screens.canvas import WIDTH, Canvas
from firmware.screens.font import LARGE
from firmware.wording import words

_SIZE = 40
_LEFT, _TOP = (WIDTH - _SIZE) // 2, 24


def tumble(canvas: Canvas, view: Tumble) -> None:
    """It shows its faces in a fixed order, which tells nothing of the result."""
    _popper(canvas, view.colour)
    step = canvas.moment.page % TUMBLE_STEPS
    canvas.art(_tumbled(view.faces[step * 5 % len(view.faces)], step), _LEFT, _TOP, _SIZE)


def landed(canvas: Canvas, view: Landed) -> None:
    _popper(canvas, view.colour)
    canvas.art(FACES[view.face], _LEFT, _TOP, _SIZE)


@cache
def _tumbled(face: str, step: int) -> Art:
    return turned(FACES[face], 360 * step / TUMBLE_STEPS + 8, 0.76)


def _popper(canvas: Canvas, colour: str) -> None:
    name = words(f"colour.{colour}")
    x = WIDTH // 2 - (font.width(name, LARGE) + 18) // 2
    canvas.seat(colour, x, 0, 14)
    canvas.text(name, x + 18, 0, LARGE)
