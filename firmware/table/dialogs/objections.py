"""What the box says when the sensing board does not bear the game out, or cannot tell.

Each default is the `Reading` that the box wants, and POP says that the pawns do stand so.
"""

from collections.abc import Iterable

from engine.board import Board, Pawn
from engine.events import Move
from engine.layouts import WAITING
from firmware.match.outcomes import overruling
from firmware.match.perform import why_not
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene, Speech
from firmware.scene.views import Asking, Misplaced, Story
from firmware.sensing.matrix import row_and_column
from firmware.sensing.slips import Slip
from firmware.sensing.spaces import place_on, space_at
from firmware.sensing.verdict import Reading, Unsure
from firmware.table.games.places import spoken_place, where_they_go
from firmware.table.pace import BLINK_FOR, PAGE_SECONDS
from firmware.table.question import Context, Entry, Question, notice

_MOST_STEPS = 9  # one large digit
_MOST_NAMED = 4  # faulty switches in one notice
_TITLE = message("sensing.title")


def objection(context: Context, reading: Reading, slip: Slip, as_they_stand: tuple[Pawn, ...] | None) -> Question:
    """The second choice overrules the box, if the game can go on from the pawns as they stand."""
    view, where = _where_it_belongs(context.match.game.board, slip)
    is_lining_up = slip.kind == "out-of-turn" and not context.match.steps
    choices = [Choice(reading, view, (message(f"say.slip.{'missing' if is_lining_up else slip.kind}"), *where))]
    if as_they_stand and not why_not(context.saved, mend := overruling(context.match, reading.outcome, as_they_stand)):
        lit = tuple(pawn for pawn in as_they_stand if as_they_stand.count(pawn) > reading.fit.pawns.count(pawn))
        story = Story(message("slip.leave-it"), icon="fix", lines=(message("map.like-yours"),), lit=lit)
        pieces = context.match.pieces._replace(pawns=as_they_stand)
        said = [part for pawn in lit for part in _standing(context.match.game.board, pawn)]
        choices.append(Choice(mend, Asking(story, pieces), (message("say.slip.leave-it"), *said)))
    scene = Scene("objection", tuple(choices), sounds=("oops",), seat=slip.colour)
    return Question(scene, context.pace.picture if context.pace.animated else 0, blinks=BLINK_FOR, rewinds=False)


def which_move(context: Context, unsure: Unsure) -> Question:
    """A move that the game has made already cannot be denied: hands finish it, or UNDO takes it back."""
    board = context.match.game.board
    choices = [_was_it(board, reading, len(unsure.readings) > 1) for reading in unsure.readings]
    if unsure.readings[0].outcome.step != (None, False):
        choices.append(Entry(None, "no", message("slip.not-yet")).choice(message("slip.was-it")))
    scene = Scene("was-it", tuple(choices), sounds=("choose",), seat=context.match.position.turn)
    return Question(scene, context.pace.look, blinks=BLINK_FOR, rewinds=False)


def which_pawns(context: Context, reading: Reading, pawns: tuple[Pawn, ...]) -> Question:
    story = Story(message("story.check"), icon="board", lines=(message("map.like-yours"),), lit=pawns)
    view = Asking(story, context.match.pieces._replace(pawns=reading.fit.pawns))
    said = [part for pawn in pawns for part in _standing(context.match.game.board, pawn)]
    speech = (message("say.check"), *said, message("say.then-pop"))
    return Question(Scene("muddled", (Choice(reading, view),), speech, ("choose",)), context.pace.look, rewinds=False)


def faulty_switches(dead: Iterable[int], stuck: Iterable[int]) -> Message:
    named = [_switch("sensing.dead", switch) for switch in dead] + [_switch("sensing.stuck", each) for each in stuck]
    return message("sensing.played-round", faults=tuple(named[:_MOST_NAMED]))


def news(words: Message) -> Question:
    """It closes by itself."""
    return notice("sensing-fault", _TITLE, words)._replace(timeout=3 * PAGE_SECONDS, closes=True)


def _switch(key: str, switch: int) -> Message:
    row, column = row_and_column(switch)
    return message(key, number=switch, row=row, column=column)


def _standing(board: Board, pawn: Pawn) -> Speech:
    if pawn.place == WAITING:
        return (message("say.back", colour=pawn.colour),)
    return message("say.name", colour=pawn.colour), spoken_place(board, *pawn, "on")


def _where_it_belongs(board: Board, slip: Slip) -> tuple[Misplaced, Speech]:
    colour = slip.colour
    if colour is None or slip.belongs == WAITING:
        said = message("say.back", colour=colour) if colour else message("say.slip.to-garage")
        return Misplaced(colour, slip.stands, None, message("slip.garage")), (said,)
    view = Misplaced(colour, slip.stands, space_at(board, colour, slip.belongs), message("slip.here"))
    name, steps = message("say.name", colour=colour), _steps(board, colour, slip)
    if not steps:
        return view, (name, spoken_place(board, colour, slip.belongs, "to"))
    way = "on" if steps > 0 else "back"
    view = view._replace(steps=steps, caption=message(f"slip.spaces-{way}", count=abs(steps)))
    return view, (name, message(f"say.spaces-{way}", count=abs(steps)))


def _steps(board: Board, colour: str, slip: Slip) -> int:
    """0 if counting is no help."""
    place = None if slip.stands is None else place_on(board, colour, slip.stands)
    is_any_lane_space = board.any_lane_space and board.space(colour, slip.belongs).kind == "lane"
    if place is None or is_any_lane_space or abs(slip.belongs - place) > _MOST_STEPS:
        return 0
    return slip.belongs - place


def _was_it(board: Board, reading: Reading, is_one_of_several: bool) -> Choice:
    """A bump that was not felt may have been forgotten, so the question is about its victim."""
    fit = reading.fit
    unfelt = [move for move in fit.moves if space_at(board, move.colour, move.start) in fit.unswapped]
    if (victim := next((move for move in unfelt if move.end == WAITING), None)) and not is_one_of_several:
        view = _asking(board, victim, message("slip.ask-garage"))
        return Choice(reading, view, (message("say.slip.is-back", colour=victim.colour), message("say.slip.if-so")))
    move = next(move for move in (*unfelt, *fit.moves) if move.end != WAITING)
    speech = (*where_they_go(board, fit.moves, {}), message("say.was-made"), message("say.slip.if-so"))
    return Choice(reading, _asking(board, move, message("slip.ask-here")), speech)


def _asking(board: Board, move: Move, caption: Message) -> Misplaced:
    start, end = (space_at(board, move.colour, place) for place in (move.start, move.end))
    return Misplaced(move.colour, start, end, caption, asking=True)
