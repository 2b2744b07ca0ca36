"""The screen that pairs a phone."""

import re

from firmware.scene.views import Invitation
from firmware.screens import font
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas
from firmware.screens.font import LARGE, SMALL
from firmware.wording import words

_TEXT_LEFT = HEIGHT + 3


def draw(canvas: Canvas, view: Invitation) -> None:
    """The QR code, dark on light as cameras expect, beside what to type where there is no camera."""
    code, address, qr = view
    canvas.fill((0, 0, HEIGHT, HEIGHT))
    scale = max((HEIGHT - 4) // len(qr), 1)
    edge = (HEIGHT - scale * len(qr)) // 2
    canvas.stamp(font.bitmap(" ".join(_widened(row, scale) for row in qr for _ in range(scale))), edge, edge, False)
    lines = _broken(address)
    if address.startswith(("127.", "[::1]", "localhost")):
        lines.append(words("pair.box-only"))
    for row, line in enumerate(lines[:4]):
        canvas.text(line, _TEXT_LEFT, 1 + 9 * row)
    canvas.text(words("pair.code"), _TEXT_LEFT, 40)
    canvas.text(code, _TEXT_LEFT, 49, LARGE)


def _widened(row: str, scale: int) -> str:
    return "".join(dot * scale for dot in row)


def _broken(address: str) -> list[str]:
    lines = [""]
    for part in re.split(r"(?=[.:-])", address):
        if lines[-1] and font.width(lines[-1] + part, SMALL) > WIDTH - _TEXT_LEFT:
            lines.append("")
        lines[-1] += part
    return lines
