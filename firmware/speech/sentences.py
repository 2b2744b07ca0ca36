"""Makes the sound of a sentence from clips, and has espeak-ng speak each phrase that has none."""

import logging
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from firmware.errors import BoxError
from firmware.message import Message, message
from firmware.scene.scene import Speech
from firmware.speech import espeak
from firmware.speech.clips import Sound, joined, language_folder, read_clip
from firmware.speech.espeak import Espeak
from firmware.speech.phrases import clip_name, for_a_voice, without_name
from firmware.wording import language

KEPT_BYTES = 2_000_000  # 45 s of speech, which holds the usual phrases of a game
KEPT_NAMES = 16

_log = logging.getLogger(__name__)


class Sentences:
    """For one thread, and in the language in force. `meanwhile` is called while espeak-ng is at work."""

    def __init__(self, clips: Path, meanwhile: Callable[[], None] = lambda: None) -> None:
        self._clips, self._meanwhile = clips, meanwhile
        self._kept: dict[tuple[Espeak, str], Sound] = {}  # the latest used comes last
        self._as_read = lru_cache(KEPT_NAMES)(Espeak.as_read)
        self._has_logged = False

    def sound(self, speech: Speech, is_wanted: Callable[[], bool] = lambda: True) -> Sound | None:
        """Leaves out what cannot be spoken. None if nothing is left, or if it is no longer wanted."""
        clips = [self._clip(without_name(phrase)) for phrase in speech]
        rates = {clip.rate if clip else espeak.RATE for clip in clips}
        if len(rates) > 1 and espeak.is_installed():  # they cannot be joined, so it speaks them all
            clips, rates = [None] * len(clips), {espeak.RATE}
        sounds = []
        for phrase, clip in zip(speech, clips, strict=True):
            if not is_wanted():
                return None
            named = self._named(phrase) if rates == {espeak.RATE} else None
            if sound := named or clip or self._spoken(without_name(phrase)):
                sounds.append(sound)
        return joined(sounds) if sounds else None

    def _clip(self, phrase: Message) -> Sound | None:
        name = clip_name(phrase)
        return read_clip(language_folder(self._clips, language()), name) if name else None

    def _named(self, phrase: Message) -> Sound | None:
        """None unless the phrase holds a player's name that the voice can read."""
        if phrase == without_name(phrase):
            return None
        arguments = dict(phrase.arguments)
        try:
            name = self._as_read(self._voice(), str(arguments["name"]))
        except BoxError as error:
            self._log_once(error)
            return None
        return self._spoken(message(phrase.key, **arguments | {"name": name})) if name else None

    def _spoken(self, phrase: Message) -> Sound | None:
        voice, words = self._voice(), for_a_voice(phrase)
        try:
            sound = self._kept.pop((voice, words), None) or voice.speak(words)
        except BoxError as error:
            self._log_once(error)
            return None
        self._kept[voice, words] = sound
        while sum(len(each.samples) for each in self._kept.values()) > KEPT_BYTES:
            del self._kept[next(iter(self._kept))]
        return sound if sound.samples else None

    def _voice(self) -> Espeak:
        return Espeak.of_the_language()._replace(meanwhile=self._meanwhile)

    def _log_once(self, error: BoxError) -> None:
        if not self._has_logged:
            self._has_logged = True
            _log.warning("phrases with no clip are left out: %s", error)
