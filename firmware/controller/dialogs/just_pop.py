"""What the box asks between pops when it follows no pawns."""

from math import inf

from engine.die import ANYONE, Die
from engine.events import find
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs.reporting import turns_left
from firmware.controller.dialogs.standing import time_is_up
from firmware.controller.narration.bedtime import say_turns_left
from firmware.controller.narration.narrator import LAST_MOVE, Report, say_roll, tick_sounds
from firmware.controller.narration.pages import Page
from firmware.controller.narration.pawn_pages import joining_page, leaving_page
from firmware.controller.question import Animation, Dialog, OnUndo, Question, Speaking
from firmware.match.bedtime import are_last_rounds
from firmware.match.commands import Command, Pop
from firmware.match.joining import has_just_joined
from firmware.match.offers import moves_on_offer
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene, Speech
from firmware.scene.sounds import Sounds
from firmware.scene.views import Consequence, Landed, LastMove, Picture, Series, WhoseTurn
from firmware.symbols import Icon

_PRESS_POP = Consequence(None, ("pop",), message("story.press-pop"))
_JUST_POP = Consequence(None, (symbols.game(Die.name), "pop"), message("story.just-pop"))
_UNDONE = Consequence(None, ("undo",), message("story.undo"))
_FIXED = Consequence(None, ("yes",), message("story.fixed"))
_SAY_JUST_POP = message("say.just-pop")


def after_a_pop(context: Context) -> Dialog[Command]:
    landed = _last_pop(context)
    assert landed
    pops_again = bool(find(context.match.last_events, "again"))
    return _next_pop(context, landed, _say_roll(landed), _sounds_of(landed), pops_again)


def at_the_start(context: Context) -> Dialog[Command]:
    """If a player was choosing a car, that roll is left for them to play."""
    if context.saved.match and moves_on_offer(context.saved.match) and (landed := _last_pop(context)):
        speech = (_SAY_JUST_POP, message("say.roll-still-counts"), *say_roll(landed.colour, landed.face))
        return _next_pop(context, landed, speech, _sounds_of(landed))
    return _next_pop(context, _JUST_POP, (_SAY_JUST_POP,))


def on_returning(context: Context) -> Dialog[Command]:
    """UNDO has taken back Follow the cars again."""
    return _next_pop(context, _JUST_POP, (message("say.undone"), _SAY_JUST_POP), ("undo",))


def after_an_undo(context: Context) -> Dialog[Command]:
    """Names the roll that was taken back, if there was one and anybody saw it."""
    rewind = context.match.rewind
    if rewind and context.saved.just_pop and (joined := find(rewind.steps[0].events, "joined")):
        picture, speech = leaving_page(joined.colour)
        return _next_pop(context, picture, (message("say.undone"), *speech), ("undo",))
    if not (face := rewind and rewind.steps[0].face):
        return _next_pop(context, _UNDONE, (message("say.undone"),), ("undo",))
    undone = Landed(context.match.position.turn, face)
    speech = (message("say.roll-taken-back"), *_say_roll(undone))
    return _next_pop(context, _old_roll(undone, "undo", _UNDONE.caption), speech, ("undo",))


def after_a_fix(context: Context) -> Dialog[Command]:
    return _next_pop(context, _FIXED, (message("say.fixed"),))


def after_news(context: Context, news: Report) -> Dialog[Command]:
    return _next_pop(context, news.pictures[0], news.speech, news.sounds)


def after_a_join(context: Context) -> Dialog[Command]:
    """The box does not know how the cars stand, so it leaves the latecomer's places to the family."""
    picture, speech = joining_page(context.match.last_events[0].colour)
    return _next_pop(context, picture, (*speech, message("say.line-up")) if context.saved.just_pop else speech)


def after_a_swap(context: Context, sitter: Page) -> Dialog[Command]:
    return _next_pop(context, *sitter)


def after_power_on(context: Context) -> Dialog[Command]:
    """The power may have gone before anybody saw the last roll, or long after it was played. So the box asks."""
    if (rewind := context.match.rewind) and find(rewind.steps[0].events, "popped", "joined"):
        return after_an_undo(context)
    if has_just_joined(context.saved):
        return after_a_join(context)
    if not (landed := _last_pop(context)):
        return at_the_start(context)
    recalled = _old_roll(landed, "query", message("story.done.last-move"))
    return _next_pop(context, recalled, (LAST_MOVE, *_say_roll(landed), message("say.was-made")))


def _next_pop(
    context: Context, first_picture: Picture, speech: Speech, sounds: Sounds = (), pops_again: bool = False
) -> Dialog[Command]:
    """Shows one picture, and then whose turn it is. NEXT shows the last roll again, and then the other players."""
    match, pace, landed = context.match, context.pace, _last_pop(context)
    turn = match.position.turn
    asked: Speech = ()
    seconds = pace.picture + (pace.per_space * len(sounds) if first_picture == landed else 0)
    pictures: tuple[Picture, ...]
    if turn == ANYONE:
        pictures = (first_picture, _PRESS_POP) if first_picture in (_JUST_POP, _UNDONE) else (first_picture,)
        others: list[Choice] = []
    else:
        pictures = (first_picture, _whose_turn(context, turn))
        asked = (message("say.again" if pops_again else "say.turn", colour=turn),)
        asked += () if pops_again else say_turns_left(turns_left(context, turn))
        others = _other_poppers(context, landed)
    scene = Scene("just-pop", (Choice(Pop(), Series(pictures), asked), *others), speech, sounds, turn)
    animation = Animation((seconds, inf)[-len(pictures) :])
    question = Question(scene, pace.look, animation=animation, speaking=Speaking.NEVER_AGAIN, on_undo=OnUndo.LEAVE)
    if are_last_rounds(context.saved) and not turns_left(context, turn):
        return (yield from time_is_up(context, question, first_picture))
    pop: Pop = yield question._replace(rolls_the_die=True)
    return pop


def _other_poppers(context: Context, landed: Landed | None) -> list[Choice]:
    """Whoever popped last comes first, as the game being played may give them another pop."""
    colours = list(context.offers.fixes.turn) if context.offers.fixes else []
    colours.sort(key=lambda colour: not (landed and colour == landed.colour))
    again = [Choice(Pop(), landed, (LAST_MOVE, *say_roll(landed.colour, landed.face)), by_hand=True)] if landed else []
    return again + [
        Choice(Pop(colour), _whose_turn(context, colour), (message("say.turn", colour=colour),), by_hand=True)
        for colour in colours
    ]


def _whose_turn(context: Context, colour: str) -> WhoseTurn:
    landed = _last_pop(context)
    last = landed and LastMove(landed.colour, landed.face, message(f"colour.{landed.colour}"))
    return WhoseTurn(
        colour, context.match.names.get(colour), robot=False, last=last, turns_left=turns_left(context, colour)
    )


def _old_roll(roll: Landed, icon: Icon, caption: Message) -> Consequence:
    """It must not look like a die that has just landed."""
    return Consequence(None if roll.colour == ANYONE else roll.colour, (symbols.face(roll.face), icon), caption)


def _say_roll(roll: Landed) -> Speech:
    return say_roll(roll.colour, roll.face)[roll.colour == ANYONE :]


def _sounds_of(roll: Landed) -> Sounds:
    return tick_sounds(int(roll.face)) if roll.face.isdigit() else ("flag",) if roll.face == "flag" else ("out",)


def _last_pop(context: Context) -> Landed | None:
    assert context.game_state
    popped = context.game_state.last_pop
    return Landed(popped.colour, popped.face) if popped else None
