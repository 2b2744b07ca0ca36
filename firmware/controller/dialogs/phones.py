"""The menu's questions about the page: pairing a phone, and forgetting every browser."""

from collections.abc import Iterator
from functools import partial

from firmware.controller.context import Context
from firmware.controller.dialogs.menu_items import LONG_PATIENCE, MenuItem
from firmware.controller.lists import Entry, confirm, notice, pick
from firmware.controller.question import Dialog, OnUndo, Purpose, Request
from firmware.message import message


def items(context: Context) -> Iterator[MenuItem]:
    if context.equipment.page:
        yield MenuItem(Entry("pair", "phone", message("menu.pair")), partial(pair, context), LONG_PATIENCE)
        yield MenuItem(Entry("forget", "no", message("menu.forget")), forget)


def pair(context: Context) -> Dialog[None]:
    """While this question shows, the controller asks the page for a pairing code, and puts that on the panel."""
    if context.page_problem:
        yield notice("no-page", message("no-page.title"), message("no-page.why", problem=context.page_problem))
    else:
        waiting = Entry(None, "phone", message("pair.wait"), speech=(message("say.pair"),))
        question = pick("pairing", message("menu.pair"), [waiting])
        # UNDO closes the menu, because the game may move on meanwhile and leave the menu's items out of date.
        yield question._replace(purpose=Purpose.PAIR_PHONE, on_undo=OnUndo.LEAVE)


def forget() -> Dialog[Request | None]:
    sure = yield confirm("forget", message("menu.forget.sure"), "phone", message("menu.forget.yes"))
    return Request.FORGET_PHONES if sure else None
