"""The question that stands in front of the menu, so that a long press alone changes nothing."""

from firmware.message import message
from firmware.table.question import Context, Dialog, Entry, Request, pick

NAME = "menu-gate"


def gate(context: Context) -> Dialog[Request | None]:
    """Fix board is wanted in a hurry, so it can be reached from here as well."""
    entries = [Entry(False, "no", message("answer.no")), Entry(True, "list", message("menu.gate.yes"))]
    if context.offers.can_just_pop:
        entries.append(Entry("fix", "fix", message("menu.fix-board")))
    answer = yield pick(NAME, message("menu.gate"), entries)._replace(timeout=max(8, 5 * context.step_seconds))
    if answer == "fix":
        return Request.OPEN_FIX_BOARD
    return Request.OPEN_MENU if answer else None
