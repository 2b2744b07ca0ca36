"""The menu's questions about the page: turning it on and off, pairing a phone, and forgetting every browser."""

from collections.abc import Iterator
from functools import partial
from random import Random

from firmware.controller.context import Context
from firmware.controller.dialogs.menu_items import LONG_PATIENCE, MenuItem
from firmware.controller.lists import BACK, Entry, confirm, notice, pick
from firmware.controller.question import Dialog, OnUndo, Purpose, Request, ask, close_after
from firmware.match.commands import SetPreference
from firmware.message import message

_SUMS = 3  # with ten choices each, guessing passes once in a thousand tries
_DIVISOR = 7  # as the words say
_QUOTIENTS = (3, 4, 5, 6, 8, 9)  # none is a step or two from the default, or a number that the question names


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
    """While its question shows, the controller asks the page for a pairing code, and puts that on the panel."""
    if context.page_problem:
        question = notice("no-page", message("no-page.title"), message("no-page.why", problem=context.page_problem))
    else:
        waiting = Entry(None, "phone", message("pair.wait"), speech=(message("say.pair"),))
        question = pick("pairing", message("menu.pair"), [waiting])._replace(purpose=Purpose.PAIR_PHONE)
    # UNDO closes the menu, because the game may move on meanwhile and leave the menu's items out of date.
    yield from close_after(LONG_PATIENCE, ask(question._replace(on_undo=OnUndo.LEAVE)))


def _turn_on(context: Context) -> Dialog[Request | None]:
    sure = yield confirm("page-on", message("menu.page-on.sure"), "phone", message("menu.page-on.yes"))
    return Request.TURN_PAGE_ON if sure and (yield from is_grown_up(context.seed)) else None


def is_grown_up(seed: int) -> Dialog[bool]:
    """Sums that keep a small child out. One wrong answer ends them, and another seed asks other sums."""
    answers = [Entry(number, "query", message("grown-up.answer", number=number)) for number in range(1, 10)]
    for quotient in Random(seed).sample(_QUOTIENTS, _SUMS):
        answer = yield pick("grown-up", message("grown-up.sum", number=quotient * _DIVISOR), [BACK, *answers])
        if answer != quotient:
            if answer:
                wrong = notice("not-grown-up", message("grown-up.wrong"), message("grown-up.wrong.why"))
                yield wrong._replace(on_undo=OnUndo.LEAVE)  # or UNDO would allow another guess
            return False
    return True


def _turn_off() -> Dialog[SetPreference | None]:
    sure = yield confirm("page-off", message("menu.page-off.sure"), "stop", message("menu.page-off.yes"))
    return SetPreference("page", False) if sure else None


def _forget() -> Dialog[Request | None]:
    sure = yield confirm("forget", message("menu.forget.sure"), "phone", message("menu.forget.yes"))
    return Request.FORGET_PHONES if sure else None
