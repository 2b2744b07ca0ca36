"""Mixes effects under a voice, and sets the volume, because an amplifier such as the MAX98357A has no mixer."""

from array import array
from collections.abc import Iterable
from itertools import groupby
from operator import add

from firmware.match.preferences import LOUDEST
from firmware.speech.clips import SAMPLE_BYTES
from firmware.speech.effects import Placed

UNDER_THE_VOICE = 0.25  # of an effect's own level, which is 12 dB less
PIECE = 1024  # samples to render at a time: they are soon ready, and a peak of the voice turns no more of them down
_SINK_SECONDS = 0.02  # a clip begins with as much silence
_RISE_SECONDS = 0.2
_GAIN_STEP = 64  # samples that share one gain
_FULL_SCALE = 32_767


class Mix:
    """A stretch can be rendered again, after the voice or the effects have changed. Times are counts of samples."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._voice = Placed(0, ())
        self._effects: list[Placed] = []

    @property
    def end(self) -> int:
        return max(each.end for each in (self._voice, *self._effects))

    def replace_voice(self, samples: bytes, start: int) -> None:
        self._voice = Placed(start, memoryview(samples).cast("h"))

    def add_effects(self, effects: Iterable[Placed], start: int) -> None:
        self._effects = [effect for effect in self._effects if effect.end > start]
        self._effects += (effect._replace(start=start + effect.start) for effect in effects)

    def clear(self) -> None:
        self._voice, self._effects = Placed(0, ()), []

    def render(self, start: int, count: int, volume: int = LOUDEST) -> bytes:
        """Each step below the loudest halves the samples, which is 6 dB."""
        if start >= self.end:
            return bytes(count * SAMPLE_BYTES)
        mixed = _sum([self._voice], start, count)
        if playing := [effect for effect in self._effects if effect.start < start + count and effect.end > start]:
            effects = _sum(playing, start, count)
            for gain, steps in groupby(range(0, count, _GAIN_STEP), lambda at: self._gain(start + at)):
                starts = list(steps)
                part = slice(starts[0], starts[-1] + _GAIN_STEP)
                mixed[part] = _add_within_range(mixed[part], effects[part], gain)
        halvings = LOUDEST - volume
        return array("h", [sample >> halvings for sample in mixed] if halvings else mixed).tobytes()

    def render_all(self) -> bytes:
        return b"".join(self.render(at, min(PIECE, self.end - at)) for at in range(0, self.end, PIECE))

    def _gain(self, at: int) -> float:
        voice = self._voice
        if not voice.samples:
            return 1
        sinking = 1 - (at + _GAIN_STEP - voice.start) / (_SINK_SECONDS * self._rate)
        rising = (at - voice.end) / (_RISE_SECONDS * self._rate)
        return min(UNDER_THE_VOICE + (1 - UNDER_THE_VOICE) * max(sinking, rising, 0), 1)


def _sum(sounds: Iterable[Placed], start: int, count: int) -> list[int]:
    total, is_silent = [0] * count, True
    for sound in sounds:
        first, last = max(sound.start, start), min(sound.end, start + count)
        if first < last:
            part, samples = slice(first - start, last - start), sound.samples[first - sound.start : last - sound.start]
            total[part] = samples if is_silent else map(add, total[part], samples)
            is_silent = False
    return total


def _add_within_range(voice: list[int], effects: list[int], gain: float) -> list[int]:
    """The effects give way where the sum would clip. A clip leaves them room, but espeak-ng or a recording may not."""
    room = max(_FULL_SCALE - max(max(voice), -min(voice)), 0)
    gain = min(gain, room / max(max(effects), -min(effects), 1))
    return [spoken + int(effect * gain) for spoken, effect in zip(voice, effects, strict=True)]
