"""The winner, the podium and the prizes."""

from typing import NamedTuple

from firmware import symbols
from firmware.art.library import picture
from firmware.scene.views import Name, Podium, Prize, Winner
from firmware.screens import names, parts, sprites, typesetting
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
_TWINKLE = "...#... ...#... ..###.. ####### ..###.. ...#... ...#..."


def draw_winner(canvas: Canvas, view: Winner) -> None:
    """The winner's shape, between the chequered flag and the cup. It leaves room to jump."""
    _draw_banner(canvas, view.name, view.colour)
    canvas.badge = (0, 17)
    parts.draw_symbol(canvas, symbols.seat(view.colour), 44, 24, 40)
    parts.draw_symbol(canvas, "lane", 6, 34, 30)
    parts.draw_symbol(canvas, "cup", 92, 32, 30)


def draw_prize(canvas: Canvas, view: Prize) -> None:
    canvas.badge = (WIDTH - 11, 36)
    parts.draw_symbol(canvas, symbols.seat(view.colour), 0, 1, 44)
    box = (48, 0, WIDTH, 16)
    canvas.fit(names.name_to_show(view.name, view.colour, box), box)
    parts.draw_symbol(canvas, view.icon, 75, 20, 26)
    for spot in ((62, 21), (55, 34), (107, 21), (114, 34)):
        canvas.stamp(sprites.dots(_TWINKLE), *spot)
    canvas.fit(words(f"podium.award.{view.award}"), (0, 48, WIDTH, HEIGHT))


def draw_podium(canvas: Canvas, view: Podium) -> None:
    """The winner's name, the players on their steps, and what the next POP would do."""
    _draw_banner(canvas, view.name, view.order[0])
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


def _draw_banner(canvas: Canvas, winner: Name, colour: str) -> None:
    banner = (0, 0, WIDTH, 17)
    canvas.fit(names.name_to_show(winner, colour, banner, lambda name: words("podium.wins", name=name)), banner)


def _draw_step(canvas: Canvas, step: _Step, place: int, colour: str | None) -> None:
    """The winner hops."""
    left, top, width, size = step
    digit, hop = (SMALL, 0) if place else (LARGE, 3 * canvas.moment.blink)
    canvas.fill((left, top, left + width, HEIGHT))
    canvas.centred(str(place + 1), left + (width + 1) // 2, (top + HEIGHT - digit.height + 1) // 2, digit, False)
    if colour:
        canvas.seat(colour, left + (width - size) // 2, top - size - 1 - hop, size)
