"""Another game with the same players."""

from engine.events import find
from firmware.match.history import Match
from firmware.match.saved import Answers, Saved


def rematch(saved: Saved) -> Answers:
    """Whoever came last starts, or whoever is last so far. The answers already hold any join, swap and head start.

    A player who left has a seat again, but did not come last. Nobody did in a game that was never played.
    """
    answers, match = saved.answers, saved.match
    if not (match and saved.answers_played and match.follows_pawns and match.can_undo):
        return answers
    players = answers.to_game().players
    last = [colour for colour in _standing(match) if colour in players][-1:]
    return answers._replace(players=tuple(dict.fromkeys([*last, *players])))


def _standing(match: Match) -> tuple[str, ...]:
    """Race Champions puts every car back on the line when it is won, so the places before that pop tell the order."""
    game, order = match.game, match.game.ranking(match.position)
    if not (match.over and find(match.last_events, "returned")):
        return order
    others = game.ranking(match.before(len(match.steps) - 1))
    return (order[0], *(colour for colour in others if colour != order[0]))
