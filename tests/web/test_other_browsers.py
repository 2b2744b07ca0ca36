"""One whole evening on the page, in WebKit and in Firefox."""

from functools import partial
from itertools import chain, repeat

import pytest

from firmware import box
from tests.web.client import until
from tests.web.home import Home

pytestmark = pytest.mark.sweep

NOTE_FAULTS = """["error", "unhandledrejection", "securitypolicyviolation"].forEach((kind) =>
  addEventListener(kind, (event) => document.body.dataset.fault = `${kind}: ${event.message ?? event.reason}`))"""
IS_AWAKE = "[document.querySelector('#awake')].some((video) => !video.paused && video.videoWidth > 0)"
HAS_SOUND = "[document.querySelector('#awake')].some((video) => !video.muted && video.srcObject.getAudioTracks()[0])"


@pytest.mark.parametrize("name", ["webkit", "firefox"])
def test_pair_set_up_play_fix_undo_join_finish_and_replay(name, tmp_path, tmp_path_factory, monkeypatch):
    from tests.web import other_browsers  # its libraries would slow down the collecting of every other test

    def tap(selector, view="#play"):
        home.at_rest()
        ready = f"#play[data-stamp='{home.stamp}'] .offers:not([aria-disabled=true])"
        until(lambda: page.evaluate(f'Boolean(document.querySelector("{ready}"))'))
        page.click(f"{view} {selector}")

    def act(selector, view="#play"):
        before = home.stamp
        tap(selector, view)
        until(lambda: home.stamp != before)

    open_browser = getattr(other_browsers, name)
    faces = chain(["3", "2", "flag", "4"], repeat("5"))
    monkeypatch.setattr(box, "Parts", partial(box.Parts, roll_die=lambda _: next(faces)))
    with Home(tmp_path, code=None) as home, open_browser(tmp_path_factory.mktemp("browser")) as page:
        page.go_to(home.url)
        page.type("#code", home.shown_code())
        page.click("form button")
        page.wait_for("#play .welcome")
        home.press("undo")  # closes the menu
        page.evaluate(NOTE_FAULTS)
        assert not page.evaluate(IS_AWAKE)

        page.click("nav [href='#set-up']")
        page.type("[data-key^='name red']", "Zoë")
        page.wait_for(".board-picture .scenery")
        page.click(".more summary")
        page.click("[data-key='rule cars-trouble cars'] [value='2']")
        page.click("[data-key=start]")
        page.wait_for("#play .banner", "Zoë to pop")
        board = page.rectangle("#play .board")
        assert board["height"] == pytest.approx(board["width"], abs=1)
        assert board["width"] > 300

        for _ in range(4):
            act("[data-key=pop]")
        page.wait_for("#play .banner", "Zoë to choose")
        until(lambda: page.evaluate(IS_AWAKE))
        assert page.evaluate(HAS_SOUND) == (name == "webkit"), "WebKit sleeps without it, and the others need none"
        act("[data-car='red 3']")
        page.wait_for("#play [data-car='red 7']")
        assert home.actions[-5:] == ["pop 3", "pop 2", "pop flag", "pop 4", "move 3"]

        tap("[data-key=fix]")
        tap("[data-car='red 7']")
        page.click("#fix [data-key=place] [value='9']")
        act("[data-key=done]")
        page.wait_for("#play:not(.fixing) [data-car='red 9']")
        assert home.actions[-1] == "place red 0 9"
        act("[data-key=undo]")
        page.wait_for("#play [data-car='red 7']")

        tap("[href='#menu']", "nav")
        page.type("[data-key='join name']", "Guest")
        act("[data-key=join]", "#menu")
        page.wait_for("#play .players", "Guest")
        tap("[href='#menu']", "nav")
        tap("[href='#standing']", "#menu")
        page.wait_for("#standing .players", "Guest")
        tap("[href='#menu']", "nav")
        act("[data-key='last rounds']", "#menu")
        page.wait_for("#play .banner .turns-left")

        while not home.match.over:
            options = home.match.position.options
            act(f".offers [data-key='{options[-1] if options else 'pop'}']")
        page.wait_for("#play .banner", "Zoë wins")
        page.wait_for("#play .podium", "Guest")
        until(lambda: not page.evaluate(IS_AWAKE))

        page.click("nav [href='#games']")
        page.click("#games [href='#replay/1']")
        page.wait_for("#replay .banner", "Zoë to pop")
        page.click("#replay [data-go=last]")
        page.wait_for("#replay .banner", "Zoë wins")
        assert page.evaluate("document.body.dataset.fault") is None
