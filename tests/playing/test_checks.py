"""The menu's checks, answered by a maker who goes by the pins and the voice alone."""

import pytest

from firmware.screens import font
from firmware.settings.model import LAMPS, PanelSettings, Pins, SpeechSettings
from firmware.wording import patterns, text

CHECKS = ["Screen", "Buttons", "The lights", "Buzzer", "Speaker"]


def checking(boot, check, **more):
    rig = boot(speech=SpeechSettings(enabled=True), **more).start()
    rig.menu("Check the box", check)
    return rig


def verdict(rig):
    return text(rig.view.words if rig.screen == "check-fault" else rig.view.label)


@pytest.mark.parametrize("buttons", [1, 3])
def test_pop_alone_leads_from_each_check_back_to_the_game_and_changes_nothing(boot, buttons):
    rig = boot(speech=SpeechSettings(enabled=True), buttons=buttons).start()
    before, screen = rig.saved, rig.screen
    for check in CHECKS if buttons == 3 else [each for each in CHECKS if each != "Buttons"]:
        rig.menu("Check the box", check)
        rig.play_until(lambda: rig.screen == screen, limit=9)
    assert rig.saved.match == before.match


def test_only_what_is_fitted_is_offered(boot):
    rig = boot(pins=Pins(17, *[None] * 8), buttons=1).start()
    rig.menu("Check the box")
    assert [text(choice.view.label) for choice in rig.scene.choices] == ["Go back", "Screen"]


@pytest.mark.parametrize(
    ("panel", "answers", "words"),
    [
        (PanelSettings(), ["Yes", "Yes"], "All well"),
        (PanelSettings(), ["No"], 'driver = "sh1106"'),
        (PanelSettings("sh1106"), ["No"], 'driver = "ssd1306"'),
        (PanelSettings(), ["Yes", "No"], "rotation = 180"),
        (PanelSettings(rotation=180), ["Yes", "No"], "rotation = 0"),
    ],
)
def test_the_screen(boot, panel, answers, words):
    rig = checking(boot, "Screen", panel=panel)
    rig.wait(1)
    assert all(rig.image().getpixel(corner) for corner in ((0, 0), (127, 0), (0, 63), (127, 63)))
    rig.pop()
    for answer in answers:
        rig.take(answer)
    assert words in verdict(rig)


@pytest.mark.parametrize(
    ("presses", "words"),
    [
        (["next", "undo"], "All well"),
        (["pop"], "between GPIO 27 and ground"),
        (["next", "pop"], "add undo to inverted"),
        (["undo"], "That came on GPIO 22. Move the wire of next to GPIO 27."),
    ],
)
def test_the_buttons(boot, presses, words):
    rig = checking(boot, "Buttons")
    for button in presses:
        rig.press(button)
    assert words in verdict(rig)


@pytest.mark.parametrize(
    ("setting", "really", "broken", "words"),
    [
        ((), (), (), "All well"),
        (("green",), ("green",), (), "All well"),
        ((), ("green",), (), "add green to inverted"),
        (("lamp",), (), (), "take lamp out of inverted"),
        ((), (), ("blue",), "from GPIO 26"),
    ],
)
def test_the_lamps(boot, setting, really, broken, words):
    rig = boot(pins=Pins(inverted=setting))
    rig.start().menu("Check the box", "The lights")
    while rig.screen.startswith("check-lamp"):
        lamp = rig.view.colour or "lamp"
        assert all(rig.lit(other) == (other in setting) for other in LAMPS if other != lamp)
        rig.take("Yes" if rig.lit(lamp) != (lamp in really) and lamp not in broken else "No")
    assert words in verdict(rig)


@pytest.mark.parametrize(
    ("active", "answer", "words"),
    [
        (False, "Yes", "All well"),
        (False, "No", "between GPIO 12 and ground"),
        (True, "No", "active_buzzer = false"),
        (False, "It never stops", "add buzzer to inverted"),
        (False, "Only a rasp", "active_buzzer = true"),
    ],
)
def test_the_buzzer_plays_even_when_muted(boot, active, answer, words):
    rig = boot(pins=Pins(active_buzzer=active)).start()
    rig.menu("Sound", "Mute")
    rig.menu("Check the box", "Buzzer")
    assert rig.lit("buzzer")
    rig.take(answer)
    assert words in verdict(rig)


@pytest.mark.parametrize(
    ("fault", "words"),
    [(None, "Check Volume"), ("clips", "clips are missing"), ("aplay", "no aplay"), ("card", "Plug")],
)
def test_a_silent_speaker_is_explained(boot, fault, words):
    rig = checking(boot, "Speaker")
    assert rig.voice.clips == "sound-check check.speaker.heard check.yes"
    rig.voice.fault = fault
    rig.take("No")
    assert words in verdict(rig)


def test_the_font_has_every_character_that_the_advice_needs():
    used = set("".join(patterns("check.").values())) - set("{} ")
    assert [each for each in used if font.render(each, font.SMALL) == font.render("\u5c0f", font.SMALL)] == []
