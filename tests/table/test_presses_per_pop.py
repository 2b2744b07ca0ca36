"""How much pressing a game takes. `pytest -s` on this file prints the figure."""

from random import Random

import pytest

from engine.drivers import choose
from tests.rig import FOUR

GAMES = 5


@pytest.mark.sweep
def test_four_player_cars_trouble_takes_at_most_two_presses_a_pop(boot):
    rig, chance, presses, pops = boot(players=FOUR).start(), Random(7), [], 0
    press = rig.press
    rig.press = lambda button="pop": (presses.append(button), press(button))
    for _ in range(GAMES):
        while rig.screen != "podium":
            if rig.screen == "choose":
                rig.take(choose("normal", rig.match.game, rig.match.position, chance))
            else:
                rig.pop()
        pops += sum(rig.match.faces().values())
        rig.pop()
    print(
        f"{len(presses) / pops:.2f} presses a pop: {len(presses)} presses, {presses.count('next')} of NEXT, {pops} pops"
    )
    assert 1 < len(presses) / pops <= 2
