"""A family's evening on a phone: a latecomer, a seat that changes hands, head starts and bedtime."""

import pytest
from playwright.sync_api import expect

from engine.deck import OUR_DECK
from firmware.match import fairness
from firmware.match.commands import JustPop
from firmware.match.rematch import rematch
from tests.web.client import until
from tests.web.home import Home, after, after_losses, played, started, store
from tests.web.pages import PHONE, button, car, headline, hold_next_request, wait_until_tappable
from tests.web.set_up_form import go_to, open_more

pytestmark = pytest.mark.sweep

MID_GAME = "place red -1 -1 0 2 green -1 -1 3 9"


def tap(page, home, control):
    wait_until_tappable(page, home)
    control.tap()


def act(page, home, label):
    """Taps that button, and waits until the table shows what came of it."""
    before = home.stamp
    tap(page, home, button(page, label))
    until(lambda: page.evaluate("true") and home.stamp != before)  # Playwright answers a dialog only during a call
    expect(page.locator("#play")).to_be_visible()
    wait_until_tappable(page, home)


def open_view(page, home, name):
    wait_until_tappable(page, home)
    go_to(page, name)


def podium(page):
    return page.locator("#play .podium b")


def test_a_latecomer_joins_near_the_last_player_and_undo_sends_them_away(home, visit):
    name = "<i>Zoë</i>"
    home.load(played(started(), "place red -1 -1 5 12 green -1 -1 3 9"))
    page = visit(home, **PHONE)
    open_view(page, home, "Menu")
    page.get_by_label("Who joins?").select_option("blue")
    expect(page.get_by_label("Begin where?")).to_have_value("true")
    page.locator("[data-key='join name']").fill(name)
    act(page, home, "Join")
    expect(page.locator("#play .moves li").first).to_have_text(f"{name} joins the game, near the last player.")
    expect(car(page, f"blue {max(home.match.pieces.places('blue'))}")).to_be_visible()
    assert page.locator("main i").count() == 0
    act(page, home, "Undo")
    expect(page.locator("#play .players b")).to_have_text(["Red", "Green"])
    expect(page.locator("#play .car.blue")).to_have_count(0)


def test_a_robot_takes_a_seat_while_the_game_moves_on(home, visit):
    home.load(played(started(players="red yellow green", names={"green": "Guest"}), then=[1]))
    page = visit(home, **PHONE)
    open_view(page, home, "Menu")
    page.get_by_label("Which colour?").select_option("green")
    page.locator("[data-key='swap driver']").select_option("hard")
    page.locator("[data-key='swap name']").fill("Bolt")
    held = hold_next_request(page, "/api/act")
    tap(page, home, button(page, "Swap a seat"))
    request = held()
    home.press()
    request.continue_()
    expect(page.locator("#play .players b")).to_have_text(["Red", "Yellow", "Bolt"])
    assert (home.match.drivers, home.actions) == ({"green": "hard"}, ["pop 1"])


def test_the_last_rounds_count_down_through_a_restart_to_the_podium(tmp_path, visit):
    store(tmp_path, played(started(), then=[1, 2] * 3))
    with Home(tmp_path) as home:
        page = visit(home, **PHONE)
        open_view(page, home, "Menu")
        act(page, home, "Last three rounds")
        for turn, left in enumerate((3, 3, 2, 2, 1, 1)):
            if turn == 3:
                home.__exit__()
                home.__enter__()
                wait_until_tappable(page, home)
            expect(page.locator("#play .banner [data-art=moon]")).to_have_count(left)
            act(page, home, "Pop")
        expect(podium(page)).to_have_text(["Green", "Red"])
        act(page, home, "Rematch")
        expect(headline(page)).to_have_text("Red to pop")
        expect(page.locator("#play .turns-left")).to_have_count(0)


def test_who_is_ahead_follows_the_game_and_finish_now_can_be_undone(home, visit):
    home.load(played(started(), MID_GAME))
    page = visit(home, **PHONE)
    open_view(page, home, "Menu")
    open_view(page, home, "Who is ahead?")
    expect(page.locator("#standing b")).to_have_text(["Green", "Red"])
    home.load(played(started(), "place red -1 -1 0 31"))
    expect(page.locator("#standing b")).to_have_text(["Red", "Green"])
    open_view(page, home, "Menu")
    act(page, home, "Finish now")
    expect(headline(page)).to_have_text("Red wins!")
    expect(podium(page)).to_have_text(["Red", "Green"])
    act(page, home, "Undo")
    expect(headline(page)).to_have_text("Red to pop")
    expect(podium(page)).to_have_count(0)


def test_under_just_pop_finish_now_first_asks_where_the_cars_stand(home, visit):
    home.load(after(played(started(), MID_GAME), JustPop()))
    page = visit(home, **PHONE)
    open_view(page, home, "Menu")
    tap(page, home, button(page, "Finish now"))
    expect(page.get_by_role("alert")).to_contain_text("Drag each car to where it stands")
    page.get_by_label("This car").select_option(label="Red car, on the red Start")
    page.get_by_label("Its real place").select_option(label="The lane")
    act(page, home, "Finish now, with the cars as shown")
    expect(podium(page)).to_have_text(["Red", "Green"])


def test_just_a_die_offers_a_join_and_no_bedtime(home, visit):
    home.load(started("die"))
    page = visit(home, **PHONE)
    open_view(page, home, "Menu")
    for label in ("Last three rounds", "Finish now", "Swap a seat"):
        expect(button(page, label)).to_be_disabled()
    act(page, home, "Join")
    expect(page.locator("#play .players li")).to_have_count(3)


def test_set_up_gives_the_suggested_head_start_and_another_under_more(home, visit):
    home.load(started())
    suggested = fairness.suggestion(home.saved, home.saved.answers._replace(drivers={"green": "normal"}))
    page = visit(home, **PHONE)
    open_view(page, home, "Set up")
    expect(page.locator(".board-picture .face")).to_have_count(6)
    expect(page.get_by_label("How long?")).to_be_hidden()
    page.get_by_label("Green is").select_option("normal")
    tap(page, home, page.get_by_role("button", name="Give the head start that the box suggests"))
    expect(page.locator(".seat-row").first).to_contain_text("Head start: ")
    open_more(page)
    page.get_by_label("Head start for green").select_option(label="2 cars")
    act(page, home, "Start the game")
    assert home.match.head_starts == {"red": suggested["red"], "green": 2}
    expect(page.locator("#play .players li.green")).to_contain_text("Head start: 2 cars")


@pytest.mark.parametrize("view", ["Table", "Set up"])
def test_after_a_run_of_losses_the_next_game_is_offered_with_a_head_start(home, visit, view):
    home.load(after_losses(names={"red": "Guest", "green": "Visitor"}))
    suggested = fairness.suggestion(home.saved, rematch(home.saved))
    page = visit(home, **PHONE)
    open_view(page, home, view)
    if view == "Table":
        tap(page, home, page.get_by_role("button", name="Rematch with a head start (Visitor"))
    else:
        tap(page, home, page.get_by_role("button", name="Give the head start that the box suggests"))
        act(page, home, "Start the game")
    expect(page.locator("#play .players li.green")).to_contain_text("Head start: ")
    assert home.match.head_starts == suggested


def test_one_tap_says_what_an_unknown_card_does_and_names_no_sign(home, visit):
    home.load(played(started("race-champions"), "pop 3", then=[4]))
    page = visit(home, **PHONE)
    stop, go = (page.locator(f".sign-group:has([data-art=sign-{sign}])") for sign in ("mater", "oil"))
    tap(page, home, go)
    expect(headline(page)).to_have_text("Red to pop")
    act(page, home, "Pop")
    tap(page, home, stop)
    expect(headline(page)).to_have_text("Green to pop")
    assert set(home.match.pieces.signs) == {"?"}


def test_starting_again_on_a_new_track_asks_before_it_ends_the_race(home, visit):
    home.load(played(started("race-champions", track=OUR_DECK), "pop 1"))
    page, number, answers = visit(home, **PHONE), home.match.number, ["accept", "dismiss"]
    page.on("dialog", lambda question: getattr(question, answers.pop())())
    again = button(page, "Start again on a newly laid track")
    open_view(page, home, "Menu")
    tap(page, home, again)
    until(lambda: page.evaluate("true") and len(answers) == 1)
    expect(again).to_be_enabled()
    assert home.match.number == number
    act(page, home, "Start again on a newly laid track")
    assert (home.match.number, set(home.match.pieces.signs)) == (number + 1, {"?"})
