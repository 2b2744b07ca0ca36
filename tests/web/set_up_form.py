"""Touching and reading Set up on a phone."""

from playwright.sync_api import expect

from engine.deck import CARDS, UNKNOWN
from firmware.wording import capitalised, words
from tests.web.client import until
from tests.web.pages import button

LAY = "Use this track in the game being played"
# A kiss with two skin tones: ten code points.
LONGEST_EMOJI = "\U0001f469\U0001f3fd\u200d\u2764\ufe0f\u200d\U0001f48b\u200d\U0001f468\U0001f3ff"
_SHOWN = "[...document.querySelectorAll('.slots [data-art]')].map(each => each.dataset.art.replace('sign-', ''))"


def go_to(page, view):
    page.get_by_role("link", name=view, exact=True).tap()


def open_more(page):
    """By keyboard, which any device has, and which no pause after a tap holds back."""
    expect(page.locator("#set-up .more summary")).to_be_visible()
    page.locator("#set-up .more summary").press("Enter")
    expect(page.locator("#set-up .more")).to_have_attribute("open", "")


def tap_signs(page, *signs):
    for sign in signs:
        button(page, capitalised(words(f"sign.{sign}"))).tap()


def slot(page, number):
    return page.locator(".slots button").nth(number - 1)


def track_of(*signs):
    """A whole track that begins with these."""
    return (*signs, *[UNKNOWN] * (CARDS - len(signs)))


def cards_shown(page):
    return tuple(page.evaluate(_SHOWN))


def expect_cards(page, *signs):
    until(lambda: cards_shown(page) == track_of(*signs))


def expect_cursor(page, number):
    expect(slot(page, number)).to_have_attribute("aria-current", "true")


def finish(page, label="Start the game"):
    button(page, label).tap()
    expect(page.locator("#play")).to_be_visible()
