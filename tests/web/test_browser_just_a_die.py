"""Just a die in the set-up form, against `run`."""

import pytest
from playwright.sync_api import expect

from tests.web.home import started
from tests.web.running import Running
from tests.web.set_up_form import finish, go_to, open_more

pytestmark = pytest.mark.sweep


def choose_game(page, name):
    page.locator(f"label:has(input[value='{name}'])").tap()


def test_it_offers_no_robot_and_no_missing_face_and_the_next_game_has_its_players_back(tmp_path, browser):
    family = {"players": ["green", "red"], "drivers": {"green": "hard"}, "names": {"red": "Guest", "green": "Bolt"}}
    with Running(tmp_path, started()) as box:
        box.client.act("start", game="cars-trouble", **family)
        page = box.phone(browser, "set-up")
        page.on("dialog", lambda asked: asked.accept())
        die, again_on = (page.locator(f"[data-key='rule die {rule}']") for rule in ("die", "again_on"))
        choose_game(page, "die")
        open_more(page)
        expect(page.locator("[data-key='seat green'] option")).to_have_count(2)
        expect(again_on.locator("option")).to_have_text(["No face", "A 6"])
        die.select_option("flag,1,2,3,4,5")
        expect(again_on.locator("option")).to_have_text(["No face", "A flag"])
        again_on.select_option("flag")
        die.select_option("1,2,3")
        expect(again_on).to_have_count(0)
        for colour in ("red", "green"):
            page.locator(f"[data-key='seat {colour}']").select_option("nobody")
        finish(page)
        assert (box.match.game.name, box.match.game.players, box.match.game.again_on) == ("die", (), "none")

        go_to(page, "Set up")
        choose_game(page, "cars-trouble")
        finish(page)
        match = box.match
        assert {"players": list(match.game.players), "drivers": match.drivers, "names": match.names} == family
