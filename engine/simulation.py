"""Games between computer drivers, with a die that the caller seeds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.catalogue import new_game
from engine.deck import OUR_DECK, deal
from engine.die import Die
from engine.drivers import check_driver, choose
from engine.errors import BadSetup
from engine.events import Events, find
from engine.game import Game
from engine.head_start import HeadStarts, place_action
from engine.position import Position
from engine.race_champions import RaceChampions
from engine.rules import COLOURS

MOST_POPS = 100_000  # with a die of flags and a short lap, cars are bumped faster than they can get round
_NO_HEAD_STARTS: HeadStarts = MappingProxyType({})


class Step(NamedTuple):
    before: Position
    action: str
    after: Position
    events: Events


class Outcome(NamedTuple):
    winner: int  # an index into the drivers
    pops: int


def seated(name: str, count: int, rules: Mapping[str, str] | None = None) -> Game[Any]:
    """A game for the first few seats, or for opposite ones when two play."""
    if name == Die.name:
        raise BadSetup("die has no winner, so there is nothing to simulate")
    if not 2 <= count <= len(COLOURS):
        raise BadSetup(f"a game needs two to four drivers, not {count}")
    seats = new_game(name, COLOURS, rules).seats
    return new_game(name, seats[::2] if count == 2 else seats[:count], rules)


def steps(
    game: Game[Any], decide: Callable[[Any], str], chance: Random, head_starts: HeadStarts = _NO_HEAD_STARTS
) -> Iterator[Step]:
    """Every action of one game, to the last place. Race Champions is played on a deal of our deck."""
    position = game.start
    if isinstance(game, RaceChampions):
        position, _ = game.play(position, " ".join(("track", *deal(OUR_DECK, chance))))
    pops = [f"pop {face}" for face in game.faces]
    line_up, race_begins = place_action(game, head_starts), True
    while position.turn is not None:
        if line_up and race_begins:
            position, _ = game.play(position, line_up)
        action = decide(position) if position.options else chance.choice(pops)
        after, events = game.play(position, action)
        yield Step(position, action, after, events)
        position, race_begins = after, bool(line_up and find(events, "token"))


def outcomes(
    game: Game[Any], drivers: Sequence[str], chance: Random, head_starts: HeadStarts = _NO_HEAD_STARTS
) -> Iterator[Outcome]:
    """An endless series of games, each played to its first winner. The drivers take turns to start."""
    for driver in drivers:
        check_driver(driver)
    levels = dict(zip(game.players, drivers, strict=True))
    games = [new_game(game.name, (*game.players[at:], *game.players[:at]), game.rules) for at in range(len(drivers))]
    return (_outcome(each, levels, chance, head_starts) for each in cycle(games))


def _outcome(game: Game[Any], levels: Mapping[str, str], chance: Random, head_starts: HeadStarts) -> Outcome:
    pops = 0
    for step in steps(
        game, lambda position: choose(levels[position.turn], game, position, chance), chance, head_starts
    ):
        pops += not step.before.options
        if step.after.finished:
            break
        if pops >= MOST_POPS:
            raise BadSetup(f"a game under these rules had no winner after {MOST_POPS:,} pops")
    return Outcome(list(levels).index(step.after.finished[0]), pops)
