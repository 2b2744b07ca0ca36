"""The question that stands in front of the menu, so that a long press alone changes nothing."""

from firmware.controller.question import Context, Dialog, Request, confirm
from firmware.match.commands import FixBoard
from firmware.message import message

NAME = "menu-gate"
_PATIENCE, _PATIENCE_FOR_MAPS = 8.0, 30.0


def gate(context: Context) -> Dialog[Request | FixBoard | None]:
    """A slip is mended in a hurry, so Fix board's first offers also come after Yes. Scanning passes them by."""
    from firmware.controller.dialogs.likely_slips import likely_slips  # start-up does not wait for it

    question = confirm(NAME, message("menu.gate"), "list", message("menu.gate.yes"))
    slips = likely_slips(context.match) if context.offers.can_just_pop else ()
    choices = question.scene.choices + tuple(slip._replace(by_hand=True) for slip in slips)
    timeout = max(_PATIENCE_FOR_MAPS if slips else _PATIENCE, 5 * context.step_seconds)
    answer = yield question._replace(scene=question.scene._replace(choices=choices), timeout=timeout)
    if isinstance(answer, FixBoard):
        return answer
    return Request.OPEN_MENU if answer else None
