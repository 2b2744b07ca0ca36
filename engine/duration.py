"""About how many pops a game takes, worked out at once from weights that were fitted to simulated games."""

from collections.abc import Mapping
from math import exp, log, prod
from statistics import fmean
from typing import Any

from engine.deck import CARDS
from engine.game import Game
from engine.head_start import HeadStarts
from engine.lap import SIDE, LapGame
from engine.lengths import WEIGHTS
from engine.rules import FLAG, OFF
from engine.trouble import Trouble

SECONDS_A_POP = 6  # a guess at a family's pace
# How often a driver seeks out its best move, and how often it moves any car. A person is taken to do neither, and to
# move the front car as a little driver does.
_SKILL = {"easy": 0.5, "normal": 1.0, "hard": 1.0}
_WHIM = {"easy": 0.5, "random": 1.0}


def expected_pops(game: Game[Any], drivers: Mapping[str, str], head_starts: HeadStarts) -> float | None:
    """The mean number of pops to the first winner, or None if games of this kind have not been measured."""
    weights = game.look_up(WEIGHTS) or (WEIGHTS[Trouble.name] if isinstance(game, LapGame) else None)
    if weights is None:
        return None
    measured = measures(game, drivers, head_starts)
    return exp(sum(weight * prod(measured.get(name, 0) for name in names) for names, weight in weights.items()))


def measures(game: Game[Any], drivers: Mapping[str, str], head_starts: HeadStarts) -> dict[str, float]:
    """Whatever makes a game longer or shorter, as numbers near 0. A rule counts 1 unless it has its default."""
    ahead = [head_starts.get(colour, 0) for colour in game.players]
    measured = {rule.name: float(game.rules[rule.name] != rule.default) for rule in game.RULES if rule.name != "seats"}
    measured["players"] = len(game.players) - 3
    if not isinstance(game, LapGame):
        return measured | {"longest_start": max(ahead) / CARDS, "mean_start": fmean(ahead) / CARDS}
    levels = [drivers.get(colour, "") for colour in game.players]
    cars = game.board.pawns_each
    in_lane, laps = zip(*(divmod(size, 1) for size in ahead), strict=True)
    fewest_to_drive = cars - max(in_lane)
    return (measured | _board_measures(game)) | {
        "cars": log(fewest_to_drive / 2),
        "longest_start": log(cars / fewest_to_drive),
        "uneven_start": log((cars - fmean(in_lane)) / fewest_to_drive),
        "leader_on_the_way": max(ahead) % 1,
        "on_the_way": fmean(laps),
        "skill": fmean(_SKILL.get(level, 0) for level in levels),
        "whim": fmean(_WHIM.get(level, 0) for level in levels),
        "neighbours": len(game.players) == 2 and sum(map(game.seats.index, game.players)) % 2,
    }


def _board_measures(game: LapGame) -> dict[str, float]:
    measured = {"side": log(game.side / int(SIDE.default))}
    if flags := game.faces.count(FLAG):
        measured["flags"] = log(flags)
        measured["die"] = log(fmean(int(face) for face in game.faces if face != FLAG) / 3)
    if (warp := game.rules.get("warp", OFF)) != OFF:
        measured["warp_early"] = 1 - int(warp) / game.side
    return measured
