"""A short seeded run of the playtest, and proof that it notices a box that fails a child."""

from statistics import median

import pytest

from engine.drivers import front_first
from firmware.controller.dialogs import likely_slips
from firmware.match import offers
from firmware.pace import PACES
from tests.tools.playtest import slips, trials
from tests.tools.playtest.children import BOARDS, Evening, play


@pytest.mark.sweep
@pytest.mark.parametrize("buttons", [3, 1])
@pytest.mark.parametrize("game", BOARDS)
def test_a_grabber_keeps_the_boxs_board_and_the_domes_pace(tmp_path, game, buttons):
    tally = play(Evening(game, buttons, "grabber", most_pops=50), tmp_path)
    assert (tally.pops, tally.differed_at, tally.ignored) == (50, None, 0)
    assert tally.box_seconds / tally.dome_seconds < 1.15


@pytest.mark.sweep
@pytest.mark.parametrize(("habit", "buttons"), [("chooser", 1), ("masher", 3), ("masher", 1), ("dawdler", 1)])
def test_other_habits_keep_the_boxs_board_and_its_numbers(tmp_path, habit, buttons):
    tally = play(Evening("cars-trouble", buttons, habit, numbered=True, most_pops=40), tmp_path)
    assert (tally.pops, tally.differed_at) == (40, None)
    assert habit == "masher" or tally.presses <= 2 * tally.pops


def test_little_drivers_press_once_a_pop(tmp_path):
    tally = play(Evening("cars-trouble", 3, little=True, most_pops=50), tmp_path)
    assert (tally.presses, tally.differed_at) == (50, None)
    assert tally.box_seconds / tally.dome_seconds < 1.05


@pytest.mark.sweep
def test_steady_pressing_plays_on_and_slow_hands_keep_their_car():
    assert trials.steady_pressing()[2] >= 10
    assert trials.slow_one_button_moves() == (6, 6)


def test_it_notices_a_box_that_offers_another_car_first(tmp_path, monkeypatch):
    monkeypatch.setattr(offers, "front_first", lambda position: front_first(position)[::-1])
    assert play(Evening("cars-trouble", 3, "grabber", most_pops=50), tmp_path).differed_at


def test_it_notices_a_box_that_makes_children_wait(tmp_path, monkeypatch):
    monkeypatch.setitem(PACES, "relaxed", PACES["relaxed"]._replace(look=4))
    tally = play(Evening("cars-trouble", 3, most_pops=20), tmp_path)
    assert tally.ignored > tally.first_presses / 3
    assert tally.box_seconds / tally.dome_seconds > 1.3


@pytest.mark.sweep
def test_most_slips_are_fixed_in_a_few_presses_and_it_notices_offers_in_the_wrong_order(monkeypatch):
    def presses():
        evenings = (Evening("cars-trouble", 3, "forgetful", numbered=seed == 2, seed=seed) for seed in (1, 2))
        return [fix.presses or 99 for evening in evenings for fix in slips.timed_fixes(evening)]

    assert len(usual := presses()) > 10
    assert median(usual) <= 6
    offered = likely_slips.slips
    monkeypatch.setattr(likely_slips, "slips", lambda match: offered(match)[::-1])
    assert median(presses()) > 6
