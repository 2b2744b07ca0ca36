"""What the buzzer plays for each of a scene's sounds: notes as (hertz or None for a rest, seconds)."""

from collections import Counter
from collections.abc import Callable, Collection

from firmware.scene.sounds import SECONDS, Sound, Sounds

Tune = tuple[tuple[int | None, float], ...]

# The octave round 4 kHz, at which the piezo is rated. It is faint far below that.
LOW_E, F, G, A, B, C, D, HIGH_E = 2637, 2794, 3136, 3520, 3951, 4186, 4699, 5274


def _run(seconds: float, *notes: int | None) -> Tune:
    return tuple((note, seconds) for note in notes)


# Each sound's variants. The colours' motifs differ in rhythm too, for a buzzer that has one tone.
TUNES: dict[Sound, tuple[Tune, ...]] = {
    "pop": (((LOW_E, 0.02), (A, 0.02), (D, 0.03)),),
    "rattle": ((),),
    "step": (((C, 0.015),),),
    "ignored": (((LOW_E, 0.02),),),
    "choose": (((G, 0.08), (None, 0.04), (D, 0.14)),),
    "tick": (((B, 0.02),),),
    "out": ((*_run(0.06, G, B), (D, 0.1)),),
    "flag": ((*_run(0.1, G, None, G, None), (D, 0.3)),),
    "hop": (((G, 0.05), (D, 0.08), (G, 0.05)),),
    "bump": (
        (*_run(0.08, D, B, G), (LOW_E, 0.2)),
        (*_run(0.045, D, C, B, A, G, F), (None, 0.06), (LOW_E, 0.25)),
        (*_run(0.05, C, G, B, F, A, LOW_E), (None, 0.1), (LOW_E, 0.1)),
    ),
    "no-move": (((G, 0.12), (LOW_E, 0.2)),),
    "again": (((C, 0.06), (None, 0.04), (C, 0.06)),),
    "lane": (
        (*_run(0.08, G, A, B), (D, 0.22)),
        (*_run(0.07, LOW_E, G, C, G, C), (HIGH_E, 0.28)),
        ((C, 0.16), *_run(0.08, A, C, None), (D, 0.1), (HIGH_E, 0.3)),
    ),
    "tow": (_run(0.16, B, G, B, G),),
    "works": ((*_run(0.05, F, None) * 4, (LOW_E, 0.2)),),
    "undo": (((C, 0.05), (A, 0.05), (F, 0.08)),),
    "win": (
        (*_run(0.12, LOW_E, G, F), (C, 0.24), (None, 0.06), *_run(0.12, A, B), (HIGH_E, 0.45)),
        (*_run(0.1, G, None, G, A), (C, 0.3), *_run(0.1, A, None, A, B), (D, 0.3), *_run(0.15, B, D), (HIGH_E, 0.5)),
        (*_run(0.08, LOW_E, F, G, A, B), (C, 0.3), (None, 0.1), *_run(0.16, G, C, D), (HIGH_E, 0.2), (C, 0.5)),
    ),
    "cheer": ((*_run(0.06, C, HIGH_E) * 4, (C, 0.2)),),
    "no-panel": (_run(0.4, A, None) * 3,),
    "sample": ((*_run(0.15, G, A, B, C), (D, 0.4)),),
    "horn-red": (((A, 0.3),),),
    "horn-yellow": (((D, 0.08), (None, 0.05), (B, 0.08)),),
    "horn-green": (((G, 0.06), (None, 0.05), (C, 0.26)),),
    "horn-blue": (_run(0.06, B, None, G, None, LOW_E),),
}
_GAP_SECONDS = 0.02
_SHORT_BEEP_SECONDS = 0.015


class Tunes:
    """Takes each sound's variants in turn."""

    def __init__(self) -> None:
        self._played = Counter[Sound]()

    def tune_for(self, sounds: Sounds, left_out: Collection[Sound] = ()) -> Tune:
        """Rests keep each sound to its place in the timeline."""
        notes: list[tuple[int | None, float]] = []
        rest = 0.0
        for sound in sounds:
            tune = () if sound in left_out else self._next_variant(sound)
            if tune:
                notes += [(None, rest), *tune] if rest else tune
                rest = 0.0
            rest = round(rest + SECONDS[sound] - sum(seconds for _, seconds in tune), 3)
        return tuple(notes)

    def _next_variant(self, sound: Sound) -> Tune:
        self._played[sound] += 1
        return TUNES[sound][(self._played[sound] - 1) % len(TUNES[sound])]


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
