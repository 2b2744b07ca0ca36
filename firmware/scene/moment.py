"""The point that a scene's animation and cursor have reached."""

from typing import NamedTuple

HOLD_STAGES = 4


class Moment(NamedTuple):
    blink: bool = False  # the second phase of whatever blinks
    page: int = 0  # counts up without end; a view of several pages shows them in turn
    cursor: int = 0  # which choice is showing
    choices: int = 1
    turns: int = 0  # quarter turns of the map, clockwise
    hold: int | None = None  # if holding POP moves the cursor: how many stages of the way it has been held
    reminds: bool = False  # the scene's reminder shows in place of the choice
    shown_at: float | None = None  # when the picture came up, if it may move
