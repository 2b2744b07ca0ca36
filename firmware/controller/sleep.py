"""Whether anybody is at the table, and whether they can see the panel."""

WAKING_SECONDS = 30.0  # whatever the settings say, a panel that has been woken waits this long for the next press


class Sleep:
    def __init__(self, dim_seconds: float, blank_seconds: float, now: float) -> None:
        self.panel_present = True
        self.awake_until = now
        self._dim_seconds, self._blank_seconds = dim_seconds, blank_seconds
        self._touched_at = now

    def touch(self, now: float) -> None:
        self._touched_at = now

    @property
    def blanks_at(self) -> float:
        return self._touched_at + self._blank_seconds

    @property
    def begins_at(self) -> float:
        return max(min(self._touched_at + self._dim_seconds, self.blanks_at), self.awake_until)
