"""The questions about head starts: the box's suggestion, and the family's own choice."""

from collections.abc import Hashable
from typing import Any

from engine.game import Game
from engine.head_start import HeadStarts, read_size
from firmware import symbols
from firmware.controller.lists import Entry, as_choices
from firmware.controller.narration.head_starts import size_symbols
from firmware.controller.question import Animation, Dialog, Question
from firmware.match.head_starts import given, size_name, size_sentence, with_head_starts
from firmware.match.saved import Answers
from firmware.match.set_up import which_head_start
from firmware.message import Message, message
from firmware.pace import PAGE_SECONDS
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Item, Picture, Series
from firmware.symbols import Icon


def suggest(answers: Answers, suggested: HeadStarts) -> Dialog[Answers]:
    """Asks nothing unless there is a suggestion."""
    if suggested and (yield offer(answers, suggested)):
        return with_head_starts(answers, suggested)
    return answers


def offer(answers: Answers, suggested: HeadStarts) -> Question:
    """Both answers show the suggestion. The first is No, so that POP alone leaves the game as it was."""
    game, present = answers.to_game(), given(answers)

    def answer(value: Hashable, icon: Icon, label: Message) -> Choice:
        pictures: list[Picture] = []
        for colour, size in suggested.items():
            title = message("head-start.offer", size=size_name(game, size))
            pictures.append(Item(title, symbols.seat(colour), label, row=(*size_symbols(game, size)[-3:], icon)))
        return Choice(value, Series(tuple(pictures)), (label,))

    speech: list[Message] = []
    for colour, size in suggested.items():
        asked = "say.head-start.ask" if size > present.get(colour, 0) else "say.head-start.ask-less"
        speech += (message(asked, colour=colour), size_sentence(game, size))
    choices = answer(False, "no", message("answer.no")), answer(True, "yes", message("check.yes"))
    scene = Scene("head-start-offer", choices, tuple(speech), seat=next(iter(suggested)), colours=answers.seat_colours)
    return Question(scene, animation=Animation((PAGE_SECONDS,)))


def choose(answers: Answers) -> Dialog[Answers]:
    """Asks for each player in turn."""
    game = answers.to_game()
    for colour in game.players:
        question = which_head_start(answers, colour)
        entries = (_size_entry(game, colour, read_size(option.value)) for option in question.present_first)
        speech = (message("say.head-start.ask", colour=colour),)
        size = yield Question(Scene(question.name, as_choices(question.title, entries), speech, seat=colour))
        answers = with_head_starts(answers, {colour: size})
    return answers


def _size_entry(game: Game[Any], colour: str, size: float) -> Entry:
    row, speech = size_symbols(game, size), (size_sentence(game, size),)
    return Entry(size, symbols.seat(colour), size_name(game, size), row=row, speech=speech)
