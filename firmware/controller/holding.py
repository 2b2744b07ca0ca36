"""A button that is down, and will act when it is let go or has been held for long enough."""

from math import inf

from firmware.controller.prompt import beats
from firmware.scene.moment import HOLD_STAGES

SHORTEST_STEP = 0.5


class Holding:
    def __init__(self, stamp: str | None, step_seconds: float) -> None:
        self.stamp = stamp  # the position that its release is meant for; None if the release will do nothing
        self.step_seconds = step_seconds
        self.steps_at = inf  # on a one-button box, when the hold next moves the cursor
        self.steps_taken = 0

    def step(self, now: float, choices: int) -> None:
        """After one round of the choices it stops, in case the button is stuck."""
        self.stamp = None
        self.steps_taken += 1
        self.steps_at = now + self.step_seconds if self.steps_taken < choices else inf

    def progress(self, now: float) -> tuple[int, float]:
        """How many stages of the way to the next step the hold has come, and when it reaches another."""
        if self.steps_at == inf:
            return 0, inf
        return beats(self.steps_at - self.step_seconds, now, self.step_seconds / HOLD_STAGES)
