"""A square Board in millimetres from its top left corner."""

from itertools import pairwise
from math import dist

from engine.board import Board, Point
from firmware.printing.sheets import WIDTH

SMALLEST_SPACE, LARGEST_SPACE = 20, 24
FLAP = 8  # for glue, on a board of four sheets
VERGE = 1.2  # the road that shows beside a space
_GAP = 0.9  # between spaces, at least


class Layout:
    """A board of one sheet if that leaves room for a pawn on each space, or else of two sheets by two."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.across = 1 if _widest_space(WIDTH, board) >= SMALLEST_SPACE else 2
        self.size = WIDTH if self.across == 1 else 2 * (WIDTH - FLAP)
        self.space = min(_widest_space(self.size, board), LARGEST_SPACE)
        self.road = self.space + 2 * VERGE

    def spot(self, colour: str, place: int) -> Point:
        """The middle of the space."""
        x, y = self.board.space(colour, place).point
        span = self.size - self.road
        return self.road / 2 + x * span, self.road / 2 + y * span

    def lane(self, colour: str) -> list[Point]:
        return [self.spot(colour, place) for place in self.board.lane]

    def starting_area(self, colour: str) -> Point:
        [waiting] = self.board.places_of(colour, "waiting")
        return self.spot(colour, waiting)

    def bays(self) -> list[Point]:
        """A place for each car, from the middle of the top seat's starting area."""
        half = (self.space + _GAP / 2) / 2
        return {
            1: [(0.0, 0.0)],
            2: [(-half, 0.0), (half, 0.0)],
            3: [(-half, -half), (half, -half), (0.0, half)],
            4: [(-half, -half), (half, -half), (-half, half), (half, half)],
        }[self.board.pawns_each]


def _widest_space(size: float, board: Board) -> int:
    """The closest spaces are neighbours on the track, neighbours in a lane, or the track and a lane's entrance."""
    lane = [board.space(board.seats[0], place).point for place in board.lane]
    pitch = min(1 / board.side, *lane[0], *(dist(*pair) for pair in pairwise(lane)))
    return int((pitch * (size - 2 * VERGE) - _GAP) / (1 + pitch))
