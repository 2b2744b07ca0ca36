"""Which numbered car is where. The numbers follow from the history, so undo, fixes and restarts keep them.

Each colour's cars are numbered from the front at the line-up, and the lowest waiting number comes out first.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.actions import read_places
from engine.board import Pieces
from engine.events import Event, Move, moves
from engine.layouts import WAITING
from engine.position import with_item
from firmware.match.history import Car, Match, Step

Cars = tuple[Car, ...]  # each colour's in the order of their numbers
Movers = Mapping[Event, int]  # the number of the car that each event moved
_BLOCK = 24  # steps. Games that differ only in their last few share the work of following the whole blocks before those


class Numbers(NamedTuple):
    cars: Cars  # as they stand
    movers: tuple[Movers, ...]  # for each step

    def movers_in(self, start: int, end: int | None = None) -> Movers:
        """The numbers of the cars that moved in a run of steps."""
        return {event: number for step in self.movers[start:end] for event, number in step.items()}


def numbers_of(match: Match) -> Numbers:
    """With plain pawns there are no cars, and no event has a number."""
    if not match.numbered:
        return Numbers((), ({},) * len(match.steps))
    cars = match.earlier.cars if match.earlier else _from_the_front(match.game.pieces(match.game.start))
    cut = max(len(match.steps) // _BLOCK - 1, 0) * _BLOCK
    early = _follow_steps(cars, match.steps[:cut])
    late = _follow_steps(early.cars, match.steps[cut:])
    return Numbers(late.cars, early.movers + late.movers)


def cars_of(match: Match) -> Cars:
    """Plain pawns are numbered too, from the front as they stand now."""
    return numbers_of(match).cars or _from_the_front(match.pieces)


def comparable(cars: Iterable[Car], numbered: bool) -> Cars:
    """A value that is equal whenever the cars stand the same. Plain pawns of one colour are interchangeable."""
    return tuple(sorted(car if numbered else Car(car.colour, 0, car.place) for car in cars))


def as_seen(match: Match, cars: Iterable[Car]) -> Cars:
    """Like `comparable`, but where any lane space will do, the order of the cars in a lane makes no difference."""
    distinct = match.game.board.distinct_place
    return comparable((Car(colour, number, distinct(place)) for colour, number, place in cars), match.numbered)


def number_at(cars: Cars, colour: str, place: int) -> int | None:
    return next((car.number for car in cars if car.place == place and car.colour == colour), None)


def after_moves(cars: Cars, moved: Iterable[Move]) -> Cars:
    for colour, start, end in moved:
        cars = _put(cars, colour, number_at(cars, colour, start), end)
    return cars


def after_step(cars: Cars, step: Step) -> tuple[Cars, Movers]:
    movers: dict[Event, int] = {}
    events, arrived = step.events, None
    if cars and step.action.startswith("place "):
        were, cars = cars, _after_placing(cars, step)
        for old, new in zip(were, cars, strict=True):
            if old != new:
                movers[Event("fixed", new.colour, old.place, new.place)] = new.number
        events = tuple(event for event in events if event.kind != "fixed")
    if cars and step.action.startswith("join "):
        cars = _with_colour(cars, events[0].colour)
    for event in events:
        if event.start is None or event.end is None:
            continue
        named = int(step.action.split()[2]) if event.kind == "fixed" else event.start
        # Two cars of one colour share the space of an own bump, and the one that has just arrived stays.
        candidates = tuple(car for car in cars if car != arrived) if event.is_own_bump else cars
        number = number_at(candidates, event.colour, named)
        if named != event.start:  # the engine keeps a lane packed, so another car closes the gap
            cars = _put(cars, event.colour, number_at(cars, event.colour, event.start), named)
        if number:
            cars, movers[event] = _put(cars, event.colour, number, event.end), number
            arrived = Car(event.colour, number, event.end)
    return cars, movers


@lru_cache(maxsize=16)
def _follow_steps(cars: Cars, steps: tuple[Step, ...]) -> Numbers:
    every_step = []
    for step in steps:
        cars, movers = after_step(cars, step)
        every_step.append(movers)
    return Numbers(cars, tuple(every_step))


def _from_the_front(pieces: Pieces) -> Cars:
    return tuple(
        Car(colour, number, place)
        for colour in pieces.colours
        for number, place in enumerate(reversed(pieces.places(colour)), 1)
    )


def _with_colour(cars: Cars, colour: str) -> Cars:
    """A latecomer has as many cars as the others. Those of a player who left are waiting already."""
    if any(car.colour == colour for car in cars):
        return cars
    return cars + tuple(Car(colour, car.number, WAITING) for car in cars if car.colour == cars[0].colour)


def _after_placing(cars: Cars, step: Step) -> Cars:
    """The action gives the places in the order of the numbers. The engine may have closed up a lane since."""
    for colour, given in read_places(step.action.split()[1:]).items():
        places = [car.place for car in cars if car.colour == colour]
        for _, start, end in moves(event for event in step.events if (event.kind, event.colour) == ("fixed", colour)):
            places[places.index(start)] = end
        from_the_back = sorted(range(len(given)), key=given.__getitem__)
        for index, place in zip(from_the_back, sorted(places), strict=True):
            cars = _put(cars, colour, index + 1, place)
    return cars


def _put(cars: Cars, colour: str, number: int | None, place: int) -> Cars:
    for index, car in enumerate(cars):
        if car.colour == colour and car.number == number:
            return with_item(cars, index, Car(colour, car.number, place))
    return cars
