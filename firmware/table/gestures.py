"""Turns the edges of bouncing, lossy buttons into presses, releases and holds."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Literal, NamedTuple

SHORTEST_PRESS = 0.045  # edges this soon after a press are its bounce
STUCK_SECONDS = 10.0  # after the hold


class Gesture(NamedTuple):
    kind: Literal["press", "release", "hold", "stuck"]
    button: str


class _Down:
    def __init__(self, since: float, due: float, held: bool) -> None:
        self.since = since
        self.due = due  # when the level is next checked
        self.held = held
        self.up_at = inf  # when a release will be believed


class Gestures:
    """A press is reported at its first edge. A release is believed once the button has stayed up."""

    def __init__(self, is_down: Callable[[str], bool], settle: float, hold: float) -> None:
        self._is_down, self.settle, self._hold = is_down, settle, hold
        self._down: dict[str, _Down] = {}

    @property
    def deadline(self) -> float:
        return min((min(down.due, down.up_at) for down in self._down.values()), default=inf)

    def found_down(self, button: str, now: float) -> None:
        """A button that is down at start-up was not pressed, but may be stuck."""
        self._down[button] = _Down(now, now + STUCK_SECONDS, held=True)

    def edge(self, button: str, is_down: bool, at: float) -> Iterator[Gesture]:
        down = self._down.get(button)
        if down and is_down and (at >= down.up_at or (down.up_at == inf and at >= down.since + SHORTEST_PRESS)):
            del self._down[button]  # released, though the edge that said so may have been lost
            down = None
            yield Gesture("release", button)
        if down:
            down.up_at = inf if is_down else max(at + self.settle, down.since + SHORTEST_PRESS)
        elif is_down:
            self._down[button] = _Down(at, at + self._hold, held=False)
            yield Gesture("press", button)

    def tick(self, now: float) -> Iterator[Gesture]:
        for button, down in list(self._down.items()):
            if now >= down.up_at or (now >= down.due and not self._is_down(button)):
                del self._down[button]
                yield Gesture("release", button)
            elif now >= down.due:
                yield Gesture("stuck" if down.held else "hold", button)
                down.due, down.held = inf if down.held else now + STUCK_SECONDS, True
