"""Plays sentences and effects on the chosen sound device, and records the reason when it cannot."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from firmware.scene.sounds import Sounds
from firmware.speech.clips import Sound
from firmware.speech.effects import RATE, Effects
from firmware.speech.sound_cards import AUTOMATIC, choose_device
from firmware.speech.stream import Stream

Fault = Literal["clips", "aplay", "card"]

_log = logging.getLogger(__name__)


class Playback:
    """A stream that fails stays closed until the next sound.

    Only `kill`, `fault` and `reaches_a_speaker` are for other threads.
    """

    def __init__(self, device: str, root: Path, clock: Callable[[], float]) -> None:
        self._device, self._root, self._clock = device, root, clock
        self._effects = Effects()
        self._rate = RATE  # of the latest sentence, so that an effect needs no stream of its own
        self._stream: Stream | None = None
        self._awaiting_sound = False  # a sound was sent, and aplay has not yet been seen to play it
        self._logged: set[tuple[Fault, str]] = set()
        self.fault: Fault | None = None

    @property
    def feed_seconds(self) -> float | None:
        """How soon `feed` is due, or None while no stream is open."""
        return self._stream.feed_seconds if self._stream else None

    @property
    def reaches_a_speaker(self) -> bool:
        """ALSA's own default may be a jack with nothing in it."""
        stream = self._stream
        return stream is not None and stream.device != AUTOMATIC and stream.is_playing

    def speak(self, sentence: Sound, volume: int) -> None:
        """In place of whatever is being said."""
        self._rate = sentence.rate
        if stream := self._open_stream():
            stream.replace_speech(sentence.samples, volume, self._clock())
            self._awaiting_sound = True

    def play(self, sounds: Sounds, volume: int) -> None:
        """Adds their effects to whatever is playing."""
        if stream := self._open_stream():
            stream.add_effects(self._effects.placed(sounds, self._rate), volume, self._clock())
            self._awaiting_sound |= self.fault != "clips"

    def note_missing_clips(self, folder: Path) -> None:
        self._set_fault("clips", f"clips are missing from {folder}: run victory-lane speech")

    def hush(self) -> None:
        if stream := self._working_stream():
            stream.hush(self._clock())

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

    def _open_stream(self) -> Stream | None:
        stream, device = self._working_stream(), choose_device(self._device, self._root)
        if not stream or (stream.device, stream.rate) != (device, self._rate):
            self.close()
            try:
                self._stream = Stream(device, self._rate, self._clock())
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
