"""Makes the box's latest cues into WAV files, for the pages that are its speaker."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from time import time_ns
from typing import NamedTuple

from firmware.scene.cue import Cue
from firmware.speech.clips import Sound, to_wav
from firmware.speech.effects import RATE, Effects
from firmware.speech.mix import Mix
from firmware.speech.phrases import as_prose
from firmware.speech.sentences import Sentences
from firmware.web.boards import Json
from firmware.wording import in_language


class Rendered(NamedTuple):
    wav: bytes
    lacks_voice: bool  # there is something to say, and neither clips nor espeak-ng to say it


class PageSound:
    """Each cue is rendered once, whoever asks for it, and only if it is still the latest of its kind."""

    def __init__(self, clips: Path) -> None:
        self._sentences, self._effects = Sentences(clips), Effects()
        self._worker = ThreadPoolExecutor(1, "sound")
        self._numbers = count(time_ns() // 1000)  # a page must not take this server's cue for an earlier one's
        self._latest: dict[bool, tuple[int, asyncio.Future[Rendered]]] = {}  # by whether it interrupts

    def add(self, cue: Cue, language: str) -> Json:
        """Returns what a page needs to know of it."""
        number = next(self._numbers)
        rendering = asyncio.get_running_loop().run_in_executor(self._worker, self._render, cue, language, number)
        self._latest[cue.interrupts] = number, rendering
        with in_language(language):
            return {"number": number, "words": as_prose(cue.speech), "language": language}

    async def rendered(self, number: int) -> Rendered | None:
        """None if another cue has taken its place."""
        rendering = dict(self._latest.values()).get(number)
        return await asyncio.shield(rendering) if rendering else None

    def _render(self, cue: Cue, language: str, number: int) -> Rendered:
        def is_wanted() -> bool:
            return self._latest.get(cue.interrupts, (0,))[0] <= number

        with in_language(language):
            voice = self._sentences.sound(cue.speech, is_wanted)
        rate = voice.rate if voice else RATE
        mix = Mix(rate)
        if is_wanted():
            mix.replace_voice(voice.samples if voice else b"", 0)
            mix.add_effects(self._effects.placed(cue.sounds, rate), 0)
        return Rendered(to_wav(Sound(rate, mix.render_all())), bool(cue.speech and not voice))
