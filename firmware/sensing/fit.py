"""Holds one way that the pawns might stand against the switches."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import inf
from typing import NamedTuple

from engine.board import Board, Pawn
from engine.events import Move, moves_between
from engine.layouts import WAITING
from firmware.sensing.spaces import by_space, space_at
from firmware.sensing.trail import Trail

_SLIDE_SECONDS = 0.3  # a pawn that slides closes the next switch up to this long before its own opens


class Fit(NamedTuple):
    pawns: tuple[Pawn, ...]  # where any lane space will do, on the ones that hands chose
    moves: tuple[Move, ...]  # that lead there from the trail's pawns
    empty: frozenset[int]  # spaces that should feel a pawn, and do not
    extra: frozenset[int]  # and the other way round
    unswapped: frozenset[int]  # that should have changed pawns, and may still hold the old one
    is_blind: bool  # a pawn should have come to a faulty switch
    is_distinct: bool  # lifting pawns and putting them back where they were could not look like this

    @property
    def misses(self) -> int:
        return len(self.empty) + len(self.extra)

    @property
    def is_felt(self) -> bool:
        """Every move has been felt to arrive."""
        return not (self.misses or self.unswapped or self.is_blind)


def fit_of(board: Board, trail: Trail, pawns: tuple[Pawn, ...]) -> Fit:
    pawns = _in_their_lanes(board, trail, pawns) if board.any_lane_space else pawns
    before, after = by_space(board, trail.pawns), by_space(board, pawns)
    moves = tuple(_moves(board, trail.pawns, pawns))
    arrivals = {space: pawn for space, pawn in after.items() if before.get(space) != pawn}
    freed = {before[space].colour for space in before.keys() - after.keys() - trail.faulty}
    swaps = (arrivals.keys() & before.keys() & trail.closed) - trail.faulty
    return Fit(
        pawns,
        moves,
        empty=frozenset(after.keys() - trail.closed - trail.faulty),
        extra=trail.closed.difference(after, trail.faulty),
        unswapped=frozenset(space for space in swaps if not _is_swapped(board, trail, moves, space, after[space])),
        is_blind=not trail.faulty.isdisjoint(arrivals),
        is_distinct=any(space not in before or pawn.colour in freed for space, pawn in arrivals.items()),
    )


def has_begun(board: Board, trail: Trail, move: Move) -> bool:
    """A pawn from a starting area is first felt where it arrives."""
    if move.start == WAITING:
        return space_at(board, move.colour, move.end) in trail.closed_at
    return trail.is_left(space_at(board, move.colour, move.start))


def muddled(board: Board, trail: Trail, fit: Fit) -> tuple[Pawn, ...]:
    """Pawns that had no move to make and may have changed places, as two colours were off the board together."""
    stayed: Mapping[int, Pawn] = by_space(board, set(trail.pawns) & set(fit.pawns))
    lifted = sorted(stayed.keys() & trail.opened_at.keys() & trail.closed_at.keys())
    doubts: dict[Pawn, None] = {}
    for pair in combinations(lifted, 2):
        one, other = (stayed[space] for space in pair)
        were_both_off = max(map(trail.opened_at.__getitem__, pair)) < min(map(trail.closed_at.__getitem__, pair))
        if were_both_off and one.colour != other.colour:
            doubts |= {one: None, other: None}
    return tuple(doubts)


def _moves(board: Board, before: tuple[Pawn, ...], after: tuple[Pawn, ...]) -> Iterator[Move]:
    """The pawns of a player who has left the game are off the board."""
    for colour in dict.fromkeys(pawn.colour for pawn in (*after, *before)):
        old, new = ([pawn.place for pawn in pawns if pawn.colour == colour] for pawns in (before, after))
        if old != new:
            off = [WAITING] * board.pawns_each
            yield from moves_between(colour, old or off, new or off)


def _is_swapped(board: Board, trail: Trail, moves: tuple[Move, ...], space: int, newcomer: Pawn) -> bool:
    """The switch has opened, and closed again no earlier than the newcomer can have got there."""
    if space not in trail.closed_at:
        return False
    starts = [space_at(board, move.colour, move.start) for move in moves if move.colour == newcomer.colour]
    set_off_at = min(-inf if start is None else trail.opened_at.get(start, -inf) for start in starts)
    return trail.closed_at[space] >= set_off_at - _SLIDE_SECONDS


def _in_their_lanes(board: Board, trail: Trail, pawns: tuple[Pawn, ...]) -> tuple[Pawn, ...]:
    """Gives each pawn in a lane the likeliest space: one that feels a pawn, or had one, or cannot tell."""

    def likelihood(pawn: Pawn) -> tuple[bool, bool, bool, int]:
        space = space_at(board, *pawn)
        is_faulty = space in trail.faulty
        return space in trail.closed and not is_faulty, pawn in trail.pawns, is_faulty, pawn.place

    lane = range(len(board.track), board.places.stop)
    placed: list[Pawn] = []
    for colour in dict.fromkeys(pawn.colour for pawn in pawns):
        placed += [pawn for pawn in pawns if pawn.colour == colour and pawn.place not in lane]
        if count := sum(pawn.colour == colour and pawn.place in lane for pawn in pawns):
            placed += sorted(sorted((Pawn(colour, place) for place in lane), key=likelihood)[-count:])
    return tuple(placed)
