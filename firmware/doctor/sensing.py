"""The sensing board: whether its chip answers, which switches work, and in what order they are wired."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

import smbus2

from engine.board import Board
from firmware.devices.mcp23017 import Mcp23017
from firmware.doctor.findings import Finding, fault, good, skipped
from firmware.doctor.person import Person
from firmware.doctor.walk import Walk, space_name
from firmware.sensing.matrix import SWITCHES, row_and_column, under_spaces
from firmware.sensing.spaces import sensed_spaces
from firmware.settings.model import BoardSettings

ADDRESSES = range(0x20, 0x28)
_CHIP, _SWITCHES = "Sensing board", "Switches"
_WIRES = "check the chip's wires: VDD and RESET to 3.3 V, SDA to pin 3, SCL to pin 5, and VSS, A0, A1 and A2 to ground"
_LINES = (("row", "GPB"), ("column", "GPA"))


def check_sensing(settings: BoardSettings, bus: int, board: Board, person: Person | None) -> Iterator[Finding]:
    """`board` is the lap board that lies on the switches."""
    with closing(Mcp23017(bus, settings.address)) as chip:
        try:
            closed = chip.read()
        except OSError:
            yield _silent(bus, settings.address)
            return
        yield good(_CHIP, f"answers at 0x{settings.address:02X}")
        if (spaces := len(sensed_spaces(board))) > SWITCHES:
            detail = f"the board has {spaces} spaces, and the chip has room for {SWITCHES} switches"
            yield fault(_SWITCHES, detail, "play with side 10 or less")
        elif not (person and person.confirms("Will you walk a pawn round the board, to try each switch?")):
            yield skipped(_SWITCHES, f"closed now: {_listed(sorted(closed)) or 'none'}; trying each needs a person")
        else:
            walk = Walk(chip, person)
            try:
                walk.take(board)
            except OSError:
                yield fault(_CHIP, "stopped answering", f"a wire may be loose: {_WIRES}")
            else:
                yield from list(_faults(walk, board, settings)) or [good(_SWITCHES, f"all {spaces} work")]


def _silent(bus: int, address: int) -> Finding:
    """Other addresses are only read from, since what answers there may be another part."""
    for other in ADDRESSES:
        with suppress(OSError), closing(smbus2.SMBus(bus)) as wires:
            wires.read_byte_data(other, 0)
            if other != address:
                detail = f"nothing answers at 0x{address:02X}, but something does at 0x{other:02X}"
                return fault(_CHIP, detail, f"set address = 0x{other:02X} under [board]")
    return fault(_CHIP, f"no MCP23017 answers at 0x{address:02X}", _WIRES)


def _faults(walk: Walk, board: Board, settings: BoardSettings) -> Iterator[Finding]:
    expected = under_spaces(settings.switches, len(walk.felt))
    order = _order(walk.felt, expected or range(len(walk.felt)))
    names = {switch: space_name(board, space) for space, switch in enumerate(order)}
    joined = [felt for felt in walk.felt if len(felt) > 1]
    dead = set(order).difference(walk.stuck, *walk.felt)
    for felt in joined:
        detail = f"{_listed(sorted(felt))} close together"
        yield fault(_SWITCHES, detail, "look for two rows or two columns that touch, or use a weaker magnet")
    yield from _named(dead, names, "feels no pawn", "follow its wire", "check its joints and its diode's direction")
    yield from _named(set(walk.stuck), names, "is closed with no pawn", "look for a short", "replace the reed switch")
    if not joined and order != list(expected or ()):
        again = "; walk again once every switch works" if dead or walk.stuck else ""
        yield fault(_SWITCHES, "are wired in another order", f"set switches = {order} under [board]{again}")


def _order(felt: Sequence[frozenset[int]], expected: Sequence[int]) -> list[int]:
    """A space that closed nothing is given the switch that it should have, or else one that no other space closed."""
    working = {switch for each in felt for switch in each}
    kept = {switch for each, switch in zip(felt, expected, strict=True) if not each} - working
    spare = (switch for switch in dict.fromkeys((*expected, *range(SWITCHES))) if switch not in working | kept)
    return [
        min(each) if each else switch if switch in kept else next(spare)
        for each, switch in zip(felt, expected, strict=True)
    ]


def _named(bad: set[int], names: dict[int, str], trouble: str, line_fix: str, fix: str) -> Iterator[Finding]:
    """A row or a column is blamed when all its switches that are in use, and more than one, have the same trouble."""
    alone = set(bad)
    for axis, (line, port) in enumerate(_LINES):
        for number in sorted({row_and_column(switch)[axis] for switch in bad}):
            members = {switch for switch in range(SWITCHES) if row_and_column(switch)[axis] == number}
            in_use = members & names.keys()
            if len(in_use) > 1 and in_use <= bad and in_use & alone:
                alone -= members
                yield fault(f"Switch {line} {number}", trouble, f"{line_fix} from the chip's {port}{number}")
    for switch in sorted(alone):
        where = ", ".join(["row {}, column {}".format(*row_and_column(switch)), *filter(None, [names.get(switch)])])
        yield fault(f"Switch {switch} ({where})", trouble, fix)


def _listed(switches: Sequence[int]) -> str:
    return ", ".join(map(str, switches))
