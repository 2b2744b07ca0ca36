"""Asks where a car really stands. The answer is a `fix` action, or None for going back."""

from collections.abc import Iterable

from engine.board import Pawn
from engine.events import Move
from engine.layouts import WAITING
from firmware.match.history import Match
from firmware.match.numbers import number_at, numbers_of
from firmware.message import message
from firmware.scene import symbols
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Asking, Story
from firmware.table.games.narrator import place_name
from firmware.table.question import BACK, Dialog, Entry, Question, listed, pick

_WHERE = message("fix.car.where")


def fix_car(match: Match, colour: str) -> Dialog[str | None]:
    start = yield from _which_car(match, colour)
    ways = [way for way in _ways(match, colour, start) if way.value]
    ends = yield pick("fix-way", _WHERE, [*ways, BACK], colour)
    if not ends:
        return None
    end = yield from _which_place(match, [Move(colour, start, end) for end in ends])
    return None if end is None else f"fix {colour} {start} {end}"


def _which_car(match: Match, colour: str) -> Dialog[int]:
    board, pieces = match.game.board, match.pieces
    cars = sorted(set(pieces.places(colour)), reverse=True)
    if len(cars) == 1:
        return cars[0]
    numbered, choices = numbers_of(match).cars, []
    for car in cars:
        lines, lit = (place_name(board, colour, car),), (Pawn(colour, car),)
        story = Story(message("fix.car.which"), colour, icon="car", lines=lines, lit=lit)
        if number := number_at(numbered, colour, car):
            named = message(f"story.car.{number}")
            story = story._replace(
                icon=symbols.car(number), lines=(named, *lines), numbers=((Pawn(colour, car), number),)
            )
        choices.append(Choice(car, Asking(story, pieces)))
    chosen: int = yield Question(Scene("fix-which", tuple(choices), seat=colour))
    return chosen


def _ways(match: Match, colour: str, start: int) -> Iterable[Entry]:
    """Each value is the places that lie that way, the likeliest first."""
    board = match.game.board
    yield Entry(range(start + 1, board.places.stop), "move", message("fix.car.further-on"))
    yield Entry(range(start - 1, -1, -1), "back", message("fix.car.further-back"))
    waiting, lane = board.places_of(colour, "waiting"), board.places_of(colour, "lane")
    if start not in waiting:
        yield Entry(tuple(waiting), "garage", message("fix.car.waiting"))
    if start not in lane:
        yield Entry(tuple(reversed(lane)), "lane", message("fix.car.in-lane"))


def _which_place(match: Match, moves: list[Move]) -> Dialog[int | None]:
    on_cards = bool(match.pieces.signs)
    if len(moves) == 1 and not on_cards:  # a card is shown all the same, so that its sign can be compared
        return moves[0].end
    choices = tuple(Choice(move.end, _place_view(match, move)) for move in moves)
    scene = Scene("fix-where", choices + listed(_WHERE, [BACK]), seat=moves[0].colour)
    end: int | None = yield Question(scene)
    return end


def _place_view(match: Match, move: Move) -> Asking:
    pieces, (colour, start, end) = match.pieces, move
    lines = [place_name(match.game.board, colour, end)]
    if not pieces.signs and start != WAITING:
        lines.append(message("fix.car.spaces-on" if end > start else "fix.car.spaces-back", count=abs(end - start)))
    centre = symbols.sign(pieces.signs[end - 1]) if pieces.signs and end else None
    story = Story(message("fix.car.here"), colour, icon="fix", lines=tuple(lines), moves=(move,), centre=centre)
    return Asking(story, pieces)
