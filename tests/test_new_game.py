"""A new game with a new rule, all in this file: its rules, its line in the list of games, and its words."""

import runpy
from gettext import GNUTranslations
from io import BytesIO, StringIO

import pypdfium2
import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from engine.catalogue import GAMES
from engine.record import read_record, write_record
from engine.rules import one_of
from engine.trouble import Trouble
from firmware import wording
from firmware.commands.cli import main
from firmware.settings.reader import parse_settings
from firmware.web import link
from tests.playing.setting_up import board_differs, open_more
from tests.printing.paper import words
from tests.rig import Rig
from tests.web import set_up_form
from tests.web.home import Home


class Turbo(Trouble):
    """Classic Trouble in which a 1 may be worth another pop."""

    name = "turbo"
    title = "Turbo"
    RULES = (*Trouble.RULES, one_of("lucky_one", "off", "on"))

    def play_number(self, position, car, face, events):
        if face == "1" and car is None and self.rules["lucky_one"] == "on":
            return self.end_pop(position, position.cars, True, events)
        return super().play_number(position, car, face, events)


WORDS = """
msgid "game.turbo"
msgstr "Turbo Laps"

msgid "rule.lucky_one"
msgstr "A lucky 1"

msgid "rule.lucky_one.off"
msgstr "Nothing"

msgid "rule.lucky_one.on"
msgstr "Pop again"

msgid "card.rule.lucky_one"
msgid_plural "card.rule.lucky_one"
msgstr[0] "If a 1 cannot move your car, pop again."
msgstr[1] "If a 1 moves none of your cars, pop again."
"""
SETTINGS = """
[game]
name = "turbo"
players = ["red", "yellow"]

[drivers]
yellow = "hard"

[rules.turbo]
lucky_one = true
cars = 2
side = 3

[table]
pace = "instant"
buttons = 3
"""


def install(monkeypatch):
    """What adding a line to engine/catalogue.py and these words to messages.po would do."""
    compiled = BytesIO()
    write_mo(compiled, read_po(StringIO(WORDS), "en"))
    with_turbo = wording.Catalogue(BytesIO((wording.FOLDER / "en/messages.mo").read_bytes()))
    with_turbo.add_fallback(GNUTranslations(BytesIO(compiled.getvalue())))
    monkeypatch.setattr(wording, "catalogue", lambda: with_turbo)
    monkeypatch.setitem(GAMES, Turbo.name, Turbo)


@pytest.fixture(autouse=True)
def turbo(monkeypatch):
    install(monkeypatch)
    monkeypatch.setattr(link, "SERVER", __name__)  # the page's own process has to know the game too


def test_it_is_set_up_and_played_to_the_podium_by_button(boot, scenes):
    rig = boot()
    rig.take("Turbo Laps")
    board_differs(rig)
    rig.take("3 spaces")
    open_more(rig, "How long?", "2", "House rules", "A lucky 1")
    assert wording.text(rig.view.title) == "A lucky 1"
    rig.take("Pop again")
    rig.start().pop("1")
    assert rig.voice.clips == "face-1 no-move again-red"
    rig.pop("6", "3", "2", "6")
    assert (rig.screen, len(rig.scene.choices)) == ("choose", 2)
    rig.restart()
    rig.play_until(lambda: rig.screen == "podium")
    assert read_record(write_record(rig.match.record())).end() == rig.match.position
    assert {scene.game_state.game for scene in scenes if scene.game_state} == {"turbo"}


def test_it_is_set_up_from_the_settings_and_a_hard_robot_plays_it(tmp_path):
    rig = Rig(tmp_path, parse_settings(SETTINGS)).start()
    assert (rig.match.game.name, rig.match.game.rules["lucky_one"]) == ("turbo", "on")
    rig.arrange("fix yellow -1 2", "fix yellow -1 5", "turn yellow")
    rig.rolls.append("2")
    rig.play_until(lambda: len(rig.actions) > 3)
    assert rig.actions[3:] in (["pop 2", "move 2"], ["pop 2", "move 5"])
    rig.play_until(lambda: rig.screen == "podium")
    rig.close()


@pytest.mark.sweep
def test_it_is_set_up_and_played_on_the_page(tmp_path, visit):
    with Home(tmp_path) as home:
        page = visit(home)
        page.get_by_role("link", name="Set up", exact=True).click()
        page.get_by_label("Turbo Laps").check()
        set_up_form.open_more(page)
        page.get_by_label("A lucky 1").select_option(label="Pop again")
        page.get_by_role("button", name="Start the game").click()
        page.locator("#play .banner small", has_text="Turbo Laps").wait_for()
        assert (home.match.game.name, home.match.game.rules["lucky_one"]) == ("turbo", "on")
        assert page.locator("#play .car").count() == 8
        page.get_by_role("button", name="Pop", exact=True).click()
        page.locator("#play .moves li").wait_for()
        assert home.actions[0].startswith("pop")


def test_it_is_printed_with_its_rule(tmp_path):
    (tmp_path / "settings.toml").write_text(SETTINGS)
    files = ["--config", tmp_path / "settings.toml", "--state-dir", tmp_path, "--out", tmp_path / "turbo.pdf"]
    assert main(["print", "turbo", *map(str, files)]) == 0
    board, _, _, _, card, _ = map(words, pypdfium2.PdfDocument(tmp_path / "turbo.pdf"))
    assert ("Turbo Laps" in board, "12 spaces, clockwise" in board) == (True, True)
    assert "A lucky 1 HOUSE RULE If a 1 moves none of your cars, pop again." in card


if __name__ == "__main__":
    install(pytest.MonkeyPatch())
    runpy.run_module("firmware.web", run_name="__main__")
