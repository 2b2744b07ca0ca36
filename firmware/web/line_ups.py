"""Tells a `place` that lines cars up, for a head start or for a latecomer, from one that fixes the board."""

from engine.events import find
from firmware.match.history import Match, Step


def is_head_start(match: Match, index: int) -> bool:
    """Whether that step gives the head starts, at the beginning of the game or of a later race."""
    if not _is_place(match.steps[index]):
        return False
    has_head_starts = bool(match.head_starts) or any(map(_is_place, match.steps[: match.opening]))
    follows_a_race = index > 0 and bool(find(match.steps[index - 1].events, "token"))
    return index < match.opening or (has_head_starts and follows_a_race)


def is_catching_up(match: Match, index: int) -> bool:
    """Whether that step places the cars of the player who has just joined, and no others."""
    if not (index and _is_place(match.steps[index])):
        return False
    joined = find(match.steps[index - 1].events, "joined")
    return bool(joined and all(event.colour == joined.colour for event in match.steps[index].events))


def is_joining(match: Match, index: int) -> bool:
    """Whether that step seats a latecomer, or places its cars."""
    return bool(find(match.steps[index].events, "joined")) or is_catching_up(match, index)


def opening_of(steps: tuple[Step, ...]) -> int:
    """How many steps of a past game belong to its set-up: the track and the head starts."""
    count = int(bool(steps) and steps[0].action.startswith("track "))
    return count + any(map(_is_place, steps[count : count + 1]))


def _is_place(step: Step) -> bool:
    return step.action.startswith("place ")
