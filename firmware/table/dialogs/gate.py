"""The question that stands in front of the menu, so that a long press alone changes nothing."""

from firmware.message import message
from firmware.table.question import Context, Dialog, Request, confirm

NAME = "menu-gate"


def gate(context: Context) -> Dialog[Request | None]:
    question = confirm(NAME, message("menu.gate"), "list", message("menu.gate.yes"))
    return Request.OPEN_MENU if (yield question._replace(timeout=max(8, 5 * context.step_seconds))) else None
