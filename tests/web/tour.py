"""Takes a browser through every view of the page, in any language."""

from contextlib import ExitStack
from functools import cache
from random import Random

from engine.deck import OUR_DECK, deal
from engine.editions import editions
from firmware.match.commands import Finish, Join, JustPop, LastRounds
from firmware.wording import in_language, words
from tests.web.client import CODE
from tests.web.home import Home, after, after_losses, played, played_on, started, store

_RELABEL = "(pop, [verb, label]) => { pop.dataset.verb = verb; pop.querySelector('.still').textContent = label }"
FOUR = "red yellow green blue"
TRACK = deal(OUR_DECK, Random(3))
LONG_NAMES = {"red": "Maximiliane", "yellow": "Oma Hildegard", "green": "W" * 16, "blue": "Jean-Christophe"}


def choosing(steps):
    return lambda match: len(match.steps) > steps and len(match.position.options) > 1 and match.position.turn == "red"


def just_drove(match):
    return len(match.steps) > 150 and [event.kind for event in match.last_events] == ["moved"]


def second_race(match):
    return any(match.position.tokens) and max(match.position.spaces) > 22


@cache
def scenes():
    robot = {"drivers": {"blue": "normal"}}
    family = {"names": LONG_NAMES, "drivers": {"yellow": "little", "blue": "hard"}}
    head_starts = started(players=FOUR, head_starts={"red": 0.5, "yellow": 2}, **family)
    last_rounds = after(played_on(head_starts, 5, choosing(90)), LastRounds())
    three = played_on(started("trouble", "red yellow blue", **family), 1, choosing(90))
    return {
        "cars": played_on(started("cars-trouble", FOUR, numbered_cars=True, **robot), 5, choosing(150)),
        "landing": played_on(started("cars-trouble", FOUR, picture_spaces=True, **robot), 5, just_drove),
        "race": played_on(started("race-champions", FOUR, track=TRACK, **robot), 2, second_race),
        "race-sign": played(started("race-champions"), "pop 3", "sign oil", "pop 2"),
        "trouble": played_on(started("trouble", "red yellow", names={"red": "W" * 16}), 1, choosing(90)),
        "long": played_on(started("trouble", FOUR, rules={"side": "16", "cars": "2"}), 1, choosing(200)),
        "longest-way": played(started("trouble", rules={"side": "16"}), "place red -1 -1 -1 7", "pop 1"),
        "slip": played(started(), "fix red -1 9", "fix green 0 17", "pop 3", "move 9", "pop 2"),
        "pictures": played(
            started("trouble-warp", FOUR, picture_spaces=True), "place red -1 -1 -1 8 blue -1 -1 -1 19", "pop 4"
        ),
        "picture-choice": played(started(picture_spaces=True), "place red -1 1 11 26", "pop 3"),
        "first": played(started(players=FOUR, rules={"cars": "1"}, **robot), "fix red 0 27", "pop 1", "turn blue"),
        "just-pop": after(played(started(players=FOUR), "pop 2"), JustPop()),
        "die": played(started("die", ""), "pop 4"),
        "head-starts": head_starts,
        "joined": after(three, Join("green", catch_up=True)),
        "three": three,
        "last-rounds": last_rounds,
        "podium": after(last_rounds, Finish()),
        "losses": after_losses(names=LONG_NAMES),
        "won": played_on(started("cars-trouble"), 4),
    }


def earlier_games():
    saved, ended = None, []
    for seed, game in enumerate(("cars-trouble", "trouble", "race-champions") * 2):
        saved = played_on(started(game, FOUR if seed % 2 else "red green", saved, track=TRACK), seed)
        ended.append(saved.match)
    return started(saved=saved), ended


def show(home, page, saved):
    """The box keeps its language and its past games' totals."""
    kept = home.saved
    players = {player.identity: player for player in (*kept.totals.players, *saved.totals.players)}
    totals = kept.totals._replace(players=tuple(players.values()))
    home.load(saved._replace(preferences=kept.preferences, totals=totals, faces=kept.faces))
    page.locator(f"#play[data-stamp='{home.stamp}']").wait_for(state="attached")


def _tap(control):
    """Waits until the page takes taps. Playwright's own click also waits for frames, and Chromium may draw none."""
    control.page.locator("#play .offers[aria-disabled=false]").wait_for(state="attached")
    control.wait_for()
    control.dispatch_event("click")


class Tour(ExitStack):
    """Use it in a `with`. It has a box with past games, and a new one whose panel and buttons are on its page."""

    def __init__(self, browser, folder, **options):
        super().__init__()
        self._browser, self._folder, self._options = browser, folder, options

    def __enter__(self):
        store(self._folder, *earlier_games())
        self._old = self.enter_context(Home(self._folder))
        self._new = self.enter_context(Home(self._folder / "new", mirror=True))
        return self

    def views(self, language):
        """Gives each view's name and the page, while it is showing."""
        with self._browser.new_context(reduced_motion="reduce", **self._options) as context:
            page, faults = context.new_page(), []
            page.on("pageerror", faults.append)
            for name in self._visits(page, language):
                yield name, page
        assert not faults

    def _visits(self, page, language):
        def go(address, ready):
            page.goto(f"{home.url}/{address}")
            page.locator(f"[lang={language}] {ready}").first.wait_for()

        home = self._old
        home.prefer(language=language)
        go("", "#code")
        yield "pair"
        go(CODE, "#play .banner h2")
        for name, saved in scenes().items():
            show(home, page, saved)
            yield name
        # Pop's other labels pass too quickly to be caught.
        for verb, key in (("pop", "ui.rolling"), ("drive", "page.verb.drive")):
            with in_language(language):
                page.locator("[data-key=pop]").evaluate(_RELABEL, [verb, words(key)])
            yield key
        for name in ("pictures", "race", "longest-way"):
            show(home, page, scenes()[name])
            _tap(page.locator("[data-key=truths]"))
            page.locator("button.truth").first.wait_for()
            yield f"truths-{name}"
        for view, ready in (("menu", "#menu select"), ("standing", "#standing h2")):
            go(f"#{view}", ready)
            for name in ("three", "last-rounds", "podium", "just-pop", "die", "race"):
                show(home, page, scenes()[name])
                yield f"{view}-{name}"
        go("#play", "#play .banner h2")
        for name in ("slip", "cars", "pictures", "just-pop", "race"):
            show(home, page, scenes()[name])
            with page.expect_response("**/api/slips"):
                _tap(page.locator("[data-key=fix]"))
            page.locator("#fix select").first.select_option(index=1)
            yield f"fix-{name}"
        go("#set-up", ".slots")
        _tap(page.locator(".track .row button").nth(4))  # Clear, which brings up the note about a race that has begun
        _tap(page.locator(".more summary"))
        for game in editions():
            _tap(page.locator(f".games [value={game}]"))
            page.locator(f".games [value={game}]:checked").wait_for()
            yield f"set-up-{game}"
        show(home, page, started(players=FOUR, names=LONG_NAMES, drivers={"green": "little", "blue": "normal"}))
        _tap(page.locator(".games [value=cars-trouble]"))
        page.locator(".suggestion .seat").first.wait_for()
        yield "set-up-suggestion"
        _tap(page.locator(".suggestion"))
        page.locator(".seat-row .head-start:not([hidden])").first.wait_for()
        yield "set-up-head-starts"
        go("#games", ".wins li")
        yield "games"
        go("#replay/2", "#replay .car")
        yield "replay"

        home = self._new
        home.prefer(language=language)
        go(CODE, "#mirror canvas")
        yield "desk"
        go("#menu", "#menu p")
        yield "menu-no-game"
