"""Turns what the table shows and says into bitmaps for the panel, tunes for the buzzer and sentences for the voice."""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import Protocol

from firmware.controller.look import Light, Look
from firmware.devices import bitmaps
from firmware.devices.display import Display
from firmware.devices.melody import Melody
from firmware.devices.panel import BRIGHT
from firmware.devices.tunes import as_rhythm, tune_for
from firmware.match.saved import Preferences
from firmware.message import Message
from firmware.scene.moment import Moment
from firmware.scene.scene import Scene, Sounds, Speech
from firmware.screens import marks, presenter
from firmware.screens.canvas import Canvas
from firmware.wording import in_language, text

MARK_SECONDS = 0.3
CONTRASTS: dict[Light, int | None] = {0: 0x18, 1: 0x60, 2: BRIGHT, "dim": 0x01, "blank": None}


class Voice(Protocol):
    @property
    def fault(self) -> str | None: ...

    def set_volume(self, level: int) -> None: ...

    def say(self, speech: Speech) -> None:
        """Is called within the language to speak."""

    def hush(self) -> None: ...

    def rest(self) -> None: ...

    def close(self) -> None: ...


@lru_cache(maxsize=96)  # every colour's tumble, and the screens between them
def _rendered(scene: Scene, moment: Moment, language: str, warning: Message | None, spelled: bool) -> bytes:
    canvas = Canvas(moment)
    with in_language(language):
        presenter.draw(canvas, scene)
        if warning:
            marks.warning(canvas, text(warning), spelled)
    return bitmaps.pack(canvas.image)


class Screen:
    """The table's picture, and over its corner the mark of the latest touch."""

    def __init__(self, display: Display, clock: Callable[[], float]) -> None:
        self.deadline = inf  # when the mark goes
        self._display, self._clock = display, clock
        self._bitmap = bitmaps.BLANK
        self._contrast: int | None = BRIGHT
        self._shown: tuple[bytes, int | None] | None = None
        self._mark, self._touches = b"", 0

    def mark(self, counts: bool) -> None:
        """Sends a small sign at once, before any work is done on the press."""
        self._touches += 1
        self._mark = (marks.COUNTED if counts else marks.IGNORED)[self._touches % 2]
        self.deadline = self._clock() + MARK_SECONDS
        self._show(urgent=True)
        self._display.keep_refreshing()

    def draw(self, look: Look, now: float) -> None:
        """A blank panel holds no picture, so that a touch can light its mark alone."""
        if now >= self.deadline:
            self._mark, self.deadline = b"", inf
        if look.light == "blank":
            self._bitmap = bitmaps.BLANK
        else:
            self._bitmap = _rendered(look.scene, look.moment, look.language, look.warning, look.spelled)
        self._contrast = CONTRASTS[look.light]
        self._show()

    def _show(self, urgent: bool = False) -> None:
        shown = self._bitmap, self._contrast
        if self._mark:
            shown = bitmaps.with_corner(self._bitmap, self._mark), self._contrast or CONTRASTS["dim"]
        if shown != self._shown:
            self._shown = shown
            self._display.show(*shown, urgent)


class Audio:
    """The buzzer and, if there is one, the voice."""

    def __init__(self, melody: Melody, has_one_tone: bool, voice: Voice | None, clock: Callable[[], float]) -> None:
        self._melody, self._has_one_tone, self._voice, self._clock = melody, has_one_tone, voice, clock

    @property
    def deadline(self) -> float:
        return self._melody.deadline

    def speaker_fault(self) -> str | None:
        return self._voice.fault if self._voice else None

    def play(self, sounds: Sounds, speech: Speech | None, preferences: Preferences) -> None:
        tune = tune_for(sounds)
        self._melody.play(as_rhythm(tune) if self._has_one_tone else tune, self._clock(), cut_in=speech is not None)
        if self._voice and speech:
            self._voice.set_volume(preferences.volume)
            with in_language(preferences.language):
                self._voice.say(speech)
        elif self._voice and speech is not None:
            self._voice.hush()

    def tick(self, is_asleep: bool, now: float) -> None:
        self._melody.tick(now)
        if is_asleep and self._voice:
            self._voice.rest()

    def close(self) -> None:
        if self._voice:
            self._voice.close()
