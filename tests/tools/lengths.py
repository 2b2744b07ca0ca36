"""Makes engine/lengths.py: `python -m tests.tools.lengths`."""

from itertools import islice, product
from pathlib import Path
from random import Random
from statistics import mean

from engine.simulation import outcomes, seated

OUT = Path(__file__).parents[2] / "engine/lengths.py"
GAMES = 200
SIDES = (2, 7, 16)


def mean_pops(name, players, cars, side, games=GAMES, seed=1):
    """To the first winner, with a little driver in every seat."""
    game = seated(name, players, {"cars": str(cars), "side": str(side)})
    return mean(outcome.pops for outcome in islice(outcomes(game, ["little"] * players, Random(seed)), games))


def main():
    lines = ['"""Mean pops to the first winner. Made by `python -m tests.tools.lengths`: do not edit."""', ""]
    lines += [f"SIDES = {SIDES}", "POPS = {  # by game, then by players and cars: the pops at each of SIDES"]
    for name in ("cars-trouble", "trouble"):
        lines.append(f'    "{name}": {{')
        for players, cars in product((2, 3, 4), (1, 2, 3, 4)):
            pops = tuple(round(mean_pops(name, players, cars, side)) for side in SIDES)
            lines.append(f"        {players, cars}: {pops},")
        lines.append("    },")
    OUT.write_text("\n".join([*lines, "}", ""]))


if __name__ == "__main__":
    main()
