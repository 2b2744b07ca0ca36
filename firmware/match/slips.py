"""Where the cars may really be, if somebody has lately moved another car than the one that the box took.

The last few pops are played again with every pick tried, and each way through is weighed by how likely it is.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.drivers import front_first
from engine.events import Event, find
from firmware.match.history import Match, Step
from firmware.match.numbers import Cars, after_step, cars_of, number_at

POPS_RECALLED = 8
MOST_OFFERED = 6

# The odds of another car against the one that the box took. They are guesses, and only their order of size matters.
_DID_NOT_STEP = 0.1  # the box took the car that it offered first
_MISREAD = 0.004  # somebody stepped to that car, or the box named it
_LOOKS_ALIKE = 0.5  # the box pointed at an empty space, and this car is the one in that order from the front
_FADING = 0.9  # for each pop since: an old slip would have been noticed sooner
_MOST_WAYS = 40


class Slip(NamedTuple):
    colour: str
    face: str
    number: int  # of the car that was really moved
    cars: Cars  # every car, as they would stand now


class _Way(NamedTuple):
    position: Any
    cars: Cars
    odds: float = 1
    slip: Slip | None = None  # the first

    def played(self, match: Match, action: str) -> "_Way":
        step = Step(action, *match.game.play(self.position, action))
        return self._replace(position=step.position, cars=after_step(self.cars, step)[0])


def slips(match: Match) -> list[Slip]:
    """The likeliest first. Each leads to another position, and none to the box's own."""
    pops = _recent_pops(match)
    if match.game.board.pawns_each < 2 or not pops:
        return []
    recorded = _Way(match.before(pops[0].start), cars_of(match._replace(steps=match.steps[: pops[0].start])))
    ways = [recorded]
    for pop in pops:
        steps = match.steps[pop.start : pop.stop]
        faded = (way._replace(odds=way.odds * _FADING) if way.slip else way for way in ways)
        ways = [after for way in faded for after in _ways_on(match, way, recorded, steps)]
        ways = sorted(ways, key=lambda way: -way.odds)[:_MOST_WAYS]
        for step in steps:
            recorded = recorded.played(match, step.action)
    return _distinct(match, ways, recorded)[:MOST_OFFERED]


def _recent_pops(match: Match) -> list[range]:
    """Each pop since the last mend, with the picks that followed it. A number that is still in hand is left out."""
    pops: list[range] = []
    end = len(match.steps)
    for index in reversed(range(end)):
        if match.steps[index].is_mend or len(pops) == POPS_RECALLED:
            break
        if match.steps[index].face:
            pops.insert(0, range(index, end))
            end = index
    return pops[:-1] if (match.position.face or "").isdigit() else pops


def _ways_on(match: Match, way: _Way, recorded: _Way, steps: Sequence[Step]) -> Iterator[_Way]:
    colour, face = recorded.position.turn, steps[0].face or ""
    if way.position.turn != colour:
        return
    way, events = way.played(match, steps[0].action), [event for step in steps for event in step.events]
    if not face.isdigit():
        stayed = {event.colour for event in events if event.kind == "stayed"}
        still_to_ask = steps[-1].position.turn if steps[-1].position.options else None
        while way.position.options and way.position.turn != still_to_ask:
            way = way.played(match, "stay" if way.position.turn in stayed else "enter")
    if not (face.isdigit() and way.position.options):
        yield way
        return
    taken = find(events, "moved", "lane", "entered")
    for action in front_first(way.position):
        start = match.game.play(way.position, action)[1][0].start
        assert start is not None
        odds = _odds(match, way, recorded, steps, taken, start)
        slip = Slip(colour, face, number_at(way.cars, colour, start) or 0, ()) if odds < 1 else None
        yield way.played(match, action)._replace(odds=way.odds * odds, slip=way.slip or slip)


def _odds(match: Match, way: _Way, recorded: _Way, steps: Sequence[Step], taken: Event | None, start: int) -> float:
    """That hands moved the car on `start`, where the box has `taken`."""
    if taken is None or taken.start is None:
        return _LOOKS_ALIKE
    colour = taken.colour
    if match.numbered:
        if number_at(way.cars, colour, start) == number_at(recorded.cars, colour, taken.start):
            return 1
    elif start == taken.start:
        return 1
    elif not number_at(way.cars, colour, taken.start):
        same_order = _ahead(way.cars, colour, start) == _ahead(recorded.cars, colour, taken.start)
        if same_order:
            return _LOOKS_ALIKE
    was_asked = len(steps) > 1 and colour not in match.drivers
    return _DID_NOT_STEP if was_asked and steps[1].action == front_first(steps[0].position)[0] else _MISREAD


def _ahead(cars: Cars, colour: str, place: int) -> int:
    return sum(car.colour == colour and car.place > place for car in cars)


def _distinct(match: Match, ways: Sequence[_Way], recorded: _Way) -> list[Slip]:
    """Ways that end alike add up. Plain pawns of one colour cannot be told apart."""

    def outcome(way: _Way) -> object:
        return way.cars if match.numbered else match.game.pieces(way.position)

    odds: dict[object, float] = {}
    found: dict[object, Slip] = {}
    for way in ways:
        if way.slip and (key := outcome(way)) != outcome(recorded):
            odds[key] = odds.get(key, 0) + way.odds
            found.setdefault(key, way.slip._replace(cars=way.cars))
    return [found[key] for key in sorted(found, key=lambda key: -odds[key])]
