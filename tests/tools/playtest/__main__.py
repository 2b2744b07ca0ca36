"""Plays the box with modelled children, and holds each figure against its target. Exits with 1 on a miss."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from tests.tools.manual import rewrite_between_marks
from tests.tools.playtest import evenings, miscounter, new_track, sideways, slips
from tests.tools.playtest.table import summary, tables

PAGE = Path(__file__).parents[3] / "docs/testing.md"


def each_of(pool, function, jobs):
    jobs = list(jobs)
    return list(tqdm(pool.map(function, jobs), function.__name__, len(jobs), leave=False, disable=None))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.playtest", description=__doc__)
    parser.add_argument("--seeds", type=int, default=2, help="games for each habit, hands, game and layout")
    parser.add_argument("--timed", type=int, default=24, help="games of Cars Trouble that choosers play in each layout")
    parser.add_argument("--pops", type=int, default=10_000, help="ends each of those games after so many")
    parser.add_argument("--clashes", type=int, default=1000, help="games of Cars Trouble for each count of clashes")
    parser.add_argument("--positions", type=int, default=500, help="that each edition shows to the Sideways child")
    parser.add_argument("--slips", type=int, default=40, help="games of each kind in which slips are fixed")
    parser.add_argument("--races", type=int, default=12, help="first races on an unknown track, of each kind")
    parser.add_argument("--write", action="store_true", help="rewrite the table in docs/testing.md")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        in_parallel = partial(each_of, pool)
        found = [
            *miscounter.rows(in_parallel, args.clashes),
            *slips.rows(in_parallel, args.slips, args.pops),
            *sideways.rows(in_parallel, args.positions),
            *new_track.rows(in_parallel, args.races),
            *evenings.rows(in_parallel, args.seeds, args.timed, args.pops),
        ]
    print(tables(found))
    if args.write:
        rewrite_between_marks(PAGE, "make playtest", summary(found))
    return int(any(met is False for *_, met in found))


if __name__ == "__main__":
    sys.exit(main())
