"""The sums that come before anything that only a grown-up may do."""

from random import Random

from firmware.controller.lists import BACK, Entry, notice, pick
from firmware.controller.question import Dialog, OnUndo
from firmware.message import message

_SUMS = 3  # with ten choices each, guessing passes once in a thousand tries
_DIVISOR = 7  # as the words say
_QUOTIENTS = (3, 4, 5, 6, 8, 9)  # none is a step or two from the default, or a number that the question names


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
