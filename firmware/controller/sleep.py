"""When the panel dims and goes blank because nobody is playing."""

_WAKING_SECONDS = 30.0  # whatever the settings say, a panel that has been woken waits this long for the next press
_LONG_SLEEP_SECONDS = 2 * 3600.0  # longer than a meal, so whoever comes next may want another game


class Sleep:
    def __init__(self, dim_seconds: float, blank_seconds: float, now: float) -> None:
        self._dim_seconds, self._blank_seconds = dim_seconds, blank_seconds
        self._active_at = self._awake_until = now

    @property
    def begins_at(self) -> float:
        return max(min(self._active_at + self._dim_seconds, self.blanks_at), self._awake_until)

    @property
    def blanks_at(self) -> float:
        return self._active_at + self._blank_seconds

    def has_been_long(self, now: float) -> bool:
        return now >= self._active_at + _LONG_SLEEP_SECONDS

    def note_activity(self, now: float) -> None:
        self._active_at = now

    def wake(self, now: float) -> None:
        self._active_at, self._awake_until = now, now + _WAKING_SECONDS

    def stay_awake_until(self, time: float) -> None:
        self._awake_until = max(self._awake_until, time)

    def end_extra_time(self, now: float) -> None:
        """From now on, only the settings' own times keep the panel awake."""
        self._awake_until = now
