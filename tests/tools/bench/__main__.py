"""Measures the firmware beside a stock OLED die. Exits with 1 when a target is missed."""

import argparse
import sys

from tests.tools.bench import animations, engines, idle, memory, pages, presses, report, start_up, tumble, wear
from tests.tools.bench.lab import Lab
from tests.tools.bench.subject import BenchError

# Each takes a Lab and yields report rows.
GROUPS = {
    "presses": presses.rows,
    "pages": pages.rows,
    "tumble": tumble.rows,
    "animations": animations.rows,
    "start-up": start_up.rows,
    "memory": memory.rows,
    "wear": wear.rows,
    "idle": idle.rows,
    "engine": engines.rows,
}


def measure(names, effort):
    rows = []
    with Lab(effort) as lab:
        lab.warm_up()
        for name in names:
            print(f"measuring {name}", file=sys.stderr)
            rows += GROUPS[name](lab)
            lab.stop_all()
    return rows


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.tools.bench", description=__doc__)
    parser.add_argument("groups", metavar="GROUP", nargs="*", help=f"any of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--effort", metavar="E", type=float, default=1.0, help="scales the sampling (default: 1)")
    parser.add_argument("--write", action="store_true", help="rewrite the table in docs/testing.md")
    args = parser.parse_args(argv)
    if unknown := set(args.groups) - set(GROUPS):
        parser.error(f"there is no group {min(unknown)}")
    if args.write and (args.groups or args.effort < 1):
        parser.error("--write needs the whole run")
    try:
        rows = measure(args.groups or GROUPS, args.effort)
    except BenchError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    print(f"{report.hardware()}; the bus is modelled and the pins are mocks.\n\n{report.table(rows)}")
    if args.write:
        report.rewrite(report.PAGE, rows)
    return int(any(row.met is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())
