"""Decides what pawns that have come to rest mean, given every way that the rules allow them to stand."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.board import Board, Pawn
from engine.layouts import WAITING
from firmware.sensing.fit import Fit, fit_of, has_begun, muddled
from firmware.sensing.slips import Slip, slips_in
from firmware.sensing.spaces import space_at
from firmware.sensing.trail import Trail

# How long the switches must be still before a verdict holds.
REST_SECONDS = 0.6  # longer than a tap on the way
PLAIN_SECONDS = 1.5  # for a slip that can be nothing else
PATIENCE_SECONDS = 5.0  # for one that may yet be a rest on the way, or a pawn in the hand


class Outcome(NamedTuple):
    """One way for the pawns to stand."""

    pawns: tuple[Pawn, ...]
    action: str | None = None  # that leads to it
    instead: bool = False  # of the latest choice, which is first taken back
    is_hidden: bool = False  # it fills no other space than taking that choice back does

    @property
    def step(self) -> tuple[str | None, bool]:
        return self.action, self.instead


class Reading(NamedTuple):
    outcome: Outcome
    fit: Fit


class Agreed(NamedTuple):
    """The pawns stand as the game has them."""

    fit: Fit
    after: float = REST_SECONDS


class Muddled(NamedTuple):
    """They seem to, but some may have changed places."""

    fit: Fit
    pawns: tuple[Pawn, ...]
    after: float = REST_SECONDS


class Made(NamedTuple):
    """Hands have made a choice."""

    outcome: Outcome
    after: float = REST_SECONDS


class Unsure(NamedTuple):
    """Each reading may be so, and the switches cannot tell."""

    readings: tuple[Reading, ...]
    after: float


class Amiss(NamedTuple):
    reading: Reading  # the nearest
    slips: tuple[Slip, ...]
    after: float

    @property
    def is_untouched(self) -> bool:
        """Nothing is wrong but that hands have not yet begun."""
        unmoved = [slip for slip in self.slips if slip.kind == "unmoved"]
        drives = [move for move in self.reading.fit.moves if move.end != WAITING]
        return len(unmoved) == len(self.slips) and sum(slip.belongs != WAITING for slip in unmoved) == len(drives)


Verdict = Agreed | Muddled | Made | Unsure | Amiss


def judge(board: Board, trail: Trail, standing: Outcome, others: Sequence[Outcome]) -> Verdict:
    """`standing` is the game as it is. The `others` are the choices that are open, or could still be changed."""
    game = Reading(standing, fit_of(board, trail, standing.pawns))
    if game.fit.is_felt and all(other.instead for other in others):
        return _agreed(board, trail, game.fit)
    # An outcome that needs no move of its own, such as a choice just undone, says nothing of what hands want.
    readings = [Reading(other, fit_of(board, trail, other.pawns)) for other in others]
    readings = [each for each in readings if not set(each.fit.moves) <= set(game.fit.moves)]
    possible = [each for each in readings if not each.fit.misses]
    if game.fit.is_felt:
        alike = [each for each in possible if not each.outcome.instead and _comes_to_the_board(each.fit)]
        return _unsure(alike) if alike and not game.fit.moves else _agreed(board, trail, game.fit)
    if not game.fit.misses:
        return _unsure([game])
    if possible := [each for each in possible if _comes_to_the_board(each.fit)]:
        is_sure = any(each.fit.is_felt and each.fit.is_distinct and not each.outcome.is_hidden for each in possible)
        if is_sure and len({each.outcome.step for each in possible}) == 1:
            return Made(possible[0].outcome)
        return _unsure(possible)
    return _amiss(board, trail, game, readings)


def nearest(board: Board, trail: Trail, ways: Sequence[tuple[Pawn, ...]]) -> tuple[Pawn, ...]:
    """Of several ways in which the pawns may have been left, the first that the switches fit best."""
    return min((fit_of(board, trail, pawns) for pawns in ways), key=lambda fit: fit.misses).pawns


def _comes_to_the_board(fit: Fit) -> bool:
    """A pawn that only leaves the board may just be in somebody's hand."""
    return any(move.end != WAITING for move in fit.moves)


def _agreed(board: Board, trail: Trail, fit: Fit) -> Agreed | Muddled:
    pawns = muddled(board, trail, fit)
    return Muddled(fit, pawns) if pawns else Agreed(fit)


def _unsure(readings: Sequence[Reading]) -> Unsure:
    """If no pawn has been felt to arrive, it may still be on its way."""
    has_arrived = any(each.fit.is_felt for each in readings)
    return Unsure(tuple(readings), REST_SECONDS if has_arrived else PATIENCE_SECONDS)


def _amiss(board: Board, trail: Trail, game: Reading, readings: Sequence[Reading]) -> Amiss:
    """Only a choice that hands have begun can be the one that went wrong. The most patient of the nearest decides."""
    begun = [each for each in readings if _is_begun(board, trail, each.fit)]
    ranked = [*(each for each in begun if not each.outcome.instead), game]
    ranked += [each for each in begun if each.outcome.instead]
    fewest = min(each.fit.misses for each in ranked)
    is_choosing = any(not each.outcome.instead for each in readings)
    found = [(each, slips_in(board, trail, each.fit, is_choosing)) for each in ranked if each.fit.misses == fewest]
    is_plain = all(slips[0].is_plain for _, slips in found)
    return Amiss(*found[0], PLAIN_SECONDS if is_plain else PATIENCE_SECONDS)


def _is_begun(board: Board, trail: Trail, fit: Fit) -> bool:
    """The pawn that would make the move is off its space, or has come from its starting area."""
    drives = [move for move in fit.moves if move.end != WAITING]
    return bool(fit.misses and drives) and all(
        has_begun(board, trail, move) and space_at(board, move.colour, move.start) not in fit.extra for move in drives
    )
