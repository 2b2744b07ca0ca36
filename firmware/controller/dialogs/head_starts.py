"""Set-up's questions about head starts."""

from firmware.controller.context import Context
from firmware.controller.question import Dialog
from firmware.match.saved import Answers


def suggest(context: Context, answers: Answers) -> Dialog[Answers]:
    """Asks only if the box has a head start to suggest."""
    yield from ()
    return answers


def choose(context: Context, answers: Answers) -> Dialog[Answers]:
    yield from ()
    return answers
