"""Plays a tune a note at a time from the main loop, so that sound never holds up a press."""

from collections import deque
from math import inf

from firmware.devices.controls import Controls
from firmware.devices.tunes import Tune

_NEARLY_OVER = 0.03  # a note with no more than this to go is let finish, as a beep that is cut may never be heard


class Melody:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._notes: deque[tuple[int | None, float]] = deque()
        self._is_quiet = False
        self.deadline = inf

    def play(self, tune: Tune, now: float, cut_in: bool = True, is_quiet: bool = False) -> None:
        if self.deadline == inf:
            self._notes, self._is_quiet, self.deadline = deque(tune), is_quiet, now
        elif cut_in:
            self._notes, self._is_quiet = deque(tune), is_quiet
            if self.deadline > now + _NEARLY_OVER:
                self._controls.hush()
                self.deadline = now

    def tick(self, now: float) -> None:
        if now >= self.deadline:
            hertz, seconds = self._notes.popleft() if self._notes else (None, inf)
            self._controls.sound(hertz, seconds, self._is_quiet)
            self.deadline = now + seconds
