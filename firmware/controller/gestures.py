"""Turns the edges of bouncing, lossy, noisy buttons into presses, releases and holds.

On a busy Pi an edge can be told long after it happened. So lengths are taken from the edges' own times, and the clock
alone settles nothing that the button's present level does not bear out.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import Literal, NamedTuple

STEADY_SECONDS = 0.008  # a pulse under 5 ms is noise, and the rest allows for its end being told late
SHORTEST_PRESS = 0.045  # edges this soon after a press are its bounce
STUCK_SECONDS = 10.0  # after the hold


class Gesture(NamedTuple):
    kind: Literal["touch", "press", "release", "hold", "stuck"]
    button: str


class _Down:
    def __init__(self, since: float, due: float, held: bool) -> None:
        self.since = since
        self.due = due  # when the level is next checked
        self.held = held
        self.up_at = inf  # if it stays up until then, it has been released
        self.up_due = inf  # when that is next checked


class Gestures:
    """A touch is reported at its first edge. A press or a release is believed once the button has stayed so."""

    def __init__(self, is_down: Callable[[str], bool], settle: float, hold: float) -> None:
        self._is_down, self.settle, self._hold = is_down, settle, hold
        self._down: dict[str, _Down] = {}
        self._unsure: dict[str, _Down] = {}  # down for too short a time to be believed yet
        self._touched_at: dict[str, float] = {}
        self._released_at: dict[str, float] = {}

    @property
    def deadline(self) -> float:
        if not (self._down or self._unsure):
            return inf
        return min(min(down.due, down.up_due) for down in (*self._down.values(), *self._unsure.values()))

    def found_down(self, button: str, now: float) -> None:
        """A button that is down without having been pressed does nothing, but may be stuck."""
        self._down[button] = _Down(now, now + STUCK_SECONDS, held=True)

    def edge(self, button: str, is_down: bool, at: float) -> Iterator[Gesture]:
        unsure = self._unsure.pop(button, None)
        if unsure and not is_down and at >= unsure.since + STEADY_SECONDS:  # over before the level could be checked
            yield self._press(button, unsure.since)
        down = self._down.get(button)
        if down and is_down and (at >= down.up_at or (down.up_at == inf and at >= down.since + SHORTEST_PRESS)):
            del self._down[button]  # released, though the edge that said so may have been lost
            down = None
            yield Gesture("release", button)
        if down:
            down.up_at = down.up_due = inf if is_down else max(at + self.settle, down.since + SHORTEST_PRESS)
        elif is_down and at < self._released_at.get(button, -inf):  # the bounce of a press that is over
            self.found_down(button, at)
        elif is_down:
            self._unsure[button] = _Down(at, at + STEADY_SECONDS, held=False)
            if at >= self._touched_at.get(button, -inf) + SHORTEST_PRESS:
                self._touched_at[button] = at
                yield Gesture("touch", button)

    def tick(self, now: float) -> Iterator[Gesture]:
        for button, unsure in list(self._unsure.items()):
            if now >= unsure.due and self._is_down(button):
                del self._unsure[button]
                yield self._press(button, unsure.since)
            elif now >= unsure.due:
                unsure.due = inf  # the edge that is on its way will say how long it was down
        for button, down in list(self._down.items()):
            if now >= min(down.due, down.up_due):
                yield from self._check(button, down, now)

    def _check(self, button: str, down: _Down, now: float) -> Iterator[Gesture]:
        if self._is_down(button):
            if now >= down.up_due:  # the edge that is on its way will say whether it was bounce or a new press
                down.up_due = inf
                down.due = max(down.due, now + self.settle)
            else:
                yield Gesture("stuck" if down.held else "hold", button)
                down.due, down.held = inf if down.held else now + STUCK_SECONDS, True
        elif now >= down.up_at:
            del self._down[button]
            self._released_at[button] = down.up_at
            yield Gesture("release", button)
        else:  # an edge was lost, or this is a gap of noise
            down.due = down.up_at = down.up_due = min(down.up_at, now + self.settle)

    def _press(self, button: str, since: float) -> Gesture:
        self._down[button] = _Down(since, since + self._hold, held=False)
        return Gesture("press", button)
