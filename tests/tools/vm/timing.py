"""Checks and figures that depend on milliseconds, in a guest whose clock counts instructions."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from tests.tools.vm import finger, pixels, signals, wires
from tests.tools.vm.box import PROCESSES, SETTINGS
from tests.tools.vm.failure import expect
from tests.tools.vm.finger import Step, bouncing, clean
from tests.tools.vm.history import actions
from tests.tools.vm.machine import Machine
from tests.tools.vm.player import Player

BUZZER = 12
BEEP_CYCLES = 63  # NEXT's beep is 15 ms of 4186 Hz
NOTES_OF_A_MOTIF = 3  # at most
IDLE_SECONDS = 30
REPAIR_SECONDS = 10
_STEPS_A_COMMAND = 4000  # a command is one argument of sh, which takes 128 KB


class Recording(NamedTuple):
    presses: list[float]
    buzzer: list[wires.Level]
    pictures: list[wires.Picture]  # the first is the one that was showing


def perform(machine: Machine, steps: Sequence[Step], rest: float = 1) -> Recording:
    """The guest's own finger keeps the time."""
    seen = machine.wires
    touches, outputs, pictures = len(seen.finger), len(seen.outputs), len(seen.pictures)
    expect(len(steps) <= _STEPS_A_COMMAND, "the finger's script is too long")
    machine.run(f"echo {finger.script(steps)} >/proc/finger; sleep {finger.duration(steps) * 1.01 + rest:.2f}", 900)
    buzzer = [level for level in seen.outputs[outputs:] if level.line == BUZZER]
    return Recording(signals.presses(seen.finger[touches:]), buzzer, seen.pictures[pictures - 1 :])


def saved(machine: Machine) -> int:
    return len(actions(machine.run("victory-lane export")))


def _counted(machine: Machine, steps: Sequence[Step]) -> int:
    before = saved(machine)
    perform(machine, steps)
    return saved(machine) - before


def has_started(machine: Machine, player: Player) -> str:
    machine.run("systemctl is-system-running --wait; systemctl start victory-lane", 900)
    expect(_counted(machine, clean("pop", 0.1, 0.1)) == 1, "a press does nothing")
    return "a press counts"


def a_bouncing_press_is_one_press(machine: Machine, player: Player) -> str:
    chance = player.chance
    for button, count, change in (("pop", 60, 60), ("undo", 40, -40)):
        presses = [bouncing(button, chance.uniform(0.03, 0.2), chance.uniform(0.06, 0.2), chance) for _ in range(count)]
        counted = _counted(machine, [step for press in presses for step in press])
        expect(counted == change, f"{count} presses of {button} changed the game by {counted} actions")
    return "60 of POP made 60 actions, and 40 of UNDO took 40 back"


def presses_count_on_a_busy_processor(machine: Machine, player: Player) -> str:
    """The processor is this busy while the rest of the system starts."""
    hogs = machine.run("for _ in 1 2 3; do yes >/dev/null 2>&1 & echo $!; done").split()
    try:
        steps = [step for _ in range(40) for step in bouncing("pop", 0.06, 0.06, player.chance)]
        before = saved(machine)
        perform(machine, steps, rest=0.5)
    finally:
        machine.run(f"kill {' '.join(hogs)}; sleep 1")
    counted = saved(machine) - before
    expect(counted == 40, f"40 presses made {counted} actions")
    return "40 presses made 40 actions beside three programs that never rest"


def quick_presses_all_count(machine: Machine, player: Player) -> str:
    for gap in (0.06, 0.03):
        counted = _counted(machine, [step for _ in range(50) for step in bouncing("pop", 0.03, gap, player.chance)])
        expect(counted == 50, f"{counted} of 50 counted with {gap * 1000:.0f} ms between them")
    return "50 bouncing presses of 30 ms with 60 ms between them, and 50 with 60 ms from start to start"


def short_pulses_do_nothing(machine: Machine, player: Player) -> str:
    faults = []
    for button in finger.LINES:
        perform(machine, clean("pop", 0.1, 0.1), rest=4)  # the picture is still by then
        for seconds in (0.002, 0.0045):
            before = saved(machine)
            steps = [step for _ in range(20) for step in clean(button, seconds, player.chance.uniform(0.06, 0.12))]
            bitmaps = {pixels.without_mark(picture.bitmap) for picture in perform(machine, steps).pictures}
            if len(bitmaps) > 1 or saved(machine) != before:
                faults.append(f"{seconds * 1000} ms on {button}")
    expect(not faults, f"these acted: {', '.join(faults)}")
    return "20 of 2 ms and 20 of 4.5 ms on each button changed neither the game nor a pixel outside the corner"


def no_short_beep_is_silent(machine: Machine, player: Player) -> str:
    chance = player.chance
    perform(machine, clean("pop", 0.1, 0.1), rest=3)
    heard = perform(
        machine, [step for _ in range(100) for step in bouncing("next", 0.05, chance.uniform(0.1, 0.2), chance)]
    )
    cycles = signals.cycles_after(heard.presses, heard.buzzer)
    high = signals.left_high(heard.presses, heard.buzzer)
    figures = (
        f"of {len(cycles)} beeps, {cycles.count(0)} silent and {high} left the pin high; "
        f"{min(cycles)} to {max(cycles)} cycles, where {BEEP_CYCLES} are due"
    )
    expect(len(cycles) == 100 and min(cycles) > BEEP_CYCLES / 2 and not high, figures)
    return figures


def the_buzzer_rests_low(machine: Machine, player: Player) -> str:
    """A pop's tune counts its pips. UNDO's lasts 180 ms, and NEXT's beep cuts it short."""
    chance, steps = player.chance, []
    for _ in range(20):
        steps += bouncing("pop", 0.05, chance.uniform(2.2, 2.3), chance)
        steps += bouncing("undo", 0.03, chance.uniform(0.02, 0.09), chance) + bouncing("next", 0.03, 0.3, chance)
    heard = perform(machine, steps)
    high = signals.left_high(heard.presses, heard.buzzer)
    sounded = sum(map(bool, signals.cycles_after(heard.presses, heard.buzzer)))
    figures = f"of {len(heard.presses)} tunes, a third cut short, {sounded} sounded and {high} left the pin high"
    expect(sounded == 60 and not high, figures)
    return figures


def a_scrambled_panel_is_repaired(machine: Machine, player: Player) -> str:
    """The box cannot read the panel, so one recording of the bus serves for every scramble."""
    chance, slowest = player.chance, {}
    heard = perform(machine, [step for _ in range(20) for step in bouncing("pop", 0.1, 1.4, chance)])
    expect(any(pixels.die(picture.bitmap) for picture in heard.pictures), "there is no picture to scramble")
    for name, noise in signals.NOISES.items():
        moments = [heard.presses[0] + chance.uniform(0, 15) for _ in range(10)]
        slowest[name] = max(signals.seconds_to_repair(machine.wires.writes, at, noise, chance) for at in moments)
    figures = "slowest of 10, by what was hit: " + ", ".join(f"{name} {s:.1f} s" for name, s in slowest.items())
    expect(max(slowest.values()) <= REPAIR_SECONDS, figures)
    return figures


def _with_pins(machine: Machine, lines: str) -> None:
    machine.run(f"cp {SETTINGS} /run/settings; sed -i 's/^.pins.$/&\\n{lines}/' {SETTINGS}")
    machine.run(f"systemctl restart victory-lane; cp /run/settings {SETTINGS}; sleep 3", 900)


def _flipped(levels: Sequence[wires.Level]) -> list[wires.Level]:
    return [level._replace(high=not level.high) for level in levels]


def inverted_parts_work(machine: Machine, player: Player) -> str:
    _with_pins(machine, 'inverted = ["pop", "buzzer"]')
    perform(machine, [Step(finger.LINES["pop"], False, 3)])
    steps = [step._replace(high=not step.high) for _ in range(10) for step in bouncing("pop", 0.1, 0.4, player.chance)]
    before, buzzer = saved(machine), _flipped(perform(machine, steps, rest=3).buzzer)
    counted = saved(machine) - before
    expect(counted == 10, f"10 presses that raised the line made {counted} actions")
    expect(len(buzzer) > 200 and not signals.left_high([0], buzzer), "the buzzer is silent, or does not rest high")
    return "10 presses that raised POP's line made 10 actions, and the buzzer sounded and rested high"


def an_active_buzzer_is_only_switched(machine: Machine, player: Player) -> str:
    """When NEXT comes to another colour, that colour's motif follows the beep without a gap."""
    _with_pins(machine, "active_buzzer = true")
    perform(machine, [Step(finger.LINES["pop"], True, 3)])
    heard = perform(machine, [step for _ in range(10) for step in bouncing("next", 0.05, 0.7, player.chance)])
    machine.run("systemctl restart victory-lane; sleep 3", 900)
    cycles = signals.cycles_after(heard.presses, heard.buzzer)
    figures = f"for 10 beeps and their motifs the pin rose {cycles} times"
    expect(len(cycles) == 10 and 1 <= min(cycles) <= max(cycles) <= NOTES_OF_A_MOTIF, figures)
    expect(not heard.buzzer[-1].high, "the pin was left high")
    return figures


class Figures(NamedTuple):
    wake_ups: float  # a second, when idle
    cpu: float  # its share, when idle
    first_pixels: list[float]  # seconds after each press
    whole_die: list[float]

    def __str__(self) -> str:
        def spread(seconds: list[float]) -> str:
            return f"{median(seconds) * 1000:.1f} ms, at most {max(seconds) * 1000:.1f}"

        return (
            f"idle {self.wake_ups:.1f} wake-ups a second and {self.cpu:.2%} CPU; "
            f"press to the whole die {spread(self.whole_die)}; "
            f"press to the first changed pixel (on the box, only the corner's dot) {spread(self.first_pixels)}"
        )


def _idle(machine: Machine, unit: str) -> tuple[float, float]:
    read = f"for p in $(cat {PROCESSES.format(unit)}); do cat /proc/$p/task/*/schedstat; done"
    samples = machine.run(f"sleep 12; {read}; echo then; sleep {IDLE_SECONDS}; {read}", 900).split("then")
    before, after = ([int(number) for number in sample.split()] for sample in samples)
    nanoseconds, _, turns = (sum(after[column::3]) - sum(before[column::3]) for column in range(3))
    return turns / IDLE_SECONDS, nanoseconds / 1e9 / IDLE_SECONDS


def _measure(machine: Machine, player: Player, unit: str) -> Figures:
    """The presses are clean, as the stock die would roll at each bounce. Each comes after the last one's mark has
    gone and before its die has, so nothing else changes the pixels."""
    heard = perform(machine, [s for _ in range(61) for s in clean("pop", 0.1, player.chance.uniform(0.5, 0.7))])
    starts = heard.presses[1:]
    pictures = [(each.seconds, pixels.without_mark(each.bitmap)) for each in heard.pictures]
    drawn = [seconds for (_, before), (seconds, bitmap) in pairwise(pictures) if bitmap != before]
    whole = [max((at - start for at in drawn if start < at < start + 0.5), default=1e3) for start in starts]
    first = signals.delays(starts, list(wires.changes(machine.wires.writes)))
    return Figures(*_idle(machine, unit), first, whole)


def beside_the_stock_die(machine: Machine, player: Player) -> str:
    """Stops the box, so it comes last."""
    box = _measure(machine, player, "victory-lane")
    machine.run("systemctl stop victory-lane; systemctl start stock-die; sleep 10", 900)
    stock = _measure(machine, player, "stock-die")
    figures = f"\n      box:   {box}\n      stock: {stock}"
    expect(max(box.whole_die + stock.whole_die) < 0.5, f"a press drew no die{figures}")
    return figures
