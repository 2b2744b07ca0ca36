"""The questions at a game's first winner and at its end."""

from collections.abc import Sequence

from firmware.controller.context import Context
from firmware.controller.dialogs.set_up import set_up
from firmware.controller.lists import Entry
from firmware.controller.question import Animation, Dialog, OnUndo, Purpose, Question
from firmware.match.commands import Start
from firmware.match.rematch import rematch
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Podium

_RACE_ON = Entry(True, "car", message("podium.race-on")), message("say.race-on")
_STOP = Entry(False, "stop", message("podium.stop")), message("say.stop")
_REMATCH = Entry(True, "again", message("podium.rematch")), message("say.rematch")
_NEW_GAME = Entry(False, "new", message("podium.new-game")), message("say.new-game")

_BLINK_SECONDS = 5.4  # after this the podium stands still


def race_on(context: Context) -> Question:
    return _on_podium(context, "first-winner", [_RACE_ON, _STOP])


def podium(context: Context, quietly: bool = False) -> Dialog[Start]:
    ways_on = [_REMATCH, _NEW_GAME] if context.offers.can_rematch else [_NEW_GAME]
    question = _on_podium(context, "podium", ways_on)._replace(purpose=Purpose.PODIUM)
    if quietly:
        question = question._replace(scene=question.scene._replace(sounds=()))
    if (yield question):
        return Start(rematch(context.saved))
    return (yield from set_up(context))


def _on_podium(context: Context, name: str, ways_on: Sequence[tuple[Entry, Message]]) -> Question:
    order = context.match.position.finished
    winner = order[0]
    called = context.match.names.get(winner) or message(f"colour.{winner}")
    choices = tuple(Choice(way.value, Podium(order, called, way.icon, way.label), (spoken,)) for way, spoken in ways_on)
    scene = Scene(name, choices, (message("say.wins", colour=winner),), ("win",), winner)
    return Question(scene, context.pace.look, animation=Animation(blink_seconds=_BLINK_SECONDS), on_undo=OnUndo.LEAVE)
