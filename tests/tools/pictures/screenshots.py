"""Redraws the page's pictures in docs/images. Given a folder, it draws every view there."""

import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from engine.deck import OUR_DECK, deal
from firmware.match.commands import JustPop
from firmware.match.perform import perform
from tests.web.client import CODE
from tests.web.home import Home, played, played_on, started, store

IMAGES = Path(__file__).parents[3] / "docs/images"
SIZES = {
    "tv": {"viewport": {"width": 1920, "height": 1080}},
    "phone": {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "has_touch": True},
}
FOUR = "red yellow green blue"
TRACK = deal(OUR_DECK, Random(3))


def choosing(after):
    return lambda match: len(match.steps) > after and len(match.position.options) > 1 and match.position.turn == "red"


def second_race(match):
    return any(match.position.tokens) and max(match.position.spaces) > 22


def scenes():
    robot = {"drivers": {"blue": "normal"}}
    return {
        "cars": played_on(started("cars-trouble", FOUR, numbered_cars=True, **robot), 5, choosing(150)),
        "race": played_on(started("race-champions", FOUR, track=TRACK, **robot), 2, second_race),
        "race-sign": played(started("race-champions"), "pop 3", "sign oil", "pop 2"),
        "trouble": played_on(started("trouble", "red yellow", names={"red": "W" * 16}), 1, choosing(90)),
        "long": played_on(started("trouble", FOUR, rules={"side": "16", "cars": "2"}), 1, choosing(200)),
        "slip": played(started(), "fix red -1 9", "fix green 0 17", "pop 3", "move 9", "pop 2"),
        "first": played(started(players=FOUR, rules={"cars": "1"}, **robot), "fix red 0 27", "pop 1", "turn blue"),
        "just-pop": perform(played(started(players=FOUR), "pop 2"), JustPop(), None, None),
        "die": played(started("die", ""), "pop 4"),
        "won": played_on(started("cars-trouble"), 4),
    }


def earlier_games():
    saved, ended = None, []
    for seed, game in enumerate(("cars-trouble", "trouble", "race-champions") * 2):
        saved = played_on(started(game, FOUR if seed % 2 else "red green", saved, track=TRACK), seed)
        ended.append(saved.match)
    return started(saved=saved), ended


def opened(browser, home, size):
    page = browser.new_context(reduced_motion="reduce", **SIZES[size]).new_page()
    page.on("pageerror", lambda error: print(error))
    page.goto(f"{home.url}/{CODE}")
    page.locator("#table .banner h2").wait_for()
    return page


def show(home, pages, saved):
    home.load(saved)
    for page in pages.values():
        page.locator(f"#table[data-stamp='{home.box.table.keeper.stamp}']").wait_for()


def for_the_docs(browser, folder):
    with Home(folder) as home:
        pages = {size: opened(browser, home, size) for size in SIZES}
        for size, scene in (("tv", "cars"), ("phone", "race")):
            show(home, pages, scenes()[scene])
            path = IMAGES / f"web-{size}.png"
            pages[size].screenshot(path=path)
            Image.open(path).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def every_view(browser, folder, out):
    def shoot(name, pages, prepare=lambda page: None):
        for size, page in pages.items():
            prepare(page)
            page.screenshot(path=out / f"{name}-{size}.png", full_page=True)

    def visit(address, ready):
        return lambda page: (page.goto(f"{home.url}/#{address}"), page.locator(ready).first.wait_for())

    def fix(page):
        with page.expect_response("**/api/slips"):
            page.get_by_role("button", name="Fix").click()
        page.locator("#fix select").first.select_option(index=1)

    store(folder, *earlier_games())
    with Home(folder) as home:
        strangers = {size: browser.new_context(**SIZES[size]).new_page() for size in SIZES}
        shoot("pair", strangers, lambda page: page.goto(home.url))
        pages = {size: opened(browser, home, size) for size in SIZES}
        for name, saved in scenes().items():
            show(home, pages, saved)
            shoot(name, pages)
        for name in ("slip", "race"):
            show(home, pages, scenes()[name])
            shoot(f"fix-{name}", pages, fix)
        shoot("set-up-race", pages, visit("set-up", ".slots"))
        shoot("set-up", pages, lambda page: page.get_by_label("Classic Trouble").check())
        shoot("games", pages, visit("games", ".past li"))
        shoot("replay", pages, visit("replay/2", "#replay .car"))
    with Home(folder / "new", mirror=True) as home:
        pages = {size: opened(browser, home, size) for size in SIZES}
        shoot("new", pages)
        show(home, pages, scenes()["cars"])
        shoot("desk", pages)
        home.shown_code()
        shoot("desk-code", pages)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or sys.exit("install chromium"))
        if sys.argv[1:]:
            every_view(browser, Path(folder), Path(sys.argv[1]))
        else:
            for_the_docs(browser, Path(folder))


if __name__ == "__main__":
    main()
