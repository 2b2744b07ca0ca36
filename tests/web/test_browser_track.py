"""Entering a track by finger, against `run`."""

import pytest
from playwright.sync_api import expect

from engine.deck import OUR_DECK
from tests.web.client import until
from tests.web.home import played, started
from tests.web.pages import button
from tests.web.running import Running
from tests.web.set_up_form import (
    LAY,
    cards_shown,
    expect_cards,
    expect_cursor,
    finish,
    open_more,
    slot,
    tap_signs,
    track_of,
)

pytestmark = pytest.mark.sweep

RACE = started("race-champions")


def test_the_cursor_stays_through_other_edits_and_a_tap_too_many_changes_nothing(tmp_path, browser):
    with Running(tmp_path, RACE) as box:
        page = box.phone(browser, "set-up")
        slot(page, 39).tap()
        tap_signs(page, "oil")
        page.get_by_label("Blue is").select_option("easy")
        expect_cursor(page, 40)
        tap_signs(page, "mater", "guido")
        expect(page.locator(".track > b")).to_contain_text("Choose a card")
        button(page, "Limit 1").tap(force=True)
        finish(page)
        assert box.match.position.track == (*["?"] * 38, "oil", "mater", "guido")


def test_cards_outlast_a_reload_and_a_game_without_a_track(tmp_path, browser):
    with Running(tmp_path, RACE) as box:
        page = box.phone(browser, "set-up")
        tap_signs(page, "oil", "?", "mater")
        page.reload()
        expect_cards(page, "oil", "?", "mater")
        page.get_by_label("Classic Trouble").tap()
        finish(page)
        assert box.match.game.name == "trouble"
        page.goto(f"{box.url}/#set-up")
        page.get_by_label("Race Champions").tap()
        expect_cards(page, "oil", "?", "mater")
        expect_cursor(page, 4)


def test_cards_are_inserted_and_deleted_and_every_change_is_undone_even_after_a_reload(tmp_path, browser):
    with Running(tmp_path, started("race-champions", track=OUR_DECK)) as box:
        page = box.phone(browser, "set-up")
        expect_cards(page, *OUR_DECK)
        tracks = [OUR_DECK]

        def change(label):
            button(page, label).tap()
            until(lambda: cards_shown(page) != tracks[-1])
            tracks.append(cards_shown(page))
            return tracks[-1]

        slot(page, 2).tap()
        assert change("Insert") == (OUR_DECK[0], "?", *OUR_DECK[1:-1])
        assert change("Guido") == (OUR_DECK[0], "guido", *OUR_DECK[1:-1])
        assert change("Delete") == (OUR_DECK[0], "guido", *OUR_DECK[2:])
        assert sorted(change("Deal the printed deck")) == sorted(OUR_DECK)
        assert sorted(change("Shuffle these")) == sorted(OUR_DECK)
        assert change("Back to the box's track") == OUR_DECK
        assert change("Clear") == track_of()
        page.reload()
        for earlier in reversed(tracks[:-1]):
            button(page, "Undo").tap()
            expect_cards(page, *earlier)
        expect_cursor(page, 2)
        expect(button(page, "Undo")).to_be_disabled()


def test_what_the_box_learns_shows_among_the_tapped_cards_and_is_kept(tmp_path, browser):
    with Running(tmp_path, played(RACE, "pop 2", then=[4, 3])) as box:
        page = box.phone(browser, "set-up")
        button(page, "Clear").tap()
        tap_signs(page, "guido")
        box.client.act("play", action="sign limit1")
        expect_cards(page, "guido", "limit1")

        def learn_another(question):
            assert box.client.act("play", action="card 4 mater").status == 200
            question.accept()

        page.on("dialog", learn_another)
        finish(page)
        assert (box.match.number, box.match.position.track) == (2, track_of("guido", "limit1", "?", "mater"))


def test_a_tapped_card_that_the_box_then_learns_otherwise_is_pointed_out(tmp_path, browser):
    with Running(tmp_path, played(RACE, "pop 1")) as box:
        page = box.phone(browser, "set-up")
        tap_signs(page, "guido")
        box.client.act("play", action="sign mater")
        expect(page.locator(".hint")).to_contain_text("The box has since been told that the outlined card shows Mater")
        expect_cards(page, "guido")
        slot(page, 1).tap()
        tap_signs(page, "guido")
        expect(page.locator(".hint")).to_be_empty()


def test_using_the_track_keeps_the_other_edits_and_hands_the_cards_over(tmp_path, browser):
    with Running(tmp_path, RACE) as box:
        page = box.phone(browser, "set-up")
        page.get_by_label("Red's name").fill("Guest")
        open_more(page)
        page.get_by_label("Roll again").select_option("ask")
        tap_signs(page, "oil", "mater")
        page.route(
            "**/api/act", lambda route: (box.client.act("play", action="turn green"), route.continue_()), times=1
        )
        finish(page, LAY)
        assert box.match.position.track == track_of("oil", "mater")

        box.client.act("play", action="card 2 guido")
        page.goto(f"{box.url}/#set-up")
        expect_cards(page, "oil", "guido")
        expect(page.get_by_label("Red's name")).to_have_value("Guest")
        expect(page.get_by_label("Roll again")).to_have_value("ask")


def test_a_track_that_comes_after_the_first_roll_is_refused_once_and_kept(tmp_path, browser):
    with Running(tmp_path, RACE) as box:
        page = box.phone(browser, "set-up")
        tap_signs(page, "oil")
        answers = []
        page.on("response", lambda answer: answer.url.endswith("/api/act") and answers.append(answer.status))
        page.route("**/api/act", lambda route: (box.client.act("pop"), route.continue_()), times=1)
        button(page, LAY).tap()
        expect(page.get_by_role("alert")).to_contain_text("first")
        assert answers == [409, 409]  # too late, and then against the rules
        expect_cards(page, "oil")


def test_a_track_that_is_undone_on_the_table_is_back_in_the_editor(tmp_path, browser):
    tapped = OUR_DECK[::-1]
    with Running(tmp_path, RACE) as box:
        page = box.phone(browser, "set-up")
        tap_signs(page, *tapped)
        for _ in range(2):
            finish(page, LAY)
            assert box.match.position.track == tapped
            assert box.client.act("undo").status == 200
            assert box.match.position.track == track_of()
            page.goto(f"{box.url}/#set-up")
            page.reload()
            expect_cards(page, *tapped)


def test_a_track_that_has_been_used_gives_way_to_the_box_and_is_one_undo_away(tmp_path, browser):
    with Running(tmp_path, RACE) as box:
        page = box.phone(browser, "set-up")
        tap_signs(page, "oil", "mater")
        finish(page, LAY)
        box.client.act("start", game="race-champions", players=["red", "green"], track=track_of("guido"))
        page.goto(f"{box.url}/#set-up")
        expect_cards(page, "guido")
        button(page, "Undo").tap()
        expect_cards(page, "oil", "mater")


def test_delete_brings_back_the_cards_that_insert_pushed_off_the_end(tmp_path, browser):
    laid = (*OUR_DECK[:-2], "oil", "mater")
    with Running(tmp_path, started("race-champions", track=laid)) as box:
        page = box.phone(browser, "set-up")
        slot(page, 2).tap()
        button(page, "Insert").tap()
        expect(page.locator(".hint")).to_contain_text("“Mater” has been pushed off the end")
        button(page, "Insert").tap()
        tap_signs(page, "guido")
        expect_cards(page, laid[0], "guido", "?", *laid[1:-2])
        page.reload()
        button(page, "Delete").tap()
        slot(page, 2).tap()
        button(page, "Delete").tap()
        expect_cards(page, *laid)
        expect(page.locator(".hint")).not_to_contain_text("pushed off")
        button(page, "Delete").tap()
        expect_cards(page, laid[0], *laid[2:])


def test_using_the_track_says_that_other_edits_wait_only_if_there_are_some(tmp_path, browser):
    with Running(tmp_path, RACE) as box:
        page = box.phone(browser, "set-up")
        note = page.locator(".lay-note")
        tap_signs(page, "oil")
        expect(note).to_be_empty()
        page.get_by_label("Blue is").select_option("easy")
        expect(note).to_contain_text("Only the track goes into the game")
        page.get_by_label("Blue is").select_option("nobody")
        expect(note).to_be_empty()
        page.get_by_label("Red's name").fill("Guest")
        finish(page, LAY)
        expect(page.get_by_role("alert")).to_contain_text("Your other changes wait in Set up")


def test_a_pop_leaves_the_button_for_the_track_and_says_how_to_use_it(tmp_path, browser):
    with Running(tmp_path, played(RACE, then=[2])) as box:
        page = box.phone(browser, "set-up")
        tap_signs(page, "oil", "mater")
        box.client.act("pop")
        expect(page.locator(".lay-note")).to_contain_text("undo its rolls or wait for the next race")
        expect(button(page, LAY)).to_be_visible()
        box.client.act("undo")
        expect(page.locator(".lay-note")).to_be_empty()
        finish(page, LAY)
        assert (box.match.position.track, box.match.queued) == (track_of("oil", "mater"), ("2",))
