"""Plays a tune a note at a time from the main loop, so that sound never holds up a press."""

from collections import deque
from collections.abc import Callable
from math import inf

from firmware.devices.tunes import Tune


class Melody:
    def __init__(self, sound: Callable[[int | None], None]) -> None:
        self._sound = sound
        self._notes: deque[tuple[int | None, float]] = deque()
        self.deadline = inf

    def play(self, tune: Tune, cut_in: bool = True) -> None:
        if cut_in or self.deadline == inf:
            self._notes, self.deadline = deque(tune), -inf

    def tick(self, now: float) -> None:
        if now >= self.deadline:
            hertz, seconds = self._notes.popleft() if self._notes else (None, inf)
            self._sound(hertz)
            self.deadline = now + seconds
