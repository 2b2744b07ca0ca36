"""The rules that are Cars Trouble's own. Starts are 7 apart: red, yellow, green, blue."""

from functools import partial

import pytest

from engine.events import Event
from tests.engine.games import fresh, lap


def board(rules="", **cars):
    return lap("cars-trouble", rules, **cars)


asking = partial(board, "flag_entry=ask")


def test_each_player_begins_with_one_car_on_start_and_three_waiting():
    scene = fresh("cars-trouble")
    assert scene["red"] == scene["green"] == [-1, -1, -1, 0]


def test_the_die_has_a_flag_and_one_to_five():
    scene = fresh("cars-trouble")
    assert scene.game.faces == ("flag", "1", "2", "3", "4", "5")
    scene.refuses("pop 6", "not on this die")


@pytest.mark.parametrize("number", "123456")
def test_no_number_gives_another_pop_or_brings_a_car_out(number):
    scene = board(f"die=flag,flag,flag,flag,flag,{number}", red=[1], green=[]).play(f"pop {number}")
    assert (scene["red"], scene.turn) == ([-1, -1, -1, 1 + int(number)], "green")


def test_a_flag_brings_out_one_car_each_starting_with_the_popper():
    scene = board(green=[], red=[3], blue=[], yellow=[]).play("pop flag")
    assert scene.who("entered") == ["green", "blue", "red", "yellow"]
    assert (scene["green"], scene["red"]) == ([-1, -1, -1, 0], [-1, -1, 0, 3])


def test_an_own_car_on_start_keeps_the_next_one_in_until_it_moves():
    scene = board(red=[0], green=[]).play("pop flag")
    assert scene.who("entered") == ["green"]
    assert scene.play("pop 2", "pop flag").who("entered") == ["red"]


def test_a_player_with_no_car_waiting_gets_nothing_from_a_flag():
    assert board(red=[1, 2, 3, 31], green=[]).play("pop flag").who("entered") == ["green"]


def test_the_popper_pops_until_a_number_comes_even_if_nobody_came_out():
    scene = fresh("cars-trouble")
    for _ in range(3):
        assert (scene.play("pop flag").kinds, scene.turn) == (["popped", "again"], "red")
    assert (scene.play("pop 4")["red"][-1], scene.turn) == (4, "green")


def test_coming_out_bumps_an_opponent_on_start():
    scene = board(red=[], green=[0, 14]).play("pop flag")
    assert (scene["red"], scene["green"]) == ([-1, -1, -1, 0], [-1, -1, -1, 0])


def test_one_flag_can_bump_several_cars():
    scene = board(red=[7, 14], yellow=[], green=[], blue=[7]).play("pop flag")
    assert scene.who("bumped") == ["blue", "red", "red"]


def test_a_car_bumped_before_its_owners_go_comes_out_on_the_same_flag():
    scene = board("cars=1", red=[], green=[14]).play("pop flag")
    assert scene["green"] == [0]


def test_a_car_bumped_after_its_owners_go_stays_in():
    scene = board("cars=1", red=[14], green=[]).play("pop flag")
    assert scene["red"] == [-1]


def test_ask_puts_the_flag_to_each_player_who_could_come_out():
    scene = asking(yellow=[], green=[0], blue=[], red=[]).play("pop flag")
    asked = []
    for answer in ("enter", "stay", "enter"):
        asked.append((scene.turn, scene.options))
        scene.play(answer)
    assert asked == [(colour, ("enter", "stay")) for colour in ("yellow", "blue", "red")]
    assert [scene[colour][-1] for colour in ("yellow", "blue", "red")] == [0, -1, 0]
    assert (scene.turn, scene.options) == ("yellow", ())


def test_declining_spares_the_car_on_start():
    scene = asking(red=[], green=[0, 14]).play("pop flag", "stay")
    assert (scene.kinds, scene["green"]) == (["stayed", "again"], [-1, -1, 0, 14])


def test_a_flag_passes_over_a_player_who_has_finished():
    scene = board("cars=1", red=[27], yellow=[], green=[]).play("pop 1", "pop flag")
    assert scene.who("entered") == ["yellow", "green"]


def test_a_car_hops_past_its_own_colour_to_the_next_empty_space():
    scene = board(red=[2, 5], green=[]).play("pop 3", "move 2")
    assert scene.events == (Event("moved", "red", 2, 6, "hop"),)


def test_a_hop_passes_cars_of_any_colour_and_bumps_nobody():
    scene = board(red=[12, 15, 17], green=[2, 4]).play("pop 3", "move 12")
    assert (scene["red"], scene["green"]) == ([-1, 15, 17, 19], [-1, -1, 2, 4])


def test_a_hop_beyond_the_last_space_enters_the_lane():
    scene = board(red=[24, 26], green=[13]).play("pop 2", "move 24")
    assert scene.events == (Event("lane", "red", 24, 31, "hop"),)


@pytest.mark.parametrize(("number", "end"), [(1, 27), (2, 31), (3, 31), (4, 31), (5, 31)])
def test_any_number_that_reaches_the_lanes_entrance_enters_the_lane(number, end):
    assert board(red=[26], green=[]).play(f"pop {number}")["red"][-1] == end


def test_the_lane_fills_from_its_far_end_even_when_the_count_overshoots():
    assert board(red=[27, 30, 31], green=[]).play("pop 5")["red"] == [-1, 29, 30, 31]


def test_a_car_in_the_lane_never_moves_again():
    assert board(red=[3, 8, 31], green=[]).play("pop 1").options == ("move 3", "move 8")


def test_a_count_that_ends_on_a_car_in_the_lane_is_no_hop():
    assert board(red=[26, 31], green=[]).play("pop 5").events[-1] == Event("lane", "red", 26, 30)


def test_a_player_who_is_asked_keeps_their_own_turn_for_later():
    scene = asking(red=[0], yellow=[], green=[0]).play("pop flag", "enter")
    assert [scene.turn, scene.play("pop 1").turn] == ["red", "yellow"]
