"""Speaks and plays effects without making the caller wait.

One thread feeds the sound card. Another makes the sentences, so that a slow one cannot hold up the next pop's sound.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

from firmware.match.preferences import LOUDEST, MIDDLE, QUIETEST
from firmware.scene.scene import Speech
from firmware.scene.sounds import WITH_EFFECTS, Sounds
from firmware.speech.clips import Sound
from firmware.speech.playback import Fault, Playback
from firmware.speech.sentences import Sentences
from firmware.speech.sound_cards import wait_for_speaker
from firmware.wording import in_language, language

Job = Callable[[], None]


class Speaker:
    """Every method returns at once. When it cannot speak it is silent, and logs why once."""

    def __init__(self, clips: Path, device: str, root: Path = Path("/"), waits_for_card: bool = False) -> None:
        """With `waits_for_card`, the first sentence is not lost to a sound card whose driver is still loading."""
        self._clips, self._sentences = clips, Sentences(clips)
        self._playback = Playback(device, root, monotonic)
        self._to_play: SimpleQueue[Job | None] = SimpleQueue()
        self._to_make: SimpleQueue[Job | None] = SimpleQueue()
        self._volume = MIDDLE
        self._wanted_sentence = 0  # counts up whenever the latest sentence is no longer wanted
        self._is_stream_closed = True
        self._is_closed = False
        if waits_for_card:
            self._to_make.put(partial(wait_for_speaker, root))
        Thread(target=self._feed_the_card, name="speaker", daemon=True).start()
        Thread(target=self._make_sentences, name="sentences", daemon=True).start()

    @property
    def fault(self) -> Fault | None:
        """Why the latest sentence was silent. It is known within about a second of `say`."""
        return self._playback.fault

    @property
    def plays_effects(self) -> bool:
        return self._playback.reaches_a_speaker

    def set_volume(self, level: int) -> None:
        """From 1 to 5, for the next sound on."""
        self._volume = min(max(level, QUIETEST), LOUDEST)

    def say(self, speech: Speech) -> None:
        """Cuts short whatever is being said, and speaks these phrases in the caller's language."""
        if not self._is_closed:
            self._wanted_sentence += 1
            self._is_stream_closed = False
            self._to_make.put(partial(self._make, speech, language(), self._volume, self._wanted_sentence))

    def play(self, sounds: Sounds) -> None:
        """Adds their effects to whatever is playing."""
        if not self._is_closed and WITH_EFFECTS.intersection(sounds):
            self._is_stream_closed = False
            self._to_play.put(partial(self._playback.play, sounds, self._volume))

    def hush(self) -> None:
        self._wanted_sentence += 1
        if not self._is_stream_closed:
            self._to_play.put(self._playback.hush)

    def rest(self) -> None:
        """Closes the stream, so that the threads can sleep. The next sound opens it again."""
        if not self._is_stream_closed:
            self._wanted_sentence += 1
            self._is_stream_closed = True
            self._to_play.put(self._playback.close)

    def close(self) -> None:
        self._is_closed = self._is_stream_closed = True
        self._wanted_sentence += 1
        self._to_make.put(None)
        self._to_play.put(None)
        self._playback.kill()  # the program may end before the thread next runs

    def _feed_the_card(self) -> None:
        while job := self._next_to_play():
            job()
        self._playback.close()

    def _next_to_play(self) -> Job | None:
        try:
            return self._to_play.get(timeout=self._playback.feed_seconds)
        except Empty:
            return self._playback.feed

    def _make_sentences(self) -> None:
        while job := self._to_make.get():
            job()

    def _make(self, speech: Speech, code: str, volume: int, number: int) -> None:
        if number == self._wanted_sentence:
            with in_language(code):
                sound = self._sentences.sound(speech, is_wanted=lambda: number == self._wanted_sentence)
            self._to_play.put(partial(self._speak, sound, self._clips / code, volume, number))

    def _speak(self, sound: Sound | None, folder: Path, volume: int, number: int) -> None:
        if number != self._wanted_sentence:
            return
        if sound:
            self._playback.speak(sound, volume)
        else:
            self._playback.note_missing_clips(folder)
