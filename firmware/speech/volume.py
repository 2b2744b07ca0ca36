"""Makes speech quieter by scaling its samples, because an amplifier such as the MAX98357A has no mixer."""

from array import array

from firmware.match.preferences import LOUDEST


def at_volume(samples: bytes, level: int) -> bytes:
    """Each level below the loudest halves the samples, which is a step of 6 dB."""
    halvings = LOUDEST - level
    if not halvings:
        return samples
    return array("h", [sample >> halvings for sample in array("h", samples)]).tobytes()
