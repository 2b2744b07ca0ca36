"""A modelled sensing board whose pawns are at once wherever the game has them."""

from firmware.desktop.chip_model import ChipModel
from firmware.sensing.spaces import by_space


class ObedientChip(ChipModel):
    keeper = None
    _match = None

    def read(self, address, register):
        if self.keeper and (match := self.keeper.saved.match) is not self._match:
            self._match, self.magnets = match, frozenset(by_space(match.game.board, match.pieces.pawns))
        return super().read(address, register)


CHIP = ObedientChip()
