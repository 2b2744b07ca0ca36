"""Picture spaces, the last move and "That is not where I am" in headless Chromium, against a whole box."""

import re

import pytest
from playwright.sync_api import expect

from engine.deck import OUR_DECK
from firmware.symbols import SPACE_PICTURES
from tests.web.home import played, started
from tests.web.pages import PHONE, TV, button, car, headline, space, wait_until_tappable
from tests.web.set_up_form import open_more

pytestmark = pytest.mark.sweep
NOT_HERE = "That is not where I am"
FOURTH = SPACE_PICTURES[3]


def pictures_on(page, view="#play"):
    return page.locator(f"{view} .space [data-art^=space-]")


def landing(page, view="#play"):
    return page.locator(f"{view} .move .to .here").first


def tap(page, home, control):
    wait_until_tappable(page, home)
    control.tap()


def test_set_up_asks_for_each_board_and_the_pictures_lie_as_the_box_has_them(home, visit):
    home.load(started())
    page = visit(home)
    expect(pictures_on(page)).to_have_count(0)
    page.get_by_role("link", name="Set up", exact=True).click()
    open_more(page)
    spaces = page.get_by_label("Which spaces?")
    spaces.select_option(label="With pictures")
    page.get_by_label("Race Champions").check()
    expect(spaces).to_have_count(0)
    page.get_by_label("Classic Trouble").check()
    expect(spaces).to_have_value("plain")
    page.get_by_label("Cars Trouble").check()
    button(page, "Start the game").click()
    expect(pictures_on(page)).to_have_count(24)
    shown = pictures_on(page).evaluate_all("all => all.map((each) => each.dataset.art)")
    assert shown == [f"space-{name}" for name in home.match.board.pictures if name]


def test_an_open_page_follows_the_menus_picture_spaces(home, visit):
    home.load(played(started(), "pop 4"))
    page = visit(home)
    home.menu("Picture spaces", "With pictures")
    expect(pictures_on(page)).to_have_count(24)
    expect(car(page, "red 4").locator(f"[data-art=space-{FOURTH}]")).to_be_visible()


def test_a_robots_landing_is_large_on_a_tv_and_in_the_replay(home, visit):
    home.load(played(started(picture_spaces=True, drivers={"red": "easy"}), "pop 4"))
    page = visit(home, **TV)
    for view in ("#play", "#replay"):
        expect(landing(page, view).locator("svg")).to_have_attribute("data-art", f"space-{FOURTH}")
        expect(landing(page, view)).to_be_in_viewport(ratio=1)
        assert landing(page, view).bounding_box()["height"] >= TV["viewport"]["height"] / 6
        told = f"Red robot drives from the red Start to the {FOURTH} (near the yellow Start)."
        expect(page.locator(f"{view} .move")).to_have_accessible_name(told)
        page.goto(f"{home.url}/#replay/{home.match.number}")
        expect(pictures_on(page, "#replay")).to_have_count(24)
        button(page, "Last").click()


def test_a_start_has_its_emblem_and_a_car_is_a_bare_shape(home, visit):
    home.load(started())
    page = visit(home)
    expect(space(page, 7).locator("svg")).to_have_attribute("data-art", "start-yellow")
    expect(car(page, "red 0").locator("svg")).to_have_attribute("data-art", "seat-red")
    expect(car(page, "red 0").locator("span")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


@pytest.mark.parametrize("game", ["cars-trouble", "race-champions"])
def test_no_space_or_card_has_a_number_even_in_fix(home, visit, game):
    home.load(played(started(game, track=OUR_DECK), "place red 20" + " -1" * 3 * (game == "cars-trouble")))
    page = visit(home)
    button(page, "Fix").click()
    expect(page.get_by_label("Its real place")).to_be_visible()
    but_on_signs = "board => (board.querySelectorAll('.art').forEach((art) => art.remove()), board.textContent)"
    assert page.locator("#play .board").evaluate(but_on_signs) == ""
    assert not re.search(r"(space|card) \d", page.locator("#play").inner_html(), re.IGNORECASE)


def test_two_taps_make_the_box_follow_a_miscount_and_one_undoes_that(home, visit):
    home.load(played(started(), "fix green 0 18", "pop 4"))
    page = visit(home, **PHONE)
    tap(page, home, button(page, NOT_HERE))
    tap(page, home, page.get_by_role("button", name="One space short?"))
    expect(car(page, "green 18")).to_be_visible()
    assert home.match.pieces.places("red") == [-1, -1, -1, 3]
    expect(headline(page)).to_have_text("Green to pop")
    expect(page.locator(".truth")).to_have_count(0)
    tap(page, home, button(page, "Undo"))
    expect(car(page, "red 4")).to_be_visible()
    assert home.actions[1:] == ["pop 4"]


def test_the_family_may_move_the_car_instead(home, visit):
    home.load(played(started(), "pop 4"))
    page = visit(home, **PHONE)
    tap(page, home, button(page, NOT_HERE))
    tap(page, home, button(page, "We will move the car instead"))
    expect(page.locator(".truth")).to_have_count(0)
    expect(landing(page)).to_be_in_viewport()
    assert home.actions == ["pop 4"]


def test_the_truths_close_when_the_game_moves_on(home, visit):
    home.load(played(started(), "pop 4", then=[2]))
    page = visit(home, **PHONE)
    tap(page, home, button(page, NOT_HERE))
    expect(page.locator(".truth")).to_have_count(2)
    home.press()
    expect(car(page, "green 2")).to_be_visible()
    expect(button(page, NOT_HERE)).to_have_attribute("aria-expanded", "false")


def test_a_miscount_that_fix_suggests_is_put_right(home, visit):
    home.load(played(started(), "pop 4", "pop 2"))
    page = visit(home, **PHONE)
    tap(page, home, button(page, "Fix"))
    tap(page, home, page.get_by_role("button", name="Red went one too far"))
    tap(page, home, button(page, "Done"))
    expect(car(page, "red 5")).to_be_visible()
