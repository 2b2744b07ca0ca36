"""With no panel to say it on, the lamps and the buzzer say that there is none: three long flashes and beeps."""

from math import inf

from firmware.controller.prompt import beats

GRACE_SECONDS = 3.0  # for a bus that is late at boot, or a wire that was knocked
_BEAT = 0.4  # as in the buzzer's tune
_FLASHES = (True, False) * 3 + (False,) * 4


class NoPanel:
    """The flashes go round for as long as the box is awake. The beeps come once, and again for each press."""

    def __init__(self) -> None:
        self._began_at = self._beeps_at = inf

    def begin(self, at: float) -> None:
        self._began_at = self._beeps_at = at

    def end(self) -> None:
        self.begin(inf)

    def beeps(self, now: float) -> bool:
        """True once, when it is time."""
        is_due = now >= self._beeps_at
        if is_due:
            self._beeps_at = inf
        return is_due

    def flash(self, now: float) -> tuple[bool, float]:
        """Whether every lamp is lit, and when that may next change."""
        if now < self._began_at:
            return False, self._began_at
        beat, until = beats(self._began_at, now, _BEAT)
        return _FLASHES[beat % len(_FLASHES)], until
