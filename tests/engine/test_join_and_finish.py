"""The rulings for `join` and `finish`, one example each."""

import pytest

from engine import BadRecord, IllegalAction, new_game, read_record


def played(name, players, *actions, **rules):
    game = new_game(name, players.split(), rules)
    position = game.start
    for action in actions:
        position, _ = game.play(position, action)
    return game.describe(position)


def test_a_latecomer_lines_up_as_at_the_start_and_plays_when_the_turn_reaches_its_seat():
    joined = played("cars-trouble", "red green", "join yellow")
    assert (joined["turn"], joined["players"]["yellow"]) == ("red", {"cars": [-1, -1, -1, 0]})
    assert list(joined["players"]) == ["red", "yellow", "green"]
    assert played("cars-trouble", "red green", "join yellow", "pop 1")["turn"] == "yellow"
    assert played("trouble", "red yellow", "join blue")["players"]["blue"] == {"cars": [-1] * 4}


def test_a_car_that_would_begin_on_a_taken_start_waits():
    players = played("cars-trouble", "red green", "fix red 0 7", "join yellow")["players"]
    assert (players["red"]["cars"], players["yellow"]["cars"]) == ([-1, -1, -1, 7], [-1] * 4)


def test_a_latecomer_comes_out_on_a_flag_and_bumps_and_is_bumped():
    actions = ("fix red 0 7", "join yellow", "pop flag")
    assert played("cars-trouble", "red green", *actions)["players"]["red"]["cars"] == [-1, -1, -1, 0]
    actions = ("fix red 0 6", "join yellow", "pop 1")
    assert played("cars-trouble", "red green", *actions)["players"]["yellow"]["cars"] == [-1] * 4


def test_a_racer_who_left_with_a_token_comes_back_on_the_line_without_it():
    back = played(
        "race-champions", "red yellow green", "tokens yellow 1", "fix yellow 0 9", "drop yellow", "join yellow"
    )
    assert (back["players"]["yellow"], back["dropped"]) == ({"space": 0, "tokens": 0}, [])


def test_a_die_takes_a_latecomer_only_if_it_keeps_turns_and_has_no_finish():
    assert played("die", "red green", "join yellow", "pop 1")["turn"] == "yellow"
    with pytest.raises(IllegalAction, match="no seats"):
        played("die", "", "join red")
    with pytest.raises(IllegalAction, match="no winner"):
        played("die", "red green", "finish")


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        (["join red"], "red is playing already"),
        (["join blue", "join blue"], "blue is playing already"),
        (["join pink"], "pink"),
        (["join"], "join needs one colour"),
        (["finish red"], "finish stands alone"),
        (["finish", "join blue"], "the game is over"),
        (["join blue", "turn yellow"], "yellow is not playing"),
    ],
)
def test_a_wrong_one_says_why(actions, why):
    with pytest.raises(IllegalAction, match=why):
        played("trouble", "red green", *actions)


@pytest.mark.parametrize(
    ("places", "order"),
    [
        ("red -1 31 green 26 27", "red green"),  # a car in the lane beats any two on the track
        ("red 3 28 green 2 31", "red green"),  # how far up the lane does not count
        ("red 0 5 green -1 5", "red green"),
        ("red 2 3 green 1 4", "green red"),  # level, and green plays later
    ],
)
def test_a_finish_goes_by_the_lane_then_the_other_cars_then_the_later_seat(places, order):
    assert played("trouble", "red green", f"place {places}", "finish", cars="2")["finished"] == order.split()


def test_a_finish_keeps_earlier_places_and_leaves_out_whoever_dropped_out():
    actions = ("fix green -1 28", "fix yellow -1 20", "drop yellow", "fix red -1 3", "finish")
    assert played("trouble", "red green yellow blue", *actions, cars="1")["finished"] == ["green", "red", "blue"]


def test_a_race_is_finished_by_tokens_and_then_space():
    actions = ("tokens green 1", "place red 30 yellow 20", "finish")
    assert played("race-champions", "red yellow green", *actions)["finished"] == ["green", "red", "yellow"]


def test_only_a_colour_that_plays_at_some_time_has_a_name_or_a_driver():
    headers = "game: trouble\nplayers: red green\ndrivers: blue=little\nname: blue Late\n\n"
    record = read_record(headers + "Join  Blue\n")
    assert (record.players, record.drivers, record.names) == (
        ("red", "green", "blue"),
        {"blue": "little"},
        {"blue": "Late"},
    )
    with pytest.raises(BadRecord, match="blue is not playing"):
        read_record(headers + "join yellow\n")
