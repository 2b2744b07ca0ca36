"""Renders phrases to clips of one format and loudness, with no silence at either end."""

from array import array
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from firmware.durable import replacing
from firmware.errors import BoxError
from firmware.speech.clips import Sound, clip_path, to_wav
from firmware.speech.voices import Voice

PEAK = 29_000  # of 32,767
QUIETEST_SPEECH = 300  # a peak below this is silence
SILENCE = 0.02  # of the clip's peak
MARGIN_SECONDS = 0.03  # kept at each end, for soft sounds such as the f of "four"


def render(phrases: Iterable[tuple[str, str]], voice: Voice, folder: Path) -> None:
    """Writes a clip for each key and its words. The old clips stay until every new one is ready."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as drafts:
        for key, words in phrases:
            draft = drafts.enter_context(replacing(clip_path(folder, key)))
            draft.write_bytes(to_wav(_clip(voice, words)))


def _clip(voice: Voice, words: str) -> Sound:
    rate, data = voice.speak(words)
    samples = array("h", data)
    peak = max(map(abs, samples), default=0)
    if peak < QUIETEST_SPEECH:
        raise BoxError(f"{voice.name} made no sound for {words!r}")
    loud = [index for index, sample in enumerate(samples) if abs(sample) > peak * SILENCE]
    margin = round(rate * MARGIN_SECONDS)
    kept = samples[max(loud[0] - margin, 0) : loud[-1] + 1 + margin]
    return Sound(rate, array("h", (sample * PEAK // peak for sample in kept)).tobytes())
