"""How the box tells that a car has bumped one of its own colour, and takes that back."""

import pytest

from firmware.match.slips import slips
from firmware.settings.reader import parse_settings
from firmware.wording import in_language, words
from tests.playing.setting_up import open_more


def red_on_4_and_7(boot, cars=(4, 7, -1, -1), **more):
    """Red has popped a 3. With numbers, the cars are in their order."""
    rig = boot("trouble", rules={"own_bump": "on"}, **more).start()
    rig.place({"red": list(cars)})
    rig.pop("3")
    return rig


def by_number(rig):
    return [car.place for car in rig.scene.game_state.cars if car.colour == "red"]


def test_the_choice_warns_and_the_pick_says_which_car_goes_back(boot):
    rig = red_on_4_and_7(boot)
    rig.step()
    assert rig.view.victim == "red"
    assert rig.voice.clips == "land.start-green from.before-3-green option-back would-bump-own"
    rig.pop()
    assert (rig.picture.colour, rig.picture.symbols) == ("red", ("bump", "car", "garage"))
    assert rig.voice.saying == "It lands on your own car. That one goes back. Over to Green."


def test_a_forced_one_names_the_mover_among_the_cars_as_they_stood(boot):
    rig = boot("mens-erger-je-niet").start().arrange("place red -1 -1 0 3")
    rig.pop("3")
    assert rig.voice.clips == "face-3 land.past-3-red from.start-red move-back back-own turn-green"
    assert (rig.picture.move, rig.picture.others) == (("red", 0, 3), (3,))


@pytest.mark.parametrize(("cars", "bumped", "after"), [((4, 7), 2, [7, -1]), ((7, 4), 1, [-1, 7])])
def test_with_numbers_the_car_that_stood_there_goes_back_and_undo_returns_both(boot, cars, bumped, after):
    rig = red_on_4_and_7(boot, (*cars, -1, -1), numbered=True)
    rig.take("move 4")
    assert (by_number(rig)[:2], rig.voice.clips) == (after, f"back-own car-{bumped} turn-green")
    assert rig.picture.symbols == ("bump", f"car-{bumped}", "garage")
    rig.press("undo")
    assert f"car-{3 - bumped} to.before-3-green then-pop" in rig.voice.clips  # its space is cleared first
    rig.pop()
    assert f"car-{bumped} to.start-green" in rig.voice.clips
    assert by_number(rig)[:2] == list(cars)


def test_with_plain_pawns_a_restart_and_an_undo_each_name_one_move_that_is_safe_to_repeat(boot):
    rig = red_on_4_and_7(boot)
    rig.take("move 4")
    rig.restart()
    rig.pop()
    assert "face-3 name-red from.before-3-green to.waiting was-made" in rig.voice.clips
    rig.press("undo")
    assert rig.voice.clips.startswith("put-back name-red from.waiting to.before-3-green")
    assert rig.voice.clips.count("from.") == 1


def test_it_is_a_likely_slip(boot):
    rig = red_on_4_and_7(boot, numbered=True)
    rig.take("move 7")
    slip = slips(rig.match)[0]
    assert (slip.kind, [car.place for car in slip.cars if car.colour == "red"]) == ("other-car", [7, -1, -1, -1])


@pytest.mark.parametrize(("edition", "is_asked"), [("trouble", True), ("trouble-warp", False)])
def test_set_up_asks_about_it_only_on_a_board_without_warps(boot, edition, is_asked):
    rig = boot(edition)
    open_more(rig, "House rules")
    assert any(choice.value == "own_bump" for choice in rig.scene.choices) == is_asked


def test_the_settings_take_the_rule_and_the_edition():
    given = parse_settings('[game]\nname = "mens-erger-je-niet"\n[rules.trouble]\nown_bump = true\n')
    assert (given.game.name, given.rules) == ("mens-erger-je-niet", {"trouble": {"own_bump": "on"}})


def test_dutch_calls_the_german_rules_by_their_german_name():
    with in_language("nl"):
        assert words("game.maedn") == "Mensch ärgere dich nicht"
        assert words("game.mens-erger-je-niet") == "Mens erger je niet"
