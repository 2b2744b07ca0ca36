"""The speaker's thread, heard through a stand-in aplay. Time limits here only turn a hang into a failure."""

import logging
import threading
from array import array
from logging.handlers import QueueHandler
from queue import SimpleQueue

import pytest

from firmware.speech.clips import Sound, to_wav
from firmware.speech.playback import Playback
from firmware.speech.sentences import Sentences
from firmware.speech.speaker import Speaker
from firmware.wording import in_language
from tests.speech.bench import HEADER_BYTES, PATIENCE, said

RATE = 8000
CLIPS = {"face-red-1": [1600] * 50, "face-4": [-3200] * 70, "last-move": [7] * 100 * RATE}


def next_sound(aplay, other_than=(0,)):
    """The first sample that is none of these, within the long clip's length."""
    for _ in range(len(CLIPS["last-move"]) // 40):
        for sample in array("h", aplay.read(40)):
            if sample not in other_than:
                return sample
    pytest.fail("the sound never changed")


@pytest.fixture
def speaker(tmp_path, next_aplay):
    (tmp_path / "en").mkdir()
    for key, samples in CLIPS.items():
        (tmp_path / f"en/{key}.wav").write_bytes(to_wav(Sound(RATE, array("h", samples).tobytes())))
    speaker = Speaker(tmp_path, "plughw:1,0", tmp_path)
    speaker.set_volume(5)
    yield speaker
    speaker.close()


@pytest.fixture
def speaking(speaker, next_aplay):
    """The aplay that has begun the long clip."""
    speaker.say(said("last-move"))
    aplay = next_aplay()
    aplay.read(HEADER_BYTES)
    assert next_sound(aplay) == 7
    return aplay


@pytest.fixture
def next_warning():
    records = SimpleQueue()
    handler, log = QueueHandler(records), logging.getLogger("firmware.speech")
    log.addHandler(handler)
    yield lambda: records.get(timeout=PATIENCE).getMessage()
    log.removeHandler(handler)


def test_the_thread_keeps_the_stream_fed(speaking):
    assert set(array("h", speaking.read(2 * RATE))) == {7}


def test_a_new_sentence_cuts_in_on_the_same_stream(speaker, speaking):
    speaker.say(said("face-red-1"))
    assert next_sound(speaking, other_than=(0, 7)) == 1600


def test_hush_stops_the_speech_and_not_the_stream(speaker, speaking):
    speaker.hush()
    assert next_sound(speaking, other_than=(7,)) == 0
    assert speaker.fault is None


@pytest.mark.parametrize(("level", "sample"), [(1, -200), (4, -1600), (0, -200), (6, -3200)])
def test_the_volume_applies_from_the_next_sentence(speaker, speaking, level, sample):
    speaker.set_volume(level)
    speaker.say(said("face-4"))
    assert next_sound(speaking, other_than=(0, 7)) == sample


def test_a_sentence_is_in_the_language_of_its_caller(speaker, speaking, tmp_path):
    (tmp_path / "de").mkdir()
    (tmp_path / "de/face-red-1.wav").write_bytes(to_wav(Sound(RATE, array("h", [900] * 50).tobytes())))
    with in_language("de"):
        speaker.say(said("face-red-1"))
    assert next_sound(speaking, other_than=(0, 7)) == 900


def test_rest_closes_the_stream_until_the_next_sentence(speaker, speaking, next_aplay):
    speaker.rest()
    speaker.rest()
    speaker.hush()
    assert speaking.was_stopped()
    speaker.say(said("face-red-1"))
    aplay = next_aplay()
    aplay.read(HEADER_BYTES)
    assert next_sound(aplay) == 1600
    speaker.rest()
    assert aplay.was_stopped()


def test_close_stops_the_speech_and_the_thread(speaker, speaking):
    threads = [thread for thread in threading.enumerate() if thread.name in ("speaker", "sentences")]
    speaker.close()
    assert speaking.was_stopped()
    for thread in threads:
        thread.join(PATIENCE)
    assert {thread.is_alive() for thread in threads} == {False}


def test_a_failure_is_noticed_without_another_sentence(speaker, speaking, next_warning):
    speaking.exit("aplay: write error: No such device")
    assert "plughw:1,0: aplay: write error" in next_warning()
    assert speaker.fault == "card"


@pytest.fixture
def slow_sentence(speaker, monkeypatch):
    """The next sentence is being made, and is ready once the event is set."""
    begun, may_end, make = threading.Event(), threading.Event(), Sentences.sound

    def slowly(sentences, speech, is_wanted):
        begun.set()
        may_end.wait(PATIENCE)
        return make(sentences, speech)

    monkeypatch.setattr(Sentences, "sound", slowly)
    speaker.say(said("face-4"))
    begun.wait(PATIENCE)
    yield may_end
    may_end.set()


def test_a_slow_sentence_does_not_hold_up_the_pop(speaker, next_aplay, slow_sentence):
    speaker.play(("pop",))
    aplay = next_aplay()
    aplay.read(HEADER_BYTES)
    assert next_sound(aplay)


def test_a_sentence_that_is_ready_only_after_a_hush_is_not_said(speaker, speaking, slow_sentence, monkeypatch):
    spoken = SimpleQueue()
    monkeypatch.setattr(Playback, "speak", lambda playback, sound, volume: spoken.put(array("h", sound.samples)[0]))
    speaker.hush()
    slow_sentence.set()
    speaker.say(said("face-red-1"))
    assert spoken.get(timeout=PATIENCE) == 1600


def test_missing_clips_are_named_with_their_folder(speaker, next_warning, tmp_path):
    speaker.say(said("menu"))
    assert "cannot start espeak-ng" in next_warning()
    assert f"{tmp_path / 'en'}: run victory-lane speech" in next_warning()
    assert speaker.fault == "clips"
