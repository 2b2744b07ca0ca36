"""A long game's early steps can be kept as their actions alone, so that it opens as quickly as a short one."""

from firmware.match.history import Earlier, Match, replayed
from firmware.match.numbers import numbers_of

FEWEST_WHOLE = 20  # steps: enough to tell the last move, and to find a slip


def compact(match: Match, whole: int) -> Match:
    """Keeps only so many of the last steps whole, with their positions and events."""
    cut = len(match.steps) - whole
    if cut <= 0:
        return match
    early = match._replace(steps=match.steps[:cut])
    earlier = Earlier(early.actions, early.position, numbers_of(early).cars)
    return match._replace(steps=match.steps[cut:], earlier=earlier, rewind=None)


def expand(match: Match) -> Match:
    """Makes every step whole again, by replaying the early actions."""
    if match.earlier is None:
        return match
    early = replayed(match.record()._replace(actions=match.earlier.actions))
    return match._replace(steps=early + match.steps, earlier=None, rewind=None)
