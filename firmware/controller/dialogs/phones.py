"""The menu's questions about the page: pairing a phone, and forgetting every browser."""

from firmware.controller.question import Context, Dialog, Entry, Request, confirm, notice, pick
from firmware.message import message

PAIRING = "pairing"


def pair(context: Context) -> Dialog[None]:
    """The table asks the server for an invitation when this scene comes up, and shows that once it has it."""
    if context.page_problem:
        yield notice("no-page", message("no-page.title"), message("no-page.why", problem=context.page_problem))
    else:
        waiting = Entry(None, "phone", message("pair.wait"), speech=(message("say.pair"),))
        question = pick(PAIRING, message("menu.pair"), [waiting])
        yield question._replace(rewinds=False)  # the game may move on meanwhile, and leave the menu out of date


def forget() -> Dialog[Request | None]:
    sure = yield confirm("forget", message("menu.forget.sure"), "phone", message("menu.forget.yes"))
    return Request.FORGET_PHONES if sure else None
