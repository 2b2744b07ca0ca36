"""`victory-lane replay`: checks records and shows where each ends."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine import BadRecord, Record, read_record
from engine.errors import either
from firmware.commands.output import complain
from firmware.textfile import TextError, read_stream, read_text

LARGEST_RECORD = 1024 * 1024


def main(args: Namespace) -> int:
    replayed = [_replay(file, args.json, among_others=len(args.files) > 1) for file in args.files]
    return 0 if all(replayed) else 1


def _replay(file: str, as_json: bool, among_others: bool) -> bool:
    try:
        record = read_record(_read(file))
    except (BadRecord, TextError) as error:
        if as_json and among_others:  # keeps each later result on its file's line
            print(json.dumps({"file": file, "line": error.line, "error": error.reason}), flush=True)
        complain(f"{_label(file)}: {error}")
        return False
    facts = record.game.describe(record.end())
    print(json.dumps(facts) if as_json else _printable("\n".join(_summary(file, record, facts))), flush=True)
    return True


def _read(file: str) -> str:
    if file != "-":
        return read_text(Path(file), LARGEST_RECORD)
    if sys.stdin is None:
        raise TextError("it is closed")
    return read_stream(sys.stdin.buffer, LARGEST_RECORD)


def _label(file: str) -> str:
    if file == "-":
        return "standard input"
    return file if file.isprintable() else repr(file)


def _printable(text: str) -> str:
    """A name that the terminal's encoding lacks must not stop the replay."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, errors="replace").decode(encoding)


def _summary(file: str, record: Record, facts: dict[str, Any]) -> Iterator[str]:
    count = len(record.actions)
    yield f"{_label(file)}: {record.game.title}, {count} action{'' if count == 1 else 's'}, {_state(facts)}"
    for colour, player in facts["players"].items():
        standing = ", ".join(f"{key} {_as_text(value)}" for key, value in player.items())
        notes = ", ".join(_notes(colour, record, facts))
        yield f"  {colour:<6} {standing}".rstrip() + (f" ({notes})" if notes else "")


def _state(facts: dict[str, Any]) -> str:
    if facts["turn"] is None:
        return f"won by {facts['finished'][0]}"
    return f"{facts['turn']} to " + (f"play {either(facts['options'])}" if facts["options"] else "pop")


def _as_text(value: int | list[int]) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _notes(colour: str, record: Record, facts: dict[str, Any]) -> Iterator[str]:
    if colour in record.names:
        yield record.names[colour]
    if colour in record.drivers:
        yield f"{record.drivers[colour]} driver"
    if colour in facts["finished"]:
        yield ("first", "second", "third", "fourth")[facts["finished"].index(colour)]
    if colour in facts["dropped"]:
        yield "dropped out"
