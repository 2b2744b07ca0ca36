"""The sounds that a scene can ask for, and when each begins. Speaker, buzzer and pictures keep this time."""

from collections.abc import Iterator
from typing import Literal

Sound = Literal[
    "pop", "rattle", "step", "ignored", "choose", "tick", "out", "flag", "hop", "bump", "no-move", "again", "lane",
    "tow", "works", "undo", "win", "cheer", "no-panel", "sample",
    "horn-red", "horn-yellow", "horn-green", "horn-blue",
]  # fmt: skip
Sounds = tuple[Sound, ...]

HORNS: dict[str, Sound] = {"red": "horn-red", "yellow": "horn-yellow", "green": "horn-green", "blue": "horn-blue"}
TICK_SECONDS = 0.32  # one for each space, slow enough to count along with

# From the start of a sound to the start of the next. A tune fits within this; an effect may ring on.
SECONDS: dict[Sound, float] = {
    "pop": 0.07,
    "rattle": 0.28,
    "step": 0.015,
    "ignored": 0.02,
    "choose": 0.3,
    "tick": TICK_SECONDS,
    "out": 0.6,
    "flag": 1.0,
    "hop": 0.4,
    "bump": 1.1,
    "no-move": 0.7,
    "again": 0.4,
    "lane": 1.2,
    "tow": 1.2,
    "works": 1.2,
    "undo": 0.4,
    "win": 2.6,
    "cheer": 2.0,
    "no-panel": 2.4,
    "sample": 1.2,  # of the buzzer
    **dict.fromkeys(HORNS.values(), 0.6),
}
WITH_EFFECTS = frozenset(SECONDS) - {"step", "ignored", "no-panel", "sample"}  # those four are the buzzer's alone


def timeline(sounds: Sounds) -> Iterator[tuple[float, Sound]]:
    """Each sound, with the seconds from the first one's start to its own."""
    begins_at = 0.0
    for sound in sounds:
        yield begins_at, sound
        begins_at += SECONDS[sound]


def horn(colour: str | None) -> Sounds:
    """A die without turns has no colour, and so no horn."""
    return (HORNS[colour],) if colour in HORNS else ()
