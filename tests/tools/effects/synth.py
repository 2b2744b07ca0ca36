"""The few building blocks that every effect is made of. A sound is an array of samples, and a curve is one too."""

import numpy as np

from firmware.speech.effects import RATE

_ZERO_BELOW = 170  # hertz; a small loudspeaker turns anything lower into rattle


def times(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def curve(seconds, *values):
    """Goes through the values at even intervals."""
    return np.interp(times(seconds), np.linspace(0, seconds, len(values)), values)


def tone(hertz, harmonics=(1,)):
    """`hertz` is a curve, and `harmonics` holds the strength of each."""
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    return sum(strength * np.sin(n * phase) * (n * hertz < RATE / 2.2) for n, strength in enumerate(harmonics, 1))


def wobble(seconds, hertz, depth):
    """A curve that swings about 1."""
    return 1 + depth * np.sin(2 * np.pi * hertz * times(seconds))


def band(sound, low, high):
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE) + 1e-9
    return np.fft.irfft(np.fft.rfft(sound) / (1 + (low / hertz) ** 6) / (1 + (hertz / high) ** 6), len(sound))


def noise(chance, seconds, low, high):
    """About as loud as a tone."""
    sound = band(chance.standard_normal(len(times(seconds))), low, high)
    return sound / sound.std() / 2


def dying(sound, seconds):
    """It falls to about a third in so many seconds."""
    return sound * np.exp(-np.arange(len(sound)) / RATE / seconds)


def faded(sound, rise=0.004, fall=0.02):
    at = np.arange(len(sound)) / RATE
    return sound * np.minimum(at / rise, 1) * np.minimum(at[::-1] / fall, 1)


def struck(seconds, *partials):
    """Something hard that has been hit. It rings at each of those hertz."""
    return faded(dying(sum(tone(curve(seconds, hertz)) for hertz in partials), seconds / 4), rise=0.0005, fall=0.004)


def together(*parts):
    """Each part is the second at which it begins, and a sound."""
    starts = [round(second * RATE) for second, _ in parts]
    mix = np.zeros(max(start + len(sound) for start, (_, sound) in zip(starts, parts, strict=True)))
    for start, (_, sound) in zip(starts, parts, strict=True):
        mix[start : start + len(sound)] += sound
    return mix


def in_turn(*sounds):
    return np.concatenate(sounds)


def as_samples(sound, peak, loudness):
    """As loud as it can be within that peak, and within that root mean square over any tenth of a second."""
    sound = faded(band(np.pad(sound, (0, 256)), _ZERO_BELOW, 7000), rise=0.0005, fall=0.005)
    window = min(len(sound), RATE // 10)
    loudest = np.sqrt(np.convolve(sound**2, np.ones(window) / window, "valid").max())
    return np.round(sound * min(peak / np.abs(sound).max(), loudness / loudest)).astype("<i2")
