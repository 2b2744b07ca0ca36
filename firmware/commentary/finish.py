"""How a game was won."""

from engine.events import find
from firmware.commentary.race_order import could_finish_with_one_roll, is_far_behind
from firmware.match.history import Match


def winning_step(match: Match) -> int | None:
    """The index of the move that won. None if a fix, bedtime or somebody's leaving decided the game."""
    for index, step in enumerate(match.steps):
        if find(step.events, "finished"):
            return None if step.is_fix or find(step.events, "ended") else index
    return None


def close_behind(match: Match) -> list[str]:
    """The players who could have won with their next roll."""
    if (index := winning_step(match)) is None:
        return []
    game, before = match.game, match.before(index)
    rivals = (colour for colour in game.racing(before) if colour != match.winner)
    return [colour for colour in rivals if could_finish_with_one_roll(game, before, colour)]


def came_from_behind(match: Match) -> bool:
    winner = match.winner
    return winner is not None and any(is_far_behind(match.game, step.position, winner) for step in match.steps)
