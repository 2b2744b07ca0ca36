"""Set up and Look back in headless Chromium, against a whole box on loopback."""

import pytest
from playwright.sync_api import expect

from engine.deck import OUR_DECK
from engine.record import read_record
from firmware.wording import words
from tests.web.home import Home, played, played_on, started, store
from tests.web.pages import button, centre, headline, wait_until_tappable
from tests.web.set_up_form import open_more

pytestmark = pytest.mark.sweep


def test_an_open_set_up_form_follows_the_track_that_the_box_learns(home, visit):
    home.load(played(started("race-champions"), "pop 2"))
    page = visit(home)
    page.get_by_role("link", name="Set up", exact=True).click()
    page.get_by_label("Red's name").fill("Guest")
    home.take("guido")
    expect(page.locator(".track")).to_contain_text("1 of 41 known")
    expect(page.get_by_label("Red's name")).to_have_value("Guest")


def test_a_replay_of_the_live_game_outlasts_an_undo(home, visit):
    home.load(played(started(), "pop 1", "pop 2", "pop 3"))
    page = visit(home)
    page.goto(f"{home.url}/#replay/{home.match.number}")
    expect(page.locator("#replay label")).to_contain_text("step 0 of 3")
    home.press("undo")
    home.press("undo")
    button(page, "Last").click()
    expect(page.locator("#replay label")).to_contain_text("step 1 of 1")


def test_set_up_with_names_a_robot_a_rule_and_41_taps(home, visit):
    name = "<i>#1</i> & 'é'"
    home.load(played(started(), "pop 1"))
    page = visit(home)
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("link", name="Set up", exact=True).click()
    page.get_by_label("Race Champions").check()
    page.get_by_label("Blue is").select_option("hard")
    open_more(page)
    page.get_by_label("Who starts?").select_option("green")
    page.get_by_label("Roll again").select_option("ask")
    page.get_by_label("Green's name").fill("x" * 17)
    button(page, "Guido").scroll_into_view_if_needed()
    spots = {sign: centre(button(page, words(f"sign.{sign}").capitalize())) for sign in set(OUR_DECK)}
    for sign in OUR_DECK:
        page.mouse.click(*spots[sign])
    expect(page.locator(".hint")).to_contain_text("The underlined card and the next are the same")
    expect(page.locator(".slots button").first).to_have_class("doubtful")
    page.get_by_label("After a detour").select_option("on")
    expect(page.locator(".hint")).to_contain_text("Six road works in a row")
    button(page, "Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("at most 16 characters")
    page.get_by_label("Green's name").fill(name)
    wait_until_tappable(page, home)
    button(page, "Start the game").click()

    expect(headline(page)).to_have_text(f"{name} to pop")
    assert page.locator("main i").count() == 0
    match = home.match
    assert (match.game.players, match.drivers) == (("green", "blue", "red"), {"blue": "hard"})
    assert (match.names, match.game.rules["extra_roll"], match.position.track) == ({"green": name}, "ask", OUR_DECK)


def test_look_back_replays_and_downloads_a_past_game(tmp_path, visit):
    name = "<b>x</b>"
    past = played_on(started(rules={"cars": "1"}, names={"red": name, "green": "Guest"}), 1)
    store(tmp_path, started(saved=past), [past.match])
    winner, steps = past.match.names[past.match.winner], len(past.match.steps)
    with Home(tmp_path) as home:
        page = visit(home)
        page.get_by_role("link", name="Look back").click()
        expect(page.locator(".wins li").first).to_have_text(f"{winner}1 of 1")
        expect(page.locator(".chart b")).to_have_text([str(count) for _, count in sorted(past.match.faces().items())])
        with page.expect_download() as download:
            page.get_by_role("link", name="Download game 1").click()
        record = read_record(download.value.path().read_text())
        assert (record.actions, record.names) == (past.match.record().actions, past.match.names)

        page.get_by_role("link", name="Replay game 1").click()
        expect(page.locator("#replay h2")).to_have_text(f"{name} to pop")
        button(page, "Next").click()
        expect(page.locator("#replay .moves li")).to_have_count(1)
        button(page, "Last").click()
        expect(page.locator("#replay h2")).to_have_text(f"{winner} wins!")
        page.get_by_role("slider").press("ArrowLeft")
        expect(page.locator("#replay label")).to_have_text(f"Game 1: step {steps - 1} of {steps}")
        button(page, "Play").click()
        expect(page.locator("#replay h2")).to_have_text(f"{winner} wins!")


def test_set_up_a_little_driver_with_numbered_cars_and_see_the_minutes_follow_the_players(home, visit):
    home.load(started())
    page = visit(home)
    page.get_by_role("link", name="Set up", exact=True).click()
    open_more(page)
    longest = page.get_by_label("How long?").locator("option").first
    for_two = longest.text_content()
    page.get_by_label("Blue is").select_option(label="Little driver")
    expect(longest).not_to_have_text(for_two)
    page.get_by_label("Which pieces?").select_option(label="With numbers")
    button(page, "Start the game").click()
    expect(page.get_by_label("blue car 1, on the blue Start", exact=True)).to_have_text("1")
    assert (home.match.drivers, home.match.numbered) == ({"blue": "little"}, True)
