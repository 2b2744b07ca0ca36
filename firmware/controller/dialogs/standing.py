"""Shows who is ahead. Under Just pop, that and a podium must wait until the family has said where the cars are."""

from collections.abc import Hashable

from firmware.controller.context import Context
from firmware.controller.dialogs import reporting
from firmware.controller.dialogs.fix_board import fix_board
from firmware.controller.lists import BACK, Entry, as_choices, pick
from firmware.controller.narration.bedtime import standing_pages
from firmware.controller.question import Animation, Dialog, OnUndo, Question, Speaking, keep_under_menu
from firmware.match.commands import Command, Finish, FixBoard, Pop
from firmware.match.history import Match
from firmware.match.just_pop import follow_again
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Item, Picture, Series
from firmware.symbols import Symbol

_WHO_IS_AHEAD, _TIME_IS_UP = message("menu.who-is-ahead"), message("bedtime.over")


def standing_question(context: Context, match: Match) -> Question:
    """Its pictures come round until POP."""
    pictures, spoken = zip(*standing_pages(match), strict=True)
    speech = tuple(said for page in spoken for said in page)
    scene = Scene("standing", (Choice(None, Series(pictures)),), speech, seat=pictures[0].ranks[0].colour)
    return Question(scene, animation=Animation(tuple(reporting.seconds_for(context, page) for page in spoken)))


def who_is_ahead(context: Context) -> Dialog[FixBoard | None]:
    """Under Just pop, the family has gone to the trouble of placing the cars, so the box offers to follow them."""
    match, die = context.saved.match, context.saved.just_pop
    assert match
    if not die:
        yield standing_question(context, match)
        return None
    if not (board := (yield from _where_the_cars_are(context))):
        return None
    yield standing_question(context, follow_again(match, die, board))
    ways_on = [Entry(None, "pop", message("menu.back")), Entry(board, "board", message("menu.follow"))]
    chosen: FixBoard | None = yield pick("follow-now", _WHO_IS_AHEAD, ways_on)
    return chosen


def finish_now(context: Context) -> Dialog[Finish | None]:
    if not context.saved.just_pop:
        return Finish()
    board = yield from _where_the_cars_are(context)
    return Finish(board) if board else None


def time_is_up(context: Context, pop_question: Question, first_picture: Picture) -> Dialog[Command]:
    """Stands in for the question that asks for the next pop. POP alone only asks again: it must not place any car.

    Whoever popped last can still be given the turn, as that roll may have earned another.
    """
    scene = pop_question.scene
    others = [choice for choice in scene.choices if choice.value != Pop()]
    way_on: tuple[Symbol, ...] = ("person", "pop", "clock") if context.one_button else ("person", "next")
    ask = Item(_TIME_IS_UP, "stop", message("bedtime.ask-grown-up"), row=way_on)
    wait = Choice(None, ask, (message("say.time-is-up"), ask.label))
    finish = as_choices(_TIME_IS_UP, [Entry("finish", "cup", message("bedtime.find-winner"))])
    last_roll = wait._replace(view=Series((first_picture, ask)))
    question = pop_question._replace(scene=scene._replace(name="time-is-up", choices=(last_roll, *finish, *others)))
    while True:
        answer: Hashable = yield question
        command = (yield from keep_under_menu(finish_now(context))) if answer == "finish" else answer
        if isinstance(command, Command):
            return command
        again = Scene("time-is-up", (wait, *finish, *others))
        question = Question(again, context.pace.look, speaking=Speaking.NEVER_AGAIN, on_undo=OnUndo.LEAVE)


def _where_the_cars_are(context: Context) -> Dialog[FixBoard | None]:
    """As for Follow the cars again, except that the places from before Just pop are not the first answer."""
    match, fixes, title = context.saved.match, context.offers.fixes, message("bedtime.where")
    assert match
    assert fixes
    tokens = [Entry("tokens", "cup", message("fix.tokens"))] if match.board.tokens_to_win else []
    entries = [Entry("car", "car", message("fix.car")), *tokens, Entry("done", "yes", message("bedtime.none-moved"))]
    scene = Scene("where-are-the-cars", as_choices(title, [*entries, BACK]), (message("say.where-are-the-cars"),))
    board = yield from fix_board(context, fixes, until_edited=Question(scene))
    return board if isinstance(board, FixBoard) else None
