"""Proper moves, however children make them, are taken with no press."""

import pytest

from firmware.match.commands import Prefer, Start
from firmware.settings.model import TableSettings

TWO_OUT = {"red": (2, 9, -1, -1), "green": (3, -1, -1, -1)}  # green's is on space 17


@pytest.fixture
def choosing(sensed):
    """Red has popped a 3, and may move from space 2 or space 9."""
    box = sensed().begin(**TWO_OUT)
    box.pop("3")
    assert box.screen == "choose"
    return box


def test_the_line_up_is_awaited_and_then_the_first_turn_is_told(sensed):
    box = sensed()
    box.remote(Start(box.table.keeper.saved.answers))
    box.wait(3)
    box.put(0, then=2)
    assert box.screen == "line-up"
    box.put(14)
    assert (box.screen, box.scene.seat) == ("whose-turn", "red")


def test_a_car_lined_up_on_the_wrong_start_is_objected_to(sensed):
    box = sensed()
    box.remote(Start(box.table.keeper.saved.answers))
    box.wait(1)
    box.put(0)
    box.put(7, then=8)
    assert box.objection == ("missing", "green", 7, 14)


@pytest.mark.parametrize(("start", "end"), [(2, 5), (9, 12)])
def test_the_car_that_is_moved_is_the_choice_and_the_next_turn_is_said(choosing, start, end):
    choosing.move(start, end, then=0.5)
    assert choosing.actions[-1] == "pop 3"
    choosing.wait(0.5)
    assert choosing.actions[-1] == f"move {start}"
    assert "green" in choosing.voice.saying.lower()
    choosing.pop("1")
    assert choosing.actions[-2:] == [f"move {start}", "pop 1"]


def test_a_forced_move_needs_no_press_either(sensed):
    box = sensed().begin()
    box.pop("2")
    box.wait(15)
    assert box.screen == "move"
    box.move(0, 2)
    assert (box.screen, box.scene.seat) == ("whose-turn", "green")


def test_tapping_each_space_and_resting_on_the_way(choosing):
    choosing.move(9, 10, then=0.2)
    choosing.move(10, 11, then=4)
    assert choosing.screen == "choose"
    choosing.move(11, 12)
    assert choosing.actions[-1] == "move 9"


def test_sliding_closes_two_switches_at_once(choosing):
    for space in (2, 3, 4):
        choosing.put(space + 1, then=0.1)
        choosing.lift(space, then=0.2)
    choosing.wait(0.8)
    assert choosing.actions[-1] == "move 2"


def test_two_cars_are_lifted_and_one_is_put_back(choosing):
    choosing.lift(2)
    choosing.lift(9, then=2)
    choosing.put(12, then=2)
    assert choosing.actions[-1] == "pop 3"
    choosing.put(2)
    assert choosing.actions[-1] == "move 9"


def test_a_change_of_mind_replaces_the_choice(choosing):
    choosing.move(2, 5)
    choosing.move(5, 2)
    assert (choosing.screen, choosing.actions[-1]) == ("choose", "pop 3")
    choosing.move(9, 12)
    assert choosing.actions[-2:] == ["pop 3", "move 9"]


@pytest.mark.parametrize("order", [(17, 14), (14, 17)])
def test_the_victim_may_be_lifted_before_or_after(sensed, order):
    box = sensed().begin(red=(2, 14, -1, -1), green=(3, -1, -1, -1))
    box.pop("3")
    for space in order:
        box.lift(space, then=1)
    box.put(17)
    assert (box.actions[-1], box.match.pieces.places("green")) == ("move 14", [-1] * 4)


@pytest.mark.parametrize("space", range(28, 32))
def test_any_free_lane_space_will_do_in_cars_trouble(sensed, space):
    box = sensed().begin(red=(26, -1, -1, -1))
    box.pop("4")
    box.move(26, space, then=8)
    assert box.screen == "whose-turn"


def test_a_flag_waits_for_every_car_that_comes_out(sensed):
    box = sensed().begin(**TWO_OUT)
    box.pop("flag")
    box.put(0, then=2)
    assert box.screen == "flag"
    box.put(14)
    assert box.screen == "whose-turn"


def test_a_flag_that_is_half_made_is_not_taken_for_a_refusal(sensed):
    box = sensed(rules={"flag_entry": "ask"}, drivers={"red": "little", "green": "little"}).begin(**TWO_OUT)
    box.pop("flag")
    box.put(0, then=3)
    assert box.actions[-2:] == ["enter", "enter"]


def test_a_robot_pops_by_itself_but_not_until_its_car_has_been_moved(sensed):
    box = sensed(drivers={"green": "normal"}).begin()
    box.rolls.extend(["2", "3"])
    box.pop()
    box.wait(10)
    assert box.actions == ["pop 2"]
    box.move(0, 2, then=15)
    assert (box.actions, box.screen) == (["pop 2", "pop 3"], "move")
    box.move(14, 17)
    assert (box.screen, box.scene.seat) == ("whose-turn", "red")


def test_a_put_back_is_confirmed_by_the_pawn(sensed):
    box = sensed().begin()
    box.pop("2")
    box.move(0, 2, then=2)
    box.press("undo")
    box.wait(3)
    assert box.screen == "put-back"
    box.move(2, 0)
    assert (box.screen, box.scene.seat, box.actions) == ("whose-turn", "red", [])


def test_switches_in_another_order_are_followed(sensed):
    box = sensed(board=sensed().settings.board._replace(switches=tuple(range(55, 11, -1))))
    box.remote(Start(box.table.keeper.saved.answers))
    box.put(55)
    box.put(41, then=3)
    box.pop("2")
    box.move(55, 53)
    assert (box.screen, box.scene.seat) == ("whose-turn", "green")


def test_nothing_is_scanned_while_the_die_tumbles_or_the_box_sleeps(sensed):
    box = sensed(table=TableSettings("relaxed", 3, dim_seconds=20)).begin()
    box.ready()
    box.press()
    before = box.chip.transfers
    box.wait(0.3)
    assert (box.busy, box.chip.transfers) == (True, before)
    box.lay().wait(25)
    asleep = box.chip.transfers
    box.wait(60)
    assert before < asleep == box.chip.transfers
    box.press()
    box.wait(1)
    assert box.chip.transfers > asleep


@pytest.mark.parametrize("game", ["race-champions", "die"])
def test_other_games_are_played_as_on_any_box(sensed, game):
    box = sensed(game).start()
    for _ in range(10):
        box.pop()
    assert len(box.actions) > 3
    assert box.chip.transfers == 0


def test_a_preference_does_not_change_the_question_after_the_chip_is_lost(sensed):
    box = sensed().begin()
    box.pop("2")
    box.move(0, 2)
    box.chip.plugged = False
    box.wait(20)
    box.menu("Game speed", Prefer(pace="brisk"))
    assert (box.screen, box.scene.seat, box.actions) == ("whose-turn", "green", ["pop 2"])
