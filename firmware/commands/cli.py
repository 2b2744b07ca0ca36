"""The `victory-lane` command: its arguments, and a user's mistake as one plain line. A bug keeps its traceback."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from firmware.commands.output import checked_output, complain
from firmware.errors import BoxError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="victory-lane", description="A die and a referee for race board games.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *shared: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        if "config" in shared:
            sub.add_argument("--config", metavar="F", help="the settings file")
        if "state" in shared:
            sub.add_argument("--state-dir", metavar="D", help="the folder that holds the save")
        if "json" in shared:
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    play = command("play", "Play in this terminal, with keys as buttons.", "config", "state")
    play.add_argument("--web", action="store_true", help="also serve the table's page, on loopback")
    command("run", "Run the box on a Raspberry Pi.", "config", "state")
    export = command("export", "Print the newest game, or another, as a record.", "state")
    which = export.add_mutually_exclusive_group()
    which.add_argument("--game", metavar="N", type=int, help="the game with that number")
    which.add_argument("--list", action="store_true", help="list the games that there are, newest first")
    replay = command("replay", "Check records and show where each ends.", "json")
    replay.add_argument("files", metavar="FILE", nargs="+", help="a record, or - for standard input")

    simulate = command("simulate", "Play computer-only games and count the wins.", "json")
    simulate.add_argument("game", metavar="GAME")
    simulate.add_argument(
        "--drivers", metavar="A,B", required=True, help="2 to 4 of random, easy, normal, hard, little"
    )
    simulate.add_argument("--games", metavar="N", type=int, required=True)
    simulate.add_argument("--seed", metavar="S", type=int)
    simulate.add_argument("--rules", metavar="RULE=VALUE", nargs="+", action="extend", help="house rules")
    simulate.add_argument(
        "--head-start", metavar="COLOUR=N", nargs="+", action="extend", help="cars in the lane, or cards from the line"
    )

    check = command("check-config", "Check settings and print them as understood.", "state", "json")
    check.add_argument("file", metavar="FILE")
    doctor = command("doctor", "Check the Pi and the wiring, and say how to put each fault right.", "config", "state")
    doctor.add_argument("--no-input", action="store_true", help="has no effect: doctor asks no questions")

    speech = command("speech", "Render the spoken phrases to clips.", "config", "state")
    speech.add_argument(
        "--out", metavar="D", help="the folder that gets a subfolder for each language (default: where the box looks)"
    )
    speech.add_argument("--voice", metavar="V", help="piper, espeak-ng, or the path of a Piper .onnx voice")
    speech.add_argument(
        "--language",
        metavar="CODE",
        type=str.lower,
        action="append",
        help="such as de, or all; may be repeated (default: the box's, and any that the folder holds)",
    )

    printing = command("print", "Make a printable board or deck.", "config", "state")
    printing.add_argument("game", metavar="GAME")
    printing.add_argument("--out", metavar="FILE.pdf", required=True)
    printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with checked_output():
            args = _parser().parse_args(argv)
            status: int = import_module(f"firmware.commands.{args.command.replace('-', '_')}").main(args)
    except BrokenPipeError:
        return 1
    except KeyboardInterrupt:
        return 130
    except BoxError as error:
        return _fail(str(error), *getattr(error, "__notes__", ()))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return status


def _fail(*problems: str) -> int:
    for problem in problems:
        complain(problem)
    return 1
