"""Makes the sound of a sentence from clips, and has espeak-ng speak each phrase whose clip is missing or outdated."""

import logging
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from firmware.errors import BoxError
from firmware.message import Message, message
from firmware.scene.scene import Speech
from firmware.speech import espeak
from firmware.speech.clip_files import read_clip
from firmware.speech.clips import Sound, join_sounds
from firmware.speech.espeak import Espeak
from firmware.speech.phrases import clip_name, for_a_voice, without_name
from firmware.speech.speed import pause_after
from firmware.wording import language

CACHE_BYTES = 2_000_000  # 45 s of speech, which holds the usual phrases of a game
CACHED_NAMES = 16
_LEFT_OUT = "phrases with no clip are left out: %s"
_OUTDATED = "clips in %s are outdated: run victory-lane speech"

_log = logging.getLogger(__name__)


class Sentences:
    """Uses the current language, and is not thread-safe."""

    def __init__(self, clips: Path) -> None:
        self._clips = clips
        self._cache: dict[tuple[Espeak, str], Sound] = {}  # the most recently used comes last
        self._pronounceable = lru_cache(CACHED_NAMES)(Espeak.pronounceable)
        self._logged: set[str] = set()

    def sound(self, speech: Speech, is_wanted: Callable[[], bool] = lambda: True) -> Sound | None:
        """Leaves out what cannot be spoken. None if nothing is left, or if it is no longer wanted."""
        clips = [self._find_clip(without_name(phrase)) for phrase in speech]
        rates = {clip.rate if clip else espeak.RATE for clip in clips}
        if len(rates) > 1 and espeak.is_installed():  # mixed rates cannot be joined, so espeak-ng speaks it all
            clips, rates = [None] * len(clips), {espeak.RATE}
        sounds = []
        for phrase, clip in zip(speech, clips, strict=True):
            if not is_wanted():
                return None
            named = self._speak_with_name(phrase) if rates == {espeak.RATE} else None
            if sound := named or clip or self._synthesise(without_name(phrase)):
                sounds.append((sound, pause_after(phrase)))
        return join_sounds(sounds) if sounds else None

    def _find_clip(self, phrase: Message) -> Sound | None:
        """An outdated clip is only better than silence."""
        name, folder = clip_name(phrase), self._clips / language()
        clip = read_clip(folder, name, for_a_voice(phrase)) if name else None
        if clip and clip.kind == "outdated":
            self._log_once(_OUTDATED, folder)
            if espeak.is_installed():
                return None
        return clip.sound if clip else None

    def _speak_with_name(self, phrase: Message) -> Sound | None:
        """None unless the phrase holds a player's name that the voice can read."""
        if phrase == without_name(phrase):
            return None
        arguments = dict(phrase.arguments)
        try:
            name = self._pronounceable(Espeak.for_current_language(), str(arguments["name"]))
        except BoxError as error:
            self._log_once(_LEFT_OUT, error)
            return None
        return self._synthesise(message(phrase.key, **arguments | {"name": name})) if name else None

    def _synthesise(self, phrase: Message) -> Sound | None:
        voice, words = Espeak.for_current_language(), for_a_voice(phrase)
        try:
            sound = self._cache.pop((voice, words), None) or voice.speak(words)
        except BoxError as error:
            self._log_once(_LEFT_OUT, error)
            return None
        self._cache[voice, words] = sound
        while sum(len(each.samples) for each in self._cache.values()) > CACHE_BYTES:
            del self._cache[next(iter(self._cache))]
        return sound if sound.samples else None

    def _log_once(self, warning: str, cause: object) -> None:
        if warning not in self._logged:
            self._logged.add(warning)
            _log.warning(warning, cause)
