"""The podium."""

from typing import NamedTuple

from firmware.art.library import picture
from firmware.scene.views import Podium
from firmware.screens import names, parts, typesetting
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas, one_line
from firmware.screens.font import LARGE, SMALL
from firmware.wording import text, words


class _Step(NamedTuple):
    left: int
    top: int
    width: int
    shape: int  # the size of whoever stands on it


_THREE_STEPS = (_Step(25, 42, 23, 21), _Step(1, 49, 23, 15), _Step(49, 54, 23, 15))
_FOUR_STEPS = (_Step(18, 42, 21, 21), _Step(0, 48, 17, 15), _Step(40, 52, 17, 15), _Step(58, 55, 17, 15))


def draw_podium(canvas: Canvas, view: Podium) -> None:
    """The winner's name, the players on their steps, and what the next POP would do."""
    banner = (0, 0, WIDTH, 17)
    canvas.fit(
        names.name_to_show(view.name, view.order[0], banner, lambda name: words("podium.wins", name=name)), banner
    )
    canvas.badge = (0, 17)
    for place, step in enumerate(_FOUR_STEPS if len(view.order) == len(_FOUR_STEPS) else _THREE_STEPS):
        _draw_step(canvas, step, place, view.order[place] if place < len(view.order) else None)
    canvas.fill((76, 18, WIDTH, HEIGHT))
    label = text(view.label)
    if len(typesetting.wrapped(label, SMALL, 50).lines) == 1:
        canvas.art(picture(view.icon), 90, 21, 24, False)
        canvas.fit(label, one_line(77, 49, WIDTH - 1), (SMALL,), False)
    else:
        canvas.art(picture(view.icon), 93, 20, 18, False)
        canvas.fit(label, (77, 40, WIDTH - 1, 56), (SMALL,), False)
    parts.draw_pager(canvas, 102, 52, ink=False)


def _draw_step(canvas: Canvas, step: _Step, place: int, colour: str | None) -> None:
    """The winner hops."""
    left, top, width, size = step
    digit, hop = (SMALL, 0) if place else (LARGE, 3 * canvas.moment.blink)
    canvas.fill((left, top, left + width, HEIGHT))
    canvas.centred(str(place + 1), left + (width + 1) // 2, (top + HEIGHT - digit.height + 1) // 2, digit, False)
    if colour:
        canvas.seat(colour, left + (width - size) // 2, top - size - 1 - hop, size)
