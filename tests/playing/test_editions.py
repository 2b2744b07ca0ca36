"""Choosing an edition, matching its board, and how its special spaces and its red 1 are told."""

import pytest

from engine.editions import NAMED, Edition, editions
from engine.record import write_record
from firmware import wording
from firmware.scene.views import Consequence, Landed, Stretch, Wave
from firmware.settings.reader import parse_settings
from firmware.textfile import TextError
from firmware.web import set_up
from tests.playing.setting_up import board_differs, open_more
from tests.rig import FOUR, settings

WARP = "trouble-warp"


def screens_until(rig, screen):
    seen, number = [], rig.match and rig.match.number
    while rig.screen != screen:
        assert not rig.match or rig.match.number == number, f"set-up never came to {screen}"
        seen.append(rig.screen)
        rig.pop()
    return seen


def test_set_up_asks_which_board_with_the_cars_games_first(boot):
    rig = boot()
    assert rig.voice.saying == "Which board? Cars Trouble"
    assert [choice.value for choice in rig.scene.choices][:-1] == list(editions())


@pytest.mark.parametrize(
    ("board", "asked"),
    [
        ("cars-trouble", ["side", "die"]),
        ("race-champions", []),
        ("trouble", ["side", "red_one"]),
        (WARP, ["side", "red_one", "warp", "double"]),
        ("maedn", ["side", "red_one"]),
    ],
)
def test_a_board_that_differs_is_asked_about_and_pop_accepts_each_default(boot, board, asked):
    rig = boot(board)
    board_differs(rig)
    assert screens_until(rig, "players") == [*(f"rule-{name}" for name in asked), "seats"]
    assert rig.start().match.game.rules == editions()[board].every_rule({})
    assert rig.saved.answers.matched == (board,)


def test_a_set_up_that_is_given_up_has_matched_nothing(boot):
    rig = boot()
    screens_until(rig, "players")
    rig.restart()
    assert rig.saved.answers.matched == ()


def test_a_board_of_32_spaces_is_one_step_away_and_each_edition_keeps_its_own_count(boot):
    rig = boot()
    board_differs(rig)
    assert "count the steps from one Start to the next" in rig.voice.saying
    rig.step()
    assert (type(rig.view), rig.view.steps, rig.voice.saying) == (Stretch, 8, "8 spaces")
    assert rig.start().match.game.lap == 32
    assert rig.saved.answers._replace(game="trouble").to_game().lap == 28


def test_set_up_offers_no_answer_that_would_clash(boot):
    rig = boot(WARP)
    board_differs(rig)
    rig.take("5")
    rig.pop()
    assert [choice.value for choice in rig.scene.choices] == ["off", "1", "2", "3", "4"]
    rig.take("3")
    assert [choice.value for choice in rig.scene.choices] == ["off", "1", "2", "4"]
    rules = rig.start().match.game.rules
    assert (rules["side"], rules["warp"], rules["double"]) == ("5", "3", "off")


@pytest.mark.parametrize("name", NAMED)
def test_pop_alone_plays_each_edition_to_the_podium(boot, name):
    rig = boot(name, players="", buttons=1, rules={"cars": "2"}).start()
    rig.restart()
    rig.play_until(lambda: rig.screen == "podium")
    assert (rig.match.board_name, rig.scene.game_state.game) == (name, name)
    assert write_record(rig.match.record()).startswith("game: trouble\n")
    rig.pop()
    assert (rig.match.number, rig.match.board_name) == (2, name)


def test_an_edition_is_one_entry_and_its_name(boot, monkeypatch):
    monkeypatch.setitem(NAMED, "long", Edition("trouble", "Long Trouble", "board-L", {"side": "9", "double": "8"}))
    monkeypatch.setitem(wording.catalogue()._catalog, "game.long", "Long Trouble")
    rig = boot()
    rig.take("Long Trouble")
    board_differs(rig)
    assert screens_until(rig, "seats") == ["rule-side", "rule-red_one", "rule-double"]
    assert rig.start().match.game.board.track[8].mark == "double"
    assert "Long Trouble" in [game["title"] for game in set_up.form(rig.saved.answers)["games"]]
    assert parse_settings("game.name = Long Trouble\nrules.long.cars = 2").game.name == "long"


def test_a_warp_is_told_with_both_its_bumps(boot):
    rig = boot(WARP, FOUR).start().arrange("fix red -1 4", "fix green -1 27", "fix yellow -1 27")
    rig.pop("2")
    order, across, *bumps, _ = rig.pictures
    assert (order.move, order.victim, order.extras) == (("red", 4, 6), "green", ("warp", "seat-yellow", "garage"))
    assert (across.move, across.reason, across.victim) == (("red", 6, 20), "warp", "yellow")
    assert [bump.colour for bump in bumps] == ["green", "yellow"]
    assert rig.voice.clips == "face-2 land.bump-green move-only warp back-green back-yellow turn-green"
    rig.press("undo")
    assert "name-red from.before-1-yellow to.before-3-green" in rig.voice.clips


def test_a_car_that_loses_ground_is_named_by_where_it_stood(boot):
    rig = boot(WARP, drivers={"red": "little"}).start().arrange("fix red -1 18", "fix red -1 9")
    rig.pop("2")
    assert rig.voice.clips == "face-2 land.warp from.before-3-yellow move-front warp turn-green"
    assert rig.cars("red") == [-1, -1, 6, 9]


def test_a_choice_says_what_each_car_would_meet(boot):
    rig = boot(WARP).start().arrange("fix red -1 18", "fix red -1 1")
    rig.pop("2")
    assert rig.view.extras == ("warp",)
    assert rig.voice.clips == "face-2 land.warp pick from.before-3-yellow option-front would-warp"
    rig.step()
    assert (rig.view.extras, rig.voice.clips) == (
        ("double",),
        "land.past-3-red from.past-1-red option-back would-double",
    )
    rig.pop()
    assert (type(rig.picture), rig.voice.clips) == (Consequence, "double again-red")


def test_a_red_one_lands_as_itself_and_brings_the_others_out(boot):
    rig = boot(WARP, "red green blue", "relaxed").start()
    rig.rolls.append("1")
    rig.ready()
    rig.press()
    rig.wait(0.45)
    assert rig.picture == Landed("red", "red-1")
    rig.wait(0.3)
    assert (type(rig.picture), rig.voice.clips) == (Wave, "face-red-1 out-green out-blue turn-green")
    rig.arrange("turn red").pop("1")
    assert (rig.picture.subject, rig.voice.clips) == ("stop", "face-red-1 nobody-out turn-green")
    assert rig.match.faces()["1"] == 2


def test_the_line_up_puts_the_first_car_out(boot):
    rig = boot("maedn").start()
    assert (rig.picture.move, rig.voice.clips) == (("red", -1, 0), "line-up each-on-start turn-red")


def test_a_fresh_roll_at_a_limit_is_told_as_no_move(boot):
    track = ("limit3", *"?" * 40)
    rig = boot("race-champions", track=track, rules={"limit_roll": "fresh"}).start()
    rig.pop("1")
    assert rig.voice.clips == "face-1 land.limit3 card-count-1 after.line from.line to-check again-red"
    rig.pop("4")
    assert (rig.picture.extras, rig.voice.clips) == (("no", "move"), "only-a-check face-4 too-fast turn-green")


def test_the_settings_give_the_rules_as_numbers_and_switches():
    given = parse_settings("[rules.trouble]\nwarp = 6\ndouble = false\nred_one = true\nfirst_out = true\n")
    assert given.rules == {"trouble": {"warp": "6", "double": "off", "red_one": "on", "first_out": "on"}}


@pytest.mark.parametrize(
    ("lines", "mistake"),
    [
        ("[rules.trouble]\nwarp = 3\ndouble = 3", "line 3: double=3 cannot go with warp=3: one space cannot be both"),
        ("[rules.trouble]\none_enters = yes\nred_one = yes", "line 3: one_enters=on cannot go with red_one=on"),
        ("[rules.trouble-warp]\nside = 6", "line 2: warp=6 cannot go with side=6"),
        ("[rules.trouble]\nwarp = 9\nside = ten", "line 3: side cannot be"),
    ],
)
def test_settings_that_clash_are_refused_with_the_line_and_the_reason(lines, mistake):
    with pytest.raises(TextError, match=f"^{mistake}"):
        parse_settings(lines)


@pytest.mark.parametrize("line", [{"side": "5"}, {"double": "6"}, {"one_enters": "on"}])
def test_an_answer_gives_way_to_a_new_line_of_the_settings_that_it_would_clash_with(boot, line):
    rig = boot("trouble")
    board_differs(rig, "rule-red_one")
    rig.take("on")
    open_more(rig, "House rules", "warp", "6")
    rig.start().restart(settings("trouble", rules=line))
    rules = rig.saved.answers.to_game().rules
    assert line.items() <= rules.items()
    assert [rules["warp"], rules["red_one"]].count("off") == 1
