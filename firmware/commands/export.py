"""`victory-lane export`: the newest game as a record."""

import argparse

from engine.record import write_record
from firmware import paths
from firmware.errors import BoxError
from firmware.storage.reader import read_saved


def main(args: argparse.Namespace) -> int:
    state = paths.state_folder(args.state_dir)
    saved = read_saved(state)
    if not (saved and saved.match):
        raise BoxError(f"no game has been played in {state} yet")
    print(write_record(saved.match.record()), end="")
    return 0
