"""The questions that end a game by bedtime, and that say who is ahead."""

from collections.abc import Callable, Iterator

from firmware.controller.context import Context
from firmware.controller.dialogs.menu_items import MenuItem
from firmware.controller.narration import narrator_for
from firmware.controller.narration.narrator import Report
from firmware.controller.narration.recap import recap
from firmware.controller.question import Dialog
from firmware.match.commands import Command, Finish, LastRounds
from firmware.match.history import Match


def items(context: Context) -> Iterator[MenuItem]:
    """For the menu."""
    yield from ()


def report(
    context: Context,
    command: LastRounds | Finish,
    before: Match | None,
    play_on: Callable[[Context, Report], Dialog[Command]],
) -> Dialog[Command]:
    return play_on(context, recap(narrator_for(context.match)))
