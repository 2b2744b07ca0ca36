"""Figures from a recording of the wires: beeps, delays, and how soon a scrambled panel is right again."""

import random
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import inf

from firmware.desktop.panel_model import PanelModel
from tests.tools.vm.wires import ADDRESS, COMMANDS, DATA, Level, Write

BOUNCE_SECONDS = 0.01
HELD_HIGH_SECONDS = 0.02  # half a cycle of the lowest note is a tenth of this
Noise = Callable[[PanelModel, random.Random], None]


def presses(finger: Sequence[Level]) -> list[float]:
    """The first edge of each."""
    steps = pairwise([Level(-inf, 0, True), *finger])
    return [b.seconds for a, b in steps if a.high and not b.high and b.seconds - a.seconds > BOUNCE_SECONDS]


def cycles_after(starts: Sequence[float], buzzer: Sequence[Level]) -> list[int]:
    """How often the pin rose between each start and the next."""
    rises = [level.seconds for level in buzzer if level.high]
    return [bisect_left(rises, end) - bisect_left(rises, start) for start, end in pairwise([*starts, inf])]


def left_high(starts: Sequence[float], buzzer: Sequence[Level]) -> int:
    """After how many of the starts the pin stayed high, in a rest or at the end of a tune."""
    edges = pairwise([*buzzer, Level(inf, 0, False)])
    held = [a.seconds for a, b in edges if a.high and b.seconds - a.seconds > HELD_HIGH_SECONDS]
    return sum(any(start <= at < end for at in held) for start, end in pairwise([*starts, inf]))


def delays(starts: Sequence[float], events: Sequence[float]) -> list[float]:
    """From each start to the first event after it."""
    return [[*events, inf][bisect_left(events, start)] - start for start in starts]


def _noise_in_memory(panel: PanelModel, chance: random.Random) -> None:
    panel.write(ADDRESS, COMMANDS, bytes.fromhex("2000 21007f 220007"))
    panel.write(ADDRESS, DATA, chance.randbytes(1024))


def _noise_in_registers(panel: PanelModel, chance: random.Random) -> None:
    """Off, mirrored, upside down, inverse, all on, dim, page addressing, shifted in two ways, and fewer rows."""
    commands = ["ae", "a0", "c0", "a7", "a5", "8100", "2002", "d311", "55", "a81f"]
    panel.write(ADDRESS, COMMANDS, bytes.fromhex("".join(chance.sample(commands, chance.randint(1, len(commands))))))


def _dip(panel: PanelModel, chance: random.Random) -> None:
    panel.power_cycle()


NOISES: dict[str, Noise] = {"memory": _noise_in_memory, "registers": _noise_in_registers, "supply": _dip}


def seconds_to_repair(writes: Sequence[Write], at: float, noise: Noise, chance: random.Random) -> float:
    """Two modelled panels get the same writes, and one also gets the noise. It is repaired once both stay equal."""
    sound, scrambled = PanelModel(), PanelModel()
    hit, repaired = False, inf
    for seconds, control, payload in writes:
        if seconds > at and not hit:
            noise(scrambled, chance)
            hit = True
        for panel in (sound, scrambled):
            panel.write(ADDRESS, control, payload)
        if hit:
            alike = (sound.bitmap(), sound.contrast) == (scrambled.bitmap(), scrambled.contrast)
            repaired = min(repaired, seconds) if alike else inf
    return repaired - at
