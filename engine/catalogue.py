"""The games that the box plays, by name."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.cars_trouble import CarsTrouble
from engine.die import Die
from engine.errors import BadSetup, unknown
from engine.game import Game
from engine.lap import SIDE, LapGame
from engine.race_champions import RaceChampions
from engine.rules import COLOURS
from engine.trouble import Trouble

_KINDS: tuple[type[Game[Any]], ...] = (CarsTrouble, RaceChampions, Trouble)
GAMES = {kind.name: kind for kind in _KINDS}  # those with a board and a winner
EVERY_GAME = ChainMap[str, type[Game[Any]]]({Die.name: Die}, GAMES)  # the die comes last


def new_game(name: str, players: Iterable[str], rules: Mapping[str, str] | None = None) -> Game[Any]:
    """A game by name. The first player starts, and rules left out take their defaults."""
    if name not in EVERY_GAME:
        raise BadSetup(unknown("game", name, EVERY_GAME))
    return EVERY_GAME[name](players, rules)


class BoardLimits(NamedTuple):
    """The most that any lap game's board has, under any rules."""

    side: int
    lap: int
    lane_length: int
    cars: int


def board_limits() -> BoardLimits:
    longest_side = {SIDE.name: SIDE.offers[-1]}
    boards = [kind(COLOURS, longest_side).board for kind in GAMES.values() if issubclass(kind, LapGame)]
    return BoardLimits(
        side=max(board.side for board in boards),
        lap=max(board.lap for board in boards),
        lane_length=max(len(board.lane) for board in boards),
        cars=max(board.pawns_each for board in boards),
    )
