"""What the box asks after power-on, and when it is woken after hours asleep."""

from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import just_pop, track
from firmware.controller.dialogs.board import show_board
from firmware.controller.dialogs.moved_already import ask_if_moved
from firmware.controller.dialogs.new_game import SAME_PLAYERS, new_game, same_players, start_again
from firmware.controller.dialogs.podium import podium
from firmware.controller.dialogs.set_up import set_up
from firmware.controller.dialogs.turn import play_on
from firmware.controller.lists import Entry, notice
from firmware.controller.narration import narrator_for
from firmware.controller.narration.narrator import Report
from firmware.controller.narration.recap import recap
from firmware.controller.question import Dialog, Purpose, Question, change_questions, go_on
from firmware.match.commands import Command, Play
from firmware.match.offers import moves_on_offer
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Notice

_HELLO = message("resume.title")


def start_up(context: Context) -> Dialog[Command]:
    if context.saved.match is None:
        return (yield from set_up(context))
    if not context.saved.match.follows_pawns:
        return (yield from just_pop.after_power_on(context))
    context = context._replace(has_just_woken=True)
    if context.saved.just_pop:
        return (yield from _resume_just_pop(context))
    if context.match.ending_untold:
        return (yield from play_on(context, recap(narrator_for(context.match))))
    if context.match.over:
        return (yield from podium(context, quietly=True))
    if command := (yield from change_questions(_before_the_recap(context), _as_resuming)):
        return command
    report = recap(narrator_for(context.match))
    if moves_on_offer(context.match):
        return (yield from _resume_choice(context, report))
    return (yield from play_on(context, report))


def show_notice(fault: Notice, context: Context) -> Dialog[None]:
    """A fault that was found while starting."""
    yield notice("notice", *fault)._replace(waits_under_menu=True)


def _before_the_recap(context: Context) -> Dialog[Command | None]:
    answer = yield _resume(context)
    if answer == "board":
        yield from show_board(context)
    if answer == SAME_PLAYERS:
        return (yield from start_again(context))
    if answer == "new" and (command := (yield from new_game(context))):
        return command
    return (yield from track.check_the_cards(context))


def _as_resuming(question: Question) -> Question:
    """The last move has not been shown again yet, so a fix that breaks in must have every pawn checked."""
    return question._replace(purpose=Purpose.RESUME)


def _resume_just_pop(context: Context) -> Dialog[Command]:
    """The last roll shows at once, as nobody may have seen it. NEXT offers a new game before its usual choices."""
    dialog = just_pop.after_power_on(context)
    question = next(dialog)
    first, *others = question.scene.choices
    choices = (first, *_by_hand(same_players(context)), *others)
    answer = yield question._replace(scene=question.scene._replace(choices=choices))
    return (yield from start_again(context) if answer == SAME_PLAYERS else go_on(dialog, answer))


def _by_hand(entries: list[Entry]) -> list[Choice]:
    return [entry.as_choice(_HELLO)._replace(by_hand=True) for entry in entries]


def _resume_choice(context: Context, report: Report) -> Dialog[Command]:
    if moved := (yield from ask_if_moved(context, context.match, report if report.pawns_to_move else None)):
        return moved
    return Play((yield from narrator_for(context.match).choose(context, tells_move=False)))


def _resume(context: Context) -> Question:
    turn = context.match.position.turn
    play = Entry("play", symbols.seat(turn), message("resume.play-on"), row=("pop",), speech=(message("say.resume"),))
    board = Entry("board", "board", message("menu.show-board")).as_choice(_HELLO)
    *again, new = _by_hand([*same_players(context), Entry("new", "new", message("menu.new-game"))])
    # Scanning goes no further than the first choice that is taken only by hand.
    between = (board, *again) if context.settings.table.scan else (*again, board)
    return Question(Scene("resume", (play.as_choice(_HELLO), *between, new), seat=turn))
