"""What the box asks between one action and the next, for any game."""

from functools import partial

from engine.events import find, has_a_winner
from firmware.controller.context import Context
from firmware.controller.dialogs import bedtime, joining, just_pop, podium, reporting, track
from firmware.controller.dialogs.undo import report_undo
from firmware.controller.dialogs.waiting import wait_for_pop, wait_or_fix
from firmware.controller.narration import changes, narrator_for
from firmware.controller.narration.commentary import say_remark
from firmware.controller.narration.narrator import Narrator, Report, ReportKind
from firmware.controller.narration.recap import recap
from firmware.controller.question import Dialog, OnUndo, change_questions
from firmware.match.commands import (
    AcceptTruth,
    AlreadyMoved,
    ChooseForDriver,
    Command,
    FixBoard,
    GameCommand,
    Join,
    JustPop,
    LayTrack,
    Play,
    Pop,
    SetPictureSpaces,
    Start,
    Stop,
    SwapSeat,
    Undo,
)
from firmware.match.history import Match
from firmware.match.joining import as_join
from firmware.match.offers import due


def report_command(
    command: GameCommand, before: Match | None, previous_move_announced: bool, context: Context
) -> Dialog[Command]:
    """Reports what a command has changed, so that each pawn's move is ordered exactly once."""
    dialog, match = _report_command(command, before, previous_move_announced, context), context.match
    if isinstance(command, Pop) and not match.robot_level(popper := match.before(match.last_pop()).turn):
        return change_questions(dialog, partial(reporting.drop_poppers_name, popper))
    return dialog


def _report_command(
    command: GameCommand, before: Match | None, previous_move_announced: bool, context: Context
) -> Dialog[Command]:
    match = context.match
    if isinstance(command, Start | LayTrack) and command.dealt:
        yield from track.lay_the_cards(context)
    if isinstance(command, Play):
        command = as_join(command.action) or command
    if isinstance(command, Join | SwapSeat):
        return (yield from joining.report(context, command, before, previous_move_announced, play_on))
    if news := bedtime.report(context, command, before, previous_move_announced, play_on):
        return (yield from news)
    if not match.follows_pawns:
        return (yield from _without_pawns(command, before, context))
    if find(match.last_events, "stopped"):
        return (yield from podium.podium(context, quietly=True))
    narrator = narrator_for(match)
    if before is None or isinstance(command, Start):
        return (yield from play_on(context, changes.line_up(narrator)))
    if not before.follows_pawns:
        return (yield from play_on(context, changes.following_again(narrator)))
    if isinstance(command, SetPictureSpaces):
        return (yield from play_on(context, recap(narrator)))
    if isinstance(command, Undo) and not (match.rewind and match.rewind.kept < len(match.steps)):
        undone = before.steps[len(match.steps)]
        if find(undone.events, "stopped"):  # race on or stop is asked again
            return (yield from play_on(context, changes.put_back(narrator, undone)))
        if command.unseen_steps:
            undone = undone._replace(position=match.position, events=())
        return (yield from report_undo(context, undone, previous_move_announced))
    report = _report_for(command, before, narrator)._replace(remark=say_remark(context.saved))
    if not previous_move_announced and report.may_take_long:
        report = changes.add_board_check(narrator, report)
    return (yield from play_on(context, report))


def _report_for(command: GameCommand, before: Match, narrator: Narrator) -> Report:
    match, since = narrator.match, len(before.steps)
    if match.rewind:  # steps have been replaced: by a corrected sign, a likely truth, or the undo of one
        return changes.steps_replaced(narrator, is_undo=isinstance(command, Undo))
    if match.steps[since].is_fix:
        guessed = isinstance(command, AcceptTruth) or (isinstance(command, FixBoard) and command.guessed)
        return changes.fixed(narrator, since, guessed)
    if isinstance(command, AlreadyMoved | FixBoard):
        return changes.moved_already(narrator, since)
    if isinstance(command, Play) and due(before) == "choice":
        return narrator.report_pick(since)
    return narrator.report_pop(since)


def _without_pawns(command: GameCommand, before: Match | None, context: Context) -> Dialog[Command]:
    match command:
        case Pop():
            return just_pop.after_a_pop(context)
        case Start() | JustPop():
            return just_pop.at_the_start(context)
        case Undo() if before and not before.follows_pawns:
            return just_pop.after_an_undo(context)
        case Undo():
            return just_pop.on_returning(context)
    return just_pop.after_a_fix(context)


def play_on(context: Context, report: Report) -> Dialog[Command]:
    """Shows the report, and then asks for whatever the game waits for. The family may put the move right instead."""
    yield from reporting.earlier_parts(context, report)
    match context.offers.due:
        case "drive":
            return (yield from wait_or_fix(context, reporting.until_done(context, report))) or ChooseForDriver()
        case "choice" | "sign":
            question_tells_move = report.kind is ReportKind.TOLD_BY_QUESTION
            if report.pawns_to_move and not question_tells_move:
                yield from wait_for_pop(context, reporting.until_done(context, report))
            return Play((yield from narrator_for(context.match).choose(context, question_tells_move)))
        case "pop":
            return (yield from _until_the_pop(context, report))
        case "nothing":
            fix = yield from wait_or_fix(context, reporting.until_done(context, report))
            return fix or (yield from podium.podium(context))


def _until_the_pop(context: Context, report: Report) -> Dialog[Command]:
    match = context.match
    first_winner = has_a_winner(match.last_events)
    holds_robot = report.for_robot or (report.may_take_long and match.robot_level(match.position.turn))
    if not (first_winner or match.race_just_won or holds_robot):
        return (yield from wait_or_fix(context, reporting.with_next_turn(context, report))) or Pop()
    if fix := (yield from wait_or_fix(context, reporting.until_done(context, report))):
        return fix
    if first_winner and not (yield podium.race_on(context)):
        return Stop()
    if match.race_just_won and (command := (yield from track.change_track(context, on_undo=OnUndo.LEAVE))):
        return command
    return (yield from wait_or_fix(context, reporting.whose_turn(context))) or Pop()
