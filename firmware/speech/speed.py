"""How fast a voice may speak for a small child to follow it, measured on its sound."""

import re
from collections.abc import Callable, Sequence

from firmware.message import Message, message
from firmware.speech.clips import Sound, join_sounds
from firmware.speech.levels import trim_and_level
from firmware.speech.phrases import STOPS, for_a_voice, with_stop

WORDS_A_MINUTE = 175  # at most
SHORT_PAUSE_SECONDS, SENTENCE_PAUSE_SECONDS = 0.05, 0.2

# Phrases that are said about as fast as a whole game's.
_SAMPLE = (
    message("say.face-4"),
    message("say.land.past", count=2, colour="yellow"),
    message("say.move-front"),
    message("say.on.before", count=2, colour="yellow"),
    message("say.turn", colour="green"),
    message("say.face-2"),
    message("say.no-move"),
    message("say.out", colour="blue"),
    message("say.robot-done"),
    message("say.face-6"),
    message("say.land.before", count=3, colour="red"),
    message("say.pick"),
    message("say.option-back"),
    message("say.on.past", count=1, colour="green"),
    message("say.face-3"),
    message("say.land.picture", to_picture="fish"),
    message("say.turn", colour="red"),
)


def pause_after(phrase: Message) -> float:
    """In seconds. The landing follows the face at once, because the child is waiting for it."""
    ends_a_sentence = with_stop(phrase).endswith(STOPS) and not phrase.key.startswith("say.face-")
    return SENTENCE_PAUSE_SECONDS if ends_a_sentence else SHORT_PAUSE_SECONDS


def count_words(words: str) -> int:
    """An elided article, as in "l'auto", is part of its word."""
    return sum(bool(re.search(r"\w", part)) for part in words.split())


def words_a_minute(phrases: Sequence[str], seconds: float) -> float:
    return 60 * sum(map(count_words, phrases)) / seconds


def measure_speed(speak: Callable[[str], Sound]) -> float:
    """Words a minute in the current language, with the clips trimmed and joined as the box plays them."""
    phrases = [for_a_voice(phrase) for phrase in _SAMPLE]
    sounds = [trim_and_level(speak(words)) for words in phrases]
    return words_a_minute(phrases, join_sounds(list(zip(sounds, map(pause_after, _SAMPLE), strict=True))).seconds)
