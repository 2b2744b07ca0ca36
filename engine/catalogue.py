"""The games that the box plays, by name."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from typing import Any

from engine.cars_trouble import CarsTrouble
from engine.die import Die
from engine.errors import BadSetup, unknown
from engine.game import Game
from engine.race_champions import RaceChampions
from engine.trouble import Trouble

_KINDS: tuple[type[Game[Any]], ...] = (CarsTrouble, RaceChampions, Trouble)
GAMES = {kind.name: kind for kind in _KINDS}  # those with a board and a winner
EVERY_GAME = ChainMap[str, type[Game[Any]]]({Die.name: Die}, GAMES)  # the die comes last


def new_game(name: str, players: Iterable[str], rules: Mapping[str, str] | None = None) -> Game[Any]:
    """A game by name. The first player starts, and rules left out take their defaults."""
    if name not in EVERY_GAME:
        raise BadSetup(unknown("game", name, EVERY_GAME))
    return EVERY_GAME[name](players, rules)
