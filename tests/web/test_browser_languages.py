"""The page in each language, on screens from a small phone to a TV."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from firmware.match.commands import SetPreference
from firmware.wording import in_language, languages, words
from tests.web.home import Home, played, started, store
from tests.web.pages import PHONE, headline
from tests.web.tour import Tour

MISFITS = Path(__file__).with_name("misfits.js").read_text()
# A small phone and a tablet each way up, the narrowest screen on which Set up has two columns, a laptop and a TV.
SCREENS = ((360, 740), (740, 360), (820, 1180), (1180, 820), (960, 600), (1280, 720), (1920, 1080))

pytestmark = pytest.mark.sweep


@pytest.fixture(scope="module")
def tour(browser, tmp_path_factory):
    with Tour(browser, tmp_path_factory.mktemp("tour"), **PHONE) as running:
        yield running


@pytest.mark.parametrize("language", languages())
def test_nothing_is_cut_off_or_sticks_out(tour, language):
    misfits = {}
    for view, page in tour.views(language):
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            misfits[f"{view} at {width} by {height}"] = page.evaluate(MISFITS)
    assert len(misfits) > 20 * len(SCREENS)
    views = {misfit: view for view, found in misfits.items() for misfit in found}
    assert not views, "\n".join(f"{view}: {misfit}" for misfit, view in views.items())


@pytest.mark.parametrize(
    ("markup", "misfit"),
    [
        ("<p style='white-space: nowrap'>" + "far " * 40, "the page scrolls sideways"),
        ("<nav><a>Table</a><br><a>Menu</a>", "the links wrap"),
        ("<p style='width: 2em; overflow: hidden'>Wiederholung", "Wiederholung leaves its p"),
        ("<p style='width: 3em; height: 1.2em'>noch einmal", "einmal leaves its p"),
        ("<p style='width: 2em; overflow-wrap: anywhere'>Wiederholung", "Wiederholung is broken"),
        ("<select style='width: 4em'><option>A<option>Wiederholung", "Wiederholung is cut off"),
        ("<input style='width: 2em' placeholder='Wiederholung'>", "Wiederholung is cut off"),
    ],
)
def test_each_kind_of_misfit_is_noticed(browser, markup, misfit):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.set_content(f"<!doctype html>{markup}")
        assert misfit in page.evaluate(MISFITS)


def test_open_pages_follow_the_language_that_is_chosen_on_the_box(tmp_path, visit):
    name = """<b>L'"Été"</b>"""
    store(tmp_path, played(started(names={"red": name})))
    with Home(tmp_path) as home, in_language("fr"):
        game, form, stranger = visit(home), visit(home), visit(home, "/")
        form.get_by_role("link", name="Set up", exact=True).click()
        form.get_by_label("Green's name").fill("Zoé")
        expect(stranger.get_by_label("The code on the box")).to_be_visible()
        with in_language("en"):
            home.menu("Language", SetPreference("language", "fr"))

        expect(headline(game)).to_have_text(words("page.due.pop", name=name))
        expect(game.locator("[data-key=fix]")).to_have_text(words("ui.fix"))
        expect(game.locator("#play .moves")).to_have_attribute("aria-label", words("ui.moves"))
        expect(form.get_by_label(words("page.name", colour="green"))).to_have_value("Zoé")
        expect(stranger.get_by_label(words("ui.pair.code"))).to_be_visible()
        assert [page.locator("html").get_attribute("lang") for page in (game, form, stranger)] == ["fr"] * 3
