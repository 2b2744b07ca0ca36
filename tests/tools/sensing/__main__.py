"""Plays the sensing board with modelled hands, and holds each figure against its target. Exits with 1 on a miss."""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice, product
from pathlib import Path

from tqdm import tqdm

from engine.editions import editions
from tests.tools.manual import rewrite_between_marks
from tests.tools.playtest.__main__ import table
from tests.tools.sensing.family import Game, play
from tests.tools.sensing.referee import Tally

PAGE = Path(__file__).parents[3] / "docs/sensing.md"
BOARDS = (
    ("cars-trouble", ()),
    ("cars-trouble", (("flag_entry", "ask"),)),
    ("trouble", ()),
    ("trouble-warp", ()),
    ("maedn", ()),
)
TABLES = ((2, ()), (3, ()), (4, ()), (2, ("normal",)), (4, ("little", "easy")), (2, ("little", "little")))


def games(count):
    for seed, ((players, drivers), (edition, rules)) in enumerate(islice(cycle(product(TABLES, BOARDS)), count), 1):
        seats = editions()[edition].every_rule({})["seats"].split(",")
        seats = seats[::2] if players == 2 else seats[:players]
        yield Game(edition, " ".join(seats), seed, tuple(zip(reversed(seats), drivers, strict=False)), rules)


def played_whole(game):
    with tempfile.TemporaryDirectory() as folder:
        return play(game, Path(folder))


def rows(tally):
    counts, slips = tally.counts, tally.slips.total()
    wrong, unnoticed = counts["moves recorded and not made"], counts["slips unnoticed"]
    yield "Moves recorded that were not made", f"{wrong}", "0", not wrong
    yield "Slips that switches can show, left unnoticed", f"{unnoticed} of {slips:,}", "0", not unnoticed
    yield "Slips that they cannot show: a victim is only pushed aside", f"{counts['slips unseen']:,}", "", None
    share = counts["false objections"] / counts["moves"]
    yield "Moves with a false objection", f"{share:.2%}", "under 1%", share < 0.01
    presses = counts["presses"] / counts["pops"]
    yield "Presses for each pop by a person", f"{presses:.3f}", "1.05", presses <= 1.05
    yield (
        "From a car at rest to its move being taken, at the longest",
        f"{tally.slowest:.2f} s",
        "1 s",
        tally.slowest <= 1,
    )
    yield "Moves about which the box asks", f"{counts['questions'] / counts['moves']:.2%}", "", None
    misleading = f"{counts['objections that cannot be obeyed']} of {counts['objections']:,}"
    yield "Objections whose picture names the wrong car or a taken space", misleading, "", None


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.sensing", description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--whole", type=int, default=30, help="how many of them go through smbus2 and the whole box")
    parser.add_argument("--write", action="store_true", help="rewrite the table in docs/sensing.md")
    args = parser.parse_args()
    planned = list(games(args.games))
    with ProcessPoolExecutor() as pool:
        running = [
            pool.submit(played_whole if index < args.whole else play, game) for index, game in enumerate(planned)
        ]
        tally = sum((each.result() for each in tqdm(running, unit=" games", leave=False, disable=None)), Tally())
    found, counts = list(rows(tally)), tally.counts
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in tally.slips.most_common())
    report = (
        f"{counts['games']:,} games, {min(args.whole, args.games)} of them on the whole box; {counts['moves']:,} moves."
    )
    report += f"\nSlips: {kinds}.\n\n{table(found)}"
    print(report, *tally.wrongs, sep="\n")
    if args.write:
        rewrite_between_marks(PAGE, "make sensing", report)
    return int(any(met is False for *_, met in found))


if __name__ == "__main__":
    sys.exit(main())
