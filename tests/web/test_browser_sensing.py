"""The desktop page's modelled sensing board, in headless Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.client import until
from tests.web.home import Home, played, started, store
from tests.web.pages import button, car, centre, drag, space

pytestmark = pytest.mark.sweep


def pawn(page, name):
    return page.locator(f"#table [data-pawn='{name}']").first


@pytest.fixture
def table(tmp_path, visit):
    """Red has cars on spaces 0 and 9 and is about to pop a 3. Green's is on space 12."""
    store(tmp_path, played(started(), "fix red -1 9", "fix green 0 26", then=[3]))
    with Home(tmp_path, mirror=True) as home:
        page = visit(home)
        page.get_by_label("Sensing board").check()
        until(lambda: home.desk.chip.magnets == {0, 9, 12})
        while home.screen != "choose":
            home.press()
        yield home, page


def test_a_wrong_drag_is_objected_to_and_a_right_one_is_the_choice(table):
    home, page = table
    drag(page, pawn(page, "red 0"), space(page, 5))
    until(lambda: home.screen == "objection")
    assert (home.desk.chip.magnets, home.actions[-1]) == ({5, 9, 12}, "pop 3")
    page.reload()
    drag(page, pawn(page, "red 5"), space(page, 3))
    until(lambda: home.actions[-1] == "move 0")


def test_a_pawn_waits_beside_its_victim_until_that_is_dragged_home(table):
    home, page = table
    drag(page, pawn(page, "red 9"), space(page, 12))
    expect(pawn(page, "red 12")).to_have_class("car beside loose")
    x, y = centre(pawn(page, "green 12"))
    page.mouse.move(x + 10, y + 10)
    page.mouse.down()
    page.mouse.move(*centre(pawn(page, "green waiting")), steps=2)
    until(lambda: home.on_game_thread(lambda now: home.box.presses.following._closed == {0}))
    page.mouse.up()
    until(lambda: home.actions[-1] == "move 9")
    expect(pawn(page, "red 12")).to_have_class("car on loose")


def test_fix_and_unplugging_bring_the_games_own_cars_back(table):
    home, page = table
    button(page, "Fix").click()
    expect(car(page, "red 9")).to_be_visible()
    button(page, "Fix").click()
    expect(pawn(page, "red 9")).to_be_visible()
    page.get_by_label("Sensing board").uncheck()
    expect(car(page, "red 9")).to_be_visible()
    home.press()
    assert home.actions[-1].startswith("move")
