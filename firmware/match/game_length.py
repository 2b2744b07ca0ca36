"""How long set-up says that a game will take."""

from engine.duration import SECONDS_A_POP, expected_pops
from firmware.match import head_starts
from firmware.match.saved import Answers
from firmware.message import Message, message

# A short game is given in finer steps, so that rounding alone is never out by more than about a tenth.
TENS_OF_SECONDS_BELOW = 145  # seconds
HALF_MINUTES_BELOW = 6  # minutes
SINGLE_MINUTES_BELOW = 40


def length_of(answers: Answers, pop_seconds: float | None) -> Message | None:
    """The time to the first winner, at the family's own pace once that is known. Just a die has none."""
    pops = expected_pops(answers.to_game(), answers.drivers, head_starts.given(answers))
    return None if pops is None else in_round_figures(pops * (pop_seconds or SECONDS_A_POP))


def in_round_figures(seconds: float) -> Message:
    minutes = seconds / 60
    if seconds < TENS_OF_SECONDS_BELOW:
        tens = max(round(seconds / 10), 1)
        if tens % 6:
            return message("rule.cars.tens-of-seconds", count=tens)
    elif minutes < HALF_MINUTES_BELOW and round(2 * minutes) % 2:
        return message("rule.cars.minutes-and-a-half", count=int(minutes))
    step = 1 if minutes < SINGLE_MINUTES_BELOW else 5
    return message("rule.cars.minutes", count=step * round(minutes / step))
