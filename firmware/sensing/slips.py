"""Explains why the switches do not fit: which pawn is out of place, and where it belongs."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.board import Board, Pawn
from engine.events import Move
from engine.layouts import WAITING
from firmware.sensing.fit import Fit, has_begun
from firmware.sensing.spaces import by_space, place_on, space_at
from firmware.sensing.trail import Trail

Kind = Literal[
    "miscount",  # the pawn that should move has stopped elsewhere
    "unfinished",  # or is off the switches
    "unmoved",  # or has not been lifted
    "wrong-lane",
    "wrong-car",  # another pawn has moved in its place
    "out-of-turn",  # a pawn has moved while no move was due
    "bump",  # a pawn that should have gone to its starting area is still on the board
    "missing",
    "stray",  # a switch feels a pawn that nothing accounts for
]
_KNOCK = 3  # pawns that are off their spaces at once: more than two hands lift
_LONGEST_COUNT = 6


class Slip(NamedTuple):
    kind: Kind
    colour: str | None  # a stray's is not known
    belongs: int  # the place
    stands: int | None = None  # the space, if the switches show it
    is_plain: bool = False  # hands that are still making a proper move do not leave the pawns so

    @property
    def pawn(self) -> tuple[str | None, int]:
        """The same for as long as the slip is about one pawn, wherever hands have it meanwhile."""
        return self.colour, self.belongs

    @property
    def is_under_way(self) -> bool:
        return self.kind in ("miscount", "unfinished") and not self.is_plain


def slips_in(board: Board, trail: Trail, fit: Fit, is_choosing: bool) -> tuple[Slip, ...]:
    """In the order in which to mend them."""
    moves = [move for move in fit.moves if not _is_done(board, trail, fit, move)]
    unmoved = [move for move in moves if not has_begun(board, trail, move)]
    under_way = [move for move in moves if move not in unmoved and move.end != WAITING]
    arrivals = {Pawn(move.colour, move.end) for move in fit.moves}
    lost = [pawn for space, pawn in by_space(board, fit.pawns).items() if space in fit.empty and pawn not in arrivals]
    loose = sorted(fit.extra - {space_at(board, move.colour, move.start) for move in fit.moves})
    victims = [move for move in fit.moves if move.end == WAITING and has_begun(board, trail, move)]
    astray = [move for move in under_way if not _is_back(board, trail, fit, move)]

    is_one_pawn = len(loose) == 1 == len(lost) + len(astray) + len(victims) and loose[0] in trail.closed_at
    only = loose[0] if is_one_pawn else None
    slips = [_lost(board, pawn, only, is_choosing or bool(fit.moves), len(lost) >= _KNOCK) for pawn in lost]
    slips += _not_sent_back(board, fit, moves, unmoved)
    slips += [_astray(board, move, only) for move in astray]
    if only is not None and victims:
        slips.append(Slip("bump", victims[0].colour, WAITING, only))
    elif only is None:
        is_plain = not (lost or under_way or victims)
        slips += [Slip("stray", None, WAITING, space, is_plain) for space in loose]
    waiting = [move for move in moves if move not in astray and move.end != WAITING]
    slips += [Slip("unmoved", colour, end, space_at(board, colour, start)) for colour, start, end in waiting]
    return tuple(slips)


def _is_done(board: Board, trail: Trail, fit: Fit, move: Move) -> bool:
    start, end = (space_at(board, move.colour, place) for place in (move.start, move.end))
    if end is None:
        return start not in fit.extra | fit.unswapped
    return end not in fit.empty | fit.unswapped and start not in fit.extra


def _is_back(board: Board, trail: Trail, fit: Fit, move: Move) -> bool:
    return space_at(board, move.colour, move.start) in fit.extra | fit.unswapped


def _not_sent_back(board: Board, fit: Fit, moves: list[Move], unmoved: list[Move]) -> Iterator[Slip]:
    """A bump is not forgotten before the pawn that bumps has set off."""
    awaited = {space_at(board, move.colour, move.end) for move in unmoved if move.start != WAITING}
    for colour, start, end in moves:
        if end == WAITING and (space := space_at(board, colour, start)) not in awaited:
            is_forgotten = len(unmoved) < len(fit.moves) or space in fit.unswapped
            yield Slip("bump" if is_forgotten else "unmoved", colour, WAITING, space)


def _lost(board: Board, pawn: Pawn, stands: int | None, is_a_move_due: bool, is_a_knock: bool) -> Slip:
    if stands is None:
        return Slip("missing", pawn.colour, pawn.place, is_plain=is_a_knock)
    kind: Kind = "wrong-car" if is_a_move_due else "out-of-turn"
    if place_on(board, pawn.colour, stands) is None:
        kind = "wrong-lane"
    return Slip(kind, pawn.colour, pawn.place, stands, is_plain=True)


def _astray(board: Board, move: Move, stands: int | None) -> Slip:
    if stands is None:
        return Slip("unfinished", move.colour, move.end)
    place = place_on(board, move.colour, stands)
    if place is None:
        return Slip("wrong-lane", move.colour, move.end, stands, is_plain=True)
    return Slip("miscount", move.colour, move.end, stands, is_plain=not _is_on_the_way(board, move, place))


def _is_on_the_way(board: Board, move: Move, place: int) -> bool:
    """The way to a Warp may lie beyond the Warp that it leads to."""
    if board.space(move.colour, move.end).mark == "warp" and 0 < place - move.start <= _LONGEST_COUNT:
        return True
    return min(move.start, move.end) < place < max(move.start, move.end)


def as_they_stand(board: Board, trail: Trail, fit: Fit, slips: tuple[Slip, ...]) -> tuple[Pawn, ...] | None:
    """The pawns with every slip left as it is, or None if the switches do not say which is where.

    A missing pawn is taken to be in its starting area, and a stray on a Start to be of that Start's colour.
    """
    pawns = list(fit.pawns)
    for slip in slips:
        colour = slip.colour
        if colour is None and slip.stands is not None and slip.stands < len(board.track):
            colour = board.track[slip.stands].colour
        if colour is None or slip.kind == "unfinished" or Pawn(colour, slip.belongs) not in pawns:
            return None
        place = WAITING if slip.stands is None else place_on(board, colour, slip.stands)
        if place is None:
            return None
        pawns[pawns.index(Pawn(colour, slip.belongs))] = Pawn(colour, place)
    spaces = [space for pawn in pawns if (space := space_at(board, *pawn)) not in (None, *trail.faulty)]
    return tuple(pawns) if len(spaces) == len(set(spaces)) and set(spaces) == trail.closed - trail.faulty else None
