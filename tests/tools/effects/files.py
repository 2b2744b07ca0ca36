"""Every effect's file, as the recipes make it."""

import zlib

import numpy as np

from firmware.scene.sounds import WITH_EFFECTS
from firmware.speech.effects import VARIANTS, file_name
from tests.tools.effects import recipes
from tests.tools.effects.synth import as_samples

PEAK = 14_000  # a quarter of this still fits above a clip's peak
LOUDNESS = 4_000  # root mean square; a little under the voice's


def synthesise():
    """Each file's name, and its samples."""
    for sound in sorted(WITH_EFFECTS):
        for variant in range(VARIANTS):
            name = file_name(sound, variant)
            chance = np.random.RandomState(zlib.crc32(name.encode()))  # NumPy never changes this generator's numbers
            yield name, as_samples(getattr(recipes, sound.replace("-", "_"))(variant, chance), PEAK, LOUDNESS)
