"""Finds the likely slips. A slip is when somebody moves another car than the one that the box recorded.

The last few pops are played again with every choice of car, and each such guess is weighed by how likely it is.
"""

from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

from engine.drivers import front_first
from engine.events import Event, find
from engine.layouts import WAITING
from firmware.match.history import Match, Step
from firmware.match.numbers import Cars, after_step, cars_of, comparable, number_at

POPS_RECALLED = 8
MOST_OFFERED = 6

# The odds of another car against the one that the box took. They are estimates, and only their order of size matters.
_DID_NOT_STEP = 0.1  # the box took the car that it offered first
_MISREAD = 0.004  # somebody stepped to that car, or the box named it
_LOOKS_ALIKE = 0.7  # the box pointed at an empty space, and this car is the one in that order from the front
_FADING = 0.9  # for each pop since: an old slip would have been noticed sooner
_MOST_GUESSES, _LEAST_ODDS = 40, 0.001  # the rest are not followed any further


class Slip(NamedTuple):
    colour: str
    face: str
    number: int  # of the car that was really moved
    cars: Cars  # every car, as they would stand now


class _Guess(NamedTuple):
    position: Any
    cars: Cars
    odds: float = 1
    slips: tuple[Slip, ...] = ()  # those not yet fixed, with their `cars` still empty

    def play(self, match: Match, action: str) -> "_Guess":
        step = Step(action, *match.game.play(self.position, action))
        return self._replace(position=step.position, cars=after_step(self.cars, step)[0])


def slips(match: Match) -> list[Slip]:
    """The likeliest first. Each leads to another position, and none to the box's own."""
    turns = _recent_turns(match) if match.game.board.pawns_each > 1 else []
    if not turns:
        return []
    recorded = _Guess(match.before(turns[0].start), cars_of(match._replace(steps=match.steps[: turns[0].start])))
    guesses = [recorded]
    for turn in turns:
        steps, was = match.steps[turn.start : turn.stop], recorded
        for step in steps:
            recorded = recorded.play(match, step.action)
        if steps[0].face:
            faded = (guess._replace(odds=guess.odds * _FADING) if guess.slips else guess for guess in guesses)
            guesses = [after for guess in faded for after in _next_guesses(match, guess, was, steps)]
        else:
            guesses = [recorded, *_still_possible(match, guesses, recorded, steps[0])]
        guesses = sorted(guesses, key=lambda guess: -guess.odds)[:_MOST_GUESSES]
    return _distinct(match, guesses, recorded)[:MOST_OFFERED]


def _recent_turns(match: Match) -> list[range]:
    """Each recent pop with the picks that followed it, and each placing of cars between pops.

    The search stops at any other fix. A roll whose car has not been chosen yet is left out.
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


def _still_possible(match: Match, guesses: Sequence[_Guess], recorded: _Guess, placing: Step) -> list[_Guess]:
    """The guesses that agree with a fix. It put one slip right, but another colour may have slipped too."""
    placed = {event.colour for event in placing.events if event.kind == "placed"}
    guesses = [guess for guess in guesses if _outcome(match, guess, placed) == _outcome(match, recorded, placed)]
    return [
        guess._replace(
            odds=guess.odds / guesses[0].odds, slips=tuple(slip for slip in guess.slips if slip.colour not in placed)
        )
        for guess in guesses
    ]


def _next_guesses(match: Match, guess: _Guess, recorded: _Guess, steps: Sequence[Step]) -> Iterator[_Guess]:
    colour, face = recorded.position.turn, steps[0].face or ""
    if guess.position.turn is None or colour in guess.position.finished:
        return
    if guess.position.turn != colour:  # the other car would have won another pop, but the family went by the box
        guess = guess.play(match, f"turn {colour}")
    guess, events = guess.play(match, steps[0].action), [event for step in steps for event in step.events]
    if not face.isdigit():
        stayed = {event.colour for event in events if event.kind == "stayed"}
        still_to_ask = steps[-1].position.turn if steps[-1].position.options else None
        while guess.position.options and guess.position.turn != still_to_ask:
            guess = guess.play(match, "stay" if guess.position.turn in stayed else "enter")
    if not (face.isdigit() and guess.position.options):
        yield guess
        return
    taken = find(events, "moved", "lane", "entered")
    for action in front_first(guess.position):
        start = WAITING if action == "enter" else int(action.removeprefix("move "))
        odds = _odds(match, guess, recorded, steps, taken, start)
        if guess.odds * odds < _LEAST_ODDS:
            continue
        slip = [Slip(colour, face, number_at(guess.cars, colour, start) or 0, ())] if odds < 1 else []
        yield guess.play(match, action)._replace(odds=guess.odds * odds, slips=(*guess.slips, *slip))


def _odds(
    match: Match, guess: _Guess, recorded: _Guess, steps: Sequence[Step], taken: Event | None, start: int
) -> float:
    """The odds that the player moved the car on `start`, when the box recorded the move `taken`."""
    if taken is None or taken.start is None:
        return _LOOKS_ALIKE
    colour = taken.colour
    if match.numbered:
        if number_at(guess.cars, colour, start) == number_at(recorded.cars, colour, taken.start):
            return 1
    elif start == taken.start:
        return 1
    elif not number_at(guess.cars, colour, taken.start):
        same_order = _ahead(guess.cars, colour, start) == _ahead(recorded.cars, colour, taken.start)
        return _LOOKS_ALIKE if same_order else _DID_NOT_STEP
    was_asked = len(steps) > 1 and colour not in match.drivers
    return _DID_NOT_STEP if was_asked and steps[1].action == front_first(steps[0].position)[0] else _MISREAD


def _ahead(cars: Cars, colour: str, place: int) -> int:
    return sum(car.colour == colour and car.place > place for car in cars)


def _outcome(match: Match, guess: _Guess, colours: Container[str]) -> Cars:
    return comparable((car for car in guess.cars if car.colour in colours), match.numbered)


def _distinct(match: Match, guesses: Sequence[_Guess], recorded: _Guess) -> list[Slip]:
    """One slip for each different outcome. The odds of guesses with the same outcome add up."""
    odds: dict[Cars, float] = {}
    found: dict[Cars, Slip] = {}
    own = _outcome(match, recorded, match.game.players)
    for guess in guesses:
        if guess.slips and (outcome := _outcome(match, guess, match.game.players)) != own:
            odds[outcome] = odds.get(outcome, 0) + guess.odds
            found.setdefault(outcome, guess.slips[0]._replace(cars=guess.cars))
    return [found[outcome] for outcome in sorted(found, key=lambda outcome: -odds[outcome])]
