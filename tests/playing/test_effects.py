"""Which effects the speaker is asked for, and when."""

import pytest

from engine.rules import COLOURS
from firmware.match.commands import JustPop
from firmware.scene.views import WhoseTurn
from tests.rig import FOUR

POP = ["pop", "rattle"]


def sounds_of_a_pop(rig, face):
    rig.ready()
    rig.voice.played.clear()
    rig.pop(face)
    rig.wait(15)
    return rig.voice.played


@pytest.mark.parametrize(
    ("fixes", "face", "sounds"),
    [
        ([], "5", ["tick"] * 5 + ["horn-green"]),
        (["fix green 0 17"], "3", ["tick"] * 3 + ["bump", "horn-green"]),
        (["fix red 0 26"], "2", ["tick"] * 2 + ["lane", "horn-green"]),
        (["fix red 0 -1"], "flag", ["flag", "horn-red"]),
    ],
)
def test_a_lap_game(boot, fixes, face, sounds):
    assert sounds_of_a_pop(boot(pace="brisk", drivers={"red": "little"}).start().arrange(*fixes), face) == POP + sounds


@pytest.mark.parametrize(("sign", "sound"), [("mater", "tow"), ("guido", "tow"), ("works2", "works")])
def test_the_signs_of_race_champions(boot, sign, sound):
    rig = boot("race-champions", pace="brisk").start().arrange(f"card 3 {sign}")
    assert sounds_of_a_pop(rig, "3") == [*POP, "tick", "tick", "tick", sound, "horn-green"]


def test_dice_only_has_the_engine_and_the_horns_too(boot):
    rig = boot(pace="brisk").start()
    rig.remote(JustPop())
    assert sounds_of_a_pop(rig, "2") == [*POP, "tick", "tick", "horn-green"]


def test_each_colours_horn_sounds_once_as_its_shape_comes_up(boot):
    rig = boot(players=FOUR, pace="relaxed").start()
    for colour in (*COLOURS[1:], COLOURS[0]):
        rig.pop("1")
        rig.voice.played.clear()
        rig.next_picture()
        assert (type(rig.picture), rig.voice.played) == (WhoseTurn, [f"horn-{colour}"])
        rig.wait(200)
        rig.press()
        assert [sound for sound in rig.voice.played if sound != "step"] == [f"horn-{colour}"]


@pytest.mark.parametrize("buttons", [1, 3])
def test_the_pop_is_asked_for_as_the_button_goes_down_and_only_once(boot, buttons):
    rig = boot(pace="brisk", buttons=buttons).start()
    rig.wait(5)
    rig.voice.played.clear()
    rig.down()
    assert rig.voice.played[:1] == ["pop"]
    rig.wait(0.1)
    rig.up()
    rig.wait(0.05)
    assert rig.voice.played == POP


def test_with_one_button_the_dome_is_heard_for_a_robots_roll_and_not_for_a_press_that_rolls_nothing(boot):
    rig = boot(pace="brisk", buttons=1, drivers={"green": "easy"}).start()
    rig.rolls += ["1", "2"]
    assert sounds_of_a_pop(rig, None).count("pop") == 2
    rig.voice.played.clear()
    rig.pop()  # which only says that the robot's car has been moved
    assert (len(rig.actions), "pop" in rig.voice.played) == (2, False)


@pytest.mark.parametrize(("sound", "heard"), [("off", False), ("tunes", True)])
def test_mute_silences_the_effects_and_no_voice_leaves_them(boot, sound, heard):
    rig = boot().start()
    rig.prefer("sound", sound)
    assert bool(sounds_of_a_pop(rig, "2")) == heard


def test_the_buzzer_leaves_the_effects_to_a_speaker_that_works_but_can_still_be_checked(boot):
    def buzzes(rig):
        return any(rig.wait(0.01) or rig.pin("buzzer").frequency for _ in range(100))

    rig = boot().start()
    rig.voice.plays_effects = True
    rig.pop("4")
    assert not buzzes(rig)
    rig.menu("Check the box", "Buzzer")
    assert buzzes(rig)
