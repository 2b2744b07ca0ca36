"""The page in headless Chromium, against a whole box on loopback."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.web.client import until
from tests.web.home import Home, played, started, store
from tests.web.pages import PHONE, button, car, centre, drag, headline, space, wait_until_tappable
from tests.web.set_up_form import open_more

TWO_OUT = ("fix red -1 9",)  # red then has a choice for any number

pytestmark = pytest.mark.sweep


def test_pair_by_typing_the_menus_code_then_survive_a_restart_and_be_forgotten(tmp_path, visit):
    store(tmp_path, played(started(), then=[3, 2]))
    with Home(tmp_path, code=None) as home:
        page = visit(home, "/")
        code = home.shown_code()
        page.get_by_label("The code on the box").fill(f"{(int(code) + 1) % 10**6:06}")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("wrong or too old")
        page.get_by_label("The code on the box").fill(code)
        page.keyboard.press("Enter")
        button(page, "Pop").click()
        expect(headline(page)).to_have_text("Green to pop")

        page.evaluate("window.neverReloaded = true")
        home.__exit__()
        expect(page.locator("#connection")).to_contain_text("Looking for the box")
        home.__enter__()
        home.press()  # play on
        home.press()
        expect(car(page, "green 2")).to_be_visible()
        expect(page.locator("#connection")).to_be_empty()
        assert page.evaluate("window.neverReloaded")

        home.menu("Forget phones", "Yes, all browsers")
        expect(page.get_by_label("The code on the box")).to_be_visible()


def test_a_paired_browser_that_follows_a_link_from_another_site_gets_in(home, visit):
    home.load(started())
    page = visit(home)
    page.goto(f"http://localhost:{home.port}/")
    expect(page.get_by_label("The code on the box")).to_be_visible()  # to a browser, this is another site
    page.evaluate("url => { location.href = url }", home.url)
    expect(headline(page)).to_have_text("Red to pop")


def test_buttons_and_page_play_one_game(home, visit):
    home.load(played(started(), *TWO_OUT, then=[3, 2]))
    page = visit(home, **PHONE)
    home.press()
    expect(headline(page)).to_have_text("Red to choose")
    expect(page.locator("#play .banner .last")).to_have_accessible_name("Red popped a 3")
    move = "Move the red car from 2 spaces past the yellow Start to 2 spaces before the green Start"
    page.get_by_role("button", name=move).tap()
    expect(car(page, "red 12")).to_be_visible()
    home.press()
    told = "Green drives from the green Start to 2 spaces past the green Start."
    expect(page.locator("#play .moves li").first).to_have_text(told)
    assert home.actions[-3:] == ["pop 3", "move 9", "pop 2"]
    button(page, "Undo").tap()
    expect(car(page, "green 0")).to_be_visible()
    assert home.screen == "put-back"
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_car_drives_through_each_space_and_the_bumped_car_follows(home, visit):
    home.load(played(started(), "fix green 0 17", then=[3]))
    page = visit(home, reduced_motion="no-preference")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.driven = [];
        Element.prototype.animate = function (frames, timing) {
            if (this.dataset.car) driven.push([this.dataset.car, frames.length, timing.delay > 0]);
            return animate.call(this, frames, timing);
        };
    }""")
    home.press()
    expect(car(page, "red 3")).to_be_visible()
    assert page.evaluate("driven") == [["red 3", 4, False], ["green -1", 2, True]]


def test_a_double_tap_is_one_action_even_when_the_next_turn_is_already_showing(home, visit):
    home.load(played(started(), then=[1, 2]))
    page = visit(home)
    page.clock.install()
    page.clock.pause_at(2**32)
    sent = []
    page.on("request", lambda request: request.url.endswith("/api/act") and sent.append(request))
    spot = centre(button(page, "Pop"))
    page.mouse.click(*spot)
    expect(headline(page)).to_have_text("Green to pop")
    page.mouse.click(*spot)
    page.evaluate("fetch('/api/state')")
    assert (len(sent), home.actions) == (1, ["pop 1"])


def test_a_tap_on_a_page_that_is_behind_is_refused_with_a_message(home, visit):
    home.load(played(started(), then=[1, 2]))
    page = visit(home)
    page.route("**/api/act", lambda route: (home.press(), route.continue_()))
    button(page, "Pop").click()
    expect(page.get_by_role("alert")).to_have_text("The game has moved on since that was asked.")
    assert home.actions == ["pop 1"]


def test_a_mouse_drags_a_car_to_where_it_really_is(home, visit):
    home.load(started())
    page = visit(home)
    before = centre(car(page, "red 0"))
    drag(page, car(page, "red 0"), space(page, 25))
    button(page, "Cancel").click()
    assert centre(car(page, "red 0")) == before
    drag(page, car(page, "green -1"), space(page, 5))
    button(page, "Done").click()
    expect(car(page, "green 19")).to_be_visible()
    assert home.actions == ["place green -1 -1 0 19"]


def test_dragging_a_car_to_where_the_pop_takes_it_is_the_move(home, visit):
    home.load(played(started(), *TWO_OUT, "pop 3"))
    page = visit(home)
    drag(page, car(page, "red 9"), space(page, 12))
    expect(headline(page)).to_have_text("Green to pop")
    assert home.actions[-1] == "move 9"


def test_a_finger_drags_a_race_car_to_a_card_and_a_sign_is_named_and_fixed(home, visit):
    home.load(played(started("race-champions"), "pop 2"))
    page = visit(home, **PHONE)
    expect(headline(page)).to_have_text("Which sign is Red on?")
    button(page, "Mater").tap()
    expect(headline(page)).to_have_text("Green to pop")
    button(page, "Fix").tap()
    finger = page.context.new_cdp_session(page)
    spots = centre(car(page, "red 2")), centre(page.locator("#play [data-card='30'] > circle"))
    for kind, touches in (("touchStart", spots[:1]), ("touchMove", spots[1:]), ("touchEnd", ())):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in touches]})
    page.locator("#play [data-card='2'] > circle").click(force=True)
    page.get_by_label("really shows").select_option("oil")
    button(page, "Done").click()
    expect(page.locator("#fix")).to_be_hidden()
    expect(page.locator("#play [data-card='2'] [data-art=sign-oil]")).to_be_visible()
    assert home.actions == ["pop 2", "sign mater", "place red 30", "card 2 oil"]


def test_the_keyboard_alone_pops_chooses_and_fixes(home, visit):
    def tab_to(key):
        for _ in range(40):
            if page.evaluate("document.activeElement.dataset.key") == key:
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {key}")

    def enter(count):
        page.keyboard.press("Enter")
        until(lambda: len(home.actions) == count)
        wait_until_tappable(page, home)

    home.load(played(started(), *TWO_OUT, then=[4]))
    page = visit(home)
    tab_to("pop")
    enter(2)
    enter(3)  # the focus has moved to the first choice
    tab_to("fix")
    page.keyboard.press("Space")
    tab_to("place")
    page.keyboard.press("ArrowUp")
    tab_to("done")
    wait_until_tappable(page, home)
    enter(4)
    assert home.actions[1:] == ["pop 4", "move 9", "place red -1 -1 0 12"]


def test_tapping_the_car_that_would_be_bumped_takes_that_move(home, visit):
    home.load(played(started(), *TWO_OUT, "fix green 0 26", "pop 3"))
    page = visit(home, **PHONE)
    car(page, "green 26").tap()
    expect(car(page, "red 12")).to_be_visible()


def test_a_place_chosen_for_a_car_that_has_since_moved_is_dropped_with_a_message(home, visit):
    home.load(played(started(), "fix red 0 3", "turn green", then=[2]))
    page = visit(home)
    button(page, "Fix").click()
    page.get_by_label("This car").select_option(label="Green car, on the green Start")
    page.get_by_label("Its real place").select_option("9")
    home.press()
    expect(page.get_by_role("alert")).to_contain_text("has just moved that car")
    expect(page.get_by_label("Its real place")).to_have_value("2")


def test_the_focus_stays_on_undo_when_nothing_is_left_to_undo(home, visit):
    home.load(played(started(), "pop 2"))
    page = visit(home)
    button(page, "Undo").press("Enter")
    expect(button(page, "Undo")).to_have_attribute("aria-disabled", "true")
    expect(button(page, "Undo")).to_be_focused()


def test_a_small_phone_on_its_side_shows_the_whole_board_and_pop(home, visit):
    home.load(started())
    page = visit(home, viewport={"width": 568, "height": 320})
    for part in (page.locator("#play .board"), button(page, "Pop")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_every_colour_has_its_shape_and_every_control_a_name(home, visit):
    home.load(played(started(players="red yellow green blue"), *TWO_OUT, "pop 1"))
    page = visit(home)
    shapes = page.locator("#play .car").evaluate_all(
        "cars => cars.map(car => [car.dataset.car.split(' ')[0], car.querySelector('polygon').getAttribute('points')])"
    )
    assert len(shapes) == 16
    assert len({points for _, points in shapes}) == len({tuple(pair) for pair in shapes}) == 4
    button(page, "Fix").click()
    for view, ready in (("play", "#fix select"), ("menu", "#menu select"), ("set-up", ".rules select")):
        page.goto(f"{home.url}/#{view}")
        page.locator(ready).first.wait_for()
        if view == "set-up":
            open_more(page)
        controls = re.findall(r"- '?(?:button|combobox|textbox|radio|link)\b(.*)", page.locator("body").aria_snapshot())
        assert len(controls) > 12
        assert all(control.startswith(' "') for control in controls)


def test_the_desktop_page_shows_the_panels_pixels_and_its_buttons_press_and_sound(tmp_path, visit):
    read_canvas = """() => {
        const pixels = document.querySelector('canvas').getContext('2d').getImageData(0, 0, 128, 64).data;
        const bitmap = new Uint8Array(1024);
        for (let n = 0; n < 8192; n++) if (pixels[4 * n]) bitmap[(n >> 10) * 128 + n % 128] |= 1 << (n >> 7) % 8;
        return btoa(String.fromCharCode(...bitmap));
    }"""
    with Home(tmp_path, mirror=True) as home:
        page = visit(home)
        page.evaluate("""() => {
            const set = AudioParam.prototype.setValueAtTime;
            window.played = [];
            AudioParam.prototype.setValueAtTime = function (value, time) {
                played.push(value);
                return set.call(this, value, time);
            };
        }""")
        page.get_by_label("Buzzer").check()
        button(page, "POP").click()
        until(lambda: home.screen == "board-check")
        page.keyboard.press("u")
        until(lambda: home.screen == "game")
        until(lambda: base64.b64decode(page.evaluate(read_canvas)) == home.desk.panel.bitmap())
        assert any(home.desk.panel.bitmap())
        until(lambda: any(4100 < value < 4300 for value in page.evaluate("played")))  # the tick of a new question
