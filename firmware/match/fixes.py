"""Turns a fix of the board into the engine's actions."""

from collections.abc import Mapping, Sequence

from engine.board import Board
from engine.events import find
from firmware.match.commands import FixBoard
from firmware.match.history import Car, Match
from firmware.match.numbers import Cars, after_step, cars_of, comparable
from firmware.match.offers import due


def apply_fix(match: Match, fix: FixBoard) -> Match:
    """The turn is changed first, so that a roll which that cancels is not played. Raises GameError."""
    if fix.turn and fix.turn != match.position.turn:
        match = match.play(f"turn {fix.turn}")
    if fix.cars:
        match = match.play(_place_action(match, park_cars(match.game.board, fix.cars)))
    for card, sign in fix.cards:
        match = _correct_sign(match, card, sign)
    return match


def move_made(match: Match, fix: FixBoard) -> str | None:
    """If the fix only puts a car where one of the player's open options would take it, returns that option."""
    if due(match) != "choice" or fix.turn or fix.cards:
        return None
    placed = park_cars(match.game.board, fix.cars)
    colours, were = {car.colour for car in placed}, cars_of(match)
    for action in match.position.options if match.position.turn in colours else ():
        step = match.play(action).steps[-1]
        after = [car for car in after_step(were, step)[0] if car.colour in colours]
        if step.events[0].moves_pawn and comparable(after, match.numbered) == comparable(placed, match.numbered):
            return str(action)
    return None


def number_cars(places: Mapping[str, Sequence[int]]) -> Cars:
    """Each colour's cars are numbered from 1, in the order of its places."""
    return tuple(Car(colour, *each) for colour, mine in places.items() for each in enumerate(mine, 1))


def park_cars(board: Board, cars: Cars) -> Cars:
    """Where any lane space will do, each car in a lane gets the space that the game would give it."""
    places: dict[Car, int] = {}
    for colour in board.seats:
        own = [car for car in cars if car.colour == colour]
        places.update(zip(own, board.park([car.place for car in own]), strict=True))
    return tuple(car._replace(place=places.get(car, car.place)) for car in cars)


def _place_action(match: Match, cars: Cars) -> str:
    """Numbered cars stand in the order of their numbers."""
    words = ["place"]
    for colour in dict.fromkeys(car.colour for car in cars):
        places = [car.place for car in sorted(cars) if car.colour == colour]
        words += [colour, *map(str, places if match.numbered else sorted(places))]
    return " ".join(words)


def _correct_sign(match: Match, card: int, sign: str) -> Match:
    """If the latest roll met that card, it is played again with the right sign.

    Otherwise no car moves. But if the card was not really Guido, a player on it no longer misses a turn.
    """
    action = f"card {card} {sign}"
    corrected = match.play(action)
    if (index := _step_that_met(match, card)) is not None:
        replayed = match._replace(steps=match.steps[:index]).play(action)
        if not _taught_that_card(match, index, card):
            replayed = replayed.play(match.steps[index].action)
        if replayed.position != corrected.position and match.pieces.signs[card - 1] != sign:
            return replayed._replace(queued=match.queued)
    pieces = corrected.pieces
    freed = [colour for colour in pieces.repairing if pieces.places(colour) == [card] and sign != "guido"]
    return corrected.play(_place_action(match, number_cars(dict.fromkeys(freed, (card,))))) if freed else corrected


def _step_that_met(match: Match, card: int) -> int | None:
    """The step in which the latest roll met that card's sign, unless there has been a fix since."""
    for index in reversed(range(match.last_pop(), len(match.steps))):
        step = match.steps[index]
        if any(event.kind == "sign" and event.end == card for event in step.events):
            return index
        if step.is_fix:
            break
    return None


def _taught_that_card(match: Match, index: int, card: int) -> bool:
    learned = find(match.steps[index].events, "learned")
    return bool(learned and learned.end == card)
