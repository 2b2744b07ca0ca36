"""Where the cars may really be, if somebody has lately moved another car than the one that the box took.

The last few pops are played again with every pick tried, and each way through is weighed by how likely it is.
"""

from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

from engine.drivers import front_first
from engine.events import Event, find
from engine.layouts import WAITING
from firmware.match.history import Match, Step
from firmware.match.numbers import Cars, after_step, alike, cars_of, number_at

POPS_RECALLED = 8
MOST_OFFERED = 6

# The odds of another car against the one that the box took. They are guesses, and only their order of size matters.
_DID_NOT_STEP = 0.1  # the box took the car that it offered first
_MISREAD = 0.004  # somebody stepped to that car, or the box named it
_LOOKS_ALIKE = 0.7  # the box pointed at an empty space, and this car is the one in that order from the front
_FADING = 0.9  # for each pop since: an old slip would have been noticed sooner
_MOST_WAYS, _LEAST_ODDS = 40, 0.001  # the rest are not followed any further


class Slip(NamedTuple):
    colour: str
    face: str
    number: int  # of the car that was really moved
    cars: Cars  # every car, as they would stand now


class _Way(NamedTuple):
    position: Any
    cars: Cars
    odds: float = 1
    slips: tuple[Slip, ...] = ()  # that have not been mended; they hold no cars yet

    def play(self, match: Match, action: str) -> "_Way":
        step = Step(action, *match.game.play(self.position, action))
        return self._replace(position=step.position, cars=after_step(self.cars, step)[0])


def slips(match: Match) -> list[Slip]:
    """The likeliest first. Each leads to another position, and none to the box's own."""
    turns = _recent(match) if match.game.board.pawns_each > 1 else []
    if not turns:
        return []
    recorded = _Way(match.before(turns[0].start), cars_of(match._replace(steps=match.steps[: turns[0].start])))
    ways = [recorded]
    for turn in turns:
        steps, was = match.steps[turn.start : turn.stop], recorded
        for step in steps:
            recorded = recorded.play(match, step.action)
        if steps[0].face:
            faded = (way._replace(odds=way.odds * _FADING) if way.slips else way for way in ways)
            ways = [after for way in faded for after in _ways_on(match, way, was, steps)]
        else:
            ways = [recorded, *_still_possible(match, ways, recorded, steps[0])]
        ways = sorted(ways, key=lambda way: -way.odds)[:_MOST_WAYS]
    return _distinct(match, ways, recorded)[:MOST_OFFERED]


def _recent(match: Match) -> list[range]:
    """Each recent pop with the picks that followed it, and each placing of cars between pops.

    They go back no further than any other mend. A number that is still in hand is left out.
    """
    turns: list[range] = []
    end, pops = len(match.steps), 0
    for index in reversed(range(end)):
        step = match.steps[index]
        between_pops = step.action.startswith("place") and not match.before(index).options
        if (step.is_fix and not between_pops) or pops == POPS_RECALLED:
            break
        if step.face or between_pops:
            turns.insert(0, range(index, end))
            end, pops = index, pops + bool(step.face)
    return turns[:-1] if (match.position.face or "").isdigit() else turns


def _still_possible(match: Match, ways: Sequence[_Way], recorded: _Way, placing: Step) -> list[_Way]:
    """One slip has been mended, and another colour may have slipped as well."""
    placed = {event.colour for event in placing.events if event.kind == "placed"}
    ways = [way for way in ways if _outcome(match, way, placed) == _outcome(match, recorded, placed)]
    return [
        way._replace(odds=way.odds / ways[0].odds, slips=tuple(slip for slip in way.slips if slip.colour not in placed))
        for way in ways
    ]


def _ways_on(match: Match, way: _Way, recorded: _Way, steps: Sequence[Step]) -> Iterator[_Way]:
    colour, face = recorded.position.turn, steps[0].face or ""
    if way.position.turn is None or colour in way.position.finished:
        return
    if way.position.turn != colour:  # the other car would have won another pop, but the family went by the box
        way = way.play(match, f"turn {colour}")
    way, events = way.play(match, steps[0].action), [event for step in steps for event in step.events]
    if not face.isdigit():
        stayed = {event.colour for event in events if event.kind == "stayed"}
        still_to_ask = steps[-1].position.turn if steps[-1].position.options else None
        while way.position.options and way.position.turn != still_to_ask:
            way = way.play(match, "stay" if way.position.turn in stayed else "enter")
    if not (face.isdigit() and way.position.options):
        yield way
        return
    taken = find(events, "moved", "lane", "entered")
    for action in front_first(way.position):
        start = WAITING if action == "enter" else int(action.removeprefix("move "))
        odds = _odds(match, way, recorded, steps, taken, start)
        if way.odds * odds < _LEAST_ODDS:
            continue
        slip = [Slip(colour, face, number_at(way.cars, colour, start) or 0, ())] if odds < 1 else []
        yield way.play(match, action)._replace(odds=way.odds * odds, slips=(*way.slips, *slip))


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
        return _LOOKS_ALIKE if same_order else _DID_NOT_STEP
    was_asked = len(steps) > 1 and colour not in match.drivers
    return _DID_NOT_STEP if was_asked and steps[1].action == front_first(steps[0].position)[0] else _MISREAD


def _ahead(cars: Cars, colour: str, place: int) -> int:
    return sum(car.colour == colour and car.place > place for car in cars)


def _outcome(match: Match, way: _Way, colours: Container[str]) -> Cars:
    return alike((car for car in way.cars if car.colour in colours), match.numbered)


def _distinct(match: Match, ways: Sequence[_Way], recorded: _Way) -> list[Slip]:
    """Ways that end alike add up."""
    odds: dict[Cars, float] = {}
    found: dict[Cars, Slip] = {}
    own = _outcome(match, recorded, match.game.players)
    for way in ways:
        if way.slips and (outcome := _outcome(match, way, match.game.players)) != own:
            odds[outcome] = odds.get(outcome, 0) + way.odds
            found.setdefault(outcome, way.slips[0]._replace(cars=way.cars))
    return [found[outcome] for outcome in sorted(found, key=lambda outcome: -odds[outcome])]
