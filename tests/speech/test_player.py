"""The player by a fake clock, heard through a stand-in aplay."""

import io
import wave
from array import array

import pytest

from firmware.speech.clips import PAUSE_SECONDS, Sound, from_wav, to_wav
from firmware.speech.player import Player
from firmware.speech.stream import LEAD_SECONDS, STUCK_SECONDS, WAKING_SECONDS
from tests.speech.bench import HEADER_BYTES, JACK, USB, plug_in, said

RATE = 8000
SECOND = 2 * RATE
PAUSE = bytes(2 * round(RATE * PAUSE_SECONDS))
WAKING = bytes(2 * round(RATE * WAKING_SECONDS))
RED, FOUR = b"RR" * 50, b"44" * 70
LONG = array("h", (1 + index % 30_000 for index in range(10 * RATE))).tobytes()


@pytest.fixture
def player(tmp_path, next_aplay, clock):
    for key, samples in {"red": RED, "four": FOUR, "long": LONG}.items():
        (tmp_path / f"{key}.wav").write_bytes(to_wav(Sound(RATE, samples)))
    player = Player(tmp_path, "default", tmp_path, clock)
    yield player
    player.close()


@pytest.fixture
def listen(player, clock):
    """What an aplay that takes everything at once gets in so many seconds."""

    def listen(aplay, seconds):
        heard, end = aplay.read(), clock.now + seconds
        while clock.now < end:
            clock.now += player.feed_seconds
            player.feed()
            heard += aplay.read()
        return heard

    return listen


def test_clips_play_in_order_and_whole_then_silence_follows(player, next_aplay, listen):
    player.play(said("four", "long", "red"), 5)
    rate, samples = from_wav(listen(next_aplay(), 12))
    assert (rate, samples.rstrip(b"\0")) == (RATE, WAKING + FOUR + PAUSE + LONG + PAUSE + RED)
    assert samples.endswith(bytes(SECOND))


def test_the_header_never_ends_the_stream(player, next_aplay):
    player.play(said("red"), 5)
    with wave.open(io.BytesIO(next_aplay().read(HEADER_BYTES))) as header:
        assert 2 * header.getnframes() >= 0x7FFFFFFE  # from here aplay ignores the length


def test_an_aplay_that_takes_everything_gets_little_more_than_real_time(player, next_aplay, listen, clock):
    player.play(said("red"), 5)
    aplay, heard = next_aplay(), b""
    for _ in range(60):
        player.play(said("red"), 5)
        player.hush()
        heard += listen(aplay, 1)
    assert 60 < len(heard) / SECOND < 62


@pytest.mark.parametrize("rate", [22_050, 192_000])
@pytest.mark.parametrize("speed", [0.995, 1.005])
def test_a_card_whose_clock_is_off_never_runs_dry_or_loses_a_sample(player, next_aplay, clock, tmp_path, rate, speed):
    samples = array("h", range(1, 1001)).tobytes() * (rate // 250)
    (tmp_path / "count.wav").write_bytes(to_wav(Sound(rate, samples)))
    player.play(said("count"), 5)
    aplay, heard = next_aplay(), b""
    aplay.read(HEADER_BYTES)
    for _ in range(600 if rate == 22_050 else 60):
        heard += aplay.read(2 * round(rate * speed * player.feed_seconds))  # would wait for ever at a dry pipe
        clock.now += player.feed_seconds
        player.feed()
    assert heard.strip(b"\0") == samples


@pytest.mark.parametrize("already_read", [0, 21, HEADER_BYTES, 3000, 3001])
def test_a_new_sentence_follows_the_last_sample_that_aplay_took(player, next_aplay, already_read):
    player.play(said("long"), 5)
    aplay = next_aplay()
    heard = aplay.read(already_read)
    player.play(said("red"), 5)
    samples = from_wav(heard + aplay.read()).samples
    kept = max(already_read + already_read % 2 - HEADER_BYTES, 0)
    assert samples.rstrip(b"\0") == (WAKING + LONG)[: max(kept, len(WAKING))] + RED


def test_after_a_hush_the_pipe_holds_silence_and_enough_of_it(player, next_aplay):
    player.play(said("long"), 5)
    aplay = next_aplay()
    aplay.read(HEADER_BYTES)
    player.hush()
    heard = aplay.read()
    assert set(heard) == {0}
    assert len(heard) / SECOND == pytest.approx(LEAD_SECONDS, abs=0.01)


def test_each_level_halves_the_one_above(player, next_aplay, tmp_path, listen):
    (tmp_path / "peaks.wav").write_bytes(to_wav(Sound(RATE, array("h", [32_000, -32_768] * RATE).tobytes())))
    player.play(said("red"), 5)
    aplay = next_aplay()
    listen(aplay, 1)
    peaks = []
    for level in range(1, 6):
        player.play(said("peaks"), level)
        peaks.append(sorted(set(array("h", listen(aplay, 3))) - {0}))
    assert peaks == [[-2048, 2000], [-4096, 4000], [-8192, 8000], [-16_384, 16_000], [-32_768, 32_000]]


def test_missing_damaged_and_mismatched_clips_are_left_out(player, next_aplay, tmp_path):
    (tmp_path / "check.wav").touch()
    (tmp_path / "hop.wav").write_bytes(b"RIFF and then nonsense")
    (tmp_path / "faster.wav").write_bytes(to_wav(Sound(2 * RATE, b"FF")))
    player.play(said("menu", "check", "red", "hop", "faster", "four"), 5)
    assert from_wav(next_aplay().read()).samples.rstrip(b"\0") == WAKING + RED + PAUSE + FOUR


def test_a_sentence_at_another_rate_gets_a_stream_at_that_rate(player, next_aplay, tmp_path):
    (tmp_path / "faster.wav").write_bytes(to_wav(Sound(2 * RATE, b"FF")))
    player.play(said("red"), 5)
    first = next_aplay()
    player.play(said("faster"), 5)
    assert first.was_stopped()
    rate, samples = from_wav(next_aplay().read())
    assert (rate, samples.rstrip(b"\0")) == (2 * RATE, 2 * WAKING + b"FF")


def test_a_speaker_plugged_in_late_or_put_back_is_found_at_the_next_sentence(player, next_aplay, tmp_path):
    player.play(said("red"), 5)
    first = next_aplay()
    assert "--device=default" in first.arguments
    plug_in(tmp_path, JACK, USB)
    player.play(said("red"), 5)
    assert first.was_stopped()
    second = next_aplay()
    assert "--device=plughw:CARD=UACDemoV10,DEV=0" in second.arguments
    second.exit("aplay: write error: No such device")
    player.play(said("four"), 5)
    third = next_aplay()
    assert third.arguments == second.arguments
    assert FOUR in third.read()


@pytest.mark.parametrize(("status", "fault"), [(0, None), (1, "card")])
def test_an_aplay_that_has_ended_is_not_started_again_before_the_next_sentence(player, next_aplay, status, fault):
    player.play(said("long"), 5)
    next_aplay().exit(status)
    player.feed()
    player.hush()
    assert (player.feed_seconds, player.fault) == (None, fault)


def test_an_aplay_that_stops_reading_is_given_up(player, next_aplay, listen, clock):
    player.play(said("red"), 5)
    aplay = next_aplay()
    listen(aplay, 2 * STUCK_SECONDS)
    player.feed()
    assert player.fault is None
    clock.now += STUCK_SECONDS
    player.feed()
    assert aplay.was_stopped()
    assert (player.feed_seconds, player.fault) == (None, "card")


def test_an_aplay_that_complains_a_lot_is_not_held_up(player, next_aplay, caplog):
    player.play(said("red"), 5)
    aplay = next_aplay()
    for _ in range(10):
        aplay.complain("underrun!!! " * 2000)
        player.feed()
    aplay.exit("the last words")
    player.feed()
    [warning] = caplog.messages
    assert warning.endswith("underrun!!! the last words")
    assert len(warning) < 500


def test_each_fault_is_logged_once_and_cleared_when_speech_works(player, next_aplay, listen, tmp_path, caplog):
    faults = []
    for _ in range(2):
        player.play(said("menu"), 5)
        faults.append(player.fault)
        (tmp_path / "aplay").rename(tmp_path / "away")
        player.play(said("red"), 5)
        faults.append(player.fault)
        (tmp_path / "away").rename(tmp_path / "aplay")
        player.play(said("red"), 5)
        next_aplay().exit("aplay: audio open error")
        player.feed()
        faults.append(player.fault)
    assert faults == ["clips", "aplay", "card"] * 2
    no_espeak, clips, program, card = caplog.messages
    assert "cannot start espeak-ng" in no_espeak
    assert "run victory-lane speech" in clips
    assert "install alsa-utils" in program
    assert "default: aplay: audio open error" in card

    player.play(said("red"), 5)
    aplay = next_aplay()
    aplay.read(HEADER_BYTES)
    player.feed()
    assert player.fault == "card"
    listen(aplay, 1)
    assert player.fault is None


def test_silence_on_a_working_stream_does_not_clear_missing_clips(player, next_aplay, listen):
    player.play(said("red"), 5)
    player.play(said("menu"), 5)
    listen(next_aplay(), 1)
    assert player.fault == "clips"
