"""Choosing the language, on the box and in the settings."""

import pytest

from firmware.match.commands import SetPreference
from firmware.settings.reader import parse_settings
from firmware.textfile import TextError
from firmware.wording import languages
from tests.rig import settings


def language_of(rig):
    return rig.saved.preferences.language


def test_each_language_is_written_and_spoken_in_itself_and_leaving_changes_nothing(boot):
    rig = boot().start()
    rig.menu("Language")
    said, frames = [], set()
    for _ in languages():
        rig.step()
        rig.wait(0.5)
        said.append(rig.voice.saying)
        frames.add(rig.image().crop((0, 0, 128, 56)).tobytes())
    assert set(said) >= {"Deutsch", "Español", "Français", "Italiano", "Nederlands", "English"}
    assert len(frames) == len(languages())
    rig.step()
    rig.press("undo")
    assert (rig.voice.saying, rig.frame.preferences.language) == ("Settings Sound and volume", "en")


def test_the_choice_applies_at_once_and_lasts(boot):
    rig = boot().start()
    rig.pop("3")
    rig.wait(10)
    english = rig.image().tobytes()
    rig.menu("Language", SetPreference("language", "de"))
    rig.wait(10)
    assert "Grün" in rig.voice.saying
    assert rig.image().tobytes() != english
    rig.restart()
    assert (rig.frame.preferences.language, rig.actions) == ("de", ["pop 3"])


@pytest.mark.parametrize("buttons", [1, 3])
def test_a_new_box_offers_the_languages_beside_the_games(boot, buttons):
    rig = boot(buttons=buttons)
    rig.take("Language")
    rig.take(SetPreference("language", "nl"))
    assert (rig.screen, rig.choice.value, rig.frame.preferences.language) == ("game", "cars-trouble", "nl")
    assert rig.voice.clips == "set-up.game game.cars-trouble"
    assert language_of(rig.start()) == "nl"


def test_a_choice_on_the_box_holds_until_the_line_in_the_settings_changes(boot):
    rig = boot(language="fr").start()
    assert language_of(rig) == "fr"
    rig.menu("Language", SetPreference("language", "it"))
    rig.restart()
    assert language_of(rig) == "it"
    rig.restart(settings(language="es"))
    assert language_of(rig) == "es"


def test_english_in_the_settings_rescues_a_box_that_nobody_can_read(boot):
    rig = boot().start()
    rig.menu("Language", SetPreference("language", "nl"))
    rig.restart(settings(language="en"))
    assert language_of(rig) == "en"


def test_a_saved_language_whose_catalogue_has_gone_is_english(boot):
    rig = boot().start()
    rig.prefer("language", "../tlh")
    rig.restart()
    assert rig.voice.saying == "Welcome back. Play on?"
    rig.menu("Language")
    assert [choice.value.value for choice in rig.scene.choices] == list(languages())


@pytest.mark.parametrize("typed", ["fr", '"FR"', "“fr”", "fr-CA", '"fr_BE.UTF-8"', "Français", '"francais"', "French"])
def test_the_setting_as_people_type_it(typed):
    assert parse_settings(f"[table]\nlanguage = {typed}").table.language == "fr"


@pytest.mark.parametrize("typed", ['"pt"', '"frisian"', '""', "true", '["de", "fr"]', '"../en"'])
def test_a_language_that_the_box_lacks_is_refused_with_those_that_it_has(typed):
    with pytest.raises(TextError, match=r"line 2: language cannot be .*: use en, de, es, fr, it, nl or auto"):
        parse_settings(f"[table]\nlanguage = {typed}")
