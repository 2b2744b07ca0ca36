"""Turns a report into a question: its pictures, how long each shows, and when it takes a press."""

from itertools import zip_longest
from math import inf

from engine.events import find
from firmware.controller.context import Context
from firmware.controller.narration import narrator_for
from firmware.controller.narration.bedtime import say_turns_left
from firmware.controller.narration.narrator import LAST_MOVE, THEN_PRESS_POP, Report, ReportKind, ReportPicture
from firmware.controller.question import Animation, Dialog, OnUndo, Purpose, Question, Speaking, Timeout
from firmware.controller.speaking_time import seconds_to_say
from firmware.match.last_turns import without_counts_steps
from firmware.message import message
from firmware.pace import PAGE_SECONDS, Pace
from firmware.scene.scene import Choice, Scene, Speech
from firmware.scene.script import WINNER_SECONDS
from firmware.scene.views import Consequence, PawnMove, Picture, Series, Wave, WhoseTurn, Winner

_THEN_POP = Consequence(None, ("yes", "pop"), message("story.then-pop"))


def earlier_parts(context: Context, report: Report) -> Dialog[None]:
    """Each part but the last waits for POP, so that no pawn's picture can pass unseen."""
    for index, part in enumerate(report.earlier):
        question = until_done(context, part._replace(sounds=() if index else report.sounds))
        yield question._replace(purpose=Purpose.RESUME)


def with_next_turn(context: Context, report: Report) -> Question:
    """Here POP rolls for the next player, whose shape follows the report's pictures.

    After a move that shape stays. Where pawns have to be set out or put right, their pictures come round again.
    """
    match, pace = context.match, context.pace
    turn = match.position.turn
    robot = bool(match.robot_level(turn))
    speech = (*report.speech, message("say.again" if report.pops_again else "say.turn", colour=turn))
    pictures, pages = (*report.pictures, _whose_turn(context)), _page_seconds(context, report)
    not_to_be_cut_off = speech + report.remark if report.remark else report.speech
    robot_pops_after = max(sum(pages) + pace.robot, _seconds_to_say(context, not_to_be_cut_off)) if robot else inf
    if robot and report.may_take_long:
        pictures, pages = (*pictures, _THEN_POP), (*pages, PAGE_SECONDS, pace.picture)
        speech, robot_pops_after = (*speech, THEN_PRESS_POP), inf
    else:
        repeats = report.kind is ReportKind.LINE_UP or (report.may_take_long and report.pawns_to_move)
        pages += (PAGE_SECONDS if repeats else inf,)
    question = _series(report._replace(speech=speech), pictures, pages, turn)
    if not report.pops_again:
        question = _counting_down(context, question)
    rolls = context.offers.due == "pop"
    return question._replace(
        wait=_seconds_before_pop(report, pace), timeout=Timeout(robot_pops_after), rolls_the_die=rolls
    )


def until_done(context: Context, report: Report) -> Question:
    """Here POP only confirms that the pawns have been moved. The pictures repeat until then."""
    hint = message("say.robot-done") if report.for_robot else THEN_PRESS_POP
    pages = (*_page_seconds(context, report), context.pace.picture)
    pictures = (*report.pictures, _THEN_POP)
    question = _series(report._replace(speech=(*report.speech, hint)), pictures, pages, pictures[0].colour)
    return question._replace(wait=_seconds_before_pop(report, context.pace))


def whose_turn(context: Context) -> Question:
    turn = context.match.position.turn
    view = _whose_turn(context)
    scene = Scene("whose-turn", (Choice(None, view),), (message("say.turn", colour=turn),), seat=turn)
    timeout = Timeout(context.pace.robot / 2 if view.robot else inf)
    return _counting_down(context, Question(scene, timeout=timeout, rolls_the_die=True, on_undo=OnUndo.LEAVE))


def last_move(context: Context) -> Question | None:
    """Repeats the latest pop's pictures. No robot pops meanwhile."""
    if not _ends_with_a_move(context):
        return None
    report = narrator_for(context.match).report_pop(context.match.last_pop())
    if not report.pictures:
        return None
    report = report._replace(name="last-move", speech=(LAST_MOVE, *report.speech), sounds=())
    return _series(report, report.pictures, _page_seconds(context, report), report.pictures[0].colour)


def robot_has_just_moved(context: Context) -> bool:
    """If so, the box cannot tell whether anybody has moved its pawn for it yet."""
    return _ends_with_a_move(context) and narrator_for(context.match).report_pop(context.match.last_pop()).for_robot


def as_reminder(question: Question) -> Question:
    """The question once more, without ordering its move again."""
    scene = question.scene._replace(sounds=(), speech=question.scene.speech[-1:], remark=())
    view = scene.choices[0].view
    if isinstance(view, Series) and question.animation.page_seconds[-1] == inf:
        scene = scene._replace(choices=(scene.choices[0]._replace(view=view.pictures[-1]),))
        question = question._replace(animation=question.animation._replace(page_seconds=(inf,)))
    return question._replace(scene=scene, wait=0)


def drop_poppers_name(colour: str, question: Question) -> Question:
    """A person who has just popped knows who did, and without the name the move is heard sooner."""
    speech = question.scene.speech
    if speech[:1] != (message("say.name", colour=colour),):
        return question
    return question._replace(scene=question.scene._replace(speech=speech[1:]))


def turns_left(context: Context, colour: str) -> int:
    """In the last rounds, or else 0."""
    return dict(context.game_state.turns_left).get(colour, 0) if context.game_state else 0


def seconds_for(context: Context, speech: Speech) -> float:
    """How long a picture stays that has these words of its own."""
    return max(PAGE_SECONDS, _seconds_to_say(context, speech))


def _counting_down(context: Context, question: Question) -> Question:
    """The count is said last of all, so that no instruction waits for it."""
    [choice], count = question.scene.choices, say_turns_left(turns_left(context, context.match.position.turn))
    return question._replace(scene=question.scene._replace(choices=(choice._replace(speech=count),)))


def _series(report: Report, pictures: tuple[Picture, ...], pages: tuple[float, ...], seat: str | None) -> Question:
    several = len(pictures) > 1
    choice = Choice(None, Series(pictures) if several else pictures[0])
    sounds = () if report.earlier else report.sounds  # they go with the first part
    scene = Scene(report.name, (choice,), report.speech, sounds, seat, report.moves, remark=report.remark)
    animation = Animation(pages if several else (inf,))
    purpose = Purpose.PUT_BACK if report.kind is ReportKind.UNDO and report.pawns_to_move else Purpose.OTHER
    return Question(scene, animation=animation, speaking=Speaking.ONCE, purpose=purpose, on_undo=OnUndo.LEAVE)


def _page_seconds(context: Context, report: Report) -> tuple[float, ...]:
    """A picture that has words of its own stays until they have been said."""
    return tuple(
        _seconds_to_show(picture, context.pace) if said is None else seconds_for(context, said)
        for picture, said in zip_longest(report.pictures, report.page_speech)
    )


def _seconds_to_say(context: Context, speech: Speech) -> float:
    return seconds_to_say(speech) if context.is_heard and context.preferences.sound == "on" else 0


def _seconds_to_show(picture: ReportPicture, pace: Pace) -> float:
    match picture:
        case Winner() if pace.animated:
            return WINNER_SECONDS
        case Wave(entrants=entrants):
            return pace.picture * (len(entrants) + 1) / 2
        case PawnMove(face=str(face)) if face.isdigit():
            return pace.picture + pace.per_space * int(face)
    return pace.picture


def _seconds_before_pop(report: Report, pace: Pace) -> float:
    if report.kind is ReportKind.PICKED_MOVE:
        return 0
    return pace.look if report.pawns_to_move or report.may_take_long else pace.look_after_die


def _ends_with_a_move(context: Context) -> bool:
    match = without_counts_steps(context.match).without_next_head_starts()
    if match.position.options or find(match.last_events, "ended"):
        return False
    since_the_pop = match.steps[match.last_pop() :]
    return bool(since_the_pop and since_the_pop[0].face) and not any(step.is_fix for step in since_the_pop)


def _whose_turn(context: Context) -> WhoseTurn:
    match = context.match
    turn = match.position.turn
    last = narrator_for(match).last_move() if _ends_with_a_move(context) else None
    return WhoseTurn(turn, match.names.get(turn), bool(match.robot_level(turn)), last, turns_left(context, turn))
