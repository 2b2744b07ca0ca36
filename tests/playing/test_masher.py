"""Seeded random edges, holds and chords: 100,000 in all, over every game and both button layouts."""

from random import Random

import pytest

from engine.catalogue import GAMES
from firmware.match.compacting import expand
from firmware.pace import PACES
from firmware.settings.model import BUTTONS
from firmware.storage.reader import read_saved
from tests.rig import FOUR

RUNS = [(game, buttons, pace) for game in GAMES for buttons in (1, 3) for pace in PACES]
EDGES = -(-100_000 // len(RUNS))
GAPS = {0: 10, 0.002: 15, 0.02: 15, 0.07: 30, 0.3: 15, 0.9: 10, 2.2: 4.7, 14: 0.28, 130: 0.02}


def assert_legal(rig):
    """The game in hand is what its own actions lead to, and what the card holds."""
    if match := rig.match:
        position = match.game.start
        for step in expand(match).steps:
            position, _ = match.game.play(position, step.action)
            assert position == step.position
        assert expand(read_saved(rig.folder).match).steps == expand(match).steps


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "buttons", "pace"), RUNS)
def test_the_box_survives_and_pop_alone_can_finish_a_game(boot, game, buttons, pace):
    chance = Random(f"{game} {buttons} {pace}")
    rig, down, played = boot(game, FOUR, pace, buttons, drivers={"blue": "normal"}), set(), set()
    rig.start()
    for edge in range(EDGES):
        button = chance.choices(BUTTONS, (12, 3, 1))[0] if buttons == 3 else "pop"
        down ^= {button}
        rig.down(button) if button in down else rig.up(button)
        rig.wait(chance.choices(list(GAPS), list(GAPS.values()))[0])
        played.add(rig.stamp)
        assert not rig.saved.preferences.page
        if rig.frame.is_powering_off or edge % 2000 == 1999:
            assert_legal(rig)
            for button in down:
                rig.up(button)
            down.clear()
            rig.restart()
    assert len(played) > 40
    for button in down:
        rig.up(button)
    rig.wait(0.1)
    rig.press()  # in case the panel sleeps
    if not rig.saved.in_play.follows_pawns:  # a die has no end, but POP alone still pops it
        stamp = rig.stamp
        rig.play_until(lambda: rig.stamp != stamp and rig.screen == "just-pop", limit=100)
        rig.menu("New game", True, game)
    rig.play_until(lambda: rig.screen == "podium", limit=20_000)
    assert_legal(rig)
