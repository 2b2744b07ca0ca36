"""The actions that bring the box into line with the real board: fix, place, turn, drop, card and stop."""

import pytest

from engine.events import Event
from tests.engine.games import fresh, lap, race


def cars(rules="", **placed):
    return lap("cars-trouble", rules, **placed)


def flag_round():
    """Red popped a flag and has come out. Yellow is being asked, and green is still to come."""
    return cars("flag_entry=ask", red=[], yellow=[], green=[]).play("pop flag", "enter")


@pytest.mark.parametrize(("start", "end", "after"), [(5, 8, [-1, 8]), (5, -1, [-1, -1]), (-1, 3, [3, 5])])
def test_a_fix_puts_a_car_where_it_really_is_and_costs_no_turn(start, end, after):
    scene = cars("cars=2", red=[], green=[5]).play(f"fix green {start} {end}")
    assert (scene["green"], scene.turn, scene.events) == (after, "red", (Event("fixed", "green", start, end),))


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("fix red 4 6", "no car on 4"),
        ("fix red 5 5", "there already"),
        ("fix red 5 9", "a red car is on that space"),
        ("fix red 5 31", "a red car is on that space"),
        ("fix red 5 16", "a yellow car is on that space"),
        ("fix red 5 32", "no space 32"),
        ("fix red 5 -2", "no space -2"),
        ("fix red five 6", "not the number"),
        ("fix blue -1 3", "blue is not playing"),
        ("fix red 5", "fix needs"),
        ("turn red", "turn already"),
        ("turn", "needs one colour"),
        ("drop pink", "unknown colour"),
        ("card 3 oil", "not open"),
    ],
)
def test_a_fix_that_cannot_be_true_is_refused(action, reason):
    lap("trouble", red=[5, 9, 31], yellow=[2]).refuses(action, reason)


def test_a_fix_keeps_the_cars_trouble_lane_packed():
    scene = cars(red=[5, 31], green=[])
    assert scene.play("fix red 5 28")["red"] == [-1, -1, 30, 31]
    scene.refuses("fix red 31 28", "in the lane already")
    assert scene.play("fix red 31 20")["red"] == [-1, -1, 20, 31]


def test_a_fix_into_or_out_of_the_cars_trouble_lane_may_name_any_of_its_spaces():
    scene = cars(red=[5, 30, 31], yellow=[], green=[])
    scene.refuses("fix red 28 20", "no car on 28")
    assert scene.play("fix red 5 31", "fix red -1 31")["red"] == [28, 29, 30, 31]
    assert scene.play("fix red 31 20")["red"] == [20, 29, 30, 31]


@pytest.mark.parametrize("end", [-1, 28, 29])
def test_a_fix_off_the_track_is_not_blocked_by_cars_around_start(end):
    assert end in lap("trouble", "cars=3", red=[5, 6, 7], yellow=[13, 14, 15]).play(f"fix red 5 {end}")["red"]


@pytest.mark.parametrize(("end", "owner"), [(0, "yellow"), (28, "red")])
def test_start_and_the_first_lane_space_hold_one_car_too(end, owner):
    lap("trouble", red=[5, 28], yellow=[14]).refuses(f"fix red 5 {end}", f"a {owner} car is on that space")


def test_a_fix_moves_a_car_within_the_classic_lane():
    assert lap("trouble", red=[31], green=[]).play("fix red 31 28")["red"][-1] == 28


def test_a_fix_can_finish_a_player_and_take_it_back():
    scene = cars("cars=1", red=[5], yellow=[1], green=[1]).play("fix red 5 31")
    assert (scene.position.finished, scene.turn) == (("red",), "yellow")
    scene.refuses("turn red", "has finished")
    scene.refuses("drop red", "has finished")
    assert scene.play("fix red 31 5").position.finished == ()
    assert scene.play("pop 1", "pop 1").turn == "red"


def test_a_fix_during_a_choice_keeps_the_pop_and_offers_the_cars_afresh():
    scene = cars(red=[2, 9], green=[]).play("pop 3", "fix red 9 11")
    assert (scene.position.face, scene.options) == ("3", ("move 2", "move 11"))


def test_a_fix_that_leaves_one_move_plays_it():
    scene = cars(red=[2, 9], green=[]).play("pop 3", "fix red 9 -1")
    assert (scene.kinds, scene["red"][-1], scene.turn) == (["fixed", "moved"], 5, "green")


def test_a_fix_that_leaves_no_move_passes_the_turn():
    scene = lap("trouble", red=[25, 27], green=[]).play("pop 4", "fix red 25 31")
    assert (scene.kinds, scene.turn) == (["fixed", "passed"], "green")


def test_a_fix_during_a_flag_round_carries_on_from_the_same_player():
    assert flag_round().play("fix red 0 3").turn == "yellow"
    assert flag_round().play("fix yellow -1 0").turn == "green"


def test_turn_hands_over_the_pop_and_moves_nothing():
    scene = cars(red=[2, 9], yellow=[], green=[]).play("pop 3", "turn green")
    assert (scene.turn, scene.options, scene.position.face, scene["red"]) == ("green", (), None, [-1, -1, 2, 9])
    assert scene.play("pop 1").turn == "red"


def test_turn_ends_a_flag_round():
    scene = flag_round().play("turn green")
    assert (scene.position.popper, scene.options, scene["yellow"]) == ("green", (), [-1] * 4)


def test_turn_cannot_throw_away_ones_own_pop_or_question():
    cars(red=[2, 9], green=[]).play("pop 3").refuses("turn red", "turn already")
    flag_round().refuses("turn yellow", "turn already")


def test_turn_gives_a_fresh_three_tries():
    scene = fresh("trouble", rules="three_tries=on").play("pop 1", "pop 1", "turn green")
    assert [scene.play("pop 1").turn for _ in range(3)] == ["green", "green", "red"]


def test_a_player_who_drops_out_clears_their_cars_and_gets_no_turn_or_flag():
    scene = cars(red=[], yellow=[4, 31], green=[]).play("drop yellow")
    assert scene.events[1:] == (Event("removed", "yellow", 4, -1), Event("removed", "yellow", 31, -1))
    assert scene["yellow"] == [-1] * 4
    assert scene.play("pop flag").who("entered") == ["red", "green"]
    assert scene.play("pop 1").turn == "green"
    for action in ("drop yellow", "turn yellow", "fix yellow -1 3"):
        scene.refuses(action, "not playing")


def test_dropping_out_during_ones_own_choice_passes_the_turn():
    scene = cars(red=[2, 9], yellow=[], green=[]).play("pop 3", "drop red")
    assert (scene.turn, scene.options) == ("yellow", ())


def test_anothers_dropping_out_leaves_a_choice_open():
    scene = cars(red=[2, 9], yellow=[], green=[]).play("pop 3", "drop green")
    assert (scene.turn, scene.options) == ("red", ("move 2", "move 9"))


def test_a_flag_round_goes_on_when_the_player_being_asked_drops_out():
    scene = flag_round().play("drop yellow")
    assert (scene.turn, scene.options) == ("green", ("enter", "stay"))
    assert scene.play("enter").turn == "red"


def test_a_flag_round_ends_when_its_popper_drops_out():
    scene = flag_round().play("drop red")
    assert (scene.turn, scene.options) == ("yellow", ())


def test_a_player_who_drops_out_takes_no_place():
    scene = cars("cars=1", red=[27], yellow=[], green=[]).play("pop 1", "drop yellow")
    assert (scene.position.finished, scene.turn) == (("red", "green"), None)


def test_a_race_fix_moves_the_car_and_applies_no_sign():
    scene = race({7: "works4"}, red=3, green=0).play("fix red 3 7")
    assert (scene["red"], scene.turn) == (7, "red")
    scene.refuses("fix red 3 8", "no car on 3")
    scene.refuses("fix red 7 42", "no space 42")
    assert scene.play("fix red 7 0")["red"] == 0


def test_a_race_fix_during_a_question_applies_the_card_that_the_car_is_really_on():
    scene = race({3: "?", 7: "works4"}, red=0, green=0).play("pop 3", "fix green 0 7")
    assert (scene.turn, scene["green"], len(scene.options)) == ("red", 7, 11)
    assert (scene.play("fix red 3 7")["red"], scene.turn) == (3, "green")


@pytest.mark.parametrize("fix", ["fix red 2 3", "turn red"])
def test_a_fix_or_a_turn_frees_a_car_from_guido(fix):
    assert race({2: "guido"}, red=0, green=0).play("pop 2", fix).position.repairing == ()


def test_turn_drops_a_question_about_a_sign():
    scene = fresh("race-champions").play("pop 3", "turn green")
    assert (scene.turn, scene.options, scene.position.track[2]) == ("green", (), "?")


def test_a_racer_who_drops_out_is_skipped_in_this_race_and_the_next():
    scene = race({3: "?"}, red=0, yellow=0, green=41).play("pop 3", "drop red")
    assert (scene.turn, scene.options, scene["red"]) == ("yellow", (), 0)
    assert scene.events[-1] == Event("removed", "red", 3, 0)
    assert scene.play("pop 1", "pop 1").turn == "yellow"


def test_card_corrects_a_sign_for_later_landings_and_moves_no_car():
    scene = race({}, red=0, green=0).play("pop 5", "card 5 works2")
    assert (scene["red"], scene.turn) == (5, "green")
    assert scene.play("pop 5")["green"] == 3


def test_card_reaches_the_first_and_the_last_sign():
    track = fresh("race-champions").play("card 1 oil", "card 41 guido").position.track
    assert track == ("oil", *"?" * 39, "guido")


def test_correcting_another_card_does_not_apply_the_cars_own_sign_again():
    assert race({3: "oil"}, "extra_roll=ask", red=0, green=0).play("pop 3", "card 9 guido").kinds == ["learned"]


def test_card_can_forget_a_sign():
    assert len(race({}, red=0, green=0).play("card 5 ?", "pop 5").options) == 11


def test_card_answers_a_question_only_if_it_is_about_that_card():
    scene = fresh("race-champions").play("pop 3", "card 4 oil")
    assert len(scene.options) == 11
    assert (scene.play("card 3 works2")["red"], scene.turn) == (1, "green")


def test_card_withdraws_an_extra_roll_that_the_true_sign_does_not_give():
    scene = race({3: "oil"}, "extra_roll=ask", red=0, green=0).play("pop 3", "card 3 limit2")
    assert (scene.turn, scene.options) == ("green", ())


@pytest.mark.parametrize(
    ("action", "reason"),
    [("card 0 oil", "no card 0"), ("card 42 oil", "no card 42"), ("card 3 oli", "unknown sign"), ("card 3", "needs")],
)
def test_a_card_that_does_not_exist_is_refused(action, reason):
    fresh("race-champions").refuses(action, reason)


def test_place_moves_two_cars_as_one_step_and_plays_the_pop_in_hand_only_from_where_they_end():
    scene = cars(red=[14, 25], green=[3]).play("pop 3", "place red -1 -1 11 28")
    assert (scene["red"], scene["green"][-1], scene.who("bumped")) == ([-1, -1, 14, 31], 3, [])


def test_place_keeps_a_choice_open_with_the_cars_as_they_now_stand():
    scene = cars(red=[2, 9], green=[]).play("pop 3", "place red 12 -1 1 -1")
    assert (scene.position.face, scene.options) == ("3", ("move 1", "move 12"))


def test_place_finishes_nobody_until_all_of_its_cars_are_placed():
    scene = cars("cars=2", red=[25, 31], green=[]).play("place red 31 20")
    assert (scene.position.finished, scene.turn) == ((), "red")


def test_place_swaps_two_colours_and_bumps_nobody():
    scene = lap("trouble", "cars=1", red=[5], yellow=[1]).play("place red 15 yellow 19")
    assert (scene["red"], scene["yellow"], scene.kinds) == ([15], [19], ["placed", "placed", "fixed", "fixed"])


def test_place_may_say_what_the_box_has_already():
    scene = cars(red=[5, 31], green=[])
    before = scene.position
    assert scene.play("place red 28 5 -1 -1").position == before


def test_place_can_finish_a_player_and_take_it_back():
    scene = cars("cars=1", red=[5], yellow=[1], green=[1]).play("place red 29")
    assert (scene.position.finished, scene.turn) == (("red",), "yellow")
    assert scene.play("place red 5").position.finished == ()


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("place", "place needs a colour"),
        ("place 5 9", "place needs a colour"),
        ("place red 5", "each car: 2, not 1"),
        ("place red 5 9 yellow", "each car: 2, not 0"),
        ("place red 5 5", "two red cars are on one space"),
        ("place red 30 30", "two red cars are on one space"),
        ("place red 5 16", "a red car and a yellow car are on one space"),
        ("place red 5 32", "no space 32"),
        ("place red 5 9x", "not the number"),
        ("place red 5 9 red 5 9", "named twice"),
        ("place blue 1 2", "blue is not playing"),
        ("place pink 1 2", "unknown colour"),
        ("stop", "nobody has won"),
        ("stop red", "stands alone"),
    ],
)
def test_a_place_that_cannot_be_true_and_an_early_stop_are_refused(action, reason):
    lap("trouble", "cars=2", red=[5, 9], yellow=[2]).refuses(action, reason)


def test_place_in_a_race_applies_only_the_sign_that_was_being_asked_about():
    scene = race({3: "?", 7: "works4"}, red=0, green=0).play("pop 3", "place red 3 green 7")
    assert (scene["green"], len(scene.options)) == (7, 11)
    assert (scene.play("place red 7 green 3")["red"], scene.turn) == (3, "green")
    scene.refuses("place red 42", "no space 42")
    scene.refuses("place red 1 2", "each car: 1, not 2")


@pytest.mark.parametrize(
    ("fixes", "repairing"), [(["place red 2"], ("red",)), (["place red 3"], ()), (["card 2 oil", "place red 2"], ())]
)
def test_a_placed_car_misses_its_turn_only_while_it_stays_at_guido(fixes, repairing):
    assert race({2: "guido"}, red=0, green=0).play("pop 2", *fixes).position.repairing == repairing


def test_stop_ends_the_game_after_a_winner_and_gives_no_more_places():
    scene = cars("cars=2", red=[27, 31], yellow=[1, 5], green=[]).play("pop 1", "pop 2", "stop")
    assert (scene.turn, scene.options, scene.position.face, scene.position.finished) == (None, (), None, ("red",))
    scene.refuses("pop 1", "over")
