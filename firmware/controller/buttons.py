"""Turns the edges of bouncing, noisy buttons into intents for the controller.

On a busy Pi an edge can be reported long after it happened, or be lost. So a press is timed by its edges' own times,
and before anything is decided by the clock alone, the button's present level is read again.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import Literal, NamedTuple

STEADY_SECONDS = 0.008  # a pulse under 5 ms is noise, and the other 3 ms allow for its end being reported late
BOUNCE_SECONDS = 0.045  # edges this soon after a press are its bounce
STUCK_SECONDS = 10.0  # a button that stays down this long after a hold is stuck


class Intent(NamedTuple):
    """A touch is a first edge, which may yet prove to be noise. A press has lasted long enough to be believed."""

    kind: Literal["touch", "press", "release", "hold", "stuck"]
    button: str


class _Down:
    def __init__(self, since: float, due: float, held: bool) -> None:
        self.since = since
        self.due = due  # when the level is next checked
        self.held = held
        self.up_at = inf  # if it stays up until then, it counts as released
        self.up_due = inf  # when to check whether it has stayed up


class Debouncer:
    """It knows nothing of the game. `settle_seconds` is how long a button must stay up to count as released."""

    def __init__(self, is_down: Callable[[str], bool], settle_seconds: float, hold_seconds: float) -> None:
        self._is_down, self.settle_seconds, self._hold_seconds = is_down, settle_seconds, hold_seconds
        self._down: dict[str, _Down] = {}
        self._unsure: dict[str, _Down] = {}  # down for too short a time to be believed yet
        self._touched_at: dict[str, float] = {}
        self._released_at: dict[str, float] = {}

    @property
    def deadline(self) -> float:
        if not (self._down or self._unsure):
            return inf
        return min(min(down.due, down.up_due) for down in (*self._down.values(), *self._unsure.values()))

    def note_already_down(self, button: str, now: float) -> None:
        """A button that is down without having been pressed does nothing, but may be stuck."""
        self._down[button] = _Down(now, now + STUCK_SECONDS, held=True)

    def edge(self, button: str, is_down: bool, at: float) -> Iterator[Intent]:
        unsure = self._unsure.pop(button, None)
        if unsure and not is_down and at >= unsure.since + STEADY_SECONDS:  # over before the level could be checked
            yield self._press(button, unsure.since)
        down = self._down.get(button)
        if down and is_down and (at >= down.up_at or (down.up_at == inf and at >= down.since + BOUNCE_SECONDS)):
            del self._down[button]  # it was released, even if that edge was lost
            down = None
            yield Intent("release", button)
        if down:
            down.up_at = down.up_due = inf if is_down else max(at + self.settle_seconds, down.since + BOUNCE_SECONDS)
        elif is_down and at < self._released_at.get(button, -inf):  # the bounce of a press that is over
            self.note_already_down(button, at)
        elif is_down:
            self._unsure[button] = _Down(at, at + STEADY_SECONDS, held=False)
            if at >= self._touched_at.get(button, -inf) + BOUNCE_SECONDS:
                self._touched_at[button] = at
                yield Intent("touch", button)

    def tick(self, now: float) -> Iterator[Intent]:
        for button, unsure in list(self._unsure.items()):
            if now >= unsure.due and self._is_down(button):
                del self._unsure[button]
                yield self._press(button, unsure.since)
            elif now >= unsure.due:
                unsure.due = inf  # it is up again, and the late edge will say how long it was down
        for button, down in list(self._down.items()):
            if now >= min(down.due, down.up_due):
                yield from self._check(button, down, now)

    def _check(self, button: str, down: _Down, now: float) -> Iterator[Intent]:
        if self._is_down(button):
            if now >= down.up_due:  # the edge that is on its way will say whether it was bounce or a new press
                down.up_due = inf
                down.due = max(down.due, now + self.settle_seconds)
            else:
                yield Intent("stuck" if down.held else "hold", button)
                down.due, down.held = inf if down.held else now + STUCK_SECONDS, True
        elif now >= down.up_at:
            del self._down[button]
            self._released_at[button] = down.up_at
            yield Intent("release", button)
        else:  # an edge was lost, or this is a gap of noise
            down.due = down.up_at = down.up_due = min(down.up_at, now + self.settle_seconds)

    def _press(self, button: str, since: float) -> Intent:
        self._down[button] = _Down(since, since + self._hold_seconds, held=False)
        return Intent("press", button)
