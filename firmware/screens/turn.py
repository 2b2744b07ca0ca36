"""The large pictures of a turn. The largest thing on each is the shape of whoever must act."""

from firmware import symbols
from firmware.scene.views import Consequence, Instruction, LastMove, Wave, WhatToPress, WhoseTurn
from firmware.screens import font, names, parts, typesetting
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas, one_line
from firmware.screens.font import HUGE, LARGE, SMALL
from firmware.symbols import Symbol
from firmware.wording import text, words

SHAPE = 42
_MOON = 20
_SPLIT = 72  # left of this: who, the die and the extras. Right of it: what comes of the pop
_STRIP = 44  # the top of the extras
_FOR_ANOTHER: dict[str, tuple[Symbol, ...]] = {
    "next": ("next", "query"),
    "hold": ("pop", "clock", "query"),
    "scan": ("clock", "query"),
}
_MOST_EXTRAS = 3  # the last move's caption is shortened to leave room for this many


def draw_popper(canvas: Canvas, colour: str, turns_left: int = 0) -> None:
    """The popper's shape, over a moon for each last turn.

    They stay still until the die has landed, so that only the die is sent to the panel.
    """
    parts.draw_symbol(canvas, symbols.seat(colour), 1, 1, SHAPE if turns_left else 49)
    for index in range(turns_left):
        parts.draw_symbol(canvas, "moon", (_MOON + 1) * index, HEIGHT - _MOON, _MOON)


def draw_whose_turn(canvas: Canvas, view: WhoseTurn) -> None:
    draw_popper(canvas, view.colour)
    canvas.badge = (WIDTH - 11, 38)
    box = (52, 0, WIDTH, 23)
    canvas.fit(names.name_to_show(view.name, view.colour, box), box, (HUGE, LARGE, SMALL))
    size = 26 if view.last else 38
    who: Symbol = "robot" if view.robot else "pop"
    if view.turns_left:
        parts.draw_row(canvas, (who, *symbols.repeated("moon", view.turns_left)), (52, 24, WIDTH, 24 + size))
    else:
        parts.draw_symbol(canvas, who, 90 - size // 2, 24, size)
    if view.last:
        _draw_last_move(canvas, view.last)


def _draw_last_move(canvas: Canvas, last: LastMove) -> None:
    canvas.dotted((0, 52), (WIDTH, 52))
    canvas.seat(last.colour, 0, 54, 10)
    parts.draw_symbol(canvas, symbols.face(last.face), 12, 54, 10)
    caption, right = text(last.caption), WIDTH - 4 - 11 * len(last.extras[:_MOST_EXTRAS])
    canvas.fit(caption, one_line(26, 56, right), (SMALL,), align="left")
    x = 30 + typesetting.fitted(caption, (SMALL,), right - 26, SMALL.height).width
    for symbol in last.extras[: (WIDTH - x) // 11]:
        parts.draw_symbol(canvas, symbol, x, 54, 10)
        x += 11


def draw_instruction(canvas: Canvas, view: Instruction) -> None:
    """A move that may be picked has its left part white."""
    ink = not view.asking
    canvas.badge = (_SPLIT, 0)
    canvas.fill((0, 0, _SPLIT, HEIGHT), not ink)
    parts.draw_symbol(canvas, symbols.seat(view.colour), 1, 1, SHAPE, ink)
    if view.face:
        parts.draw_symbol(canvas, symbols.face(view.face), 44, 2, 27, ink)
    name = words(f"colour.{view.colour}")
    if view.extras:
        parts.draw_row(canvas, view.extras, (0, _STRIP, _SPLIT, HEIGHT), ink)
    else:
        label = words("panel.asking", colour=view.colour) if view.asking else name
        canvas.fit(label, (0 if ink else 1, _STRIP, _SPLIT - (0 if ink else 1), HEIGHT), ink=ink)
    parts.draw_symbol(canvas, view.subject, 76, 3, 51)
    if view.hinted:
        parts.draw_symbol(canvas, "bulb", 57, 31, 13, ink)
    middle = (_SPLIT + WIDTH) // 2
    if view.asking:
        parts.draw_pager(canvas, middle, WIDTH - _SPLIT)
    elif view.extras or view.caption:
        canvas.fit(name if view.extras else text(view.caption or ""), one_line(_SPLIT, 57, WIDTH), (SMALL,))


def draw_wave(canvas: Canvas, view: Wave) -> None:
    """Who popped, and the face. Then a column for each car: whose, its number or an arrow, and whom it bumps."""
    canvas.badge = (0, 53)
    parts.draw_symbol(canvas, symbols.seat(view.popper), 0, 0, 40)
    canvas.dotted((42, 0), (42, 42))
    bumps = any(entrant.victim for entrant in view.entrants)
    parts.draw_symbol(canvas, symbols.face(view.face), 0 if bumps else 9, 42, 22)
    if bumps:
        parts.draw_symbol(canvas, "garage", 24, 46, 18)
    pitch = 84 // max(len(view.entrants), 2)
    size = min(pitch - 1, 20 if bumps else 40)
    for index, (colour, number, victim) in enumerate(view.entrants):
        middle = 86 + pitch * (2 * index + 1 - len(view.entrants)) // 2
        parts.draw_symbol(canvas, symbols.seat(colour), middle - size // 2, 0, size)
        if number:
            canvas.centred(str(number), middle, size + 2, HUGE)
        else:
            parts.draw_symbol(canvas, "out", middle - 9, size + 3, 19)
        if victim:
            parts.draw_symbol(canvas, symbols.seat(victim), middle - 10, 44, 20)


def draw_what_to_press(canvas: Canvas, view: WhatToPress) -> None:
    """One row for another choice and one for this choice: the button, and what it does."""
    canvas.badge = (0, 53)
    parts.draw_symbol(canvas, symbols.seat(view.colour), 1, 1, SHAPE)
    canvas.fit(words("panel.asking", colour=view.colour), (0, _STRIP, 50, HEIGHT))
    canvas.dotted((52, 32), (WIDTH, 32))
    parts.draw_row(canvas, _FOR_ANOTHER[view.stepping], (52, 3, WIDTH, 29))
    parts.draw_row(canvas, ("pop", "yes"), (52, 36, WIDTH, 62))


def draw_consequence(canvas: Canvas, view: Consequence) -> None:
    canvas.badge = (WIDTH - 11, 42)
    if view.colour is None:
        parts.draw_row(canvas, view.symbols, (0, 2, WIDTH, 46))
        canvas.fit(text(view.caption), (0, 47, WIDTH, HEIGHT), (SMALL,))
        return
    parts.draw_symbol(canvas, symbols.seat(view.colour), 0, 1, SHAPE + 2)
    parts.draw_row(canvas, view.symbols, (46, 3, WIDTH, 44))
    name = words(f"colour.{view.colour}")
    caption = text(view.caption)
    for size in (LARGE, SMALL):  # the colour is large unless that leaves the caption too little room
        left = font.width(name, size) + 4
        beside = typesetting.wrapped(caption, SMALL, WIDTH - left)
        if beside.is_whole and len(beside.lines) <= 2:
            break
    canvas.fit(name, (0, 49, left, 63), (size,), align="left")
    canvas.fit(caption, (left, 47, WIDTH, HEIGHT), (SMALL,))
