"""Renders phrases to clips of one format and loudness, with no silence at either end."""

import os
from array import array
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from firmware.durable import replacing
from firmware.errors import BoxError
from firmware.speech.clips import Sound, clip_path, to_wav
from firmware.speech.voices import Voice

PEAK = 29_000  # of 32,767
QUIETEST_SPEECH = 300  # a peak below this is silence
SILENCE = 0.02  # of the clip's peak
MARGIN_SECONDS = 0.02  # kept at each end, for soft sounds such as the f of "four"


def render(
    phrases: Mapping[str, str], voice: Voice, folder: Path, on_clip: Callable[[], object] = lambda: None
) -> None:
    """`phrases` maps each clip's name to its words. The old clips stay until every new one is ready."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        temporary_files: dict[str, list[Path]] = {}  # by their words, so that equal words are rendered once
        for name, words in phrases.items():
            temporary_files.setdefault(words, []).append(stack.enter_context(replacing(clip_path(folder, name))))
        workers = ThreadPoolExecutor(os.cpu_count() if voice.is_parallel else 1)
        stack.callback(workers.shutdown, cancel_futures=True)
        for words, sound in zip(
            temporary_files, workers.map(partial(render_clip, voice), temporary_files), strict=True
        ):
            for temporary in temporary_files[words]:
                temporary.write_bytes(to_wav(sound))
                on_clip()


def render_clip(voice: Voice, words: str) -> Sound:
    rate, data = voice.speak(words)
    samples = array("h", data)
    peak = max(max(samples, default=0), -min(samples, default=0))
    if peak < QUIETEST_SPEECH:
        raise BoxError(f"{voice.name} made no sound for {words!r}")
    margin = round(rate * MARGIN_SECONDS)
    start, end = _count_quiet_samples(samples, peak), len(samples) - _count_quiet_samples(reversed(samples), peak)
    kept = samples[max(start - margin, 0) : end + margin]
    return Sound(rate, array("h", [sample * PEAK // peak for sample in kept]).tobytes())


def _count_quiet_samples(samples: Iterable[int], peak: int) -> int:
    return next(index for index, sample in enumerate(samples) if abs(sample) > peak * SILENCE)
