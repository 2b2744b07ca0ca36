"""Every word that a player meets comes from the catalogue.

With a catalogue whose letters are all x, any other letter that a medium shows has come from somewhere else.
"""

import ast
import re
import runpy
from io import BytesIO
from pathlib import Path
from typing import get_args

import pypdfium2
import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from engine.catalogue import GAMES
from engine.editions import NAMED
from engine.events import Kind
from firmware import wording
from firmware.art.library import picture
from firmware.match.saved import Answers
from firmware.message import message
from firmware.printing.kit import sheets_for
from firmware.printing.sheets import bind
from firmware.screens import presenter, splash
from firmware.speech.phrases import phrases
from firmware.symbols import Icon
from firmware.web import link, set_up
from tests.printing import paper, proofs
from tests.screens.reading import Watched, pictures_of
from tests.sweeps import first_is_quick
from tests.tools.pictures import journeys
from tests.web.home import Home, played, played_on, started, store

ROOT = Path(__file__).parents[1]
SOURCE = wording.FOLDER / "en/messages.po"
PYTHON = [
    ast.parse(path.read_text("utf-8")) for folder in ("engine", "firmware") for path in (ROOT / folder).rglob("*.py")
]
STATIC = " ".join(path.read_text("utf-8") for path in (ROOT / "firmware/web/static").iterdir())


def source():
    with SOURCE.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalog):
    file = BytesIO()
    write_mo(file, catalog)
    return wording.Catalogue(BytesIO(file.getvalue()))


def forms(entry):
    return entry.string if entry.pluralizable else (entry.string,)


KEYS = {entry.id[0] if entry.pluralizable else entry.id: entry for entry in source() if entry.id}


def cross_out(monkeypatch):
    catalog = source()
    for entry in list(catalog)[1:]:
        if str(entry.id).startswith(("print.font.", "voice.")):  # these are no words
            continue
        crossed = [re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "x", form) for form in forms(entry)]
        entry.string = tuple(crossed) if entry.pluralizable else crossed[0]
    crossed_out = compiled(catalog)
    monkeypatch.setattr(wording, "catalogue", lambda: crossed_out)


def strays(texts):
    return {word for text in texts for word in re.findall("[A-Za-z]+", text) if word.strip("xX")}


def test_every_key_that_the_source_spells_out_is_in_the_catalogue_with_its_arguments():
    calls = [node for tree in PYTHON for node in ast.walk(tree) if isinstance(node, ast.Call)]
    spelled = 0
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        if getattr(call.func, "id", "") in ("message", "words") and isinstance(call.args[0], ast.Constant):
            key = call.args[0].value
        elif whys := [
            each.value for each in call.keywords if each.arg == "why" and isinstance(each.value, ast.Constant)
        ]:
            key = f"refusal.{whys[0].value}"
        else:
            continue
        spelled += 1
        assert set(re.findall(r"\{(\w+)", " ".join(forms(KEYS[key])))) <= given, key
        assert KEYS[key].pluralizable == ("count" in given), key
    assert spelled > 250


def test_the_page_uses_just_the_keys_that_are_meant_for_it():
    used = set(re.findall(r"(?:\"|\{\{)(ui\.[a-z.-]+)", STATIC))
    assert used == {key for key in KEYS if key.startswith("ui.") and not key.startswith("ui.lamp.")}


def test_every_event_rule_and_icon_has_its_words_or_its_picture():
    untold = {"popped", "returned", "removed", "warped"}
    assert {key.split(".")[2] for key in KEYS if key.startswith("page.event.")} == set(get_args(Kind)) - untold
    assert [game["name"] for game in set_up.form(Answers())["games"]] == [*GAMES, *NAMED, "die"]
    assert all(f"game.{name}" in KEYS and picture(f"game-{name}").layers for name in NAMED)
    clashes = {f"refusal.clash.{clash.first}.{clash.second}" for kind in GAMES.values() for clash in kind.CLASHES}
    assert clashes == {key for key in KEYS if key.startswith("refusal.clash.")}
    assert all(picture(icon).layers for icon in get_args(Icon))


def test_ids_become_words_and_a_name_stays_as_typed():
    assert wording.words("say.turn", colour="red") == "Over to Red."
    assert wording.words("podium.wins", name="{colour} %s") == "{colour} %s wins!"
    assert wording.words("podium.wins", name=message("colour.blue")) == "blue wins!"
    assert [wording.words("rule.cars.note", count=count) for count in (1, 2)] == ["1 car each", "2 cars each"]


@pytest.mark.parametrize("journey", first_is_quick(each for each in journeys.JOURNEYS if each is not journeys.names))
def test_the_panel_and_the_voice(journey, scenes, monkeypatch):
    """The scenes are made in English, and shown in the other language."""
    list(journeys.pictures(journey))
    cross_out(monkeypatch)
    texts = []
    for scene, moment in {shown for each in scenes for shown in pictures_of(each)}:
        canvas = Watched(moment)
        presenter.draw(canvas, scene)
        texts += [text for text, *_ in canvas.texts]
        texts += map(wording.text, scene.speech + scene.choices[moment.cursor].speech)
    assert texts
    not_translated = {
        journeys.checks: "SSD next buzzer",  # from the settings
        journeys.card_image: "victory-lane-backup-1.zip abcdef0 VICTORY-LANE-7K3F MN4RTX9CHE",  # names and a password
    }
    assert strays(texts) == strays([not_translated.get(journey, "")])


def test_the_first_and_last_pictures_and_the_clips(monkeypatch):
    cross_out(monkeypatch)
    canvas = Watched(None)
    splash.hello(canvas)
    splash.goodbye(canvas)
    assert strays([*(text for text, *_ in canvas.texts), *phrases().values()]) == set()


@pytest.mark.parametrize("name", first_is_quick(proofs.KITS))
def test_the_paper(name, monkeypatch):
    cross_out(monkeypatch)
    game = paper.game_of(name, **proofs.KITS[name])
    pages = pypdfium2.PdfDocument(bind(wording.words(f"game.{name}"), sheets_for(game), "a4"))
    assert strays(map(paper.words, pages)) == set()


@pytest.mark.sweep
def test_the_page(tmp_path, visit, monkeypatch):
    def read(address, ready):
        page.goto(f"{home.url}/#{address}")
        page.locator(ready).first.wait_for(state="attached")
        initials = "document.querySelectorAll('[data-art^=game-] text').forEach((each) => each.remove())"  # pictures
        labels = "[...document.querySelectorAll('*')].flatMap((e) => [e.ariaLabel, e.title, e.placeholder])"
        shown = "[document.title, document.body.textContent]"
        found = filter(None, page.evaluate(f"{initials}; [...{labels}, ...{shown}]"))
        return [re.sub("<.*?>", "", text) for text in found]  # what <noscript> holds counts as text, tags and all

    cross_out(monkeypatch)
    monkeypatch.setattr(link, "SERVER", __name__)
    past = played_on(started(rules={"cars": "1"}, drivers={"green": "easy"}), 1)
    store(tmp_path, played(started("race-champions", saved=past), "pop 2", "sign guido", "pop 3"), [past.match])
    with Home(tmp_path, mirror=True) as home:
        page = visit(home)
        texts = read("play", ".palette") + read("set-up", ".slots") + read("games", ".past li")
        texts += read("replay/1", "#replay .car")
        page = visit(home, "/")
        texts += read("", "#code")
    assert len(texts) > 100
    assert strays(texts) == set()


if __name__ == "__main__":
    cross_out(pytest.MonkeyPatch())
    runpy.run_module("firmware.web", run_name="__main__")
