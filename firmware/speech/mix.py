"""Mixes effects under a voice, and sets the volume, because an amplifier such as the MAX98357A has no mixer."""

from array import array
from collections.abc import Iterable
from operator import add

from firmware.match.preferences import LOUDEST
from firmware.speech.clips import SAMPLE_BYTES
from firmware.speech.effects import Placed

UNDER_THE_VOICE = 0.25  # of an effect's own level, which is 12 dB less
_SINK_SECONDS = 0.02  # a clip begins with as much silence
_RISE_SECONDS = 0.2
_GAIN_STEP = 64  # samples that share one gain
_LEAST, _GREATEST = -32_768, 32_767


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
        mixed = [0] * count
        if effects := [effect for effect in self._effects if effect.start < start + count and effect.end > start]:
            for effect in effects:
                _add(mixed, start, effect)
            self._keep_under_the_voice(mixed, start)
        _add(mixed, start, self._voice)
        if effects and not _LEAST <= min(mixed) <= max(mixed) <= _GREATEST:  # a family's recording may leave no room
            mixed = [min(max(sample, _LEAST), _GREATEST) for sample in mixed]
        halvings = LOUDEST - volume
        return array("h", [sample >> halvings for sample in mixed] if halvings else mixed).tobytes()

    def _keep_under_the_voice(self, effects: list[int], start: int) -> None:
        for at in range(0, len(effects), _GAIN_STEP):
            if (gain := self._gain(start + at)) < 1:
                effects[at : at + _GAIN_STEP] = [int(sample * gain) for sample in effects[at : at + _GAIN_STEP]]

    def _gain(self, at: int) -> float:
        voice = self._voice
        if not voice.samples:
            return 1
        sinking = 1 - (at + _GAIN_STEP - voice.start) / (_SINK_SECONDS * self._rate)
        rising = (at - voice.end) / (_RISE_SECONDS * self._rate)
        return min(UNDER_THE_VOICE + (1 - UNDER_THE_VOICE) * max(sinking, rising, 0), 1)


def _add(mixed: list[int], start: int, placed: Placed) -> None:
    first, last = max(placed.start, start), min(placed.end, start + len(mixed))
    if first < last:
        part = slice(first - start, last - start)
        mixed[part] = map(add, mixed[part], placed.samples[first - placed.start : last - placed.start])
