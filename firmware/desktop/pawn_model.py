"""The pawns of a modelled sensing board. They go wherever they are put, and close the modelled chip's switches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.layouts import WAITING
from firmware.desktop.chip_model import ChipModel
from firmware.match.history import Match
from firmware.sensing.spaces import space_at


@dataclass
class LoosePawn:
    colour: str
    space: int | None  # None in its starting area
    stands: Literal["on", "beside", "lifted"] = "on"  # beside its space, while another pawn has it


class PawnModel:
    def __init__(self, chip: ChipModel) -> None:
        self.pawns: list[LoosePawn] = []
        self._chip = chip
        self._switches: Sequence[int] = ()
        self._game: int | None = None

    def follow(self, match: Match | None, switches: Sequence[int] | None) -> None:
        """Lays the pawns out for a game that is new to it. One that has not begun is left for hands to line up."""
        if not (match and switches):
            self.pawns, self._game = [], None
        elif match.number != self._game:
            self._game, self._switches, board = match.number, switches, match.game.board
            self.pawns = [
                LoosePawn(colour, space_at(board, colour, place if match.steps else WAITING))
                for colour, place in match.pieces.pawns
            ]
        self._close_switches()

    def lift(self, index: int) -> None:
        if index < len(self.pawns):
            self.pawns[index].stands = "lifted"
            self._close_switches()

    def drop(self, index: int, space: int | None) -> None:
        """A pawn that was waiting beside a space then moves on to it, if it has come free."""
        if index >= len(self.pawns) or (space or 0) >= len(self._switches):
            return
        self.pawns[index].space, self.pawns[index].stands = space, "beside"
        for pawn in (self.pawns[index], *self.pawns):
            if pawn.stands == "beside" and pawn.space not in self._taken():
                pawn.stands = "on"
        self._close_switches()

    def _taken(self) -> set[int]:
        return {pawn.space for pawn in self.pawns if pawn.stands == "on" and pawn.space is not None}

    def _close_switches(self) -> None:
        self._chip.magnets = frozenset(self._switches[space] for space in self._taken())
