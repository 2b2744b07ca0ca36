"""Pawns, faults, buttons and power cuts in any order: the box never fails, and POP alone still gets to the next pop."""

from random import Random

import pytest

from firmware.settings.model import BUTTONS
from tests.rig import FOUR

BOARDS = (
    ("cars-trouble", {"side": "3", "flag_entry": "ask"}),
    ("cars-trouble", {"side": "3", "cars": "2"}),
    ("trouble-warp", {}),
    ("trouble", {"side": "2", "first_out": "on"}),
)


def meddle(box, chance):
    chip, spaces = box.chip, len(box.table.switches or range(56))
    match chance.choices(("toggle", "move", "lay", "press", "fault", "menu", "cut"), (20, 25, 15, 40, 3, 2, 1))[0]:
        case "toggle":
            chip.magnets ^= {chance.randrange(spaces)}
        case "move" if chip.magnets:
            box.lift(start := chance.choice(sorted(chip.magnets)), then=chance.choice((0, 0.2)))
            chip.magnets |= {(start + chance.randint(1, 6)) % spaces}
        case "lay" if box.table.switches:
            box.lay()
        case "press":
            box.press(chance.choices(BUTTONS, (6, 3, 1))[0])
        case "fault":
            chip.plugged = chance.random() < 0.7
            chip.dead, chip.stuck = (set(chance.sample(range(spaces), chance.randint(0, 2))) for _ in range(2))
        case "menu":
            box.press("next", 2.2)
        case "cut":
            box.restart()
    box.wait(chance.choice((0, 0.1, 0.7, 0.7, 2, 6)))


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(4, 16))])
def test_chaos(sensed, seed):
    chance, (game, rules) = Random(seed), BOARDS[seed % len(BOARDS)]
    drivers = {colour: chance.choice(("little", "easy")) for colour in chance.sample(FOUR.split(), seed % 3)}
    pace = chance.choice(("instant", "brisk"))
    box = sensed(game, FOUR, pace=pace, rules=rules, drivers=drivers, numbered=seed % 5 == 0).begin()
    for _ in range(250):
        meddle(box, chance)
    box.restart()
    before = box.match
    box.play_until(lambda: box.match is not before and box.match.steps and box.match.steps[-1].face, limit=80)
