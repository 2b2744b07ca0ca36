"""A command that has been carried out, and whose result is held back until it is saved."""

from functools import partial
from typing import NamedTuple

from firmware.controller.dialogs import turn
from firmware.controller.question import Context, Script
from firmware.match.commands import GameCommand, Pop
from firmware.match.history import Match
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Landed, Tumble


class Roll(NamedTuple):
    """What shows meanwhile. These scenes have no tabletop, so that no result gets out early."""

    tumble: Scene
    landed: Scene


class Pending(NamedTuple):
    script: Script  # tells the result
    context: Context
    revision: int
    since: float
    roll: Roll | None
    steps_added: int


def hold_back(
    command: GameCommand, before: Match | None, context: Context, told: bool, revision: int, now: float
) -> Pending:
    """`told` is whether the table has been told the change before this one."""
    roll, steps_added = None, 0
    if before and before.game is context.match.game:
        steps_added = len(context.match.steps) - len(before.steps)
    if isinstance(command, Pop) and context.pace.animated:
        roll = _roll(context.match)
    return Pending(partial(turn.after, command, before, told), context, revision, now, roll, steps_added)


def _roll(match: Match) -> Roll:
    index = match.last_pop()
    colour, face = match.before(index).turn, match.steps[index].face_shown or ""
    tumble = Scene("tumble", (Choice(None, Tumble(colour, match.game.faces)),), seat=colour)
    return Roll(tumble, Scene("landed", (Choice(None, Landed(colour, face)),), seat=colour))
