"""Turns all that the family says about the table into the actions that make it so."""

from collections.abc import Mapping, Sequence

from engine.board import Board
from engine.events import find
from firmware.match.commands import FixBoard
from firmware.match.history import Car, Match
from firmware.match.numbers import Cars, after_step, alike, cars_of
from firmware.match.offers import due


def apply_fix(match: Match, fix: FixBoard) -> Match:
    """The turn goes first, so that a pop which it takes away is not played. Raises GameError."""
    if fix.turn and fix.turn != match.position.turn:
        match = match.play(f"turn {fix.turn}")
    if fix.cars:
        match = match.play(_place(match, parked(match.game.board, fix.cars)))
    for card, sign in fix.cards:
        match = _corrected(match, card, sign)
    return match


def move_made(match: Match, fix: FixBoard) -> str | None:
    """The option of a person's open choice, if the mend only puts a car where that would take it."""
    if due(match) != "choice" or fix.turn or fix.cards:
        return None
    placed = parked(match.game.board, fix.cars)
    colours, were = {car.colour for car in placed}, cars_of(match)
    for action in match.position.options if match.position.turn in colours else ():
        step = match.play(action).steps[-1]
        after = [car for car in after_step(were, step)[0] if car.colour in colours]
        if step.events[0].moves_pawn and alike(after, match.numbered) == alike(placed, match.numbered):
            return str(action)
    return None


def numbered(places: Mapping[str, Sequence[int]]) -> Cars:
    return tuple(Car(colour, *each) for colour, mine in places.items() for each in enumerate(mine, 1))


def parked(board: Board, cars: Cars) -> Cars:
    """Where any lane space will do, each car in a lane gets the space that the game would give it."""
    if not board.any_lane_space:
        return cars
    lane = board.places_of(board.seats[0], "lane")
    spaces: dict[Car, int] = {}
    for colour in board.seats:
        in_lane = sorted(
            (car for car in cars if car.colour == colour and car.place in lane), key=lambda car: -car.place
        )
        spaces.update(zip(in_lane, reversed(lane), strict=False))
    return tuple(car._replace(place=spaces.get(car, car.place)) for car in cars)


def _place(match: Match, cars: Cars) -> str:
    """Numbered cars stand in the order of their numbers."""
    words = ["place"]
    for colour in dict.fromkeys(car.colour for car in cars):
        places = [car.place for car in sorted(cars) if car.colour == colour]
        words += [colour, *map(str, places if match.numbered else sorted(places))]
    return " ".join(words)


def _corrected(match: Match, card: int, sign: str) -> Match:
    """A sign that the latest roll met is met again, as it really is. Later, only a turn owed to Guido is forgiven."""
    action = f"card {card} {sign}"
    plainly = match.play(action)
    if (index := _landing(match, card)) is not None:
        again = match._replace(steps=match.steps[:index]).play(action)
        if not _answers(match, index, card):
            again = again.play(match.steps[index].action)
        if again.position != plainly.position and match.pieces.signs[card - 1] != sign:
            return again._replace(queued=match.queued)
    pieces = plainly.pieces
    freed = [colour for colour in pieces.repairing if pieces.places(colour) == [card] and sign != "guido"]
    return plainly.play(_place(match, numbered(dict.fromkeys(freed, (card,))))) if freed else plainly


def _landing(match: Match, card: int) -> int | None:
    """The step in which the latest roll met that card's sign, unless there has been a mend since."""
    for index in reversed(range(match.last_pop(), len(match.steps))):
        step = match.steps[index]
        if any(event.kind == "sign" and event.end == card for event in step.events):
            return index
        if step.is_fix:
            break
    return None


def _answers(match: Match, index: int, card: int) -> bool:
    learned = find(match.steps[index].events, "learned")
    return bool(learned and learned.end == card)
