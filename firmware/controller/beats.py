"""Timing for things that repeat, such as a blink."""

SLACK = 1e-6  # seconds, so that rounding cannot leave a time just short of the deadline that it was worked out as


def count_beats(since: float, now: float, period: float) -> tuple[int, float]:
    """How many whole periods have passed, and when the next one ends."""
    count = int((now - since) / period + SLACK)
    return count, since + (count + 1) * period
