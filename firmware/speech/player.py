"""Plays sentences on a stream to the right device, and knows why when it cannot."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from firmware.match.saved import LOUDEST
from firmware.scene.scene import Speech
from firmware.speech.cards import device_for
from firmware.speech.clips import language_folder
from firmware.speech.sentences import Sentences
from firmware.speech.stream import Stream
from firmware.wording import language

Fault = Literal["clips", "aplay", "card"]

_log = logging.getLogger(__name__)


class Player:
    """A stream that fails stays closed until the next sentence. Only `kill` and `fault` are for other threads."""

    def __init__(self, clips: Path, device: str, root: Path, clock: Callable[[], float]) -> None:
        self._clips, self._device, self._root, self._clock = clips, device, root, clock
        self._sentences = Sentences(clips, self.feed)
        self._stream: Stream | None = None
        self._speaking = False  # a sentence has gone to the stream, which has not yet been seen to play
        self._logged: set[tuple[Fault, str]] = set()
        self.fault: Fault | None = None

    @property
    def feed_seconds(self) -> float | None:
        """How soon `feed` is due, or None while no stream is open."""
        return self._stream.feed_seconds if self._stream else None

    def play(self, speech: Speech, volume: int, is_wanted: Callable[[], bool] = lambda: True) -> None:
        """In the language in force. It gives up on a sentence that stops being wanted before it is ready."""
        self.hush()  # first, because the clips may be slow to come from the SD card
        sound = self._sentences.sound(speech, is_wanted)
        if not is_wanted():
            return
        if sound is None:
            folder = language_folder(self._clips, language())
            self._report("clips", f"clips are missing from {folder}: run victory-lane speech")
        elif stream := self._stream_to(device_for(self._device, self._root), sound.rate):
            stream.cut_to(sound.samples, volume, self._clock())
            self._speaking = True

    def hush(self) -> None:
        if stream := self._working_stream():
            stream.cut_to(b"", LOUDEST, self._clock())

    def feed(self) -> None:
        if stream := self._working_stream():
            stream.feed(self._clock())

    def close(self) -> None:
        if stream := self._stream:
            self._stream, self._speaking = None, False
            stream.aplay.close()

    def kill(self) -> None:
        if stream := self._stream:
            stream.aplay.kill()

    def _stream_to(self, device: str, rate: int) -> Stream | None:
        if not self._stream or (self._stream.device, self._stream.rate) != (device, rate):
            self.close()
            try:
                self._stream = Stream(device, rate, self._clock())
            except OSError as error:
                self._report("aplay", f"cannot start aplay ({error.strerror}): install alsa-utils")
        return self._stream

    def _working_stream(self) -> Stream | None:
        if not (stream := self._stream):
            return None
        if stream.aplay.has_ended():
            self._give_up(stream.device, stream.aplay.failure)
        elif stream.is_stuck(self._clock()):
            self._give_up(stream.device, "it takes no sound")
        elif self._speaking and stream.is_playing:
            self._speaking, self.fault = False, None
        return self._stream

    def _give_up(self, device: str, cause: str | None) -> None:
        self.close()
        if cause:
            self._report("card", f"aplay cannot play on {device}: {cause}", device)

    def _report(self, fault: Fault, message: str, device: str = "") -> None:
        self._speaking, self.fault = False, fault
        if (fault, device) not in self._logged:
            self._logged.add((fault, device))
            _log.warning("no speech: %s", message)
