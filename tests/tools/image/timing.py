"""Instructions from the kernel's start to the first pop, beside the stock die under an ordinary unit."""

from typing import NamedTuple

from hardware.image.card import ROOT
from hardware.image.host import REPO, run
from tests.tools.image import card_files
from tests.tools.image.pi import EmulatedPi, extra_unit
from tests.tools.image.trial import PiTrial
from tests.tools.vm.booting import find_start
from tests.tools.vm.failure import expect

TARGET = 0.7
_JUST_A_DIE = '[game]\nname = "die"\nplayers = ["red", "green"]\n[table]\npace = "instant"\nbuttons = 3\n'
_STOCK_UNIT = """[Service]
ExecStart=/opt/victory-lane/factory/bin/python -c 'import stock_die; stock_die.main("ssd1306")'
Environment=PYTHONPATH=/srv
User=victory-lane
SupplementaryGroups=gpio i2c
RuntimeDirectory=stock
WorkingDirectory=/run/stock
"""


class Count(NamedTuple):
    instructions: int
    seconds: float

    def __str__(self) -> str:
        return f"{self.instructions / 1e9:.2f} billion instructions ({self.seconds:.1f} s on the guest's clock)"


def _mash_until_a_pop(machine: EmulatedPi, stock: bool) -> Count:
    is_down, turns_at = False, 0.0
    while not find_start(machine.wires.pictures, stock):
        expect(machine.seconds() < 90, f"nothing popped: see {machine.console}")
        if machine.seconds() >= turns_at:
            machine.set_button("pop", is_down := not is_down)
            turns_at = machine.seconds() + 0.06
        machine.wait(0.002)
    return Count(machine.instructions(), machine.seconds())


def beside_the_stock_die(trial: PiTrial) -> None:
    """As in `make vm-test`: a game of just a die that has been set up, and a finger that mashes POP from power-on."""
    card_files.write_file(trial.take_flashed_card(), "victory-lane.toml", _JUST_A_DIE)
    with trial.boot(trial.card) as (machine, family):
        family.answers_the_first_questions()
        while machine.attempt("grep -qs '\"match\": *{' /var/lib/victory-lane/game-a.save").status:
            family.press()
    rig = trial.rig._replace(has_helpers=False)
    with trial.boot(trial.card, rig) as (machine, _):
        box = _mash_until_a_pop(machine, stock=False)

    script = REPO / "tests/tools/bench/inside/stock_die.py"
    run("debugfs", "-w", "-R", f"write {script} /srv/stock_die.py", f"{trial.card}?offset={ROOT.offset}")
    words = f"systemd.mask=victory-lane.service {extra_unit('stock-die.service', _STOCK_UNIT)}"
    with trial.boot(trial.card, rig._replace(words=words)) as (machine, _):
        stock = _mash_until_a_pop(machine, stock=True)
    ratio = box.instructions / stock.instructions
    figures = f"{ratio:.2f} times, for a target of {TARGET}\n      box:   {box}\n      stock: {stock}"
    trial.report(ratio <= TARGET, "pops sooner than the stock die", figures)
