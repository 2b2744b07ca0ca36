"""The result of a command, which is held back until it is saved. Meanwhile the die tumbles."""

from functools import partial
from typing import NamedTuple

from firmware.controller.beats import SLACK
from firmware.controller.context import Context
from firmware.controller.dialogs import turn
from firmware.controller.question import MakeDialog
from firmware.match.bedtime import poppers_turns_left
from firmware.match.commands import GameCommand, Pop
from firmware.match.history import Match
from firmware.match.offers import moves_on_offer
from firmware.pace import TAP_SECONDS
from firmware.scene.moment import Moment
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Landed, Tumble


class Roll(NamedTuple):
    """The die's animation. Its scenes hold no game state, so that no result gets out early."""

    tumble: Scene
    landed: Scene
    lands_at: float  # unless the save takes longer
    rest_seconds: float  # how long it then lies still

    def ends_at(self, saved_at: float) -> float:
        return max(saved_at, self.lands_at) + self.rest_seconds

    def animate(self, now: float, lands_at: float, ends_at: float) -> tuple[Scene, Moment, float]:
        """Returns what to draw, and when that next changes."""
        if now >= lands_at - SLACK:
            return self.landed, Moment(), ends_at
        return self.tumble, Moment(), lands_at


class PendingResult(NamedTuple):
    make_dialog: MakeDialog  # the dialog that reports it
    context: Context
    revision: int
    played_at: float
    roll: Roll | None
    steps_added: int  # negative for an undo


def hold_back(
    command: GameCommand,
    before: Match | None,
    context: Context,
    previous_move_announced: bool,
    revision: int,
    now: float,
) -> PendingResult:
    is_same_game = before is not None and before.game is context.match.game
    steps_added = len(context.match.steps) - len(before.steps) if before and is_same_game else 0
    roll = _roll(context, now) if isinstance(command, Pop) and context.pace.animated else None
    report = partial(turn.report_command, command, before, previous_move_announced)
    return PendingResult(report, context, revision, now, roll, steps_added)


def _roll(context: Context, now: float) -> Roll:
    """A one-button box makes up for its slower presses. A choice, which shows the die too, follows the tumble."""
    match, pace = context.match, context.pace
    index = match.last_pop()
    colour, face = match.before(index).turn, match.steps[index].face_shown or ""
    turns_left = poppers_turns_left(context.saved)
    tumble = Scene("tumble", (Choice(None, Tumble(colour, match.game.faces, turns_left)),), seat=colour)
    landed = Scene("landed", (Choice(None, Landed(colour, face, turns_left)),), seat=colour)
    if not context.one_button:
        return Roll(tumble, landed, now + pace.tumble, pace.land)
    return Roll(tumble, landed, now + pace.tumble - TAP_SECONDS, 0 if moves_on_offer(match) else pace.land)
