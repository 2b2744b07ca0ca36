"""What the switches have done since the box last knew where every pawn stood."""

from collections.abc import Mapping
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from engine.board import Pawn

Times = Mapping[int, float]  # by space
_NEVER: Times = MappingProxyType({})


class Trail(NamedTuple):
    pawns: tuple[Pawn, ...] = ()  # as they stood then
    closed: frozenset[int] = frozenset()  # the spaces that feel a pawn now
    faulty: frozenset[int] = frozenset()  # those whose switch is not believed
    opened_at: Times = _NEVER  # when each was first left
    closed_at: Times = _NEVER  # when each was last reached
    changed_at: float = -inf

    def felt(self, closed: frozenset[int], now: float) -> "Trail":
        """A faulty switch that changes is believed again."""
        changed = closed ^ self.closed
        if not changed:
            return self
        opened_at = {**dict.fromkeys(changed - closed, now), **self.opened_at}
        closed_at = {**self.closed_at, **dict.fromkeys(changed & closed, now)}
        return Trail(self.pawns, closed, self.faulty - changed, opened_at, closed_at, now)

    def known(self, pawns: tuple[Pawn, ...]) -> "Trail":
        """Begins again from pawns that are known to stand so."""
        return self._replace(pawns=pawns, opened_at=_NEVER, closed_at=_NEVER)

    def vouched_for(self, space: int) -> "Trail":
        """The pawn that was taken from that space is known to be back on it."""
        return self._replace(opened_at={each: at for each, at in self.opened_at.items() if each != space})

    def is_left(self, space: int | None) -> bool:
        """Whether the pawn that stood there may have been lifted, as far as a working switch shows."""
        if space is None or space in self.faulty:
            return False
        return space in self.opened_at or space not in self.closed
