"""The first and the last picture. They are only text, so that showing them needs few imports."""

from firmware.screens.canvas import WIDTH, Canvas
from firmware.screens.font import HUGE, LARGE, SMALL
from firmware.wording import words


def hello(canvas: Canvas) -> None:
    for y, line in zip((8, 35), words("product").split(), strict=True):
        canvas.centred(line, WIDTH // 2, y, HUGE)


def goodbye(canvas: Canvas) -> None:
    canvas.fit(words("panel.bye"), (0, 6, WIDTH, 27), (HUGE, LARGE, SMALL))
    canvas.fit(words("panel.unplug"), (0, 34, WIDTH, 60), (SMALL,))
