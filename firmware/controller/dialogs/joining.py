"""The questions about a latecomer, and about a seat that changes hands."""

from collections.abc import Callable, Iterator

from firmware.controller.context import Context
from firmware.controller.dialogs.menu_items import MenuItem
from firmware.controller.narration import narrator_for
from firmware.controller.narration.narrator import Report
from firmware.controller.narration.recap import recap
from firmware.controller.question import Dialog
from firmware.match.commands import Command, Join, SwapSeat
from firmware.match.history import Match


def items(context: Context) -> Iterator[MenuItem]:
    """For the menu."""
    yield from ()


def report(
    context: Context,
    command: Join | SwapSeat,
    before: Match | None,
    play_on: Callable[[Context, Report], Dialog[Command]],
) -> Dialog[Command]:
    return play_on(context, recap(narrator_for(context.match)))
