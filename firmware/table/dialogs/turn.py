"""What the box asks between one action and the next, for any game."""

from engine.events import find
from firmware.match.commands import Command, Drive, GameCommand, Lay, Moved, MovedInstead, Play, Pop, Start, Stop, Undo
from firmware.match.history import Match, Step
from firmware.match.offers import due
from firmware.message import message
from firmware.scene.views import Story
from firmware.table.dialogs import podium, reporting, track
from firmware.table.dialogs.board import show_board
from firmware.table.games import narrator_for
from firmware.table.games.narrator import Report
from firmware.table.question import NEXT, Context, Dialog, Question


def after(command: GameCommand, before: Match | None, context: Context) -> Dialog[Command]:
    """Tells what a command has changed, so that each pawn's move is ordered exactly once."""
    narrator = narrator_for(context.match)
    seen = before.steps if before else ()
    if isinstance(command, Start | Lay) and command.dealt:
        yield from track.lay_the_cards(context)
    match command:
        case Stop():
            return (yield from podium.podium(context, quietly=True))
        case Start():
            report = narrator.recap()
        case Undo() if before and before.stopped:
            report = narrator.recap()
        case Undo(unseen_steps):
            undone = seen[len(context.match.steps)]
            if unseen_steps:
                undone = undone._replace(position=context.match.position, events=())
            return (yield from _after_undo(context, undone))
        case MovedInstead():
            report = narrator.moved_already(len(seen) - 1, not_moved=seen[-1].events)
        case Moved():
            report = narrator.moved_already(len(seen), not_moved=())
        case Play(action) if before and due(before) == "choice" and action in before.position.options:
            report = narrator.report_pick(len(seen))
        case _:
            report = narrator.report(len(seen))
    return (yield from play_on(context, report))


def play_on(context: Context, report: Report) -> Dialog[Command]:
    """Shows the report, and then asks for whatever the game waits for."""
    match context.offers.due:
        case "drive":
            yield from _wait(context, reporting.until_done(context, report))
            return Drive()
        case "choice" | "sign":
            if report.pawns_to_move and not report.told_by_question:
                yield from _wait(context, reporting.until_done(context, report))
            return Play((yield from narrator_for(context.match).choose(context, report.told_by_question)))
        case "pop":
            return (yield from _until_the_pop(context, report))
        case "nothing":
            yield from _wait(context, reporting.until_done(context, report))
            return (yield from podium.podium(context))


def _until_the_pop(context: Context, report: Report) -> Dialog[Command]:
    match = context.match
    first_winner = any(event.kind == "finished" and event.detail == "1" for event in match.last_events)
    between_races = find(match.last_events, "token")
    holds_robot = report.for_robot or (report.open_ended and match.robot_level(match.position.turn))
    if not (first_winner or between_races or holds_robot):
        yield from _wait(context, reporting.with_next_turn(context, report))
        return Pop()
    yield from _wait(context, reporting.until_done(context, report))
    if first_winner and not (yield podium.race_on(context)):
        return Stop()
    if between_races and (command := (yield from track.change_track(context, rewinds=False))):
        return command
    yield from _wait(context, reporting.whose_turn(context))
    return Pop()


def _after_undo(context: Context, undone: Step) -> Dialog[Command]:
    """No robot pops unasked here, so that undo can pass through its turns."""
    narrator, now_due = narrator_for(context.match), context.offers.due
    report = narrator.put_back(undone)
    others = narrator.other_cars(undone.action) if report.pawns_to_move else ()
    if others and not context.one_button and isinstance(story := report.pictures[0], Story):
        report = report._replace(pictures=(story._replace(caption=message("story.next-for-other")),))
    asks_next = now_due in ("choice", "sign")
    shown = (
        reporting.until_done(context, report)
        if asks_next
        else reporting.with_next_turn(context, report)._replace(timeout=None)
    )
    if others:
        if (yield shown._replace(takes_next=True)) == NEXT:
            return Moved((yield narrator.choosing("other-car", others)))
    elif report.pawns_to_move or not asks_next:
        yield from _wait(context, shown)
    if asks_next:
        return Play((yield from narrator.choose(context, tells_move=False)))
    return Drive() if now_due == "drive" else Pop()


def _wait(context: Context, question: Question) -> Dialog[None]:
    """Waits for POP. NEXT brings the last move back, and another shows the board. Beside a map, the first does."""
    while (yield question._replace(takes_next=True)) == NEXT:
        last_move = None if reporting.shows_map(question) else reporting.last_move(context)
        if last_move and (yield last_move._replace(takes_next=True)) != NEXT:
            return
        yield from show_board(context)
        question = reporting.reminder(question)
