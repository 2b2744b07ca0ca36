"""`victory-lane simulate`: computer-only games, who wins them and how long they take."""

import argparse
import json
import secrets
from collections.abc import Sequence
from itertools import islice
from math import ceil, sqrt
from random import Random
from statistics import NormalDist
from typing import Any

from tqdm import tqdm

from engine.duration import SECONDS_A_POP
from engine.editions import editions
from engine.errors import either, quoted
from engine.game import Game
from engine.head_start import SIZES_IN_WORDS, check_size, read_size
from engine.record import edition_name
from engine.simulation import Outcome, outcomes, seated
from firmware.commands.mistakes import bad_set_up_is_a_mistake
from firmware.errors import BoxError

MOST_GAMES = 1_000_000
CONFIDENCE = 0.95


@bad_set_up_is_a_mistake()
def main(args: argparse.Namespace) -> int:
    if not 1 <= args.games <= MOST_GAMES:
        raise BoxError(f"--games must be from 1 to {MOST_GAMES}, not {args.games}")
    drivers = [name.strip().lower() for name in args.drivers.split(",")]
    edition = editions()[edition_name(args.game)]
    rules = _pairs(args.rules, "--rules takes RULE=VALUE, such as cars=2")
    game = seated(edition.game, len(drivers), {**edition.rules, **rules})
    head_starts = _head_starts(game, args.head_start)
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    games = islice(outcomes(game, drivers, Random(seed), head_starts), args.games)
    played = list(tqdm(games, total=args.games, unit=" games", leave=False, disable=None))
    summary = _summary(game, drivers, seed, played) | ({"head_starts": head_starts} if head_starts else {})
    print(json.dumps(summary) if args.json else _report(edition.title, game, summary))
    return 0


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval for a share, which holds up for few games and for shares near 0 or 1."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def _pairs(words: Sequence[str] | None, usage: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words or ():
        name, equals, value = word.partition("=")
        if not equals:
            raise BoxError(f"{usage}, not {quoted(word)}")
        if name in pairs:
            raise BoxError(f"{quoted(name)} is given twice")
        pairs[name] = value
    return pairs


def _head_starts(game: Game[Any], words: Sequence[str] | None) -> dict[str, float]:
    head_starts = {}
    typed = _pairs([word.lower() for word in words or ()], "--head-start takes COLOUR=N, such as red=1")
    for colour, size in typed.items():
        if colour not in game.players:
            raise BoxError(f"{quoted(colour)} is not playing: --head-start takes {either(game.players)}")
        try:
            head_starts[colour] = read_size(size)
        except ValueError:
            raise BoxError(f"a head start is {SIZES_IN_WORDS}, not {quoted(size)}") from None
        check_size(game, colour, head_starts[colour])
    return head_starts


def _summary(game: Game[Any], drivers: list[str], seed: int, played: list[Outcome]) -> dict[str, Any]:
    wins = [sum(outcome.winner == index for outcome in played) for index in range(len(drivers))]
    lengths = sorted(outcome.pops for outcome in played)
    return {
        "game": game.name,
        "rules": dict(game.rules),
        "seed": seed,
        "games": len(played),
        "drivers": drivers,
        "players": list(game.players),
        "wins": wins,
        "intervals": [[round(end, 4) for end in interval(count, len(played))] for count in wins],
        "pops": sum(lengths),
        "pops_90th_percentile": lengths[ceil(len(lengths) * 9 / 10) - 1],
        "seconds_a_pop": SECONDS_A_POP,
    }


def _report(title: str, game: Game[Any], summary: dict[str, Any]) -> str:
    games = summary["games"]
    rows = zip(summary["drivers"], game.players, summary["wins"], summary["intervals"], strict=True)
    lines = [
        f"{title}, {games:,} {'game' if games == 1 else 'games'}, seed {summary['seed']}",
        " ".join(f"{name}={value}" for name, value in game.rules.items()),
        *(f"{colour} has a head start of {size}" for colour, size in summary.get("head_starts", {}).items()),
        "",
        f"driver  seat       wins   share  {CONFIDENCE:.0%} interval",
        *(
            f"{driver:8}{colour:6}{wins:9,}{wins / games:8.1%}  {low:.1%} to {high:.1%}"
            for driver, colour, wins, (low, high) in rows
        ),
        "",
        f"To the first winner, at {SECONDS_A_POP} seconds a pop:",
        f"  on average        {_length(summary['pops'] / games)}",
        f"  9 in 10 end by    {_length(summary['pops_90th_percentile'])}",
    ]
    return "\n".join(lines)


def _length(pops: float) -> str:
    return f"{pops:,.0f} pops, {pops * SECONDS_A_POP / 60:,.1f} minutes"
