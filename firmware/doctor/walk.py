"""Leads one pawn round the sensing board, with every switch shown live, and notes what each space closes."""

from collections.abc import Iterator

from engine.board import Board
from engine.layouts import LANE_SPACES
from firmware.devices.scanner import Switches
from firmware.doctor.person import Person
from firmware.sensing.matrix import COLUMNS, ROWS
from firmware.sensing.spaces import sensed_spaces
from firmware.wording import colour_of


class Walk:
    def __init__(self, switches: Switches, person: Person) -> None:
        self.stuck: frozenset[int] = frozenset()  # closed while the board was empty
        self.felt: list[frozenset[int]] = []  # for each space, those that it was the first to close
        self._switches, self._person = switches, person
        self._closed: frozenset[int] = frozenset()

    def take(self, board: Board) -> None:
        """Raises OSError."""
        self._person.watches(self._until_enter("Take every pawn off the board, and then press Enter."))
        self.stuck = self._closed
        for space in range(len(sensed_spaces(board))):
            self._person.watches(self._until_felt(f"Put one pawn on {space_name(board, space)}."))
            self.felt.append(self._new)

    @property
    def _new(self) -> frozenset[int]:
        return self._closed.difference(self.stuck, *self.felt)

    def _until_enter(self, *request: str) -> Iterator[list[str]]:
        while True:
            self._closed = self._switches.read()
            yield [*self._grid(), *request]

    def _until_felt(self, request: str) -> Iterator[list[str]]:
        """A pawn that slides closes the last space's switch as well, which is not new."""
        for picture in self._until_enter(request, "If the box does not go on by itself, press Enter."):
            if len(self._new) == 1:
                return
            yield picture

    def _grid(self) -> Iterator[str]:
        yield f"column {' '.join(map(str, range(COLUMNS)))}   # closed, + has worked, . not yet"
        marks = {switch: "+" for felt in self.felt for switch in felt} | dict.fromkeys(self._closed, "#")
        for row in range(ROWS):
            yield f"row {row}  {' '.join(marks.get(row * COLUMNS + column, '.') for column in range(COLUMNS))}"


def space_name(board: Board, space: int) -> str:
    lap = len(board.track)
    if space >= lap:
        seat, number = divmod(space - lap, LANE_SPACES)
        return f"space {number + 1} of {colour_of(board.seats[seat])}'s lane"
    seat, steps = divmod(space, lap // len(board.seats))
    start = f"{colour_of(board.seats[seat])}'s Start"
    return f"space {steps} after {start}" if steps else start
