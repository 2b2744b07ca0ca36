"""Narrators turn events into pictures, speech and sounds. There is one for each kind of board, not for each game."""

from engine.lap import LapGame
from firmware.controller.narration.lap import LapNarrator
from firmware.controller.narration.narrator import Narrator
from firmware.controller.narration.race import RaceNarrator
from firmware.match.history import Match
from firmware.match.last_turns import without_counts_steps


def narrator_for(match: Match) -> Narrator:
    """A move is told as it was played, even if the last rounds ended with it."""
    match = without_counts_steps(match)
    return LapNarrator(match) if isinstance(match.game, LapGame) else RaceNarrator(match)
