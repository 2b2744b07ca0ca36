"""Editions, special spaces and other colours, as the server gives them to the page and takes them from it."""

import asyncio

import pytest

from engine import BadSetup
from firmware.match.refusals import reason_for
from firmware.match.saved import Answers, Snapshot
from firmware.web import presenter, set_up
from firmware.web.history import History
from firmware.wording import in_language, text
from tests.web.home import Home, played, played_on, started, store
from tests.web.set_up_form import open_more

WARP = "trouble-warp"


def live_game(saved, before=None):
    return presenter.live_game(Snapshot("now", saved, True), before and Snapshot("then", before, True))


def answers(game=WARP, **more):
    return set_up.answers({"game": game, "players": ["red", "blue"], **more}, Answers())


def test_the_board_has_its_special_spaces_and_its_red_one():
    spaces = presenter.layout(Snapshot("", started(WARP), True))["spaces"]
    track = [space.get("mark") for space in spaces if space["kind"] in ("start", "track")]
    assert track == [None, None, None, "double", None, None, "warp"] * 4
    assert [space["kind"] for space in spaces].count("red-one") == 1


def test_a_car_drives_to_the_warp_and_leaps_from_there_and_comes_back_the_same_way():
    before = played(started(WARP), "fix red -1 4")
    after = played(before, "pop 2")
    spots = [place["spots"][0] for place in presenter.layout(Snapshot("", after, True))["places"]["red"][1:]]
    [forth], [back] = (
        [car["way"] for car in live_game(*pair)["scene"]["cars"] if "way" in car]
        for pair in ((after, before), (before, after))
    )
    assert forth == back[::-1] == [spots[place] for place in (4, 5, 6, 20)]


def test_the_offers_and_the_moves_say_what_happens():
    saved = played(
        started(WARP, "red green yellow"), "place red -1 -1 1 4 green -1 -1 -1 27 yellow -1 -1 -1 27", "pop 2"
    )
    assert [offer["label"] for offer in live_game(saved)["offers"]] == [
        "From 3 spaces before the green Start through the Warp to one space before the yellow Start, "
        "bumping Green and Yellow",
        "From one space past the red Start to 3 spaces past the red Start, for another pop",
    ]
    assert [(offer["car"]["via"], offer["car"]["to"]) for offer in live_game(saved)["offers"]] == [(6, 20), (3, 3)]
    one, double, _ = live_game(played(saved, "move 1", "pop 1"))["scene"]["moves"]
    assert double["words"].endswith("Red lands on Double Trouble. Red pops again.")
    assert one["face"] == "red-1"
    assert one["words"].endswith("Green comes out to the green Start. Yellow comes out to the yellow Start.")


def test_a_script_starts_an_edition_by_name_and_has_matched_it_only_by_giving_its_board():
    assert (answers().to_game().rules["warp"], answers().matched) == ("6", ())
    assert answers(rules={"side": "8", "warp": "2", "double": "off", "red_one": "on"}).matched == (WARP,)
    assert (answers("maedn").seat_colours, answers("maedn", colours={"blue": "blue"}).seat_colours) == (
        (("blue", "black"),),
        (),
    )


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ({"rules": {"double": "6"}}, "ein Feld kann nicht zugleich Warp und Doppelfeld sein"),
        ({"colours": {"red": "white", "blue": "white"}}, "zwei Plätze können nicht beide Weiß heißen"),
        ({"colours": {"red": "blue"}}, "red cannot be called 'blue': use red, black, orange, purple or white"),
        ({"colours": {"black": "white"}}, "unknown seat 'black': use red, yellow, green or blue"),
    ],
)
def test_a_form_that_cannot_be_played_is_refused_with_the_reason(more, reason):
    with pytest.raises(BadSetup) as refusal:
        answers(**more)
    with in_language("de"):
        assert text(reason_for(refusal.value)) == reason


def test_a_past_game_keeps_its_edition_and_its_colours(tmp_path):
    past = played_on(started("maedn", "blue red", rules={"cars": "1"}), 1)
    now = Snapshot("", played(started("trouble", "blue red", saved=past), "pop 2"), True)
    store(tmp_path, now.saved, [past.match])
    history = History(tmp_path)
    overview, replayed = asyncio.run(history.overview(now)), asyncio.run(History(tmp_path).match(now, 1))
    assert [game["players"][0]["name"] for game in overview["games"]] == ["Blue", "Black"]
    assert "Mensch ärgere dich nicht" in overview["games"][1]["about"]
    assert {player["called"] for player in overview["wins"]} == {"black", "red"}
    assert (replayed.edition, replayed.colours) == ("maedn", (("blue", "black"),))


@pytest.mark.sweep
def test_an_edition_is_set_up_in_other_colours_and_played_in_the_browser(tmp_path, visit):
    with Home(tmp_path) as home:
        page = visit(home)
        page.get_by_role("link", name="Set up", exact=True).click()
        open_more(page)
        assert page.get_by_label("A Warp bumps").count() == 0
        page.get_by_label("Trouble with Warp").check()
        page.get_by_label("Colour for red?").select_option("purple")
        page.get_by_label("Purple's name").wait_for()
        assert page.get_by_label("Who starts?").locator("option").all_inner_texts() == ["Purple", "Green"]
        page.get_by_label("A Warp bumps").select_option("far")
        page.get_by_label("Double Trouble").select_option("6")
        page.get_by_role("button", name="Start the game").click()
        page.locator("#refusal", has_text="one space cannot be both").wait_for()
        page.get_by_label("Double Trouble").select_option("2")
        page.get_by_role("button", name="Start the game").click()
        page.locator("#play .banner h2", has_text="Purple").wait_for()
        assert (home.match.game.rules["warp_ends"], home.match.colours) == ("far", (("red", "purple"),))
        assert [page.locator(f"#play .space.{mark}").count() for mark in ("warp", "double")] == [4, 4]
        ink = page.locator("#play .car .pawn.red").first.evaluate("(pawn) => getComputedStyle(pawn).color")
        assert ink == "rgb(139, 63, 201)"
