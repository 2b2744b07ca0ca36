"""Plays sentences on the chosen sound device, and records the reason when it cannot."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from firmware.match.preferences import LOUDEST
from firmware.scene.scene import Speech
from firmware.speech.sentences import Sentences
from firmware.speech.sound_cards import choose_device
from firmware.speech.stream import Stream
from firmware.wording import language

Fault = Literal["clips", "aplay", "card"]

_log = logging.getLogger(__name__)


class Playback:
    """A stream that fails stays closed until the next sentence. Only `kill` and `fault` are for other threads."""

    def __init__(self, clips: Path, device: str, root: Path, clock: Callable[[], float]) -> None:
        self._clips, self._device, self._root, self._clock = clips, device, root, clock
        self._sentences = Sentences(clips, self.feed)
        self._stream: Stream | None = None
        self._awaiting_sound = False  # a sentence was sent, and aplay has not yet been seen to play it
        self._logged: set[tuple[Fault, str]] = set()
        self.fault: Fault | None = None

    @property
    def feed_seconds(self) -> float | None:
        """How soon `feed` is due, or None while no stream is open."""
        return self._stream.feed_seconds if self._stream else None

    def play(self, speech: Speech, volume: int, is_wanted: Callable[[], bool] = lambda: True) -> None:
        """Speaks in the current language, unless `is_wanted` turns false while the sound is being made."""
        self.hush()  # first, because the clips may be slow to come from the SD card
        sound = self._sentences.sound(speech, is_wanted)
        if not is_wanted():
            return
        if sound is None:
            folder = self._clips / language()
            self._set_fault("clips", f"clips are missing from {folder}: run victory-lane speech")
        elif stream := self._open_stream(choose_device(self._device, self._root), sound.rate):
            stream.replace_speech(sound.samples, volume, self._clock())
            self._awaiting_sound = True

    def hush(self) -> None:
        if stream := self._working_stream():
            stream.replace_speech(b"", LOUDEST, self._clock())

    def feed(self) -> None:
        if stream := self._working_stream():
            stream.feed(self._clock())

    def close(self) -> None:
        if stream := self._stream:
            self._stream, self._awaiting_sound = None, False
            stream.aplay.close()

    def kill(self) -> None:
        if stream := self._stream:
            stream.aplay.kill()

    def _open_stream(self, device: str, rate: int) -> Stream | None:
        if not self._stream or (self._stream.device, self._stream.rate) != (device, rate):
            self.close()
            try:
                self._stream = Stream(device, rate, self._clock())
            except OSError as error:
                self._set_fault("aplay", f"cannot start aplay ({error.strerror}): install alsa-utils")
        return self._stream

    def _working_stream(self) -> Stream | None:
        if not (stream := self._stream):
            return None
        if stream.aplay.has_ended():
            self._abandon_stream(stream.device, stream.aplay.failure)
        elif stream.is_stuck(self._clock()):
            self._abandon_stream(stream.device, "it takes no sound")
        elif self._awaiting_sound and stream.is_playing:
            self._awaiting_sound, self.fault = False, None
        return self._stream

    def _abandon_stream(self, device: str, cause: str | None) -> None:
        self.close()
        if cause:
            self._set_fault("card", f"aplay cannot play on {device}: {cause}", device)

    def _set_fault(self, fault: Fault, message: str, device: str = "") -> None:
        self._awaiting_sound, self.fault = False, fault
        if (fault, device) not in self._logged:
            self._logged.add((fault, device))
            _log.warning("no speech: %s", message)
