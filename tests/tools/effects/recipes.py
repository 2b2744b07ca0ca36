"""How each effect is made. A recipe takes the variant's number, from 0, and a seeded source of noise."""

import numpy as np

from firmware.scene.sounds import SECONDS, TICK_SECONDS
from tests.tools.effects.synth import (
    band,
    curve,
    dying,
    faded,
    in_turn,
    noise,
    struck,
    times,
    together,
    tone,
    wobble,
)

_BRASS = (1, 0.9, 0.7, 0.5, 0.35, 0.2, 0.1, 0.05)
_REED = (1, 0.3, 0.8, 0.25, 0.5, 0.1, 0.25)
_EXHAUST = [1 / n**0.7 for n in range(1, 15)]
_OVERLAP = 0.04  # seconds in which one rev of the engine gives way to the next


def _note(semitones):
    """Counted from the G above middle C."""
    return 392 * 2 ** (semitones / 12)


def _engine(chance, pitch):
    """Uneven firing, which is what tells an engine from a buzz."""
    seconds = len(pitch) / len(times(1))
    firing = 1 + 0.45 * tone(pitch / 2) + 0.2 * tone(pitch / 3)
    return band((tone(pitch, _EXHAUST) + 0.5 * noise(chance, seconds, 200, 900)) * firing, 150, 1300)


def _honk(seconds, *pitches, harmonics=_REED):
    return faded(sum(tone(hertz * curve(seconds, 0.96, *[1] * 8), harmonics) for hertz in pitches), 0.012, 0.035)


def _brass(seconds, *semitones):
    pitch = curve(seconds, 0.985, *[1] * 6) * wobble(seconds, 5.5, 0.005 * (seconds > 0.3))
    return faded(sum(tone(_note(each) * pitch, _BRASS) for each in semitones), 0.02, 0.05) / len(semitones) ** 0.5


def _bell(semitones, seconds=0.6):
    hertz = _note(semitones + 12)
    return struck(seconds, hertz) + 0.3 * struck(seconds, 2 * hertz, 3.01 * hertz)


def _crowd(chance, seconds):
    """Many voices that rise and fall, with claps and a whistle."""
    voices = []
    for _ in range(36):
        begins, hertz = chance.uniform(0, 0.3) * seconds, chance.uniform(190, 480)
        lasts = chance.uniform(0.7, 1) * (seconds - begins)
        pitch = hertz * curve(lasts, 0.85, 1.15, 1.2, 1.1, 0.9) * wobble(lasts, chance.uniform(4, 7), 0.02)
        voices.append((begins, faded(tone(pitch, (0.6, 1, 0.9, 0.5, 0.3, 0.2)), 0.15, lasts / 2) / 9))
    claps = [(chance.uniform(0.1, seconds - 0.1), dying(noise(chance, 0.03, 900, 3500), 0.007)) for _ in range(70)]
    whistle = 0.2 * faded(tone(curve(0.45, 1700, 2500, 2600, 2100)), 0.03, 0.1)
    crowd = together((0, 0.6 * noise(chance, seconds, 400, 1800)), *voices, *claps, (seconds / 3, whistle))
    return faded(crowd, 0.2, seconds / 2)


def pop(variant, chance):
    """The dome's spring snaps through, and the air in the dome rings."""
    hollow = dying(tone(curve(0.07, 900 + 90 * variant, 420, 330, 300)), 0.022)
    snap = dying(noise(chance, 0.012, 1500, 6000), 0.003)
    return together((0, snap), (0, faded(hollow, 0.0005)), (0.045, 0.3 * struck(0.025, 1900 + 150 * variant)))


def rattle(variant, chance):
    """The bounces come ever sooner and softer."""
    knocks, at = [], 0.0
    for bounce in range(8 + variant):
        partials = chance.uniform(0.85, 1.2) * np.array((1250, 2150, 3400))
        knocks.append((at, 0.88**bounce * struck(0.022, *partials)))
        at += 0.065 * 0.84**bounce * chance.uniform(0.8, 1.2)
    return together(*knocks)


def tick(variant, chance):
    """One rev for one space, so that they can be counted."""
    seconds = TICK_SECONDS + _OVERLAP
    rev = _engine(chance, (78, 96, 118)[variant] * curve(seconds, 1.05, 1.75, 1.6, 1.3, 1.1, 1.0, 1.05))
    return faded(rev * curve(seconds, 0.7, 1, 0.85, 0.6, 0.4, 0.35, 0.5), _OVERLAP, _OVERLAP)


def out(variant, chance):
    """The starter turns, and the engine catches."""
    starter = tone(330 * wobble(0.24, 12 + variant, 0.15), _REED) * wobble(0.24, 12 + variant, 0.9)
    caught = _engine(chance, (80 + 15 * variant) * curve(0.45, 1, 2.1, 2.3, 1.5, 1.2))
    return together((0, 0.35 * faded(starter)), (0.2, faded(caught, 0.02, 0.2)))


def flag(variant, chance):
    """The starting lights, and several cars that pull away."""
    hertz = _note(5 + 2 * variant)
    lights = [(0.17 * index, _honk(0.09, hertz, harmonics=(1, 0.3))) for index in range(2)]
    cars = [
        (0.42 + 0.05 * index, 0.4 * faded(_engine(chance, pitch * curve(0.7, 1, 1.8, 2.4, 2.7)), 0.05, 0.4))
        for index, pitch in enumerate((72, 89, 107))
    ]
    return together(*lights, (0.34, _honk(0.26, 2 * hertz, harmonics=(1, 0.3))), *cars)


def hop(variant, chance):
    spring = (300 + 50 * variant) * curve(0.38, 1, 2.2, 2.6, 2.2) * wobble(0.38, 24, 0.12)
    return faded(dying(tone(spring, (1, 0.4, 0.2)), 0.2))


def bump(variant, chance):
    """A skid, a tinny crash, and a hubcap that rolls away. It must make a child laugh, not jump."""
    squeal = (1250 + 170 * variant) * curve(0.3, 1.15, 1.05, 0.85) * wobble(0.3, 38, 0.03)
    skid = faded(tone(squeal, (1, 0.45, 0.2)) + 0.5 * noise(chance, 0.3, 900, 2600), 0.03, 0.04)
    thud = dying(tone(curve(0.25, 320, 170, 140), (1, 0.6, 0.3)), 0.08)
    crash = faded(dying(noise(chance, 0.4, 300, 3800), 0.1), 0.002)
    tins = [(0.28 + chance.uniform(0, 0.2), 0.4 * struck(0.22, *chance.uniform(500, 2600, 3))) for _ in range(4)]
    hubcap = [(0.62 + 0.45 * (1 - 0.78**n), 0.3 * struck(0.06, 880 + 120 * variant, 2370)) for n in range(9)]
    return together((0, 0.5 * skid), (0.27, 1.6 * faded(thud)), (0.27, 2 * crash), *tins, *hubcap)


def no_move(variant, chance):
    """The engine coughs, and gives up."""
    coughs = (_engine(chance, (105 - 14 * n + 8 * variant) * curve(0.13 + 0.04 * n, 1.2, 0.8)) for n in range(3))
    return together(*((0.19 * n, faded(cough, 0.01, 0.09)) for n, cough in enumerate(coughs)))


def again(variant, chance):
    return together((0, _bell(2 * variant, 0.3)), (0.11, _bell(2 * variant + 7, 0.4)))


def choose(variant, chance):
    return together((0, _bell(variant, 0.2)), (0.12, _bell(variant + 5, 0.3)))


def undo(variant, chance):
    """A slide whistle, going down."""
    return faded(tone((1100 + 120 * variant) * curve(0.35, 1, 0.7, 0.42) * wobble(0.35, 14, 0.02), (1, 0.15)), 0.02)


def lane(variant, chance):
    tune = ((0, 4, 7, 12), (0, 7, 4, 12, 16), (2, 5, 9, 7, 14))[variant]
    bells = ((0.11 * index, _bell(note)) for index, note in enumerate(tune))
    return together(*bells, (0.25, 0.7 * _crowd(chance, 1.2)))


def tow(variant, chance):
    """A lorry backs up, and its winch takes the chain in."""
    beeps = [(0.3 * index, 0.6 * _honk(0.16, 880 + 60 * variant, harmonics=(1, 0.2))) for index in range(2)]
    chain = [(0.6 + 0.06 * n, 0.4 * struck(0.05, *chance.uniform(1400, 3200, 2))) for n in range(8)]
    winch = 0.3 * faded(tone(curve(0.5, 240, 380 + 40 * variant), _REED), 0.05, 0.08)
    return together((0, 0.4 * faded(_engine(chance, curve(1.15, 52, 58, 66)), 0.1, 0.2)), *beeps, (0.6, winch), *chain)


def works(variant, chance):
    """Two bursts of a road drill, and a spade."""
    blows = [burst + n / (17 + 2 * variant) for burst, count in ((0, 7), (0.52, 6)) for n in range(count)]
    drill = [(at, dying(noise(chance, 0.05, 250, 2400), 0.014) + 0.3 * struck(0.05, 410, 1130)) for at in blows]
    return together(*drill, (0.95, 0.5 * struck(0.25, 1480 + 110 * variant, 2310, 3170)))


def win(variant, chance):
    """A fanfare of our own, and the crowd. Each note is its length in beats, and its pitches."""
    tunes = (
        ((1, 0), (1, 4), (1, 2), (2, 7), (1, 4), (1, 9), (1, 11), (7, 12, 7, 4)),
        ((2, 7), (1, 4), (1, 7), (2, 9), (1, 5), (1, 9), (2, 11, 7), (7, 12, 7, 4)),
        ((1, -5), (1, 0), (1, 2), (3, 4, 0), (1, 2), (1, 5), (2, 9, 5), (7, 12, 7, 4)),
    )
    fanfare = in_turn(*(_brass(0.125 * beats, *pitches) for beats, *pitches in tunes[variant]))
    return together((0, fanfare), (1.0, 1.3 * _crowd(chance, 2.4)))


def cheer(variant, chance):
    return _crowd(chance, SECONDS["cheer"] + 0.2 * variant)


def horn_red(variant, chance):
    """One long blast of a saloon's two horns."""
    return _honk(0.36 + 0.04 * variant, 415, 520)


def horn_yellow(variant, chance):
    """Two quick toots of a very small car."""
    return together(*((index * (0.15 + 0.02 * variant), _honk(0.1, hertz)) for index, hertz in enumerate((880, 740))))


def horn_green(variant, chance):
    """A klaxon: short, and then long and rising."""
    long = tone(curve(0.36, 270, 390 + 15 * variant, 400 + 15 * variant, 380), _BRASS) * wobble(0.36, 45, 0.3)
    return together((0, _honk(0.09, 250, harmonics=_BRASS)), (0.13, faded(long, 0.02, 0.06)))


def horn_blue(variant, chance):
    """Three falling honks of a lorry."""
    honks = (_honk(0.11 + 0.01 * variant, hertz, 1.5 * hertz, harmonics=_BRASS) for hertz in (294, 247, 196))
    return together(*((0.16 * index, honk) for index, honk in enumerate(honks)))
