"""Speaks on a thread of its own, so that the caller never waits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

from firmware.match.preferences import LOUDEST, QUIETEST
from firmware.scene.scene import Speech
from firmware.speech.playback import Fault, Playback
from firmware.wording import in_language, language


class Speaker:
    """Every method returns at once. When it cannot speak it is silent, and logs why once."""

    def __init__(self, clips: Path, device: str, root: Path = Path("/")) -> None:
        self._playback = Playback(clips, device, root, monotonic)
        self._requests: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._volume = LOUDEST
        self._is_stream_closed = True
        self._is_closed = False
        Thread(target=self._serve, name="speaker", daemon=True).start()

    @property
    def fault(self) -> Fault | None:
        """Why the latest sentence was silent. It is known within about a second of `say`."""
        return self._playback.fault

    def set_volume(self, level: int) -> None:
        """From 1 to 5, for the next sentence on."""
        self._volume = min(max(level, QUIETEST), LOUDEST)

    def say(self, speech: Speech) -> None:
        """Cuts short whatever is playing, then speaks these phrases in the caller's language."""
        if not speech:
            self.hush()
        elif not self._is_closed:
            self._is_stream_closed = False
            self._requests.put(partial(self._play, speech, language(), self._volume))

    def hush(self) -> None:
        if not self._is_stream_closed:
            self._requests.put(self._playback.hush)

    def rest(self) -> None:
        """Closes the stream, so that the thread can sleep. The next sentence opens it again."""
        if not self._is_stream_closed:
            self._is_stream_closed = True
            self._requests.put(self._playback.close)

    def close(self) -> None:
        self._is_closed = self._is_stream_closed = True
        self._requests.put(None)
        self._playback.kill()  # the program may end before the thread next runs

    def _serve(self) -> None:
        while request := self._next_request():
            request()
        self._playback.close()

    def _next_request(self) -> Callable[[], None] | None:
        try:
            return self._requests.get(timeout=self._playback.feed_seconds)
        except Empty:
            return self._playback.feed

    def _play(self, speech: Speech, code: str, volume: int) -> None:
        if self._requests.empty():  # otherwise the next request would cut it short
            with in_language(code):
                self._playback.play(speech, volume, is_wanted=self._requests.empty)
