"""A browser as the box's speaker, and the commentator on the page."""

import pytest
from playwright.sync_api import expect

from firmware.scene.sounds import TICK_SECONDS
from tests.programs import need
from tests.web.client import until
from tests.web.home import Home, played, started

pytestmark = pytest.mark.sweep

# Notes each sound as it starts, and whatever is given to the browser's own voices.
EARS = """(voices) => {
  window.heard = [];
  window.spoken = [];
  const { start, stop } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    const peak = this.buffer.getChannelData(0).reduce((most, sample) => Math.max(most, sample), 0);
    heard.push((this.noted = { seconds: this.buffer.duration, peak, state: this.context.state, cut: false }));
    start.call(this);
  };
  AudioBufferSourceNode.prototype.stop = function () {
    this.noted.cut = true;
    stop.call(this);
  };
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.getVoices = () => voices;
  speechSynthesis.speak = ({ text, voice }) => spoken.push([voice.name, text]);
}"""
IN_THE_CLOUD = {"name": "cloud", "lang": "en-GB", "localService": False}
ON_THE_DEVICE = {"name": "device", "lang": "en-US", "localService": True}


def listening(home, visit, voices=()):
    page = visit(home)
    page.evaluate(EARS, list(voices))
    page.get_by_label("Play the sound here").check()
    until(lambda: home.link.has_listener)
    return page


def heard(page, condition):
    return page.wait_for_function(f"() => heard.find((sound) => {condition})").json_value()


def test_only_a_page_that_has_been_tapped_plays_the_voice_and_the_next_press_cuts_it_off(home, visit):
    need("espeak-ng")
    home.load(played(started(), then=[4, 2]))
    silent = visit(home)
    silent.evaluate(EARS, [])
    page = listening(home, visit)
    home.press()
    move = heard(page, "sound.seconds > 5")
    assert (move["state"], move["peak"] > 0.5) == ("running", True)
    home.press()
    heard(page, "sound.seconds > 5 && sound.cut")
    assert (silent.evaluate("heard"), page.evaluate("spoken")) == ([], [])


def test_the_box_knows_whether_anybody_listens_even_after_its_server_is_replaced(home, visit):
    home.load(started())
    first, second = listening(home, visit), listening(home, visit)
    first.close()
    server = home.link.supervisor.process
    server.kill()
    until(lambda: home.link.supervisor.process is not server and home.link.has_listener)
    second.get_by_label("Play the sound here").uncheck()
    until(lambda: not home.link.has_listener)


def test_without_espeak_the_browser_speaks_but_never_with_a_voice_in_the_cloud(tmp_path, visit, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with Home(tmp_path) as home:
        home.load(played(started(names={"green": "Mia"}), then=[4]))
        page, voiceless = (listening(home, visit, [IN_THE_CLOUD, *more]) for more in ([ON_THE_DEVICE], []))
        expect(voiceless.locator("#listen small")).to_be_hidden()
        home.press()
        engine = heard(page, "sound.seconds > 1")
        [[voice, words]] = page.evaluate("spoken")
        assert (voice, words.startswith("Four."), "Over to Mia." in words) == ("device", True, True)
        assert engine["seconds"] == pytest.approx(4 * TICK_SECONDS, abs=0.1)
        expect(voiceless.locator("#listen small")).to_be_visible()
        assert voiceless.evaluate("spoken") == []


def test_under_play_the_first_touch_turns_the_sound_on_and_it_stays_off_once_declined(tmp_path, visit):
    with Home(tmp_path, mirror=True) as home:
        page = visit(home)
        page.evaluate(EARS, [])
        tick = page.get_by_label("Play the sound here")
        expect(tick).not_to_be_checked()
        page.locator("#mirror canvas").click()
        until(lambda: home.link.has_listener)
        tick.uncheck()
        page.locator("#mirror canvas").click()
        expect(tick).not_to_be_checked()


def test_the_page_tells_the_remark_as_text_until_an_undo_and_then_the_awards(home, visit):
    name = "<b>{0}</b>"
    home.load(played(started(names={"red": name}, rules={"cars": "1"}), "pop 1", "pop 1", "fix red 1 27", then=[1]))
    page = visit(home)
    home.press()
    expect(page.locator("#play .remark span")).to_have_text(f"{name}, you did it! There goes my hat, up in the sky!")
    expect(page.locator("#play .awards li b")).to_have_text([name, "Green"])
    expect(page.locator("#play .awards li b + span")).to_have_text(["First car home", "Part of the race"])
    home.press("undo")
    expect(page.locator("#play .remark")).to_be_empty()
    expect(page.locator("#play .awards")).to_be_hidden()
