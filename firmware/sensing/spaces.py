"""Numbers the spaces that have a switch: the track from the first seat's Start, and then each seat's lane."""

from collections.abc import Iterable

from engine.board import Board, Pawn, Space
from engine.layouts import LANE_SPACES, WAITING


def sensed_spaces(board: Board) -> tuple[Space, ...]:
    """Only a lap board has any."""
    if board.shape != "square":
        return ()
    return (*board.track, *(space for route in board.routes for space in route[-LANE_SPACES:]))


def space_at(board: Board, colour: str, place: int) -> int | None:
    """A starting area has no switch."""
    lap, seat = len(board.track), board.seats.index(colour)
    if place == WAITING:
        return None
    if place >= lap:
        return place + seat * LANE_SPACES
    return (place + seat * lap // len(board.seats)) % lap


def place_on(board: Board, colour: str, space: int) -> int | None:
    """What a colour calls the space. Another colour's lane is no place of its own."""
    lap, seat = len(board.track), board.seats.index(colour)
    if space < lap:
        return (space - seat * lap // len(board.seats)) % lap
    return space - seat * LANE_SPACES if (space - lap) // LANE_SPACES == seat else None


def by_space(board: Board, pawns: Iterable[Pawn]) -> dict[int, Pawn]:
    return {space: pawn for pawn in pawns if (space := space_at(board, *pawn)) is not None}
