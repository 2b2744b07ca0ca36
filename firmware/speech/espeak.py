"""espeak-ng, with the voice and the speed that the catalogue gives a language."""

import os
import re
import shutil
import subprocess
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from firmware import wording
from firmware.errors import BoxError
from firmware.speech.clips import Sound, from_wav

PROGRAM = "espeak-ng"
RATE = 22_050
AMPLITUDE = 130  # peaks about where a clip does; espeak-ng turns down whatever would overflow
LONGEST_TEXT = 600  # characters
TIMEOUT_SECONDS = 5.0
POLL_SECONDS = 0.1
# A pronounced word has about as many phonemes as letters. One that is spelled out has far more.
SPARE_PHONEMES = 2
# espeak-ng looks for PulseAudio even when it writes to a pipe, and that would leave a folder on the SD card.
_NO_PULSEAUDIO = {"PULSE_SERVER": os.devnull}


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


def strip_markup(words: str) -> str:
    """One line, with nothing that espeak-ng could take for phonemes, a tag or a command."""
    kept = (" " if unicodedata.category(each)[0] == "C" or each in "[]<>" else each for each in words[:LONGEST_TEXT])
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


class Espeak(NamedTuple):
    """Its methods raise BoxError. `while_waiting` is called while they wait."""

    voice: str
    speed: str  # words a minute
    while_waiting: Callable[[], None] = lambda: None
    patience: float = TIMEOUT_SECONDS

    @classmethod
    def for_current_language(cls) -> "Espeak":
        return cls(wording.words("voice.espeak"), wording.words("voice.espeak.speed"))

    def speak(self, words: str) -> Sound:
        wav = self._run(strip_markup(words), "-s", self.speed, "-a", str(AMPLITUDE), "-z", "--stdout")
        try:
            return from_wav(wav) if wav else Sound(RATE, b"")
        except ValueError as error:
            raise BoxError(f"espeak-ng could not say {words!r}: {error}") from None

    def pronounceable(self, name: str) -> str | None:
        """The name's words and numbers, or None if this voice would spell a word out or describe its letters."""
        letters = unicodedata.normalize("NFC", name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        parts = [part.capitalize() for part in re.findall(r"[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*", letters)]
        words = [part for part in parts if not part.isdigit()]
        if not words:
            return None
        readings = self._run(",\n".join(words), "-q", "-x", "--sep=/").decode(errors="replace").split()
        is_pronounced = len(readings) == len(words) and all(map(_is_pronounced, words, readings))
        return " ".join(parts) if is_pronounced else None

    def _run(self, words: str, *options: str) -> bytes:
        """The words go through a pipe, so that none can be taken for an option."""
        command, pipe = [PROGRAM, "-v", self.voice, "-b", "1", *options, "--stdin"], subprocess.PIPE
        try:
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ | _NO_PULSEAUDIO)
        except OSError as error:
            raise BoxError(f"cannot start espeak-ng ({error.strerror})") from None
        with process:
            try:
                output, stderr = self._wait(process, words.encode())
            finally:
                process.kill()
        if process.returncode:
            cause = " ".join(stderr.decode(errors="replace").split()) or f"exit status {process.returncode}"
            raise BoxError(f"espeak-ng could not say {words!r}: {cause}")
        return output

    def _wait(self, process: "subprocess.Popen[bytes]", words: bytes | None) -> tuple[bytes, bytes]:
        for _ in range(round(self.patience / POLL_SECONDS)):
            try:
                return process.communicate(words, POLL_SECONDS)
            except subprocess.TimeoutExpired:
                words = None  # communicate() takes its input only once
                self.while_waiting()
        raise BoxError(f"espeak-ng took more than {self.patience:g} s")


def _is_pronounced(word: str, reading: str) -> bool:
    """`reading` is espeak-ng's phonemes, where a pause begins with _ and a change of language with (."""
    phonemes = [phoneme for phoneme in reading.split("/") if phoneme and phoneme[0] not in "_("]
    return 0 < len(phonemes) <= len(word) + SPARE_PHONEMES
