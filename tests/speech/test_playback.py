"""Playback on a fake clock, heard through a stand-in aplay."""

import io
import wave
from array import array

import pytest

from firmware.speech.clips import Sound, from_wav, to_wav
from firmware.speech.effects import Effects
from firmware.speech.mix import Mix
from firmware.speech.playback import Playback
from firmware.speech.sentences import Sentences
from firmware.speech.speed import SENTENCE_PAUSE_SECONDS, SHORT_PAUSE_SECONDS
from firmware.speech.stream import AHEAD_SECONDS, STUCK_SECONDS, WARM_UP_SECONDS
from tests.speech.bench import HEADER_BYTES, JACK, USB, plug_in, said

RATE = 8000
SECOND = 2 * RATE
PAUSE = bytes(2 * round(RATE * SHORT_PAUSE_SECONDS))
WARM_UP = bytes(2 * round(RATE * WARM_UP_SECONDS))
RED, FOUR = b"RR" * 50, b"44" * 70
LONG = array("h", (1 + index % 30_000 for index in range(10 * RATE))).tobytes()


class FromClips(Playback):
    """Makes its sentences as the speaker's other thread would."""

    def __init__(self, folder, clock):
        super().__init__("default", folder, clock)
        self._folder, self._sentences = folder, Sentences(folder)

    def say(self, *clips, volume=5):
        self.hush()
        if sound := self._sentences.sound(said(*clips)):
            self.speak(sound, volume)
        else:
            self.note_missing_clips(self._folder)


@pytest.fixture
def playback(tmp_path, next_aplay, clock):
    (tmp_path / "en").mkdir()
    for key, samples in {"face-red-1": RED, "face-4": FOUR, "last-move": LONG}.items():
        (tmp_path / "en" / f"{key}.wav").write_bytes(to_wav(Sound(RATE, samples)))
    playback = FromClips(tmp_path, clock)
    yield playback
    playback.close()


@pytest.fixture
def listen(playback, clock):
    """What an aplay that takes everything at once gets in so many seconds."""

    def listen(aplay, seconds):
        heard, end = aplay.read(), clock.now + seconds
        while clock.now < end:
            clock.now += playback.feed_seconds
            playback.feed()
            heard += aplay.read()
        return heard

    return listen


def test_clips_play_in_order_and_whole_then_silence_follows(playback, next_aplay, listen):
    playback.say("face-4", "last-move", "face-red-1")
    rate, samples = from_wav(listen(next_aplay(), 12))
    assert (rate, samples.rstrip(b"\0")) == (
        RATE,
        WARM_UP + FOUR + PAUSE + LONG + bytes(2 * round(RATE * SENTENCE_PAUSE_SECONDS)) + RED,
    )
    assert samples.endswith(bytes(SECOND))


def test_the_header_never_ends_the_stream(playback, next_aplay):
    playback.say("face-red-1")
    with wave.open(io.BytesIO(next_aplay().read(HEADER_BYTES))) as header:
        assert 2 * header.getnframes() >= 0x7FFFFFFE  # from here aplay ignores the length


def test_an_aplay_that_takes_everything_gets_little_more_than_real_time(playback, next_aplay, listen, clock):
    playback.say("face-red-1")
    aplay, heard = next_aplay(), b""
    for _ in range(60):
        playback.say("face-red-1")
        playback.hush()
        heard += listen(aplay, 1)
    assert 60 < len(heard) / SECOND < 62


@pytest.mark.parametrize("rate", [pytest.param(22_050, marks=pytest.mark.sweep), 192_000])
@pytest.mark.parametrize("speed", [0.995, 1.005])
def test_a_sound_card_whose_clock_is_off_never_runs_dry_or_loses_a_sample(
    playback, next_aplay, clock, tmp_path, rate, speed
):
    samples = array("h", range(1, 1001)).tobytes() * (rate // 250)
    (tmp_path / "en" / "face-1.wav").write_bytes(to_wav(Sound(rate, samples)))
    playback.say("face-1")
    aplay, heard = next_aplay(), b""
    aplay.read(HEADER_BYTES)
    for _ in range(600 if rate == 22_050 else 60):
        heard += aplay.read(2 * round(rate * speed * playback.feed_seconds))  # would wait for ever at a dry pipe
        clock.now += playback.feed_seconds
        playback.feed()
    assert heard.strip(b"\0") == samples


@pytest.mark.parametrize("already_read", [0, 21, HEADER_BYTES, 3000, 3001])
def test_a_new_sentence_follows_the_last_sample_that_aplay_took(playback, next_aplay, already_read):
    playback.say("last-move")
    aplay = next_aplay()
    heard = aplay.read(already_read)
    playback.say("face-red-1")
    samples = from_wav(heard + aplay.read()).samples
    kept = max(already_read + already_read % 2 - HEADER_BYTES, 0)
    assert samples.rstrip(b"\0") == (WARM_UP + LONG)[: max(kept, len(WARM_UP))] + RED


def test_after_a_hush_the_pipe_holds_silence_and_enough_of_it(playback, next_aplay):
    playback.say("last-move")
    aplay = next_aplay()
    aplay.read(HEADER_BYTES)
    playback.hush()
    heard = aplay.read()
    assert set(heard) == {0}
    assert len(heard) / SECOND == pytest.approx(AHEAD_SECONDS, abs=0.01)


def test_each_level_halves_the_one_above(playback, next_aplay, tmp_path, listen):
    (tmp_path / "en" / "face-2.wav").write_bytes(to_wav(Sound(RATE, array("h", [32_000, -32_768] * RATE).tobytes())))
    playback.say("face-red-1")
    aplay = next_aplay()
    listen(aplay, 1)
    peaks = []
    for level in range(1, 6):
        playback.say("face-2", volume=level)
        peaks.append(sorted(set(array("h", listen(aplay, 3))) - {0}))
    assert peaks == [[-2048, 2000], [-4096, 4000], [-8192, 8000], [-16_384, 16_000], [-32_768, 32_000]]


def test_missing_damaged_and_mismatched_clips_are_left_out(playback, next_aplay, tmp_path):
    (tmp_path / "en" / "check.wav").touch()
    (tmp_path / "en" / "hop.wav").write_bytes(b"RIFF and then nonsense")
    (tmp_path / "en" / "face-3.wav").write_bytes(to_wav(Sound(2 * RATE, b"FF")))
    playback.say("menu", "check", "face-red-1", "hop", "face-3", "face-4")
    assert from_wav(next_aplay().read()).samples.rstrip(b"\0") == WARM_UP + RED + PAUSE + FOUR


def test_a_sentence_at_another_rate_gets_a_stream_at_that_rate(playback, next_aplay, tmp_path):
    (tmp_path / "en" / "face-3.wav").write_bytes(to_wav(Sound(2 * RATE, b"FF")))
    playback.say("face-red-1")
    first = next_aplay()
    playback.say("face-3")
    assert first.was_stopped()
    rate, samples = from_wav(next_aplay().read())
    assert (rate, samples.rstrip(b"\0")) == (2 * RATE, 2 * WARM_UP + b"FF")


def test_a_speaker_plugged_in_late_or_put_back_is_found_at_the_next_sentence(playback, next_aplay, tmp_path):
    playback.say("face-red-1")
    first = next_aplay()
    assert "--device=default" in first.arguments
    plug_in(tmp_path, JACK, USB)
    playback.say("face-red-1")
    assert first.was_stopped()
    second = next_aplay()
    assert "--device=plughw:CARD=UACDemoV10,DEV=0" in second.arguments
    second.exit("aplay: write error: No such device")
    playback.say("face-4")
    third = next_aplay()
    assert third.arguments == second.arguments
    assert FOUR in third.read()


@pytest.mark.parametrize(("status", "fault"), [(0, None), (1, "card")])
def test_an_aplay_that_has_ended_is_not_started_again_before_the_next_sentence(playback, next_aplay, status, fault):
    playback.say("last-move")
    next_aplay().exit(status)
    playback.feed()
    playback.hush()
    assert (playback.feed_seconds, playback.fault) == (None, fault)


def test_an_aplay_that_stops_reading_is_given_up(playback, next_aplay, listen, clock):
    playback.say("face-red-1")
    aplay = next_aplay()
    listen(aplay, 2 * STUCK_SECONDS)
    playback.feed()
    assert playback.fault is None
    clock.now += STUCK_SECONDS
    playback.feed()
    assert aplay.was_stopped()
    assert (playback.feed_seconds, playback.fault) == (None, "card")


def test_an_aplay_that_complains_a_lot_is_not_held_up(playback, next_aplay, caplog):
    playback.say("face-red-1")
    aplay = next_aplay()
    for _ in range(10):
        aplay.complain("underrun!!! " * 2000)
        playback.feed()
    aplay.exit("the last words")
    playback.feed()
    [warning] = caplog.messages
    assert warning.endswith("underrun!!! the last words")
    assert len(warning) < 500


def test_each_fault_is_logged_once_and_cleared_when_speech_works(playback, next_aplay, listen, tmp_path, caplog):
    faults = []
    for _ in range(2):
        playback.say("menu")
        faults.append(playback.fault)
        (tmp_path / "aplay").rename(tmp_path / "away")
        playback.say("face-red-1")
        faults.append(playback.fault)
        (tmp_path / "away").rename(tmp_path / "aplay")
        playback.say("face-red-1")
        next_aplay().exit("aplay: audio open error")
        playback.feed()
        faults.append(playback.fault)
    assert faults == ["clips", "aplay", "card"] * 2
    no_espeak, clips, program, card = caplog.messages
    assert "cannot start espeak-ng" in no_espeak
    assert "run victory-lane speech" in clips
    assert "install alsa-utils" in program
    assert "default: aplay: audio open error" in card

    playback.say("face-red-1")
    aplay = next_aplay()
    aplay.read(HEADER_BYTES)
    playback.feed()
    assert playback.fault == "card"
    listen(aplay, 1)
    assert playback.fault is None


def test_silence_on_a_working_stream_does_not_clear_missing_clips(playback, next_aplay, listen):
    playback.say("face-red-1")
    playback.say("menu")
    listen(next_aplay(), 1)
    assert playback.fault == "clips"


def test_an_effect_plays_on_unbroken_when_a_sentence_joins_it(playback, next_aplay, listen):
    playback.say("face-red-1")
    aplay = next_aplay()
    aplay.read(HEADER_BYTES + len(WARM_UP))
    playback.hush()
    playback.play(("win",), 5)
    heard = aplay.read(2 * 640)
    playback.speak(Sound(RATE, LONG[:SECOND]), 5)
    heard += listen(aplay, 5)
    mix = Mix(RATE)
    mix.add_effects(Effects().placed(("win",), RATE), 0)
    mix.replace_voice(LONG[:SECOND], 640)
    wanted = array("h", mix.render_all())
    assert max(abs(one - other) for one, other in zip(array("h", heard), wanted, strict=False)) < 300  # of the fades
    assert len(heard) > 2 * len(wanted)


def test_a_hush_stops_an_effect_too(playback, next_aplay, listen):
    playback.play(("win",), 5)
    aplay = next_aplay()
    assert any(listen(aplay, 0.5)[HEADER_BYTES:])
    playback.hush()
    assert not any(listen(aplay, 3))


def test_the_effects_count_as_heard_only_on_a_card_that_is_known_to_be_a_speaker_and_plays(
    playback, next_aplay, listen, tmp_path
):
    playback.play(("pop",), 5)
    listen(next_aplay(), 1)
    assert not playback.reaches_a_speaker
    plug_in(tmp_path, JACK, USB)
    playback.play(("pop",), 5)
    aplay = next_aplay()
    assert not playback.reaches_a_speaker
    listen(aplay, 1)
    assert playback.reaches_a_speaker
    aplay.exit("aplay: write error: No such device")
    playback.feed()
    assert not playback.reaches_a_speaker


def test_an_effect_that_plays_does_not_clear_missing_clips(playback, next_aplay, listen):
    playback.say("menu")
    playback.play(("pop",), 5)
    listen(next_aplay(), 1)
    assert playback.fault == "clips"
