"""What the box asks after power-on, and when it is woken after hours asleep."""

from engine.events import moves
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import just_pop, reporting, track
from firmware.controller.dialogs.board import show_board
from firmware.controller.dialogs.new_game import SAME_PLAYERS, new_game, same_players, start_again
from firmware.controller.dialogs.podium import podium
from firmware.controller.dialogs.set_up import set_up
from firmware.controller.dialogs.turn import play_on
from firmware.controller.dialogs.waiting import wait_for_pop
from firmware.controller.lists import Entry, notice
from firmware.controller.narration import narrator_for
from firmware.controller.narration.arrangement import arrangement_of
from firmware.controller.narration.narrator import LAST_MOVE, Report, say_roll
from firmware.controller.narration.pawn_pages import Reason, colour_part, moving_page
from firmware.controller.narration.recap import recap
from firmware.controller.question import Animation, Dialog, OnUndo, Purpose, Question
from firmware.match.commands import AlreadyMoved, Command, Play
from firmware.match.numbers import number_at
from firmware.match.offers import moves_on_offer
from firmware.message import message
from firmware.pace import PAGE_SECONDS
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Notice, PawnMove, Series

_HAS_MOVED = Reason("yes", message("story.has-moved"))


def start_up(context: Context) -> Dialog[Command]:
    if context.saved.match is None:
        return (yield from set_up(context))
    if not context.saved.match.follows_pawns:
        return (yield from just_pop.after_power_on(context))
    context = context._replace(has_just_woken=True)
    if context.match.ending_untold:
        return (yield from play_on(context, recap(narrator_for(context.match))))
    if context.match.over:
        return (yield from podium(context, quietly=True))
    answer = yield _resume(context)
    if answer == "board":
        yield from show_board(context)
    if answer == SAME_PLAYERS:
        return (yield from start_again(context))
    if answer == "new" and (command := (yield from new_game(context))):
        return command
    if context.saved.just_pop:
        return (yield from just_pop.after_power_on(context))
    yield from track.check_the_cards(context)
    report = recap(narrator_for(context.match))
    if moves_on_offer(context.match):
        return (yield from _resume_choice(context, report))
    return (yield from play_on(context, report))


def show_notice(fault: Notice, context: Context) -> Dialog[None]:
    """A fault that was found while starting."""
    yield notice("notice", *fault)._replace(waits_under_menu=True)


def _resume_choice(context: Context, report: Report) -> Dialog[Command]:
    """Children move first and tell the box afterwards, so the power may have gone between the two."""
    if report.pawns_to_move:
        yield from reporting.earlier_parts(context, report)
        yield from wait_for_pop(context, reporting.until_done(context, report)._replace(purpose=Purpose.RESUME))
    if action := (yield _moved_already(context)):
        return AlreadyMoved(action)
    return Play((yield from narrator_for(context.match).choose(context, tells_move=False)))


def _moved_already(context: Context) -> Question:
    """Each choice is to be held against the board. The first has the cars where they stood when the die was popped."""
    match, now = context.match, arrangement_of(context.match)
    colour, die = match.position.turn, symbols.face(match.position.face)
    not_moved, choices = [], []
    for action, events in moves_on_offer(match):
        move = moves(events)[0]
        number = number_at(now.cars, colour, move.start) if now.numbered else None
        pawn = PawnMove(move, number=number, extras=(die,), asking=True)
        page = moving_page(now, pawn, _HAS_MOVED)
        choices.append(Choice(action, page.picture, (message("say.has-moved"), *page.speech)))
        stands = move._replace(end=move.start)
        not_moved.append(pawn._replace(move=stands, reason="no", caption=message("story.not-moved")))
    where = (phrase for page in colour_part(now, colour) for phrase in page.speech)
    choices.insert(0, Choice(None, Series(tuple(not_moved)), (message("say.not-moved"), *where)))
    speech = (LAST_MOVE, *say_roll(*narrator_for(match).last_pop()), message("say.moved-already"))
    scene = Scene("moved-already", tuple(choices), speech, seat=colour)
    return Question(scene, animation=Animation((PAGE_SECONDS,)), purpose=Purpose.RESUME, on_undo=OnUndo.LEAVE)


def _resume(context: Context) -> Question:
    turn, hello = context.match.position.turn, message("resume.title")
    play = Entry("play", symbols.seat(turn), message("resume.play-on"), row=("pop",), speech=(message("say.resume"),))
    board = [] if context.saved.just_pop else [Entry("board", "board", message("menu.show-board")).as_choice(hello)]
    *again, new = (
        entry.as_choice(hello)._replace(by_hand=True)
        for entry in (*same_players(context), Entry("new", "new", message("menu.new-game")))
    )
    # Scanning goes no further than the first choice that is taken only by hand.
    between = (*board, *again) if context.settings.table.scan else (*again, *board)
    return Question(Scene("resume", (play.as_choice(hello), *between, new), seat=turn), purpose=Purpose.RESUME)
