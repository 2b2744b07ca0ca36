"""A seat can begin with cars in the lane, or some cards from the line."""

from firmware.match.history import Match
from firmware.match.saved import Answers


def line_up(match: Match, answers: Answers) -> Match:
    """A new game, with its head starts placed as a part of its opening."""
    return match._replace(head_starts=answers.head_starts)


def line_up_next_race(match: Match) -> Match:
    """Places the head starts again, if a race of Race Champions has just been won."""
    return match
