"""Asking which sign a card shows."""

from collections.abc import Callable

from engine.deck import DETOURS, LIMITS, UNKNOWN
from firmware.message import Message, message
from firmware.scene import symbols
from firmware.scene.scene import Choice
from firmware.scene.symbols import Symbol
from firmware.scene.views import View
from firmware.table.question import BACK, Dialog, Question

_KINDS = {
    "unknown": (UNKNOWN,),
    "limit": LIMITS,
    "oil": ("oil",),
    "mater": ("mater",),
    "works": tuple(DETOURS),
    "guido": ("guido",),
}


def kind_of(sign: str) -> str:
    return next(kind for kind, signs in _KINDS.items() if sign in signs)


def short_name(sign_or_kind: str) -> Message:
    return message(f"short-sign.{sign_or_kind}")


def which_sign(question: Question, view: Callable[[Symbol, Message], View]) -> Dialog[str]:
    """Asks for the kind of sign, then for its number. Both are the `question`, with a name and choices filled in.

    The default is not to know, so that presses alone teach the box nothing.
    """
    kinds = tuple(
        Choice(kind, view(symbols.sign(kind), short_name(kind)), (message(f"say.sign-{kind}"),)) for kind in _KINDS
    )
    scene = question.scene
    while True:
        signs = _KINDS[(yield question._replace(scene=scene._replace(name="sign-kind", choices=kinds)))]
        if len(signs) == 1:
            return signs[0]
        scene = scene._replace(speech=(), sounds=("step",))  # the move that led here is told once
        numbers = [
            Choice(sign, view(symbols.sign(sign), short_name(sign)), (message(f"say.face-{sign[-1]}"),))
            for sign in signs
        ]
        asked = scene._replace(name="sign-number", choices=(*numbers, Choice(None, view(BACK.icon, BACK.label))))
        sign: str | None = yield question._replace(scene=asked, rewinds=True)
        if sign:
            return sign
