"""Cuts the guest's power during play, and compares what it had shown with what it comes back with."""

import random
import shlex
import time
from collections.abc import Callable
from dataclasses import dataclass

from tqdm import tqdm

from tests.tools.vm.machine import Machine
from tests.tools.vm.player import History, Player

FLUSH_SECONDS = 0.04
UNDO_SHARE = 0.1
MOMENTS = ("any", "saving", "just shown")
_DAMAGE = """
import pathlib
from firmware.doctor.saves import check_save
folder = pathlib.Path("/var/lib/victory-lane")
print(*folder.glob("damaged-*"), check_save(folder).verdict)
"""


@dataclass
class Tally:
    cuts: int = 0
    actions_shown: int = 0
    cuts_during_a_save: int = 0  # an action had been played and not yet shown
    cuts_during_a_flush: int = 0
    cuts_that_lost_sectors: int = 0
    cuts_that_lost_shown_actions: int = 0
    shown_actions_lost: int = 0
    damaged_saves: int = 0


def cut_repeatedly(boot: Callable[[], Machine], count: int, chance: random.Random) -> Tally:
    """Each boot judges the cut before it, so there is one boot more than there are cuts."""
    tally, before = Tally(), None
    for number in tqdm(range(count + 1), unit="boot", leave=False, disable=None):
        with boot() as machine:
            player = Player(machine.probe)
            started = player.wait_for("started")
            if before:
                _judge(tally, before, started["game"], started["screen"] == "notice" or is_damaged(machine))
            if number == count:
                machine.shut_down()
            else:
                _play_and_cut(tally, machine, player, chance)
            before = player.history
    return tally


def is_damaged(machine: Machine) -> bool:
    return machine.attempt(f"/opt/victory-lane/current/bin/python -I -B -c {shlex.quote(_DAMAGE)}").output.split() != [
        "ok"
    ]


def _judge(tally: Tally, before: History, resumed: str, damaged: bool) -> None:
    lost = before.lost(resumed)
    tally.shown_actions_lost += lost
    tally.cuts_that_lost_shown_actions += lost > 0
    tally.damaged_saves += damaged
    if lost or damaged:
        shown = before.played[before.shown]
        tqdm.write(f"      cut {tally.cuts}: showed {shown}; came back with {resumed}{'; damaged' * damaged}")


def _wait_for_the_moment(moment: str, machine: Machine, player: Player, chance: random.Random) -> None:
    """A save can be torn while it is flushed, and an action is likeliest to be lost just after it is shown."""
    if moment == "any":
        player.start_press("pop")
        player.listen(chance.uniform(0, 0.3))
    elif moment == "saving":
        player.pop_until("played")
        deadline = time.monotonic() + 1  # the control never flushes
        while not machine.card.flushing and time.monotonic() < deadline:
            player.listen(0.002)
        player.listen(chance.uniform(0, 1.5 * FLUSH_SECONDS))
    else:
        player.pop_until("shown")


def _play_and_cut(tally: Tally, machine: Machine, player: Player, chance: random.Random) -> None:
    """Every other cut drops all that the card had not flushed; the rest drop a random half of it."""
    machine.card.flush_seconds = FLUSH_SECONDS
    player.play(1)
    end = time.monotonic() + chance.uniform(1, 5)
    while time.monotonic() < end:
        player.press("undo" if chance.random() < UNDO_SHARE else "pop")
        player.listen(chance.uniform(0, 0.2))
    _wait_for_the_moment(MOMENTS[tally.cuts % len(MOMENTS)], machine, player, chance)
    tally.cuts_during_a_flush += machine.card.flushing
    tally.cuts_that_lost_sectors += machine.cut_power(0.5 * (tally.cuts % 2), chance) > 0
    player.listen(5)  # whatever left the guest before the cut; this returns as soon as that is read
    tally.cuts += 1
    tally.actions_shown += player.history.shown
    tally.cuts_during_a_save += player.history.shown < len(player.history.played) - 1
