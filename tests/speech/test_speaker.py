"""The speaker, heard through a stand-in aplay. Time limits here only turn a hang into a failure."""

import json
import logging
import socket
import sys
import threading
from logging.handlers import QueueHandler
from pathlib import Path
from queue import SimpleQueue

import pytest

from firmware.message import message
from firmware.speech.clips import PAUSE_SECONDS, Sound, from_wav, to_wav
from firmware.speech.speaker import Speaker

PATIENCE = 30
RATE = 8000
PAUSE = bytes(2 * round(RATE * PAUSE_SECONDS))
CLIPS = {"red": b"RR" * 50, "four": b"44" * 70, "long": b"LL" * 500_000}  # the last is more than a pipe holds


def said(*clips):
    return tuple(message(f"say.{clip}") for clip in clips)


class Aplay:
    """One run of the stand-in, which reads nothing until it is told to."""

    def __init__(self, server):
        connection, _ = server.accept()
        with connection:
            connection.settimeout(PATIENCE)
            self.line = connection.makefile("rwb", buffering=0)
        self.arguments = json.loads(self.line.readline())

    def play(self):
        with self.line:
            self.line.write(b"p")
            return from_wav(self.line.read())

    def fail(self):
        with self.line:
            self.line.write(b"f")

    def was_stopped(self):
        with self.line:
            return self.line.read() == b""


@pytest.fixture
def next_aplay(tmp_path, monkeypatch):
    program = tmp_path / "aplay"
    program.write_text(f"#!/bin/sh\nexec '{sys.executable}' '{Path(__file__).with_name('stand_in_aplay.py')}' \"$@\"\n")
    program.chmod(0o755)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setenv("APLAY_TEST_PORT", str(server.getsockname()[1]))
        yield lambda: Aplay(server)


@pytest.fixture
def speaker(tmp_path, next_aplay):
    for key, samples in CLIPS.items():
        (tmp_path / f"{key}.wav").write_bytes(to_wav(Sound(RATE, samples)))
    speaker = Speaker(tmp_path, "plughw:1,0")
    yield speaker
    speaker.close()


@pytest.fixture
def next_warning():
    records = SimpleQueue()
    handler, log = QueueHandler(records), logging.getLogger("firmware.speech")
    log.addHandler(handler)
    yield lambda: records.get(timeout=PATIENCE).getMessage()
    log.removeHandler(handler)


def test_clips_play_in_order_as_one_stream_on_the_device(speaker, next_aplay):
    speaker.say(said("four", "red"))
    aplay = next_aplay()
    assert "--device=plughw:1,0" in aplay.arguments
    assert aplay.play() == (RATE, PAUSE + CLIPS["four"] + PAUSE + CLIPS["red"])


def test_new_speech_cuts_short_a_player_that_is_not_reading(speaker, next_aplay):
    speaker.say(said("long"))
    first = next_aplay()
    speaker.say(said("red"))
    assert first.was_stopped()
    assert next_aplay().play().samples == PAUSE + CLIPS["red"]


def test_hush_stops_the_speech_and_not_the_speaker(speaker, next_aplay):
    speaker.say(said("long"))
    aplay = next_aplay()
    speaker.hush()
    assert aplay.was_stopped()
    speaker.say(said("four"))
    assert next_aplay().play().samples == PAUSE + CLIPS["four"]


def test_close_stops_the_speech_and_every_thread(speaker, next_aplay):
    speaker.say(said("long"))
    aplay = next_aplay()
    threads = [thread for thread in threading.enumerate() if thread.name.startswith("speaker")]
    speaker.close()
    assert aplay.was_stopped()
    for thread in threads:
        thread.join(PATIENCE)
    assert {thread.is_alive() for thread in threads} == {False}


def test_missing_damaged_and_mismatched_clips_are_left_out(speaker, next_aplay, tmp_path):
    (tmp_path / "empty.wav").touch()
    (tmp_path / "junk.wav").write_bytes(b"RIFF and then nonsense")
    (tmp_path / "faster.wav").write_bytes(to_wav(Sound(2 * RATE, b"FF")))
    speaker.say(said("absent", "empty", "red", "junk", "faster", "four"))
    assert next_aplay().play().samples == PAUSE + CLIPS["red"] + PAUSE + CLIPS["four"]


def test_each_fault_is_logged_once_and_speech_returns_when_it_is_mended(speaker, next_aplay, next_warning, tmp_path):
    speaker.say(said("absent"))
    assert "run victory-lane speech" in next_warning()
    (tmp_path / "aplay").rename(tmp_path / "away")
    speaker.say(said("absent"))
    speaker.say(said("red"))
    assert "install alsa-utils" in next_warning()
    (tmp_path / "away").rename(tmp_path / "aplay")
    speaker.say(said("long"))
    next_aplay().fail()
    assert "plughw:1,0: aplay: audio open error" in next_warning()
    speaker.say(said("red"))
    assert next_aplay().play().samples == PAUSE + CLIPS["red"]
