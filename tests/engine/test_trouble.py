"""The rules that are classic Trouble's own. Red sits opposite yellow."""

import pytest

from tests.engine.games import fresh, lap


def board(rules="", red=(), yellow=()):
    return lap("trouble", rules, red=red, yellow=yellow)


def test_every_car_begins_in_the_starting_area_and_the_die_is_one_to_six():
    scene = fresh("trouble")
    assert scene["red"] == scene["green"] == [-1] * 4
    assert scene.game.faces == tuple("123456")


@pytest.mark.parametrize("number", "12345")
def test_without_a_six_nobody_comes_out_and_there_is_one_try(number):
    scene = board().play(f"pop {number}")
    assert (scene["red"], scene.turn) == ([-1] * 4, "yellow")


def test_a_six_brings_out_only_the_poppers_car_and_gives_another_pop():
    scene = board().play("pop 6")
    assert (scene["red"], scene["yellow"], scene.turn) == ([-1, -1, -1, 0], [-1] * 4, "red")


def test_a_six_may_move_a_car_instead_and_still_gives_another_pop():
    scene = board(red=[3]).play("pop 6")
    assert scene.options == ("enter", "move 3")
    assert (scene.play("move 3")["red"][-1], scene.turn) == (9, "red")


def test_coming_out_bumps_an_opponent_on_start():
    assert board(yellow=[14]).play("pop 6").who("bumped") == ["yellow"]


def test_an_own_car_on_start_keeps_the_next_one_in():
    assert board(red=[0, 3]).play("pop 6").options == ("move 0", "move 3")


def test_a_six_that_cannot_be_played_gives_another_pop():
    scene = board("cars=1", red=[27]).play("pop 6")
    assert (scene.kinds, scene.turn) == (["popped", "passed", "again"], "red")


def test_a_six_that_finishes_a_player_gives_no_other_pop():
    scene = lap("trouble", "cars=1", red=[22], green=[], yellow=[]).play("pop 6")
    assert (scene.kinds, scene.turn) == (["popped", "lane", "finished"], "green")


def test_a_car_cannot_land_on_its_own_colour():
    assert board(red=[2, 5, 9]).play("pop 3").options == ("move 5", "move 9")
    assert board(red=[27, 31]).play("pop 4").kinds == ["popped", "passed"]


def test_the_lane_takes_an_exact_count():
    assert board(red=[27]).play("pop 4")["red"][-1] == 31
    assert board(red=[27]).play("pop 5")["red"][-1] == 27


def test_cars_move_and_jump_within_the_lane():
    assert board(red=[28, 29]).play("pop 3")["red"] == [-1, -1, 29, 31]


def test_a_player_finishes_with_their_cars_anywhere_in_the_lane():
    assert board("cars=2", red=[27, 28]).play("pop 2", "move 27").position.finished == ("red", "yellow")


def test_forced_entry_makes_a_six_bring_a_car_out():
    assert board("forced_entry=on", red=[3]).play("pop 6")["red"] == [-1, -1, 0, 3]


def test_forced_entry_clears_start_while_cars_wait():
    assert board("forced_entry=on", red=[0, 9]).play("pop 2")["red"] == [-1, -1, 2, 9]


def test_forced_entry_leaves_the_choice_when_the_car_on_start_cannot_move():
    assert board("forced_entry=on", red=[0, 2, 9]).play("pop 2").options == ("move 2", "move 9")


def test_forced_entry_leaves_the_choice_when_no_car_waits():
    assert board("forced_entry=on cars=2", red=[0, 9]).play("pop 2").options == ("move 0", "move 9")


def test_one_enters_lets_a_one_bring_a_car_out_with_no_other_pop():
    scene = board("one_enters=on").play("pop 1")
    assert (scene["red"][-1], scene.turn) == (0, "yellow")


@pytest.mark.parametrize("number", "2345")
def test_one_enters_lets_no_other_number_bring_a_car_out(number):
    assert board("one_enters=on").play(f"pop {number}")["red"] == [-1] * 4


def test_a_one_is_never_forced_to_bring_a_car_out():
    assert board("one_enters=on forced_entry=on", red=[3]).play("pop 1").options == ("enter", "move 3")


def test_three_tries_gives_each_player_three_pops_for_a_six():
    scene = board("three_tries=on")
    assert [scene.play("pop 2").turn for _ in range(6)] == ["red", "red", "yellow", "yellow", "yellow", "red"]


def test_a_six_ends_the_tries_and_gives_its_usual_pop():
    scene = board("three_tries=on").play("pop 2", "pop 2", "pop 6")
    assert (scene["red"][-1], scene.turn) == (0, "red")
    assert scene.play("pop 2").turn == "yellow"


@pytest.mark.parametrize(("cars", "turn"), [([30, 31], "red"), ([29, 31], "yellow"), ([27], "yellow")])
def test_three_tries_is_only_for_a_player_with_no_car_that_any_number_could_move(cars, turn):
    assert board("three_tries=on", red=cars).play("pop 5").turn == turn


def test_a_move_within_the_lane_is_not_another_entry_to_it():
    assert board(red=[28]).play("pop 2").kinds == ["popped", "moved"]
