"""What the box asks between one action and the next, for any game."""

from engine.events import find
from firmware.match.commands import Command, Drive, GameCommand, Lay, Moved, MovedInstead, Play, Pop, Start, Stop, Undo
from firmware.match.history import Match, Step
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Onward, WhoseTurn
from firmware.table.dialogs import podium, track
from firmware.table.dialogs.board import show_board
from firmware.table.games import narrator_for
from firmware.table.games.narrator import Report
from firmware.table.pace import BLINK_FOR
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
        case _:
            report = narrator.report(len(seen))
    return (yield from play_on(context, report))


def play_on(context: Context, report: Report) -> Dialog[Command]:
    """Shows the report, and then asks for whatever the game waits for."""
    match context.offers.due:
        case "drive":
            yield from _wait(context, _until_done(context, report))
            return Drive()
        case "choice" | "sign":
            if report.pawns_to_move and not report.told_by_question:
                yield from _wait(context, _until_done(context, report))
            return Play((yield from narrator_for(context.match).choose(context, report.told_by_question)))
        case "pop":
            return (yield from _until_the_pop(context, report))
        case "nothing":
            yield from _wait(context, _until_done(context, report))
            return (yield from podium.podium(context))


def _until_the_pop(context: Context, report: Report) -> Dialog[Command]:
    match = context.match
    first_winner = any(event.kind == "finished" and event.detail == "1" for event in match.last_events)
    between_races = find(match.last_events, "token")
    holds_robot = report.for_robot or (report.open_ended and match.position.turn in match.drivers)
    if not (first_winner or between_races or holds_robot):
        yield from _wait(context, _with_next_turn(context, report))
        return Pop()
    yield from _wait(context, _until_done(context, report))
    if first_winner and not (yield podium.race_on(context)):
        return Stop()
    if between_races and (command := (yield from track.change_track(context, rewinds=False))):
        return command
    yield from _wait(context, _whose_turn(context))
    return Pop()


def _after_undo(context: Context, undone: Step) -> Dialog[Command]:
    """No robot pops unasked here, so that undo can pass through its turns."""
    narrator, due = narrator_for(context.match), context.offers.due
    report = narrator.put_back(undone)
    others = narrator.other_cars(undone.action) if report.pawns_to_move else ()
    if others and not context.one_button:
        report = report._replace(stories=(report.stories[0]._replace(caption=message("story.next-for-other")),))
    asks_next = due in ("choice", "sign")
    shown = _until_done(context, report) if asks_next else _with_next_turn(context, report)._replace(timeout=None)
    if others:
        if (yield shown._replace(takes_next=True)) == NEXT:
            return Moved((yield narrator.choosing("other-car", others)._replace(steps_itself=True)))
    elif report.pawns_to_move or not asks_next:
        yield from _wait(context, shown)
    if asks_next:
        return Play((yield from narrator.choose(context, tells_move=False)))
    return Drive() if due == "drive" else Pop()


def _wait(context: Context, question: Question) -> Dialog[None]:
    """Waits for POP. NEXT shows the board, and then comes back."""
    while (yield question._replace(takes_next=True)) == NEXT:
        yield from show_board(context)
        reminder = question.scene._replace(sounds=(), speech=question.scene.speech[-1:])
        question = question._replace(scene=reminder, wait=context.pace.look)


def _with_next_turn(context: Context, report: Report) -> Question:
    """A report whose POP is the next player's pop."""
    turn = context.match.position.turn
    robot = turn in context.match.drivers
    speech = (*report.speech, message("say.again" if report.pops_again else "say.turn", colour=turn))
    onward = Onward(message(f"colour.{turn}"), turn, robot)
    question = _reporting(context, report._replace(speech=speech), onward, turn)
    return question._replace(timeout=context.pace.driver if robot else None)


def _until_done(context: Context, report: Report) -> Question:
    """A report whose POP only says that the pawns have been moved."""
    if report.for_robot:
        report = report._replace(speech=(*report.speech, message("say.robot-done")))
    return _reporting(context, report, Onward(message("onward.done"), robot=report.for_robot), report.stories[0].colour)


def _reporting(context: Context, report: Report, onward: Onward, seat: str | None) -> Question:
    pace, more_stories = context.pace, len(report.stories) - 1
    wait = pace.look + pace.per_pawn * report.pawns_to_move + pace.per_space * report.spaces_to_count
    wait += pace.podium * more_stories
    view = narrator_for(context.match).telling(report, onward)
    scene = Scene(report.name, (Choice(None, view),), report.speech, report.sounds, seat)
    return Question(scene, wait, blinks=BLINK_FOR, turns_pages=more_stories > 0, rewinds=False)


def _whose_turn(context: Context) -> Question:
    match = context.match
    turn = match.position.turn
    level = match.drivers.get(turn)
    name = match.names.get(turn) or (message(f"level.{level}") if level else None)
    choice = Choice(None, WhoseTurn(turn, name, robot=bool(level)))
    scene = Scene("whose-turn", (choice,), (message("say.turn", colour=turn),), seat=turn)
    return Question(scene, context.pace.look, timeout=0 if level else None, rewinds=False)
