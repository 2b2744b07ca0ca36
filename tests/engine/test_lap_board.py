"""What Cars Trouble and classic Trouble have in common, with red opposite green in both."""

import pytest

from engine.events import Event
from tests.engine.games import fresh, lap

SEATS = "seats=red,yellow,green,blue "


@pytest.fixture(params=["cars-trouble", "trouble"])
def board(request):
    return lambda rules="", **cars: lap(request.param, SEATS + rules, **cars)


def test_a_lap_is_28_spaces_and_the_lane_four_more(board):
    game = board(red=[], green=[]).game
    assert [game.space(colour, 0) for colour in game.seats] == [0, 7, 14, 21]
    assert (game.lap, game.last) == (28, 31)


def test_side_sets_the_lap_and_where_the_lane_begins(board):
    assert board("side=10", red=[27], green=[]).play("pop 4").kinds == ["popped", "moved"]
    assert board("side=10", red=[39], green=[]).play("pop 4")["red"] == [-1, -1, -1, 43]


@pytest.mark.parametrize("name", ["cars-trouble", "trouble"])
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_cars_sets_how_many_each_player_has(name, count):
    assert len(fresh(name, rules=f"cars={count}")["green"]) == count


def test_a_move_that_is_the_only_one_is_played_at_once(board):
    scene = board(red=[2], green=[]).play("pop 3")
    assert scene.events == (Event("popped", "red", detail="3"), Event("moved", "red", 2, 5))
    assert (scene.turn, scene.options) == ("green", ())


def test_the_player_picks_any_one_car(board):
    scene = board(red=[2, 9], green=[]).play("pop 3")
    assert (scene.turn, scene.options, scene["red"]) == ("red", ("move 2", "move 9"), [-1, -1, 2, 9])
    assert scene.play("move 2")["red"] == [-1, -1, 5, 9]
    assert scene.turn == "green"


def test_a_second_pop_cannot_come_before_the_move(board):
    board(red=[2, 9], green=[]).play("pop 3").refuses("pop 3", "must play move 2 or move 9")


def test_a_move_cannot_be_declined_or_made_before_the_pop(board):
    scene = board(red=[2, 9], green=[])
    scene.refuses("move 2", "must pop")
    scene.play("pop 3").refuses("stay", "must play")


def test_landing_on_an_opponent_sends_it_back_and_takes_its_space(board):
    scene = board(red=[13], green=[2]).play("pop 3")
    assert (scene["red"][-1], scene["green"]) == (16, [-1] * 4)
    assert scene.events[-1] == Event("bumped", "green", 2, -1, "red")


def test_full_spaces_count_and_a_car_merely_passed_is_not_bumped(board):
    scene = board(red=[13, 15], green=[0, 2]).play("pop 4", "move 13")
    assert (scene["red"], scene["green"]) == ([-1, -1, 15, 17], [-1, -1, 0, 2])


@pytest.mark.parametrize("steps", [steps for steps in range(28) if steps != 14])  # 14 is red's own Start
def test_no_track_space_is_safe(board, steps):
    target = (steps + 14) % 28
    assert board(red=[target - 1], green=[steps]).play("pop 1").who("bumped") == ["green"]


def test_a_car_enters_its_own_lane_and_drives_past_the_others(board):
    scene = board(red=[12], green=[31]).play("pop 5")
    assert (scene["red"][-1], scene["green"][-1]) == (17, 31)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_car_that_enters_the_lane_bumps_nobody_beyond_the_lanes_entrance(board, number):
    scene = board(red=[27], green=[14, 15, 16, 17]).play(f"pop {number}")
    assert (scene.kinds, scene["green"]) == (["popped", "lane"], [14, 15, 16, 17])


def test_the_fourth_car_into_the_lane_leaves_an_opponent_on_start_alone(board):
    assert board(red=[27, 29, 30, 31], green=[14]).play("pop 1")["green"][-1] == 14


def test_with_nothing_to_move_the_turn_passes_and_the_game_does_not_hang(board):
    scene = board(red=[31], green=[]).play("pop 3")
    assert (scene.kinds, scene.turn, scene.options) == (["popped", "passed"], "green", ())
    assert scene.play("pop 3").turn == "red"


def test_three_cars_home_are_not_a_win(board):
    assert board(red=[27, 30, 31], green=[]).play("pop 2").position.finished == ()


@pytest.mark.parametrize(("winner", "loser"), [("red", "green"), ("green", "red")])
def test_the_win_goes_to_whoever_brought_their_last_car_home(board, winner, loser):
    scene = board(red=[27, 29, 30, 31], green=[27, 29, 30, 31])
    if winner == "green":
        scene.play("turn green")
    assert scene.play("pop 1").position.finished == (winner, loser)
    assert scene.events[-2:] == (Event("finished", winner, detail="1"), Event("finished", loser, detail="2"))
    assert scene.turn is None


def test_play_goes_on_for_second_and_third_and_skips_those_who_are_home(board):
    scene = board("cars=1", red=[27], yellow=[3], green=[27], blue=[26]).play("pop 1")
    assert (scene.position.finished, scene.turn) == (("red",), "yellow")
    assert [scene.play("pop 1").turn for _ in range(4)] == ["green", "blue", "yellow", "blue"]
    assert scene.play("pop 1").position.finished == ("red", "green", "blue", "yellow")
