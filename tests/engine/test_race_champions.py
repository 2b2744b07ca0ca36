"""The rules of Race Champions."""

import pytest

from engine.deck import OUR_DECK, SIGNS
from engine.events import Event
from engine.race_champions import RaceChampions
from tests.engine.games import fresh, race

LAY = " ".join(("track", *OUR_DECK))


def test_cars_begin_on_the_line_with_no_tokens_and_41_unknown_signs():
    scene = fresh("race-champions")
    assert scene.game.describe(scene.position)["players"]["red"] == {"space": 0, "tokens": 0}
    assert scene.position.track == ("?",) * 41
    assert scene.game.faces == tuple("123456")


@pytest.mark.parametrize("number", range(1, 7))
def test_a_car_moves_as_many_signs_as_the_die_shows(number):
    assert race({}, red=3, green=0).play(f"pop {number}")["red"] == 3 + number


@pytest.mark.parametrize("card", [1, 41])
def test_the_first_and_the_last_sign_apply_like_the_rest(card):
    assert race({card: "oil"}, red=card - 1, green=0).play("pop 1").turn == "red"


def test_cars_share_a_sign():
    scene = race({}, red=0, green=3).play("pop 3")
    assert scene["red"] == scene["green"] == 3


def test_only_the_sign_where_a_move_ends_counts():
    scene = race({1: "guido", 2: "works4", 3: "?", 4: "oil"}, red=0, green=0).play("pop 5")
    assert (scene["red"], scene.turn, scene.position.repairing) == (5, "green", ())


@pytest.mark.parametrize("limit", range(1, 7))
@pytest.mark.parametrize("roll", range(1, 7))
def test_a_roll_within_the_speed_limit_earns_another(limit, roll):
    scene = race({10: f"limit{limit}"}, red=10 - roll, green=0).play(f"pop {roll}")
    assert scene.turn == ("red" if roll <= limit else "green")


def test_oil_earns_another_roll_each_time():
    scene = race({6: "oil", 12: "oil"}, red=0, green=0)
    assert [scene.play("pop 6").turn for _ in range(3)] == ["red", "red", "green"]


def test_mater_ends_the_turn_and_costs_no_more():
    scene = race({2: "mater"}, red=0, green=0).play("pop 2")
    assert (scene["red"], scene.turn, scene.play("pop 1").turn) == (2, "green", "red")


@pytest.mark.parametrize("sign", ["oil", "limit3"])
@pytest.mark.parametrize(("answer", "turn"), [("again", "red"), ("stay", "green")])
def test_ask_lets_the_player_decline_the_extra_roll(sign, answer, turn):
    scene = race({2: sign}, "extra_roll=ask", red=0, green=0).play("pop 2")
    assert scene.options == ("again", "stay")
    assert scene.game.is_choice(scene.position)
    assert (scene.play(answer).turn, scene.options) == (turn, ())


@pytest.mark.parametrize(("sign", "card", "end"), [("works2", 6, 4), ("works4", 6, 2), ("works4", 3, 0)])
def test_road_works_send_a_car_back_no_further_than_the_line(sign, card, end):
    scene = race({card: sign}, red=0, green=0).play(f"pop {card}")
    assert (scene["red"], scene.turn, scene.events[-1]) == (end, "green", Event("detour", "red", card, end))


@pytest.mark.parametrize("sign", ["oil", "guido", "works2", "?"])
def test_the_sign_at_the_end_of_a_detour_does_nothing(sign):
    scene = race({5: "works2", 3: sign}, red=0, green=0).play("pop 5")
    assert (scene["red"], scene.turn, scene.position.repairing) == (3, "green", ())


def test_detour_sign_applies_more_road_works():
    assert race({9: "works2", 7: "works4"}, "detour_sign=on", red=4, green=0).play("pop 5")["red"] == 3


@pytest.mark.parametrize(("sign", "turn"), [("oil", "red"), ("limit5", "red"), ("limit4", "green")])
def test_detour_sign_uses_the_same_roll(sign, turn):
    assert race({5: "works2", 3: sign}, "detour_sign=on", red=0, green=0).play("pop 5").turn == turn


def test_detour_sign_can_send_a_car_to_guido():
    assert race({5: "works2", 3: "guido"}, "detour_sign=on", red=0, green=0).play("pop 5", "pop 1").turn == "green"


def test_detour_sign_finds_no_sign_on_the_line():
    scene = race({2: "works4", 41: "oil"}, "detour_sign=on", red=0, green=0).play("pop 2")
    assert (scene["red"], scene.turn) == (0, "green")


def test_detour_sign_asks_about_an_unknown_card_and_remembers_the_roll():
    scene = race({5: "works2", 3: "?"}, "detour_sign=on", red=0, green=0).play("pop 5", "sign limit4")
    assert (scene.position.track[2], scene.turn) == ("limit4", "green")


@pytest.mark.parametrize("roll", range(1, 7))
def test_no_roll_gets_into_six_road_works_in_a_row_under_detour_sign(roll):
    block = {card: ("works2", "works4")[card % 2] for card in range(11, 17)}
    assert race(block, "detour_sign=on", red=10, green=0).play(f"pop {roll}")["red"] <= 10


def test_guido_costs_exactly_one_turn_which_needs_no_action():
    scene = race({2: "guido"}, red=0, green=10).play("pop 2", "pop 1")
    assert (scene.events[-1], scene.turn) == (Event("missed", "red", None, 2), "green")
    assert (scene.play("pop 1").turn, scene["red"]) == ("red", 2)


def test_the_game_does_not_hang_when_everyone_is_with_guido():
    scene = race({2: "guido"}, red=0, green=0).play("pop 2", "pop 2")
    assert (scene.who("missed"), scene.turn, scene.position.repairing) == (["red", "green"], "red", ())


def test_an_unknown_card_is_asked_about_once_and_then_applies():
    scene = fresh("race-champions").play("pop 2")
    assert scene.options == tuple(f"sign {sign}" for sign in SIGNS)
    assert len(scene.options) == 11
    assert not scene.game.is_choice(scene.position)
    assert scene.play("sign works4")["red"] == 0
    assert (scene.play("pop 2")["green"], scene.options) == (0, ())


def test_a_second_roll_cannot_come_before_the_sign_is_named():
    fresh("race-champions").play("pop 2").refuses("pop 2", "must play sign")


def test_the_last_sign_is_not_the_finish():
    assert race({}, red=40, green=0).play("pop 1").position.tokens == (0, 0)


@pytest.mark.parametrize("roll", [2, 6])
def test_reaching_or_passing_the_line_wins_a_token_and_all_cars_return(roll):
    scene = race({}, red=40, green=17).play(f"pop {roll}")
    assert (scene.position.tokens, scene["red"], scene["green"], scene.position.finished) == ((1, 0), 0, 0, ())


def test_the_player_to_the_winners_left_starts_the_next_race():
    assert race({}, red=0, yellow=41, blue=0).play("pop 1", "pop 1").turn == "blue"


def test_a_new_race_clears_guido():
    scene = race({2: "guido"}, red=0, green=41).play("pop 2", "pop 1")
    assert (scene.turn, scene.position.repairing) == ("red", ())


def test_learned_signs_stay_from_race_to_race():
    scene = race({2: "?"}, red=0, green=41).play("pop 2", "sign guido", "pop 1")
    assert scene.position.track[1] == "guido"


def test_a_track_can_be_laid_before_any_races_first_roll_and_not_after():
    scene = race({}, red=0, green=41).play("pop 1")
    scene.refuses(LAY, "before a race's first roll")
    assert scene.play("pop 1", LAY).position.track == OUR_DECK


def test_a_family_may_lay_any_41_signs_even_equal_ones_side_by_side():
    assert fresh("race-champions").play("track" + " oil" * 40 + " ?").position.track == ("oil",) * 40 + ("?",)


def test_a_track_of_the_wrong_length_or_with_a_strange_sign_is_refused():
    fresh("race-champions").refuses("track" + " oil" * 40, "41 signs, not 40")
    fresh("race-champions").refuses("track gido" + " oil" * 40, "did you mean guido")


def test_the_second_token_ends_the_game_and_names_the_champion_alone():
    scene = race({}, red=41, green=0).play("pop 1", "fix green 0 41", "pop 1")
    assert (scene.position.tokens, scene.turn) == ((1, 1), "red")
    scene.play("pop 1", "fix green 0 41", "pop 1")
    assert (scene.position.finished, scene.turn, scene["red"], scene["green"]) == (("green",), None, 0, 0)


def test_a_sign_left_unknown_ends_the_turn_and_is_asked_about_again():
    game = RaceChampions(["red", "green"])
    asked, _ = game.play(game.start, "pop 3")
    passed, _ = game.play(asked, "sign ?")
    assert (passed.turn, passed.spaces, passed.track) == ("green", (3, 0), game.start.track)
    assert game.play(passed, "pop 3")[0].options == asked.options


@pytest.mark.parametrize(("check", "turn"), [("3", "red"), ("4", "green")])
def test_a_fresh_roll_can_meet_the_limit_in_place_of_the_one_that_landed_and_moves_nothing(check, turn):
    scene = race({5: "limit3"}, "limit_roll=fresh", red=0, green=0).play("pop 5")
    assert scene.turn == "red"
    scene.play(f"pop {check}")
    assert (scene["red"], scene.turn, scene.kinds[1]) == (5, turn, "checked")
    assert scene.play("pop 1")[turn] == {"red": 6, "green": 1}[turn]


def test_the_family_may_decline_the_roll_that_a_fresh_one_has_earned():
    scene = race({1: "limit3"}, "limit_roll=fresh extra_roll=ask", red=0, green=0).play("pop 1")
    assert (scene.options, scene.play("pop 2").options) == ((), ("again", "stay"))


@pytest.mark.parametrize(
    ("fix", "end"), [("fix red 5 0", 2), ("card 5 oil", 7), ("card 5 limit1", 5), ("card 9 oil", 5)]
)
def test_a_fresh_roll_drives_if_a_fix_has_taken_the_limit_away(fix, end):
    assert race({5: "limit3"}, "limit_roll=fresh", red=0, green=0).play("pop 5", fix, "pop 2")["red"] == end


def test_a_fresh_roll_is_not_owed_by_whoever_is_given_the_turn():
    assert race({5: "limit3"}, "limit_roll=fresh", red=0, green=0).play("pop 5", "turn green", "pop 2")["green"] == 2


@pytest.mark.parametrize(("rule", "starter"), [("left", "green"), ("winner", "yellow"), ("first", "red")])
def test_who_starts_the_next_race_is_a_house_rule(rule, starter):
    scene = race({}, f"next_starter={rule}", red=0, yellow=41, green=0).play("pop 1", "pop 1")
    assert scene.turn == starter


def test_if_the_first_player_has_left_the_next_one_starts():
    scene = race({}, "next_starter=first", red=0, yellow=0, green=41).play("drop red", "pop 1", "pop 1")
    assert scene.turn == "yellow"
