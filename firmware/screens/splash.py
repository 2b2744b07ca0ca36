"""The first and the last picture. They are type alone, so that showing them imports little."""

from firmware.screens.canvas import WIDTH, Canvas
from firmware.screens.font import HUGE, SMALL
from firmware.wording import words


def hello(canvas: Canvas) -> None:
    for y, line in zip((8, 35), words("product").split(), strict=True):
        canvas.centred(line, WIDTH // 2, y, HUGE)


def goodbye(canvas: Canvas) -> None:
    canvas.centred(words("panel.bye"), WIDTH // 2, 6, HUGE)
    canvas.fit(words("panel.unplug"), (0, 34, WIDTH, 60), (SMALL,))
