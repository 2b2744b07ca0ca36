"""The pops that the panel had shown by each moment, and how many of them a recovered save lacks."""

from math import inf
from typing import NamedTuple

UNREAD = "?"  # a face that was only partly drawn when the power was cut
Pops = tuple[str, ...]


def actions(record: str) -> Pops:
    """The action lines of what `victory-lane export` prints."""
    lines = (line.partition("#")[0].strip() for line in record.partition("\n\n")[2].splitlines())
    return tuple(line for line in lines if line)


class State(NamedTuple):
    actions: Pops
    pressed: float  # the moment of the press that led to it, or 0 if that is not known
    shown: float  # the moment of its first pixel


class History:
    def __init__(self, start: Pops = ()) -> None:
        self.states = [State(start, 0, 0)]

    @property
    def latest(self) -> Pops:
        return self.states[-1].actions

    def popped(self, face: str, pressed: int, shown: float = inf) -> None:
        self.states.append(State((*self.latest, f"pop {face}"), pressed, shown))

    def undone(self, pressed: int, shown: int) -> None:
        self.states.append(State(self.latest[:-1], pressed, shown))

    def shown_by(self, moment: int) -> int:
        """How many actions and undos had been shown."""
        return max(place for place, state in enumerate(self.states) if state.shown <= moment)

    def is_saving(self, moment: int) -> bool:
        return any(0 < state.pressed <= moment < state.shown for state in self.states)

    def lost(self, resumed: Pops, moment: int) -> int:
        """A game that was never played counts as the loss of everything."""
        shown = self.shown_by(moment)
        played = [state.actions for state in self.states if state.pressed <= moment]
        places = [place for place, game in enumerate(played) if _same(game, resumed)]
        return max(shown - places[-1], 0) if places else max(shown, 1)


def _same(seen: Pops, saved: Pops) -> bool:
    return len(seen) == len(saved) and all(a in (b, f"pop {UNREAD}") for a, b in zip(seen, saved, strict=True))
