"""The question that stands in front of the menu, so that a long press alone changes nothing."""

from firmware.controller.context import Context
from firmware.controller.dialogs.likely_slips import likely_slips
from firmware.controller.lists import confirm
from firmware.controller.question import Dialog, Purpose, Question, Request, Timeout
from firmware.match.commands import FixBoard
from firmware.message import message

_PATIENCE, _PATIENCE_FOR_MAPS = 8.0, 30.0


def confirm_menu(context: Context) -> Dialog[Request | FixBoard | None]:
    """After No and Yes come the likely slips, as a short cut to Fix board. Scanning skips them."""
    question = confirm("menu-gate", message("menu.gate"), "list", message("menu.gate.yes"))
    slips = likely_slips(context.match) if context.offers.can_just_pop else ()
    choices = question.scene.choices + tuple(slip._replace(by_hand=True) for slip in slips)
    seconds = max(_PATIENCE_FOR_MAPS if slips else _PATIENCE, 5 * context.settings.table.step_seconds)
    scene = question.scene._replace(choices=choices)
    answer = yield Question(scene, timeout=Timeout(seconds), purpose=Purpose.CONFIRM_MENU)
    if isinstance(answer, FixBoard):
        return answer
    return Request.OPEN_MENU if answer else None
