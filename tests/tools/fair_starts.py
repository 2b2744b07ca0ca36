"""Measures which head start evens a game between two drivers, and writes the table in engine/fair_starts.py.

Usage: python -m tests.tools.fair_starts   (about six minutes)
"""

from itertools import islice
from pathlib import Path
from random import Random

from engine.editions import editions
from engine.head_start import sizes
from engine.lap import MOST_CARS
from engine.simulation import outcomes, seated

TABLE = Path(__file__).parents[2] / "engine/fair_starts.py"
# Kimble and Frustration are classic Trouble in other colours.
EDITIONS = ("cars-trouble", "trouble", "trouble-warp", "maedn", "mens-erger-je-niet")
PAIRS = (("random", "easy"), ("random", "normal"), ("random", "hard"), ("little", "normal"), ("little", "hard"))
GAMES = {"easy": 600, "normal": 1000, "hard": 300}  # the hard robot is slow
FAIR_ENOUGH = 0.43  # a share that needs no head start, and so no question


def share(edition, cars, drivers, size, games, seed=1):
    """How many of the games the first driver wins with that head start."""
    board = editions()[edition]
    game = seated(board.game, len(drivers), {**board.rules, "cars": str(cars)})
    played = islice(outcomes(game, drivers, Random(seed), {game.players[0]: size}), games)
    return sum(outcome.winner == 0 for outcome in played) / games


def fairest(edition, cars, pair):
    """The head start that brings the weaker driver nearest to half of the games."""
    shares = {}
    for size in sizes(seated(editions()[edition].game, 2, {"cars": str(cars)})):
        shares[size] = share(edition, cars, pair, size, GAMES[pair[1]])
        if shares[size] >= (0.5 if size else FAIR_ENOUGH):
            break
    print(edition, cars, *pair, *(f"{size}: {won:.0%}" for size, won in shares.items()), flush=True)
    return min(shares, key=lambda size: abs(shares[size] - 0.5))


def write_table():
    lines = [
        '"""The head start that evens a game of two drivers. `python -m tests.tools.fair_starts` writes this file."""',
        "",
        "# For each edition, and each weaker and stronger driver: with one car each, with two, and so on.",
        "FAIR_STARTS: dict[str, dict[tuple[str, str], tuple[float, ...]]] = {",
    ]
    for edition in EDITIONS:
        lines.append(f'    "{edition}": {{')
        for pair in PAIRS:
            row = (0, *(fairest(edition, cars, pair) for cars in range(2, MOST_CARS + 1)))  # one car leaves no choice
            lines.append(f'        ("{pair[0]}", "{pair[1]}"): {row},')
        lines.append("    },")
    return "\n".join([*lines, "}", ""])


if __name__ == "__main__":
    TABLE.write_text(write_table())
