"""The questions at a game's first winner and at its end."""

from collections.abc import Sequence
from itertools import chain
from math import inf

from engine.events import find
from firmware.controller.context import Context
from firmware.controller.dialogs import reporting
from firmware.controller.dialogs.head_starts import suggest
from firmware.controller.dialogs.new_game import rematch_answers
from firmware.controller.dialogs.set_up import set_up
from firmware.controller.dialogs.standing import standing_question
from firmware.controller.lists import Entry
from firmware.controller.names import shown_name
from firmware.controller.narration.bedtime import say_places
from firmware.controller.narration.commentary import prize_pages
from firmware.controller.question import Animation, Dialog, OnUndo, Purpose, Question, Speaking
from firmware.match.commands import Start
from firmware.match.fairness import after_losses
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Podium, Series

_RACE_ON = Entry(True, "car", message("podium.race-on")), message("say.race-on")
_STOP = Entry(False, "stop", message("podium.stop")), message("say.stop")
_REMATCH = Entry(True, "again", message("podium.rematch")), message("say.rematch")
_NEW_GAME = Entry(False, "new", message("podium.new-game")), message("say.new-game")
_WHY = Entry("why", "query", message("podium.results")), message("say.results")

_BLINK_SECONDS = 5.4  # after this the podium stands still


def race_on(context: Context) -> Question:
    return _on_podium(context, "first-winner", [_RACE_ON, _STOP])


def podium(context: Context, quietly: bool = False) -> Dialog[Start]:
    """If the game was cut short, POP first shows what the order rests on, so that a stray press loses nothing."""
    ways_on = [_REMATCH, _NEW_GAME] if context.offers.can_rematch else [_NEW_GAME]
    explains = not quietly and bool(find(context.match.last_events, "ended"))
    question = _at_the_end(context, [_WHY, *ways_on] if explains else ways_on, quietly)
    answer = yield _with_prizes(context, question, are_spoken=not (quietly and context.has_just_woken))
    if answer == "why":
        yield standing_question(context, context.match)._replace(wait=context.pace.look, on_undo=OnUndo.LEAVE)
        answer = yield _at_the_end(context, ways_on, quietly=True)
    if answer:
        # These players have heard at set-up what would even their odds, so only a run of losses is news.
        answers = rematch_answers(context)
        return Start((yield from suggest(answers, after_losses(context.saved, answers))))
    return (yield from set_up(context))


def _with_prizes(context: Context, question: Question, are_spoken: bool) -> Question:
    """They come between the winner and the question, which POP can answer all the while."""
    if not (pages := prize_pages(context.saved)):
        return question
    scene, (prizes, spoken) = question.scene, zip(*pages, strict=True)
    first, *others = scene.choices
    assert isinstance(first.view, Podium)
    choices = (first._replace(view=Series((first.view, *prizes, first.view))), *others)
    seconds = (reporting.seconds_for(context, speech) for speech in (scene.speech, *spoken))
    return question._replace(
        scene=scene._replace(choices=choices, speech=tuple(chain(scene.speech, *spoken if are_spoken else ()))),
        animation=question.animation._replace(page_seconds=(*seconds, inf)),
        speaking=Speaking.NEVER_AGAIN,
    )


def _at_the_end(context: Context, ways_on: Sequence[tuple[Entry, Message]], quietly: bool) -> Question:
    question = _on_podium(context, "podium", ways_on)._replace(purpose=Purpose.PODIUM)
    return question._replace(scene=question.scene._replace(sounds=())) if quietly else question


def _on_podium(context: Context, name: str, ways_on: Sequence[tuple[Entry, Message]]) -> Question:
    """If the game was cut short, nobody has seen the others come home, so their places are said too."""
    order = context.match.position.finished
    winner = order[0]
    called = shown_name(winner, context.match.names)
    choices = tuple(Choice(way.value, Podium(order, called, way.icon, way.label), (spoken,)) for way, spoken in ways_on)
    others = say_places(order)[1:] if find(context.match.last_events, "ended") else []
    speech = (message("say.wins", colour=winner), *(said for place in others for said in place))
    was_won_by_a_move = not (others or context.match.steps[-1].is_fix)  # and so has had its fanfare
    scene = Scene(name, choices, speech, ("cheer",) if was_won_by_a_move else ("win",), winner)
    return Question(scene, context.pace.look, animation=Animation(blink_seconds=_BLINK_SECONDS), on_undo=OnUndo.LEAVE)
