"""With any panel and speaker of the parts list, no file is edited."""

import ast
import re
from pathlib import Path

import pytest

from firmware import doctor
from firmware.desktop.panel_model import PanelModel
from firmware.devices import bitmaps
from firmware.doctor.findings import FLASH_AGAIN, by_system
from firmware.settings.model import IMAGE_DEFAULTS, Settings
from firmware.settings.reader import parse_settings
from firmware.settings.review import TEMPLATE, review
from firmware.speech import sound_cards
from hardware.image.release import with_image_defaults
from tests.image.image_rig import image_settings
from tests.tools.image.reading import has_four_edges, shows

CHIPS = ("ssd1306", "ssd1309", "sh1106")


def wait_for_a_whole_frame(rig):
    for _ in range(20):
        if has_four_edges(rig.model.bitmap()):
            return
        rig.wait(0.5)
    raise AssertionError("no frame is whole")


@pytest.mark.parametrize("address", [0x3C, 0x3D])
@pytest.mark.parametrize("chip", CHIPS)
def test_pop_alone_gets_to_a_clean_picture_which_is_remembered(flash, boot, chip, address):
    rig, named = flash(image_settings(buttons=None), model=PanelModel(chip, address)), boot(buttons=None)
    assert rig.voice.saying == "Press POP when you see all four edges First picture."
    wait_for_a_whole_frame(rig)
    rig.pop()
    rig.pop()
    rig.restart()
    for each in (rig, named):
        each.start().pop("3", "flag", "5")
        each.wait(20)
    assert rig.model.bitmap() == named.model.bitmap() != bitmaps.BLANK


@pytest.mark.parametrize("chip", CHIPS)
def test_the_wrong_answer_leaves_a_readable_picture_without_noise_and_the_menu_mends_it(flash, chip):
    rig = flash(image_settings(buttons=1), model=PanelModel(chip))
    while has_four_edges(rig.model.bitmap()):
        rig.wait(0.5)
    rig.answer_the_first_questions().wait(1)
    assert shows(rig.model.bitmap(), "Cars Trouble")
    assert b"\xa5\xa5" not in rig.model.bitmap()  # what the model's memory holds at power-on
    rig.menu("Check the box", "Screen")
    rig.pop()
    rig.take("No")
    wait_for_a_whole_frame(rig)
    rig.pop()
    assert rig.saved.preferences.panel_chip == ("sh1106" if chip == "sh1106" else "ssd1306")


def test_a_named_driver_is_not_asked_about(flash):
    rig = flash(image_settings(panel=IMAGE_DEFAULTS.panel._replace(driver="sh1106")), model=PanelModel("sh1106"))
    assert rig.screen == "speaker-fitted"


@pytest.mark.parametrize("is_heard", [False, True])
def test_the_buzzer_gives_up_its_tunes_only_to_a_speaker_that_somebody_has_heard(flash, is_heard):
    rig = flash(image_settings(pace="relaxed"))
    rig.voice.plays_effects = True  # the amplifier's sound card is there either way
    rig.pop()
    rig.take(is_heard)
    rig.start().ready()
    rig.wait(5)
    rig.pin("buzzer").clear_states()
    rig.pop("3")
    rig.wait(3)
    notes = sum(bool(each.state) for each in rig.pin("buzzer").states)
    assert (notes > 3, bool(rig.voice.said)) == (not is_heard, True)


def test_checking_the_speaker_changes_the_answer(flash):
    rig = flash().answer_the_first_questions()
    assert rig.saved.preferences.hears_speaker is False
    rig.menu("Check the box", "Speaker", "Yes")
    rig.pop()
    rig.restart()
    assert (rig.saved.preferences.hears_speaker, rig.screen) == (True, "game")


def test_a_robot_waits_for_no_voice_that_nobody_hears(flash):
    def seconds_for_twenty_pops(is_heard):
        rig = flash(image_settings(pace="relaxed", drivers={"green": "easy"}))
        rig.pop()
        rig.take(is_heard)
        began = rig.start().now
        rig.rolls.extend(["flag", "3", "2", "5"] * 9)
        for _ in range(1000):
            if len(rig.actions) >= 20:
                break
            rig.pop() if rig.match.position.turn == "red" else rig.wait(0.5)
        return rig.now - began

    assert seconds_for_twenty_pops(False) < seconds_for_twenty_pops(True)


def test_the_first_sentence_waits_for_the_sound_card(tmp_path, monkeypatch):
    def sleep(seconds):
        slept.append(seconds)
        if len(slept) == 3:
            (tmp_path / "proc/asound").mkdir(parents=True)
            (tmp_path / "proc/asound/cards").write_text(" 0 [MAX98357A      ]: simple-card - MAX98357A\n")
            (tmp_path / "proc/asound/pcm").write_text("00-00: bcm2835-i2s-HiFi : x : playback 1\n")

    slept = []
    monkeypatch.setattr(sound_cards, "sleep", sleep)
    sound_cards.wait_for_speaker(tmp_path)
    assert len(slept) == 3
    sound_cards.wait_for_speaker(tmp_path / "no cards")
    assert sum(slept[3:]) == 20


@pytest.mark.parametrize("text", ["", "[wifi]\nname = 'x'", "nonsense", None])
def test_no_settings_file_can_lose_the_images_panel_or_speech(on_image, tmp_path, text):
    if text is not None:
        (tmp_path / "settings.toml").write_text(text)
    found = review(tmp_path / "settings.toml", tmp_path).settings
    assert (found.panel, found.speech, found.web.enabled) == (IMAGE_DEFAULTS.panel, IMAGE_DEFAULTS.speech, False)


def test_every_example_in_the_images_template_shows_its_default(on_image):
    uncommented = re.sub(r"(?m)^# (?=\w+ = )", "", with_image_defaults(TEMPLATE.read_text()))
    assert parse_settings(uncommented)._replace(rules={}) == IMAGE_DEFAULTS._replace(rules={}) != Settings()


def test_no_advice_of_doctors_needs_a_terminal_on_the_image(on_image):
    needs_one = r"sudo|install\.sh|\bapt\b|raspi-config|alsamixer|journalctl|systemctl (un|en|start v)|config\.txt"
    left = []
    for path in Path(doctor.__file__).parent.glob("*.py"):
        tree = ast.parse(path.read_text())
        calls = [node for node in ast.walk(tree) if getattr(getattr(node, "func", None), "id", "") == "by_system"]
        docstrings = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
        excused = {node for call in calls for node in ast.walk(call.args[0])} | set(docstrings)
        texts = [str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in excused]
        left += [text for text in texts if re.search(needs_one, text)]
    assert left == ["/boot/firmware/config.txt"]  # for Raspberry Pi OS's overlays, which the image cannot have
    assert by_system("sudo reboot") == FLASH_AGAIN
