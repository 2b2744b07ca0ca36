"""What the server says to people is in the box's language, and what it says to scripts is not."""

import html
import re

import pytest

from engine.deck import CARDS
from firmware import wording
from firmware.web import files, limits
from firmware.wording import in_language, languages, words
from tests.web.client import Client, until
from tests.web.home import played, started

OTHERS = languages()[1:]


def switch_language(home, client, language):
    home.prefer(language=language)
    until(lambda: client.request("/").headers["Content-Language"] == language)


@pytest.fixture
def in_english(home, client):
    home.load(played(started(), "pop 3"))
    switch_language(home, client, "en")


@pytest.mark.usefixtures("in_english")
@pytest.mark.parametrize("language", OTHERS)
def test_files_forms_and_refusals_follow_the_box(home, client, language):
    switch_language(home, client, language)
    stranger = Client(home.port)
    with in_language(language):
        for visitor, key in ((client, "ui.welcome"), (stranger, "ui.pair.code")):
            page = visitor.request("/")
            assert f'<html lang="{language}">' in page.text
            assert words(key) in html.unescape(page.text)
            assert page.headers["Cache-Control"] == "no-store"
        assert f'"language": "{language}"' in stranger.request("/static/catalogue.js").text
        known = client.request("/api/set-up").json["known"]
        assert known == [words("page.track.known", count=count, cards=CARDS) for count in range(CARDS + 1)]
        assert client.request("/api/games").json["games"][0]["result"] == words("page.game.playing")

        assert stranger.request("/api/state").json == {"error": words("refusal.not-paired")}
        from_the_box = client.act("stop")
        assert from_the_box.json == {"error": words("refusal.nobody-has-won")}
        assert "Retry-After" not in from_the_box.headers
        late = client.request("/api/act", {"verb": "pop", "stamp": "old"})
        assert (late.json, late.headers["Retry-After"]) == ({"error": words("refusal.moved-on")}, "1")


@pytest.mark.usefixtures("in_english")
def test_data_is_the_same_in_every_language(home, client):
    def data():
        wrong = {"verb": "dance"}, {"verb": "mend", "places": 1}
        refusals = [client.request("/api/act", body).json for body in wrong]
        record = client.request(f"/api/games/{home.match.number}/record")
        return client.request("/api/state").text, record.text, record.headers["Content-Disposition"], refusals

    english = data()
    for language in OTHERS:
        switch_language(home, client, language)
        assert data() == english


@pytest.mark.usefixtures("in_english")
def test_updates_to_an_open_page_change_language(home, client):
    page = client.live()
    update = page.receive()
    assert (update["language"], update["game"]["scene"]["headline"]) == ("en", "Green to pop")
    home.prefer(language="de")
    update = page.next_update_with("language")
    with in_language("de"):
        assert update["language"] == "de"
        assert update["layout"]["places"]["red"][0]["name"] == words("page.place.waiting")
        name = words("page.person", colour="green")
        assert update["game"]["scene"]["headline"] == words("page.due.pop", name=name)
    page.close()


@pytest.mark.parametrize("language", languages())
def test_the_reason_for_closing_a_page_fits_in_a_websockets_close_frame(language):
    with in_language(language):
        assert len(words("refusal.pages", count=limits.LIVE_PAGES).encode()) <= 123


def test_a_translation_cannot_become_markup(monkeypatch):
    plain = files.build_files()
    monkeypatch.setattr(wording.catalogue(), "gettext", lambda key: """l'"été" <i> & \\1""")
    for name in ("index.html", "pair.html"):
        page = files.build_files()[name]
        assert "l&#x27;&quot;été&quot; &lt;i&gt; &amp; \\1" in page
        assert re.findall(r"<\w+", page) == [tag for tag in re.findall(r"<\w+", plain[name]) if tag != "<b"]
