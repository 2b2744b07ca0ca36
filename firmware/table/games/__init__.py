"""How each kind of board is told about. A game on one of these boards needs nothing here."""

from engine.lap import LapGame
from firmware.match.history import Match
from firmware.table.games.lap import LapNarrator
from firmware.table.games.narrator import Narrator
from firmware.table.games.race import RaceNarrator


def narrator_for(match: Match) -> Narrator:
    return LapNarrator(match) if isinstance(match.game, LapGame) else RaceNarrator(match)
