"""Speaks on a thread of its own, so that the caller never waits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

from firmware.match.saved import LOUDEST, QUIETEST
from firmware.scene.scene import Speech
from firmware.speech.player import Fault, Player
from firmware.wording import in_language, language


class Speaker:
    """Every method returns at once. When it cannot speak it is silent, and logs why once."""

    def __init__(self, clips: Path, device: str, root: Path = Path("/")) -> None:
        self._player = Player(clips, device, root, monotonic)
        self._requests: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._volume = LOUDEST
        self._resting = True
        self._closed = False
        Thread(target=self._serve, name="speaker", daemon=True).start()

    @property
    def fault(self) -> Fault | None:
        """Why the latest sentence was silent. It is known within about a second of `say`."""
        return self._player.fault

    def set_volume(self, level: int) -> None:
        """From 1 to 5, for the next sentence on."""
        self._volume = min(max(level, QUIETEST), LOUDEST)

    def say(self, speech: Speech) -> None:
        """Cuts short whatever is playing, then speaks these phrases in the caller's language."""
        if not speech:
            self.hush()
        elif not self._closed:
            self._resting = False
            self._requests.put(partial(self._play, speech, language(), self._volume))

    def hush(self) -> None:
        if not self._resting:
            self._requests.put(self._player.hush)

    def rest(self) -> None:
        """Closes the stream. Nothing wakes until the next sentence, which opens it again."""
        if not self._resting:
            self._resting = True
            self._requests.put(self._player.close)

    def close(self) -> None:
        self._closed = self._resting = True
        self._requests.put(None)
        self._player.kill()  # the program may end before the thread next runs

    def _serve(self) -> None:
        while request := self._next_request():
            request()
        self._player.close()

    def _next_request(self) -> Callable[[], None] | None:
        try:
            return self._requests.get(timeout=self._player.feed_seconds)
        except Empty:
            return self._player.feed

    def _play(self, speech: Speech, code: str, volume: int) -> None:
        if self._requests.empty():  # otherwise the next request would cut it short
            with in_language(code):
                self._player.play(speech, volume, is_wanted=self._requests.empty)
