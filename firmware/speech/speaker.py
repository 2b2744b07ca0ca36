"""Plays clips through `aplay` without ever making the caller wait."""

import logging
import subprocess
from collections.abc import Sequence
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from firmware.scene.scene import Speech
from firmware.speech.clips import joined, to_wav
from firmware.speech.phrases import clip_name

_log = logging.getLogger(__name__)


class Speaker:
    """Every method returns at once. Without clips, `aplay` or a sound card it is silent, and logs why once."""

    def __init__(self, clips: Path, device: str) -> None:
        self._clips = clips
        self._device = device
        self._requests: SimpleQueue[tuple[str, ...] | None] = SimpleQueue()
        self._player: subprocess.Popen[bytes] | None = None
        self._feeder: Thread | None = None
        self._closed = False
        self._reported: set[str] = set()
        Thread(target=self._serve, name="speaker", daemon=True).start()

    def say(self, speech: Speech) -> None:
        """Cuts short whatever is playing, then plays these phrases' clips in order."""
        if not self._closed:
            self._requests.put(tuple(map(clip_name, speech)))

    def hush(self) -> None:
        self.say(())

    def close(self) -> None:
        self._closed = True
        self._requests.put(None)
        self._kill()  # the program may end before the worker next runs

    def _serve(self) -> None:
        while (keys := self._requests.get()) is not None:
            self._stop()
            if keys and self._requests.empty():  # otherwise they are stale already
                self._play(keys)
        self._stop()

    def _kill(self) -> None:
        if player := self._player:
            player.kill()

    def _stop(self) -> None:
        """Waits for the player to end, because a sound card may take only one at a time."""
        self._kill()
        if self._feeder:
            self._feeder.join()
        self._player = self._feeder = None

    def _play(self, keys: Sequence[str]) -> None:
        sound = joined(self._clips, keys)
        if sound is None:
            self._report("clips", f"clips are missing from {self._clips}: run victory-lane speech")
            return
        command = ["aplay", "--quiet", f"--device={self._device}", "--file-type=wav", "-"]
        try:
            player = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        except OSError as error:
            self._report("aplay", f"cannot start aplay ({error.strerror}): install alsa-utils")
            return
        self._player = player
        self._feeder = Thread(target=self._feed, args=(player, to_wav(sound)), name="speaker feed", daemon=True)
        self._feeder.start()

    def _feed(self, player: subprocess.Popen[bytes], wav: bytes) -> None:
        """Has its own thread: the pipe blocks while the sound plays, and the worker must hear the next request."""
        _, complaint = player.communicate(wav)
        if player.returncode > 0:
            said = " ".join(complaint.decode(errors="replace").split())
            self._report("card", f"aplay cannot play on {self._device}: {said}")

    def _report(self, fault: str, message: str) -> None:
        if fault not in self._reported:
            self._reported.add(fault)
            _log.warning("no speech: %s", message)
