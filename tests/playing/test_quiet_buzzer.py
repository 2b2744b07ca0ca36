"""The buzzer's quiet step, heard at its pin."""

import shutil
from pathlib import Path

import pytest

from firmware.devices.tunes import TUNES
from firmware.settings.model import Pins, SpeechSettings, TableSettings
from tests.playing.test_other_parts import beats

QUIET = ("Buzzer volume", "Quiet")
SAMPLE = [hertz for hertz, _ in TUNES["sample"][0]]


def listen(rig, seconds=0.7):
    """The notes that sound in that time, and whether they are "loud", "quiet" or both."""
    pin, notes, volumes = rig.pin("buzzer"), {}, set()
    for _ in range(round(seconds / 0.01)):
        if pin.frequency:
            share_on = 1 - pin.state if "buzzer" in rig.settings.pins.inverted else pin.state
            notes[pin.frequency] = None
            volumes.add("loud" if share_on == 0.5 else "quiet")
            assert share_on in (0.5, pytest.approx(15e-6 * pin.frequency))
        rig.wait(0.01)
    return list(notes), volumes


def volume_of_a_move(rig):
    moves = len(rig.actions)
    rig.rolls.append("3")
    rig.play_until(lambda: len(rig.actions) > moves)
    return listen(rig)[1]


@pytest.mark.parametrize("inverted", [(), ("buzzer",)])
@pytest.mark.parametrize("buttons", [1, 3])
def test_a_box_with_only_a_buzzer_turns_it_down_and_keeps_it_so(boot, buttons, inverted):
    rig = boot(buttons=buttons, pins=Pins(inverted=inverted)).start()
    assert volume_of_a_move(rig) == {"loud"}
    rig.menu(*QUIET)
    assert volume_of_a_move(rig) == {"quiet"}
    rig.menu("Undo")
    assert listen(rig)[1] == {"quiet"}
    rig.restart()
    assert volume_of_a_move(rig) == {"quiet"}
    rig.wait(3)
    assert rig.lit("buzzer") == bool(inverted)


def test_each_step_plays_a_tune_as_it_is_offered_even_on_a_muted_box(boot):
    rig = boot().start()
    rig.prefer("sound", "off")
    rig.menu("Buzzer volume")
    for volume in ("loud", "quiet", "loud", "quiet"):
        assert (listen(rig), rig.voice.saying) == ((SAMPLE, {volume}), volume.capitalize())
        rig.step()


def test_scanning_plays_each_step_too(boot):
    rig = boot(table=TableSettings("instant", 1, scan=True)).start()
    rig.menu("Buzzer volume")
    rig.step()
    assert listen(rig) == (SAMPLE, {"quiet"})


def test_a_step_that_is_only_tried_is_not_kept(boot):
    rig = boot().start()
    rig.menu("Buzzer volume")
    rig.step()
    rig.wait(61)
    assert volume_of_a_move(rig) == {"loud"}


@pytest.mark.parametrize("inverted", [(), ("buzzer",)])
def test_an_active_buzzer_is_offered_short_beeps_instead_and_gets_no_pulses(boot, inverted):
    rig = boot(pins=Pins(inverted=inverted, active_buzzer=True)).start()
    rig.menu("Buzzer volume")
    assert [choice.value.value for choice in rig.scene.choices] == ["loud", "short"]
    rig.take("Short beeps")
    rig.pop("3")
    rig.wait(3)
    rig.down("undo")
    assert rig.pin("buzzer").frequency is None
    assert beats(rig, lambda: rig.lit("buzzer") != bool(inverted), 1)[1:] == pytest.approx([0.015] * 2, abs=0.006)


def test_a_box_without_a_buzzer_does_not_offer_it(boot):
    with pytest.raises(AssertionError, match="does not offer"):
        boot(pins=Pins(buzzer=None)).start().menu("Buzzer volume")


def test_the_voices_volume_leaves_the_buzzer_alone_and_the_other_way_round(boot):
    rig = boot(speech=SpeechSettings(enabled=True)).start()
    rig.menu("Volume", "Volume 2")
    assert volume_of_a_move(rig) == {"loud"}
    rig.menu(*QUIET)
    assert (volume_of_a_move(rig), rig.voice.volume) == ({"quiet"}, 2)


def test_the_check_of_the_buzzer_and_the_alarm_for_a_missing_panel_stay_loud(boot):
    rig = boot().start()
    rig.menu(*QUIET)
    rig.menu("Check the box", "Buzzer")
    assert listen(rig)[1] == {"loud"}
    rig.model.plugged = False
    rig.restart()
    rig.wait(9.5)
    assert listen(rig, 2) == ([3520], {"loud"})


@pytest.mark.parametrize("sample", ["storage/format-1/trouble", "storage/format-2/trouble", "released/kimble-b01e66f"])
def test_an_old_save_opens_with_a_loud_buzzer(boot, tmp_path, sample):
    shutil.copytree(Path(__file__).parents[1] / sample, tmp_path, dirs_exist_ok=True)
    rig = boot()
    assert rig.match
    assert rig.saved.preferences.buzzer == "loud"
