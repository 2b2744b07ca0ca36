"""What the buzzer plays for each of a scene's sounds: notes as (hertz or None for a rest, seconds)."""

from collections.abc import Callable

from firmware.scene.sounds import Sound, Sounds

Tune = tuple[tuple[int | None, float], ...]

TUNES: dict[Sound, Tune] = {
    "pop": ((330, 0.02), (660, 0.02), (1320, 0.03)),
    "step": ((1568, 0.015),),
    "ignored": ((247, 0.02),),
    "choose": ((880, 0.08), (None, 0.04), (1319, 0.14)),
    "tick": ((1760, 0.02), (None, 0.3)),  # one for each space, slow enough to count along with
    "out": ((523, 0.06), (659, 0.06), (784, 0.1)),
    "hop": ((784, 0.05), (1175, 0.08), (784, 0.05)),
    "bump": ((622, 0.08), (466, 0.08), (349, 0.08), (233, 0.2)),
    "no-move": ((392, 0.12), (330, 0.2)),
    "again": ((1047, 0.06), (None, 0.04), (1047, 0.06)),
    "lane": ((784, 0.08), (988, 0.08), (1175, 0.08), (1568, 0.22)),
    "undo": ((988, 0.05), (740, 0.05), (554, 0.08)),
    "win": ((523, 0.12), (784, 0.12), (659, 0.12), (1047, 0.24), (None, 0.06), (880, 0.12), (988, 0.12), (1319, 0.45)),
    "no-panel": ((440, 0.4), (None, 0.4)) * 3,
}
_GAP_SECONDS = 0.02
_SHORT_BEEP_SECONDS = 0.015


def tune_for(sounds: Sounds) -> Tune:
    return tuple(note for sound in sounds for note in TUNES[sound])


def as_rhythm(tune: Tune) -> Tune:
    """For a buzzer with one tone, on which notes would run together. Those long enough end in a gap."""
    return _shorten_notes(tune, lambda seconds: seconds - _GAP_SECONDS if seconds > 2 * _GAP_SECONDS else seconds)


def as_short_beeps(tune: Tune) -> Tune:
    """A buzzer with one tone also has one loudness, so all that it can do is sound for less of the time."""
    return _shorten_notes(tune, lambda seconds: min(seconds, _SHORT_BEEP_SECONDS))


def _shorten_notes(tune: Tune, new_length: Callable[[float], float]) -> Tune:
    """A rest makes up the difference, so that the tune keeps its time."""
    notes: list[tuple[int | None, float]] = []
    for hertz, seconds in tune:
        sounding = new_length(seconds) if hertz else seconds
        notes.append((hertz, sounding))
        if sounding < seconds:
            notes.append((None, seconds - sounding))
    return tuple(notes)
