"""Asks about the unknown card that a car has reached. A child answers by finding its sign among the pictures."""

from collections.abc import Sequence

from engine.deck import LIMITS, UNKNOWN
from firmware import symbols
from firmware.controller.narration.signs import asked_again, short_name, spoken_sign, which_number, which_sign
from firmware.controller.question import Dialog, OnUndo, Question
from firmware.match.unknown_cards import SignGroup
from firmware.message import Message, message
from firmware.scene.scene import Choice
from firmware.scene.views import PawnMove
from firmware.symbols import Symbol

_EVERY_SIGN = "every-sign"  # for a card that the box has wrongly ruled out, and for a family that wants it known


def what_the_card_does(question: Question, car: PawnMove, groups: Sequence[SignGroup], face: str) -> Dialog[str]:
    """Returns the action. Each question is the one given, with a name and choices filled in."""

    def on_the_card(symbol: Symbol, name: Message) -> PawnMove:
        return car._replace(extras=(symbol,), caption=name)

    offered = {group.signs[0] if group.effect == "other" else group.effect: group for group in groups}
    choices = (
        *(_choice(value, car, group, face) for value, group in offered.items()),
        Choice(_EVERY_SIGN, car._replace(extras=("list",)), (message("say.every-sign"),)),
    )
    while True:
        answer = yield question._replace(scene=question.scene._replace(name="sign-kind", choices=choices))
        question = asked_again(question)
        if answer == _EVERY_SIGN:
            return f"sign {(yield from which_sign(question._replace(on_undo=OnUndo.PREVIOUS_QUESTION), on_the_card))}"
        if action := offered[answer].action:
            return action
        if limit := (yield from which_number(question, on_the_card, LIMITS)):
            return f"sign {limit}"


def _choice(value: str, car: PawnMove, group: SignGroup, face: str) -> Choice:
    """Whoever does not know the sign also ends the turn, so the unknown card is pictured with those that do."""
    pictures = tuple(map(symbols.sign, group.signs))
    first, *more = group.signs
    said = message(f"say.{group.effect}-signs-{face}") if more else spoken_sign(first)
    match group.effect:
        case "stop":
            return Choice(value, car._replace(extras=("stop", *pictures, symbols.sign(UNKNOWN))), (said,))
        case "go":
            return Choice(value, car._replace(extras=("again", *pictures)), (said,))
        case "check":
            return Choice(value, car._replace(extras=pictures), (message("say.sign-limit"),))
    return Choice(value, car._replace(extras=pictures, caption=short_name(first)), (said,))
