"""espeak-ng, with the voice and the speed that the catalogue gives a language."""

import os
import re
import shutil
import subprocess
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from firmware import wording
from firmware.errors import BoxError
from firmware.speech.clips import Sound, from_wav

PROGRAM = "espeak-ng"
RATE = 22_050
AMPLITUDE = 130  # peaks about where a clip does; espeak-ng turns down whatever would overflow
LONGEST_TEXT = 600  # characters
TIMEOUT_SECONDS = 5.0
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
    """Its methods raise BoxError."""

    voice: str
    speed: str  # words a minute
    patience: float = TIMEOUT_SECONDS
    name_spellings: str = ""  # as in the catalogue's `voice.respell-names`

    @classmethod
    def for_current_language(cls) -> "Espeak":
        spellings = wording.words("voice.respell-names")
        return cls(wording.words("voice.espeak"), wording.words("voice.espeak.speed"), name_spellings=spellings)

    def speak(self, words: str) -> Sound:
        wav = self._run(strip_markup(words), "-s", self.speed, "-a", str(AMPLITUDE), "-z", "--stdout")
        try:
            return from_wav(wav) if wav else Sound(RATE, b"")
        except ValueError as error:
            raise BoxError(f"espeak-ng could not say {words!r}: {error}") from None

    def pronounceable(self, name: str) -> str | None:
        """The name's words and numbers, spelled so that this voice keeps to its own language.

        None if it cannot be kept to it, or would spell a word out or describe its letters.
        """
        letters = unicodedata.normalize("NFC", name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        parts = [part.capitalize() for part in re.findall(r"[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*", letters)]
        words = [part for part in parts if not part.isdigit()]
        if not words:
            return None
        spellings = {}
        for word, reading in self._read(words).items():
            readings = self._read(self._respellings(word)) if _changes_language(reading) else {word: reading}
            if spelling := next((each for each in readings if _is_pronounced(each, readings[each])), None):
                spellings[word] = spelling
        return " ".join(spellings.get(part, part) for part in parts) if spellings.keys() == set(words) else None

    def _respellings(self, word: str) -> list[str]:
        """The best comes first. A doubled letter hides a word from espeak-ng's list of foreign ones."""
        word = word.lower()
        for pattern, letters in re.findall(r"(\S+)=(\w+)(?:,|$)", self.name_spellings):
            word = re.sub(pattern, letters, word)
        plain = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))  # with no accent or apostrophe
        doubled = (plain[: index + 1] + plain[index:] for index in range(len(plain) - 1, 0, -1))
        consonants_first = sorted(doubled, key=lambda spelling: len(re.findall("[aeiouy]", spelling)))
        return [spelling.capitalize() for spelling in (word, plain, *consonants_first)]

    def _read(self, words: Sequence[str]) -> dict[str, str]:
        """The phonemes of each word. Empty if one is read as several words."""
        readings = self._run(",\n".join(words), "-q", "-x", "--sep=/").decode(errors="replace").split()
        return dict(zip(words, readings, strict=True)) if len(readings) == len(words) else {}

    def _run(self, words: str, *options: str) -> bytes:
        """The words go through a pipe, so that none can be taken for an option."""
        command, environment = [PROGRAM, "-v", self.voice, "-b", "1", *options, "--stdin"], os.environ | _NO_PULSEAUDIO
        try:
            done = subprocess.run(
                command, input=words.encode(), capture_output=True, env=environment, timeout=self.patience
            )
        except OSError as error:
            raise BoxError(f"cannot start espeak-ng ({error.strerror})") from None
        except subprocess.TimeoutExpired:
            raise BoxError(f"espeak-ng took more than {self.patience:g} s") from None
        if done.returncode:
            cause = " ".join(done.stderr.decode(errors="replace").split()) or f"exit status {done.returncode}"
            raise BoxError(f"espeak-ng could not say {words!r}: {cause}")
        return done.stdout


def _changes_language(reading: str) -> bool:
    """espeak-ng's phonemes name the other language in brackets, as in (en)."""
    return "(" in reading


def _is_pronounced(word: str, reading: str) -> bool:
    """`reading` is espeak-ng's phonemes, where a pause begins with _."""
    phonemes = [phoneme for phoneme in reading.split("/") if phoneme and phoneme[0] != "_"]
    return 0 < len(phonemes) <= len(word) + SPARE_PHONEMES and not _changes_language(reading)
