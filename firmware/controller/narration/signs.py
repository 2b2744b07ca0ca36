"""The names and pictures of the signs, and asking which one a card shows."""

from collections.abc import Callable, Sequence

from engine.card_names import name_card, sign_at
from engine.deck import DETOURS, LIMITS, UNKNOWN
from firmware import symbols
from firmware.controller.lists import BACK
from firmware.controller.question import Dialog, OnUndo, Question
from firmware.message import Message, message
from firmware.places import card_symbol, say_surroundings
from firmware.scene.scene import Choice, Speech
from firmware.scene.views import View
from firmware.symbols import Symbol

SignView = Callable[[Symbol, Message], View]  # how a choice shows a picture and its name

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


def spoken_sign(sign: str) -> Message:
    """The sign's name, with its number if it has one."""
    kind = kind_of(sign)
    return message(f"say.{kind}-{sign[-1]}") if _KINDS[kind][1:] else message(f"say.sign-{kind}")


def spoken_card(card: int, sign: str) -> Speech:
    """For laying the track, when the cards are counted."""
    return message("say.card", number=card), spoken_sign(sign)


def say_sign_on_card(signs: Sequence[str], card: int) -> Speech:
    """What a card shows, and how to find it."""
    return spoken_sign(signs[card - 1]), *say_surroundings(name_card(signs, card))


def three_signs(signs: Sequence[str], card: int) -> tuple[Symbol, ...]:
    """The card between its neighbours. The start line has just the one."""
    return tuple(card_symbol(sign_at(signs, place)) for place in range(max(card - 1, 0), card + 2))


def which_sign(question: Question, view: SignView) -> Dialog[str]:
    """Asks for the kind of sign, then for its number. Both are the `question`, with a name and choices filled in.

    The default is not to know, so that presses alone teach the box nothing.
    """
    kinds = tuple(
        Choice(kind, view(symbols.sign(kind), short_name(kind)), (message(f"say.sign-{kind}"),)) for kind in _KINDS
    )
    while True:
        signs = _KINDS[(yield question._replace(scene=question.scene._replace(name="sign-name", choices=kinds)))]
        question = asked_again(question)
        if sign := (yield from which_number(question, view, signs)) if signs[1:] else signs[0]:
            return sign


def which_number(question: Question, view: SignView, signs: Sequence[str]) -> Dialog[str | None]:
    """Follows another question, to which None goes back."""
    numbers = [Choice(sign, view(symbols.sign(sign), short_name(sign)), (spoken_sign(sign),)) for sign in signs]
    back = Choice(None, view(BACK.icon, BACK.label), (BACK.label,))
    scene = question.scene._replace(name="sign-number", choices=(*numbers, back), speech=())
    sign: str | None = yield question._replace(scene=scene, on_undo=OnUndo.PREVIOUS_QUESTION)
    return sign


def asked_again(question: Question) -> Question:
    """The move that led to the question is told only once."""
    return question._replace(scene=question.scene._replace(speech=question.scene.speech[-1:], sounds=("step",)))
