"""What a child who cannot read is told: by the lamps, the buzzer and the voice."""

from itertools import chain
from typing import get_args

import pytest

from engine.catalogue import GAMES
from engine.rules import COLOURS
from firmware.devices.tunes import TUNES, Tunes
from firmware.scene.sounds import TICK_SECONDS, Sound
from firmware.screens import sprites
from firmware.settings.model import Pins, SpeechSettings
from tests.rig import FOUR
from tests.sweeps import first_is_quick


@pytest.fixture
def notes(monkeypatch):
    """Listens to a rig's buzzer pin, and gives the list that collects its frequencies."""

    def listen(rig):
        pin, heard = rig.pin("buzzer"), []
        set_frequency = pin._set_frequency
        monkeypatch.setattr(
            pin, "_set_frequency", lambda hertz: (heard.extend([hertz] * bool(hertz)), set_frequency(hertz))
        )
        return heard

    return listen


def pitches(*sounds, notes=None):
    return pytest.approx([hertz for hertz, _ in Tunes().tune_for(sounds)[:notes] if hertz], rel=0.001)


@pytest.mark.parametrize("game", first_is_quick(GAMES))
def test_the_seat_led_comes_to_rest_on_whose_turn_it_is(boot, game):
    rig = boot(game, FOUR).start()
    for _ in range(40):
        rig.wait(15)
        assert [colour for colour in COLOURS if rig.lit(colour)] == [rig.state["turn"]]
        rig.pop()


@pytest.mark.parametrize("size", [5, 7, 13])
def test_each_colour_has_its_own_shape_even_on_the_map(size):
    assert len({sprites.seat(colour, size).tobytes() for colour in COLOURS}) == 4


def test_the_lamp_is_steady_for_a_pop_and_winks_for_a_choice(boot):
    def lamp(rig):
        return [rig.wait(0.05) or rig.lit("lamp") for _ in range(60)]

    rig = boot().start().arrange("fix red -1 9")
    assert all(lamp(rig))
    rig.pop("2")
    assert 40 < sum(lamp(rig)) < 60


@pytest.mark.parametrize(
    ("fixes", "face", "after"),
    [
        ([], 4, ["tick"] * 4 + ["horn-green"]),
        (["fix green 0 17"], 3, ["tick"] * 3 + ["bump", "horn-green"]),
        (["fix red 0 26"], 2, ["tick"] * 2 + ["lane", "horn-green"]),
        (["fix red -1 9"], 2, ["choose"]),
        (["fix red 0 -1"], 2, ["no-move", "horn-green"]),
    ],
)
def test_the_pop_then_a_tick_for_each_space_then_the_tune_and_the_next_colours_motif(boot, notes, fixes, face, after):
    rig = boot(pace="brisk").start().arrange(*fixes)
    rig.wait(5)
    heard = notes(rig)
    rig.pop(face)
    rig.wait(5)
    assert heard == pitches("pop", *after)
    assert rig.pin("buzzer").frequency is None


def test_the_winning_move_has_a_tune_and_a_press_cuts_it_short(boot, notes):
    rig = boot(rules={"cars": "1"}).start().arrange("fix red 0 27")
    heard = notes(rig)
    rig.pop("1")
    rig.wait(TICK_SECONDS + 0.25)
    assert heard[-3:] == pitches("win", notes=3)
    rig.pop()
    heard.clear()
    rig.wait(5)
    assert set(heard) == {hertz for hertz, _ in TUNES["cheer"][0]}


def test_every_note_is_within_the_buzzers_range(boot):
    rig = boot()
    for sound in get_args(Sound):
        for hertz, seconds in chain(*TUNES[sound]):
            rig.box.controls.sound(hertz, seconds)
            assert rig.pin("buzzer").frequency == (hertz and pytest.approx(hertz, rel=0.001))


def test_mute_silences_buzzer_and_voice_and_is_remembered(boot, notes):
    rig = boot().start()
    rig.menu("Sound", "Mute")
    rig.restart()
    heard, said = notes(rig), len(rig.voice.said)
    rig.pop()
    rig.pop("3")
    rig.wait(3)
    assert (heard, len(rig.voice.said)) == ([], said)
    rig.menu("Sound", "Sound on")
    assert heard


def test_the_voice_alone_can_be_muted(boot, notes):
    rig = boot(speech=SpeechSettings(enabled=True)).start()
    rig.menu("Sound", "No voice")
    heard = notes(rig)
    rig.pop("3")
    assert heard
    assert not rig.voice.saying


def test_the_box_talks_through_a_turn(boot):
    rig = boot(players="red yellow green", drivers={"red": "little"}).start().arrange("fix red -1 12", "fix green 0 2")
    rig.pop("4")
    assert rig.voice.clips == "face-4 land.bump-green from.before-2-green move-front back-green turn-yellow"


@pytest.mark.parametrize("button", ["pop", "undo"])
def test_a_press_or_an_undo_cuts_stale_speech_short(boot, button):
    rig = boot(pace="brisk").start()
    rig.pop("3")
    rig.ready()
    rig.saving = False
    assert rig.voice.saying
    rig.down(button)
    assert not rig.voice.saying


def test_a_box_with_nothing_but_pop_plays(boot):
    rig = boot(pins=Pins(17, *[None] * 8), buttons=None, parts={"voice": None})
    for _ in range(30):
        rig.press()
    assert len(rig.actions) >= 20
