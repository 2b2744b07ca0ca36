"""The packets that the box and its server exchange: one JSON object a line, each with a `kind`."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, get_args

from firmware.match.commands import (
    AcceptTruth,
    ChooseForDriver,
    Finish,
    FixBoard,
    Join,
    JustPop,
    LastRounds,
    Play,
    Pop,
    Start,
    Stop,
    SwapSeat,
    Undo,
)
from firmware.match.history import Car, Step, steps_in_common
from firmware.match.saved import Activity, Snapshot
from firmware.message import Argument, Message
from firmware.scene.cue import Cue
from firmware.storage import codec

BROWSERS = "browsers.json"  # in the state folder
Packet = dict[str, Any]
# All that the page may ask for.
PageCommand = (
    Pop
    | ChooseForDriver
    | Play
    | FixBoard
    | JustPop
    | Undo
    | Start
    | Stop
    | AcceptTruth
    | Join
    | SwapSeat
    | LastRounds
    | Finish
)
_COMMANDS = {kind.__name__: kind for kind in get_args(PageCommand)}


def encode(packet: Packet) -> bytes:
    return json.dumps(packet, separators=(",", ":"), default=dict).encode() + b"\n"


def _steps_of(snapshot: Snapshot | None) -> tuple[Step, ...]:
    return snapshot.saved.match.steps if snapshot and snapshot.saved.match else ()


def pack_snapshot(snapshot: Snapshot, before: Snapshot | None) -> Packet:
    """Leaves out the steps that were sent `before`, so that a long game costs no more than a short one."""
    kept = steps_in_common(_steps_of(before), _steps_of(snapshot))
    saved, new = snapshot.saved, _steps_of(snapshot)[kept:]
    return {
        "kind": "snapshot",
        "stamp": snapshot.stamp,
        "saving": snapshot.saving,
        "activity": snapshot.activity,
        "kept": kept,
        "memory": codec.memory_of(saved),
        "steps": list(map(codec.step_row, new)),
        "earlier": codec.earlier_fields(saved.match.earlier) if saved.match and not kept else None,
    }


def unpack_snapshot(packet: Packet, before: Snapshot | None) -> Snapshot:
    saved = codec.read_saved(packet["memory"], packet["steps"], packet["earlier"])
    if (match := saved.match) and packet["kept"] and before and (was := before.saved.match):
        rewind = match.rewind and match.rewind._replace(kept=packet["kept"] + match.rewind.kept)
        steps = was.steps[: packet["kept"]] + match.steps
        saved = saved._replace(match=match._replace(steps=steps, earlier=was.earlier, rewind=rewind))
    return Snapshot(packet["stamp"], saved, packet["saving"], Activity(*packet["activity"]))


def pack_cue(cue: Cue, language: str) -> Packet:
    """Only the latest packet of a kind is sure to arrive, so a cue that adds to another must not replace it."""
    kind = "cue" if cue.interrupts else "added-cue"
    return {"kind": kind, "sounds": cue.sounds, "speech": cue.speech, "language": language}


def unpack_cue(packet: Packet) -> Cue:
    return Cue(tuple(packet["sounds"]), tuple(map(_unpack_message, packet["speech"])), packet["kind"] == "cue")


def _unpack_message(packed: list[Any]) -> Message:
    key, arguments = packed
    return Message(key, tuple((name, _unpack_argument(value)) for name, value in arguments))


def _unpack_argument(packed: int | str | list[Any]) -> Argument:
    if not isinstance(packed, list):
        return packed
    return _unpack_message(packed) if packed and isinstance(packed[0], str) else tuple(map(_unpack_message, packed))


def pack_command(command: PageCommand, stamp: str, number: int) -> Packet:
    fields = {"answers": command.answers._asdict()} if isinstance(command, Start) else asdict(command)
    return {"kind": "command", "number": number, "stamp": stamp, "command": type(command).__name__, "fields": fields}


def unpack_command(packet: Mapping[str, Any]) -> PageCommand:
    name, fields = packet["command"], packet["fields"]
    if name not in _COMMANDS:
        raise ValueError(f"the page may not ask for {name!r}")
    if "answers" in fields:
        fields = {"answers": codec.read_answers(fields["answers"])}
    if name == FixBoard.__name__:
        return _unpack_fix(fields)
    if fields.get("board"):
        fields = {"board": _unpack_fix(fields["board"])}
    command: PageCommand = _COMMANDS[name](**fields)
    return command


def _unpack_fix(fields: Mapping[str, Any]) -> FixBoard:
    cards, tokens = (tuple(map(tuple, fields[key])) for key in ("cards", "tokens"))
    return FixBoard(tuple(map(Car._make, fields["cars"])), fields["turn"], cards, tokens=tokens)
