"""The speaker's sound effects. `python -m tests.tools.effects` synthesises their files."""

from array import array
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from firmware.scene.sounds import WITH_EFFECTS, Sounds, timeline
from firmware.speech.clips import clip_path, from_wav

FOLDER = Path(__file__).with_name("effect_files")
RATE = 22_050
VARIANTS = 3  # of each


class Placed(NamedTuple):
    """Samples, and the index in the mix of the first."""

    start: int
    samples: Sequence[int]

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


class Effects:
    """Takes each effect's variants in turn. The ticks of one move are the revs of one engine."""

    def __init__(self) -> None:
        self._played = Counter[str]()

    def placed(self, sounds: Sounds, rate: int) -> list[Placed]:
        self._played.update(set(sounds))
        return [
            Placed(round(begins_at * rate), _load(file_name(sound, self._played[sound] % VARIANTS), rate))
            for begins_at, sound in timeline(sounds)
            if sound in WITH_EFFECTS
        ]


def file_name(sound: str, variant: int) -> str:
    return f"{sound}-{variant + 1}"


@lru_cache(maxsize=1)  # for the revs of one engine; the system keeps the files in memory anyway
def _load(name: str, rate: int) -> Sequence[int]:
    """At another rate the nearest samples do, since only a family's own voice has one."""
    samples = array("h", from_wav(clip_path(FOLDER, name).read_bytes()).samples)
    if rate == RATE:
        return samples
    return array("h", (samples[index * RATE // rate] for index in range(len(samples) * rate // RATE)))
