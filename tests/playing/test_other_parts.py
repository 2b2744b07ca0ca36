"""Parts that work the other way round, an active buzzer, the volume, and a box with no panel."""

from itertools import groupby

import pytest

from firmware.match.preferences import LOUDEST, QUIETEST
from firmware.settings.model import LAMPS, PARTS, Pins, SpeechSettings, TableSettings

SPEAKER = SpeechSettings(enabled=True)


def beats(rig, look, seconds, step=0.005):
    """How long each run of one sight lasts, for the runs in which it is true."""
    sights = [rig.wait(step) or look() for _ in range(round(seconds / step))]
    return [len(list(run)) * step for sight, run in groupby(sights) if sight]


@pytest.mark.parametrize("inverted", [(part,) for part in PARTS] + [PARTS])
def test_a_box_with_inverted_parts_plays_the_same_and_drives_them_the_other_way(boot, inverted):
    rig = boot(pins=Pins(inverted=inverted))
    rig.wait(0.1)
    rig.start().arrange("fix red -1 9")
    rig.pop("2")
    rig.press("next")
    rig.pop()
    assert rig.actions[1:] == ["pop 2", "move 0"]
    rig.press("undo")
    rig.pop()
    rig.wait(20)
    assert (rig.actions[1:], rig.frame.warning) == (["pop 2"], None)
    on = {part for part in (*LAMPS, "buzzer") if rig.lit(part) != (part in inverted)}
    assert on - {"lamp"} == {rig.state["turn"]}
    assert rig.frame.invites_pop == ("lamp" in on)


def test_an_inverted_button_keeps_its_pull_up_for_a_normally_closed_switch(boot):
    assert boot(pins=Pins(inverted=("pop",))).pin("pop").pull == "up"


@pytest.mark.parametrize("inverted", [(), ("buzzer",)])
def test_an_active_buzzer_is_switched_in_the_rhythm_of_the_tune_and_gets_no_tone(boot, inverted):
    rig = boot(pins=Pins(inverted=inverted, active_buzzer=True)).start()
    rig.pop("3")
    rig.wait(3)
    rig.down("undo")
    assert rig.pin("buzzer").frequency is None
    lengths = beats(rig, lambda: rig.lit("buzzer") != bool(inverted), 1)
    assert lengths == pytest.approx([0.045, 0.03, 0.06], abs=0.006)


def test_each_step_of_the_volume_is_heard_even_when_muted_and_the_one_taken_is_kept(boot):
    rig = boot(speech=SPEAKER).start()
    rig.menu("Sound", "Mute")
    rig.menu("Volume")
    heard = []
    for _ in range(7):
        heard.append((rig.voice.volume, rig.voice.saying))
        rig.step()
    assert heard == [(level, f"Volume {level}") for level in (3, 4, 5, 1, 2, 3, 4)]
    rig.pop()
    rig.menu("Sound", "Sound on")
    rig.voice.volume = None
    rig.restart()
    assert (rig.voice.volume, bool(rig.voice.saying)) == (5, True)


def test_leaving_the_volume_unchosen_keeps_the_old_one(boot):
    rig = boot(speech=SPEAKER).start()
    rig.menu("Volume")
    rig.step()
    rig.wait(61)
    rig.pop("3")
    assert rig.voice.volume == 3


def test_a_new_box_greets_at_the_middle_step(boot):
    assert boot(speech=SPEAKER).voice.volume == 3


@pytest.mark.parametrize("most", range(QUIETEST, LOUDEST + 1))
def test_max_volume_holds_down_the_saved_step_and_every_step_that_can_be_tried(boot, most):
    rig = boot(speech=SPEAKER).start()
    rig.prefer("volume", LOUDEST)
    rig.restart(rig.settings._replace(speech=SPEAKER._replace(max_volume=most)))
    tried = {rig.voice.volume}
    rig.menu("Volume")
    for _ in range(LOUDEST):
        rig.step()
        tried.add(rig.voice.volume)
    assert (tried, SpeechSettings().max_volume) == (set(range(QUIETEST, most + 1)), LOUDEST)


def test_a_box_without_a_speaker_offers_no_volume(boot):
    with pytest.raises(AssertionError, match="does not offer"):
        boot().start().menu("Volume")


def test_the_speaker_rests_only_while_the_box_sleeps(boot):
    rig = boot(speech=SPEAKER).start()
    rig.wait(119)
    assert not rig.voice.is_resting
    rig.wait(2)
    assert rig.voice.is_resting


def all_lit(rig):
    assert len({rig.lit(lamp) for lamp in LAMPS}) == 1
    return rig.lit("lamp")


def test_with_no_panel_every_lamp_flashes_three_times_over_and_over_and_the_buzzer_says_so_once(boot):
    rig = boot(parts={"plugged": False})
    rig.wait(0.5)
    rig.press()
    assert beats(rig, lambda: all_lit(rig) or rig.lit("buzzer"), 9.35, 0.05) == []  # the bus may yet come up
    assert beats(rig, lambda: rig.pin("buzzer").frequency, 8, 0.05) == pytest.approx([0.4] * 3, abs=0.06)
    assert beats(rig, lambda: all_lit(rig), 8, 0.05) == pytest.approx([0.4] * 6, abs=0.06)


@pytest.mark.parametrize("asleep", [False, True])
def test_a_press_in_the_dark_brings_the_beeps_again_even_when_muted(boot, asleep):
    rig = boot().start()
    rig.menu("Sound", "Mute")
    rig.model.plugged = False
    rig.wait(700 if asleep else 20)
    rig.press()
    assert len(beats(rig, lambda: rig.pin("buzzer").frequency, 5, 0.05)) == 3
    assert rig.actions == []


def test_a_sleeping_box_that_loses_its_panel_wakes_nobody(boot):
    rig = boot(table=TableSettings("instant", 3, dim_seconds=5)).start()
    rig.wait(30)
    rig.model.plugged = False
    assert beats(rig, lambda: all_lit(rig) or rig.lit("buzzer"), 10, 0.05) == []


def test_the_lamps_go_back_to_the_game_when_the_panel_comes(boot):
    rig = boot().start()
    rig.pop("3", "3")
    rig.model.plugged = False
    rig.wait(10)
    rig.model.plugged = True
    rig.wait(2)
    assert beats(rig, lambda: [lamp for lamp in LAMPS if rig.lit(lamp)] != ["lamp", "red"], 5, 0.05) == []
