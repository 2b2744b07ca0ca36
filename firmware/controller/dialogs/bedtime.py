"""The menu's ways to end a game by bedtime, and what the box shows when one is taken or taken back."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.events import find
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import just_pop, podium, reporting, standing
from firmware.controller.dialogs.menu_items import LONG_PATIENCE, MenuItem, at_once
from firmware.controller.dialogs.waiting import wait_for_pop
from firmware.controller.lists import Entry
from firmware.controller.narration import bedtime, changes, narrator_for
from firmware.controller.narration.narrator import Report, ReportKind
from firmware.controller.narration.recap import recap
from firmware.controller.question import Dialog
from firmware.match.bedtime import are_last_rounds
from firmware.match.commands import Command, GameCommand, LastRounds, Undo
from firmware.match.history import Match
from firmware.match.last_turns import ROUNDS, was_finished_now
from firmware.message import message

PlayOn = Callable[[Context, Report], Dialog[Command]]


def items(context: Context) -> Iterator[MenuItem]:
    """None asks whether the family is sure, because UNDO takes each back."""
    if not context.offers.can_finish:
        return
    if are_last_rounds(context.saved):
        entry = Entry("last-rounds-off", "no", message("menu.last-rounds-off"), row=("moon",))
    else:
        entry = Entry("last-rounds", "moon", message("menu.last-rounds"), row=symbols.repeated("moon", ROUNDS))
    yield MenuItem(entry, partial(at_once, LastRounds(on=not are_last_rounds(context.saved))))
    places_cars = bool(context.saved.just_pop)
    finish, ahead = (
        Entry("finish", "stop", message("menu.finish")),
        Entry("ahead", "lane", message("menu.who-is-ahead")),
    )
    yield MenuItem(finish, partial(standing.finish_now, context), LONG_PATIENCE, places_cars)
    yield MenuItem(ahead, partial(standing.who_is_ahead, context), LONG_PATIENCE, places_cars)


def report(
    context: Context, command: GameCommand, before: Match | None, previous_move_announced: bool, play_on: PlayOn
) -> Dialog[Command] | None:
    """None unless the command has called the last rounds, finished the game without a move, or taken either back."""
    match, is_undo = context.match, isinstance(command, Undo)
    if before is None:
        return None
    if find(match.last_events, "ended") and (was_finished_now(match) or not before.follows_pawns):
        return podium.podium(context)
    if before.game is not match.game:
        return None
    if is_undo and was_finished_now(before):
        return _tell(context, bedtime.finish_undone(), previous_move_announced, play_on)
    if (before.last_rounds_from is None) != (match.last_rounds_from is None):
        return _tell(context, bedtime.call(are_last_rounds(context.saved), is_undo), previous_move_announced, play_on)
    return None


def _tell(context: Context, news: Report, previous_move_announced: bool, play_on: PlayOn) -> Dialog[Command]:
    """The news must neither hide pawns that have yet to be moved, nor give way at once to an open choice."""
    if not context.match.follows_pawns:
        return (yield from just_pop.after_news(context, news))
    narrator = narrator_for(context.match)
    if not previous_move_announced:
        news = changes.add_board_check(narrator, news)
    elif news.kind is not ReportKind.UNDO and reporting.robot_has_just_moved(context):
        news = bedtime.followed_by(news, recap(narrator))
    elif context.offers.due in ("choice", "sign"):
        yield from wait_for_pop(context, reporting.until_done(context, news))
    return (yield from play_on(context, news))
