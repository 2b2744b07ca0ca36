"""The screens that let a phone join the hotspot, and pair it."""

import re

from firmware.scene.views import Invitation
from firmware.screens import font, typesetting
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas, one_line
from firmware.screens.font import LARGE, SMALL
from firmware.wording import words

_TEXT_LEFT = HEIGHT + 3


def draw(canvas: Canvas, view: Invitation) -> None:
    """The QR code, dark on light as cameras expect, beside what to type where there is no camera."""
    code, address, qr, joins_hotspot = view
    canvas.fill((0, 0, HEIGHT, HEIGHT))
    scale = max((HEIGHT - 4) // len(qr), 1)
    edge = (HEIGHT - scale * len(qr)) // 2
    canvas.stamp(
        font.image_from_rows(" ".join(_widened(row, scale) for row in qr for _ in range(scale))), edge, edge, False
    )
    lines = typesetting.packed(re.split(r"(?=[.:-])", address), SMALL, WIDTH - _TEXT_LEFT)
    if address.startswith(("127.", "[::1]", "localhost")):
        lines.append(words("pair.box-only"))
    for row, line in enumerate(lines[:4]):
        _draw_line(canvas, line, 1 + 9 * row)
    if joins_hotspot:
        _draw_line(canvas, words("pair.password"), 24)
        _draw_line(canvas, code, 33)
        _draw_line(canvas, words("pair.then-pop"), 54)
    else:
        _draw_line(canvas, words("pair.code"), 40)
        canvas.text(code, _TEXT_LEFT, 49, LARGE)


def _widened(row: str, scale: int) -> str:
    return "".join(dot * scale for dot in row)


def _draw_line(canvas: Canvas, line: str, top: int) -> None:
    canvas.fit(line, one_line(_TEXT_LEFT, top, WIDTH), (SMALL,), align="left")
