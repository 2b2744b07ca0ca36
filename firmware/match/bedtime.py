"""The last rounds of a game that must end soon."""

from firmware.match.history import Match

LAST_ROUNDS = 3


def call_last_rounds(match: Match, on: bool) -> Match:
    return match._replace(last_rounds_from=len(match.actions) if on else None)


def turns_left(match: Match) -> dict[str, int]:
    """For each player who is racing. It is empty until the last rounds are called."""
    return {} if match.last_rounds_from is None else dict.fromkeys(match.game.racing(match.position), LAST_ROUNDS)


def finish_if_due(match: Match) -> Match:
    left = turns_left(match)
    return match.play("finish") if left and not any(left.values()) and not match.over else match
