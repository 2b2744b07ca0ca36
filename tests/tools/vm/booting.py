"""How soon after the kernel starts the box lights up and plays, beside the stock die under an ordinary unit."""

import time
from typing import NamedTuple

from tests.tools.vm import pixels, timing
from tests.tools.vm.box import unit
from tests.tools.vm.failure import expect
from tests.tools.vm.finger import LINES, bouncing
from tests.tools.vm.machine import Machine
from tests.tools.vm.player import Player
from tests.tools.vm.trial import Trial
from tests.tools.vm.wires import Picture

HOLD = "systemd.wants=hold.service"
HOLD_SECONDS = 30
_MASHING = f"bench.mash={LINES['pop']} systemd.mask=vm-agent.service"
_STOCK = "systemd.mask=victory-lane.service systemd.wants=stock-die.service"


class Start(NamedTuple):
    picture: float
    pop: float

    def __str__(self) -> str:
        return f"first picture {self.picture:.2f} s, first pop {self.pop:.2f} s"


def find_start(pictures: list[Picture], stock: bool) -> Start | None:
    """The stock die starts with a face, so its second is the first pop. The box's new game starts without one."""
    lit = [picture for picture in pictures if picture.bitmap != pixels.BLANK]
    pops = lit[1:] if stock else [picture for picture in lit if pixels.die(picture.bitmap)]
    return Start(lit[0].seconds, pops[0].seconds) if pops else None


def _time(trial: Trial, words: str, stock: bool) -> Start:
    rig = trial.rig._replace(counted=True, words=f"{_MASHING} {words} {_STOCK if stock else ''}")
    with trial.boot(rig=rig) as (machine, _):
        deadline = time.monotonic() + 600
        while not (start := find_start(machine.wires.pictures, stock)):
            expect(machine.is_on and time.monotonic() < deadline, f"nothing popped: see {machine.console}")
            time.sleep(0.2)
            machine.wires.catch_up()
        return start


def race_the_stock_die(trial: Trial) -> None:
    for name, words in (("starts before the stock die", ""), ("and does with sysinit.target held back", HOLD)):
        box, stock = _time(trial, words, stock=False), _time(trial, words, stock=True)
        won = box.picture < stock.picture and box.pop < stock.pop and box.pop < HOLD_SECONDS
        trial.report(won, name, f"\n      box:   {box}\n      stock: {stock}")


def plays_while_sysinit_is_held(machine: Machine, player: Player) -> str:
    """In a counted guest that was booted with HOLD."""
    machine.run("until systemctl is-active --quiet victory-lane; do sleep 0.5; done", 900)
    heard = timing.perform(machine, [step for _ in range(5) for step in bouncing("pop", 0.1, 0.3, player.chance)])
    count = timing.saved(machine)
    expect(machine.attempt("systemctl is-active sysinit.target").output == "inactive", "sysinit.target came first")
    expect(count == 5 and any(pixels.die(each.bitmap) for each in heard.pictures), f"{count} of 5 presses were saved")
    expect(unit(machine, "NRestarts") == "0", "it did not start at the first try")
    return f"five pops were shown and saved from {heard.presses[0]:.1f} s on, and the target was still not reached"


def starts_without_a_panel(machine: Machine, player: Player) -> str:
    """In a counted guest that was booted with no I2C bus."""
    machine.run("systemctl is-system-running --wait; sleep 20", 900)
    expect(machine.attempt("ls /dev/i2c-1").status, "there is a bus")
    state = unit(machine, "ActiveState"), unit(machine, "NRestarts")
    expect(state == ("active", "0"), f"the unit is {state[0]} after {state[1]} restarts")
    rises = [level.line for level in machine.wires.outputs if level.high]
    expect(timing.BUZZER in rises and rises.count(23) > 1, "the buzzer or the lamp says nothing")
    return f"it stays up with no I2C bus, sounds the buzzer, and has blinked the lamp {rises.count(23)} times"
