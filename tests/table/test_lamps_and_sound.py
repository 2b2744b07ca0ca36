"""What a child who cannot read is told: by the lamps, the real TonalBuzzer and the voice."""

import pytest

from engine.catalogue import GAMES
from engine.rules import COLOURS
from firmware.screens import sprites
from firmware.settings.model import Pins, SpeechSettings
from firmware.table import tunes
from tests.rig import FOUR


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


def pitches(*parts):
    return pytest.approx([hertz for tune in parts for hertz, _ in tune if hertz], rel=0.001)


@pytest.mark.parametrize("game", GAMES)
def test_the_seat_led_follows_the_turn(boot, game):
    rig = boot(game, FOUR).start()
    for _ in range(40):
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
        ([], 4, [tunes.counting(4)]),
        (["fix green 0 17"], 3, [tunes.counting(3), tunes.BUMP]),
        (["fix red 0 26"], 2, [tunes.counting(2), tunes.LANE]),
        (["fix red -1 9"], 2, [tunes.CHOOSE]),
        (["fix red 0 -1"], 2, [tunes.NO_MOVE]),
    ],
)
def test_the_pop_then_a_tick_for_each_space_then_the_tune(boot, notes, fixes, face, after):
    rig = boot(pace="brisk").start().arrange(*fixes)
    rig.wait(5)
    heard = notes(rig)
    rig.pop(face)
    rig.wait(5)
    assert heard == pitches(tunes.POP, *after)
    assert rig.pin("buzzer").frequency is None


def test_the_win_has_a_tune_and_a_press_cuts_it_short(boot, notes):
    rig = boot(rules={"cars": "1"}).start().arrange("fix red 0 27")
    rig.pop("1")
    rig.wait(3)
    heard = notes(rig)
    rig.pop()
    rig.wait(0.2)
    assert heard[-3:] == pitches(tunes.WIN[:3])
    rig.down()
    assert rig.match.number == 2


def test_every_note_is_within_the_buzzers_range(boot):
    rig = boot()
    for tune in (value for name, value in vars(tunes).items() if name.isupper()):
        for hertz, _ in (*tune, *tunes.counting(1)):
            rig.box.controls.sound(hertz)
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
    rig = boot(players="red yellow green").start().arrange("fix red -1 12", "fix green 0 2")
    rig.pop("4")
    rig.pop()
    assert rig.voice.saying == "Red, Four. Move your front car. Green goes back. Yellow's turn."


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
