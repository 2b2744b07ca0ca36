"""The set-up form by finger, against `run`."""

import pytest
from playwright.sync_api import expect

from engine.deck import OUR_DECK
from engine.record import read_record
from tests.web.client import until
from tests.web.home import played, started
from tests.web.pages import button, hold_next_request
from tests.web.running import Running
from tests.web.set_up_form import LONGEST_EMOJI, expect_cards, finish, go_to, open_more

pytestmark = pytest.mark.sweep


def test_an_update_from_the_box_leaves_a_name_being_typed_alone(tmp_path, browser):
    with Running(tmp_path, played(started("race-champions"), "pop 1")) as box:
        page = box.phone(browser, "set-up")
        page.get_by_label("Red's name").tap()
        page.keyboard.type("Js")
        page.keyboard.press("ArrowLeft")
        page.keyboard.type("o")
        page.keyboard.press("End")
        keyboard = page.context.new_cdp_session(page)
        keyboard.send("Input.imeSetComposition", {"text": "e", "selectionStart": 1, "selectionEnd": 1})
        box.client.act("play", action="sign mater")
        expect_cards(page, "mater")
        keyboard.send("Input.insertText", {"text": "é"})
        expect(page.get_by_label("Red's name")).to_have_value("José")


def test_edits_outlast_a_reload_and_apply_on_top_of_a_game_that_another_phone_started(tmp_path, browser):
    with Running(tmp_path, started("trouble")) as box:
        page = box.phone(browser, "set-up")
        page.get_by_label("Red's name").fill("Guest")
        open_more(page)
        page.get_by_label("Who starts?").select_option("green")
        page.locator("[data-key='rule trouble cars']").select_option("2")
        page.reload()
        other = {"players": ["red", "green", "blue"], "names": {"blue": "Visitor"}, "rules": {"side": "3"}}
        box.client.act("start", game="trouble", **other)
        expect(page.get_by_label("Blue's name")).to_have_value("Visitor")
        finish(page)
        match = box.match
        assert (match.game.players[0], match.names) == ("green", {"red": "Guest", "blue": "Visitor"})
        assert (match.game.rules["cars"], match.game.rules["side"]) == ("2", "3")

        box.client.act("start", game="trouble", players=["red", "blue"], names={"red": "Next"})
        go_to(page, "Set up")
        expect(page.get_by_label("Red's name")).to_have_value("Next")


def test_two_tabs_share_their_edits(tmp_path, browser):
    with Running(tmp_path, started()) as box:
        first = box.phone(browser, "set-up")
        second = first.context.new_page()
        second.goto(first.url)
        second.get_by_label("Green's name").fill("Two")
        first.get_by_label("Red's name").fill("One")
        for page in (first, second):
            expect(page.get_by_label("Red's name")).to_have_value("One")
            expect(page.get_by_label("Green's name")).to_have_value("Two")


def test_a_browser_that_stores_nothing_still_starts_a_game(tmp_path, browser):
    with Running(tmp_path, started()) as box:
        page = box.phone(browser, "set-up")
        page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied') } })")
        page.reload()
        page.get_by_label("Red's name").fill("Guest")
        finish(page)
        assert box.match.names == {"red": "Guest"}


def test_a_person_and_a_robot_on_one_seat_each_keep_their_own_name(tmp_path, browser):
    with Running(tmp_path, started(names={"red": "Guest", "green": "Bolt"}, drivers={"green": "easy"})) as box:
        page = box.phone(browser, "set-up")
        red, green = page.get_by_label("Red's name"), page.get_by_label("Green's name")
        page.get_by_label("Green is").select_option("little")
        expect(green).to_have_value("")
        green.fill("Visitor")
        page.get_by_label("Green is").select_option("hard")
        expect(green).to_have_value("Bolt")
        page.get_by_label("Green is").select_option("person")
        expect(green).to_have_value("Visitor")
        page.get_by_label("Red is").select_option("easy")
        expect(red).to_have_value("")
        finish(page)
        assert box.match.names == {"green": "Visitor"}


def test_a_long_name_on_an_empty_seat_neither_stops_the_game_nor_is_lost(tmp_path, browser):
    with Running(tmp_path, started(players="red green blue")) as box:
        page = box.phone(browser, "set-up")
        page.get_by_label("Blue's name").fill("x" * 5000)
        page.get_by_label("Blue is").select_option("nobody")
        finish(page)
        assert box.match.game.players == ("red", "green")
        go_to(page, "Set up")
        expect(page.get_by_label("Blue's name")).to_have_value("x" * 5000)


def test_start_goes_through_when_a_robot_moves_during_the_question(tmp_path, browser):
    robots = started("trouble", drivers={"green": "easy"})
    with Running(tmp_path, played(robots, "pop 1", "pop 1", then=[1, 1]), table={"pace": "brisk"}) as box:
        page, asked = box.phone(browser, "set-up"), []

        def answer_late(question):
            asked.append(question.message)
            box.client.act("pop")
            until(lambda: len(box.actions) == 4)  # the robot's die is now rolling
            question.accept()

        page.on("dialog", answer_late)
        finish(page)
        assert (box.match.number, len(asked)) == (2, 1)


@pytest.mark.parametrize("hears_updates", [True, False])
def test_a_game_that_began_during_the_question_is_asked_about_too(tmp_path, browser, hears_updates):
    with Running(tmp_path, played(started(), "pop 1")) as box:
        page, asked = box.phone(browser, "set-up"), []
        if not hears_updates:
            page.route_web_socket("**", lambda socket: None)
            page.reload()

        def answer(question):
            asked.append(question.message)
            if len(asked) > 1:
                return question.dismiss()
            box.client.act("rematch")
            box.client.act("pop")
            return question.accept()

        page.on("dialog", answer)
        button(page, "Start the game").tap()
        until(lambda: page.evaluate("true") and len(asked) == 2)
        expect(button(page, "Start the game")).to_be_enabled()
        assert (box.match.number, len(box.actions)) == (2, 1)


def test_a_double_tap_on_start_starts_one_game(tmp_path, browser):
    with Running(tmp_path, started()) as box:
        page, held = box.phone(browser, "set-up"), []
        page.route("**/api/state", lambda route: held.append(route))
        button(page, "Start the game").tap()
        button(page, "Start the game").tap(force=True)
        until(lambda: page.evaluate("fetch('/api/set-up').then(() => true)") and held)
        assert len(held) == 1
        held[0].continue_()
        expect(page.locator("#play")).to_be_visible()
        assert box.match.number == 2


def test_set_up_opened_while_the_box_is_off_fills_when_it_is_back(tmp_path, browser):
    with Running(tmp_path, started(names={"red": "Guest"})) as box:
        page = box.phone(browser)
        box.pull_the_plug()
        go_to(page, "Set up")
        expect(page.get_by_role("alert")).not_to_be_empty()
        box.switch_on()
        expect(page.get_by_label("Red's name")).to_have_value("Guest")


def test_any_number_of_games_fit_and_a_game_may_be_sent_with_nobody_seated(tmp_path, browser):
    with Running(tmp_path, started()) as box:
        form = box.client.request("/api/set-up").json
        form["games"] += [form["games"][0] | {"title": f"Another game {number}"} for number in range(4)]
        for game in form["games"]:
            game["starter"]["value"] = ""
        page = box.phone(browser)
        page.route("**/api/set-up", lambda route: route.fulfill(json=form))
        go_to(page, "Set up")
        open_more(page)
        expect(page.get_by_label("Who starts?")).to_have_value("red")
        assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [360, 360]
        for colour in ("Red", "Green"):
            page.get_by_label(f"{colour} is").select_option("nobody")
        expect(page.get_by_label("Who starts?")).to_be_hidden()
        with page.expect_request("**/api/act") as sent:
            button(page, "Start the game").tap()
        assert sent.value.post_data_json["players"] == []


@pytest.mark.parametrize(("was", "becomes"), [({}, "easy"), ({"green": "easy"}, "person")])
def test_a_name_typed_again_for_a_seat_that_changed_hands_is_the_one_that_plays(tmp_path, browser, was, becomes):
    with Running(tmp_path, started(names={"green": "Bolt"}, drivers=was)) as box:
        page = box.phone(browser, "set-up")
        page.get_by_label("Green is").select_option(becomes)
        expect(page.get_by_label("Green's name")).to_have_value("")
        page.get_by_label("Green's name").fill("Bolt")
        finish(page)
        assert (box.match.number, box.match.names) == (2, {"green": "Bolt"})


def test_a_name_typed_before_the_seat_is_given_to_a_robot_is_the_robots(tmp_path, browser):
    with Running(tmp_path, started()) as box:
        page = box.phone(browser, "set-up")
        page.get_by_label("Green's name").fill("Bolt")
        page.get_by_label("Green is").select_option("easy")
        expect(page.get_by_label("Green's name")).to_have_value("Bolt")
        finish(page)
        assert (box.match.names, box.match.drivers) == ({"green": "Bolt"}, {"green": "easy"})
        go_to(page, "Set up")
        page.get_by_label("Green is").select_option("person")
        expect(page.get_by_label("Green's name")).to_have_value("")


def test_a_robot_that_sits_out_has_its_name_again_on_any_phone_after_a_restart(tmp_path, browser):
    with Running(tmp_path, started(players="red green blue", names={"blue": "Bolt"}, drivers={"blue": "easy"})) as box:
        page = box.phone(browser, "set-up")
        page.get_by_label("Blue is").select_option("nobody")
        finish(page)
        assert (box.match.game.players, box.match.names, box.match.drivers) == (("red", "green"), {}, {})
        box.restart()
        other = box.phone(browser, "set-up")
        expect(other.get_by_label("Blue is")).to_have_value("nobody")
        other.get_by_label("Blue is").select_option("person")
        expect(other.get_by_label("Blue's name")).to_have_value("")
        other.get_by_label("Blue is").select_option("hard")
        finish(other)
        assert (box.match.names, box.match.drivers) == ({"blue": "Bolt"}, {"blue": "hard"})


@pytest.mark.parametrize(
    ("key", "wrong", "reason"),
    [
        ("seat green", "nobody", "two to four players"),
        ("colour cars-trouble green", "black", "both be black"),
    ],
)
def test_start_refuses_a_wrong_form_before_it_asks_to_end_the_game(tmp_path, browser, key, wrong, reason):
    with Running(tmp_path, played(started(colours={"cars-trouble": {"red": "black"}}), "pop 1")) as box:
        page, asked = box.phone(browser, "set-up"), []
        page.on("dialog", lambda question: (asked.append(question.message), question.accept()))
        open_more(page)
        control = page.locator(f"[data-key='{key}']")
        right = control.input_value()
        control.select_option(wrong)
        button(page, "Start the game").tap()
        expect(page.get_by_role("alert")).to_contain_text(reason)
        assert (asked, box.match.number) == ([], 1)
        control.select_option(right)
        finish(page)
        assert (len(asked), box.match.number) == (1, 2)


def test_four_names_of_sixteen_of_the_longest_emoji_start_a_race_and_a_seventeenth_is_refused(tmp_path, browser):
    name = LONGEST_EMOJI * 16
    with Running(tmp_path, started("race-champions", "red yellow green blue", track=OUR_DECK)) as box:
        page = box.phone(browser, "set-up")
        for colour in ("Red", "Yellow", "Green"):
            page.get_by_label(f"{colour}'s name").fill(name)
        page.get_by_label("Blue's name").fill(name + "x")
        button(page, "Start the game").tap()
        expect(page.get_by_role("alert")).to_contain_text("has 17")
        page.get_by_label("Blue's name").fill(name)
        finish(page)
        box.restart()
        assert box.client.act("pop").status == 200
        assert list(box.match.names.values()) == [name] * 4
        assert read_record(box.client.request("/api/games/2/record").text).names == box.match.names


def test_set_up_shows_nothing_to_tap_until_it_has_the_answers_that_the_box_has_now(tmp_path, browser):
    """A tap on a choice that an old form shows as chosen would change nothing, and Start would begin another game."""
    with Running(tmp_path, started()) as box:
        page = box.phone(browser, "set-up")
        page.get_by_label("Classic Trouble").tap()
        finish(page)
        held = hold_next_request(page, "/api/set-up")
        go_to(page, "Set up")
        request = held()
        assert not page.get_by_label("Cars Trouble").is_visible()
        request.continue_()
        expect(page.get_by_label("Classic Trouble")).to_be_checked()
        page.get_by_label("Cars Trouble").tap()
        finish(page)
        assert box.match.game.name == "cars-trouble"
