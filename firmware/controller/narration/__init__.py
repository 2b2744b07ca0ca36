"""How each kind of board is told about. A game on one of these boards needs nothing here."""

from engine.lap import LapGame
from firmware.controller.narration.lap import LapNarrator
from firmware.controller.narration.narrator import Narrator
from firmware.controller.narration.race import RaceNarrator
from firmware.match.history import Match


def narrator_for(match: Match) -> Narrator:
    return LapNarrator(match) if isinstance(match.game, LapGame) else RaceNarrator(match)
