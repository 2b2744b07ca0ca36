"""The menu's questions about the page: turning it on and off, pairing a phone, and forgetting every browser."""

from collections.abc import Iterator
from functools import partial

from firmware.controller.context import Context
from firmware.controller.dialogs.grown_up import is_grown_up
from firmware.controller.dialogs.menu_items import LONG_PATIENCE, MenuItem
from firmware.controller.lists import Entry, confirm, notice, pick
from firmware.controller.question import Dialog, OnUndo, Purpose, Question, Request, ask, close_after
from firmware.match.commands import SetPreference
from firmware.message import Message, message


def items(context: Context) -> Iterator[MenuItem]:
    page = context.equipment.page
    if page is None:
        return
    if not (page.is_always_on or context.preferences.page):
        yield MenuItem(Entry("page-on", "phone", message("menu.page-on")), partial(_turn_on, context))
        return
    yield MenuItem(Entry("pair", "phone", message("menu.pair")), partial(pair, context))
    yield MenuItem(Entry("forget", "no", message("menu.forget")), _forget)
    if not page.is_always_on:
        yield MenuItem(Entry("page-off", "stop", message("menu.page-off")), _turn_off)


def pair(context: Context) -> Dialog[None]:
    """While a question waits for its QR code, the controller asks the page for it, and puts it on the panel."""
    if context.page_problem:
        why = message("no-page.why", problem=context.page_problem)
        questions = [notice("no-page", message("no-page.title"), why)]
    elif context.equipment.opens_hotspot:
        questions = [
            _wait_for_code("hotspot", Purpose.JOIN_HOTSPOT, message("say.join-hotspot")),
            _wait_for_code("pairing", Purpose.PAIR_PHONE, message("say.pair")),
        ]
    else:
        questions = [_wait_for_code("pairing", Purpose.PAIR_PHONE, message("say.pair"))]
    for question in questions:
        # UNDO closes the menu, because the game may move on meanwhile and leave the menu's items out of date.
        yield from close_after(LONG_PATIENCE, ask(question._replace(on_undo=OnUndo.LEAVE)))


def _wait_for_code(name: str, purpose: Purpose, spoken: Message) -> Question:
    waiting = Entry(None, "phone", message("pair.wait"), speech=(spoken,))
    return pick(name, message("menu.pair"), [waiting])._replace(purpose=purpose)


def _turn_on(context: Context) -> Dialog[Request | None]:
    sure = yield confirm("page-on", message("menu.page-on.sure"), "phone", message("menu.page-on.yes"))
    return Request.TURN_PAGE_ON if sure and (yield from is_grown_up(context.seed)) else None


def _turn_off() -> Dialog[SetPreference | None]:
    sure = yield confirm("page-off", message("menu.page-off.sure"), "stop", message("menu.page-off.yes"))
    return SetPreference("page", False) if sure else None


def _forget() -> Dialog[Request | None]:
    sure = yield confirm("forget", message("menu.forget.sure"), "phone", message("menu.forget.yes"))
    return Request.FORGET_PHONES if sure else None
