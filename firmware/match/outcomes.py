"""Every way in which the rules let hands leave the pawns, for the sensing board to be held against."""

from collections.abc import Iterator
from typing import Any

from engine.board import Pawn
from engine.events import find, moves, moves_between
from engine.game import Game
from firmware.match.commands import Felt, Mend
from firmware.match.history import Car, Match, steps_in_common
from firmware.match.mending import parked
from firmware.match.numbers import after_moves, cars_of
from firmware.match.offers import due
from firmware.sensing.spaces import by_space
from firmware.sensing.verdict import Outcome

Pawns = tuple[Pawn, ...]


def other_outcomes(match: Match) -> list[Outcome]:
    """Those of a choice that is open, and of the latest one, which a person may change until the next pop."""
    game, found = match.game, []
    if due(match) == "choice":
        for action in match.position.options:
            found += [Outcome(pawns, action) for pawns in _after(game, match.position, action)]
    if not match.steps:
        return found
    before, taken = match.before(len(match.steps) - 1), match.steps[-1].action
    if taken in before.options and not match.robot_level(before.turn):
        filled = by_space(game.board, game.pieces(before).pawns).keys()
        for action in (each for each in before.options if each != taken):
            for pawns in _after(game, before, action):
                found.append(Outcome(pawns, action, True, is_hidden=by_space(game.board, pawns).keys() <= filled))
        if before.turn not in match.drivers:  # the box would name a little driver's car again at once
            found.append(Outcome(game.pieces(before).pawns, instead=True))
    return found


def _after(game: Game[Any], position: Any, action: str) -> Iterator[Pawns]:
    """When a flag asks each player in turn, the next ones need not wait to be asked."""
    position, events = game.play(position, action)
    yield game.pieces(position).pawns
    if find(events, "entered") and position.options:
        yield from _after(game, position, "enter")


def after_a_gap(match: Match) -> list[Pawns]:
    """How the pawns may stand when nothing has been felt for a while: the last change may not have been made."""
    was = match.rewind.steps[-1].position if match.rewind else match.before(match.last_pop())
    ways = [match.game.pieces(was).pawns, match.pieces.pawns]
    return ways[::-1] if match.steps and match.steps[-1].is_mend else ways


def after_a_mend(before: Match, match: Match) -> list[Pawns]:
    """How they may stand if the family has since said where they are: it can be before a move that this forces."""
    since = steps_in_common(before.steps, match.steps)
    fixes = moves(event for event in match.events_since(since) if event.kind == "fixed")
    if not fixes:
        return []
    told = after_moves(cars_of(match._replace(steps=match.steps[:since])), fixes)
    return [match.pieces.pawns, tuple(Pawn(car.colour, car.place) for car in told)]


def overruling(match: Match, outcome: Outcome, pawns: Pawns) -> Mend | Felt:
    """The command that makes the game follow pawns which have missed an outcome."""
    if outcome.instead:
        match = match.undone()
    if outcome.action:
        match = match.played(outcome.action)
    real = parked(match.game.board, tuple(Car(colour, 0, place) for colour, place in pawns))
    shifts = [
        move
        for colour in match.pieces.colours
        for move in moves_between(
            colour, match.pieces.places(colour), (car.place for car in real if car.colour == colour)
        )
    ]
    colours = {move.colour for move in shifts}
    cars = tuple(car for car in after_moves(cars_of(match), shifts) if car.colour in colours)
    return Felt(outcome.action, outcome.instead, cars) if outcome.action or outcome.instead else Mend(cars)
