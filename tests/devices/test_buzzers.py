"""Tunes under lgpio, whose thread is modelled here. `make vm-test` listens to the real one."""

import sys
from collections import Counter
from math import inf, pi, sin
from typing import get_args

import pytest

from firmware.devices.buzzers import open_buzzer
from firmware.devices.melody import Melody
from firmware.devices.tunes import TUNES, Tunes, as_rhythm, as_short_beeps
from firmware.scene.sounds import HORNS, SECONDS, Sound
from tests.devices.lgpio_model import NAP, Lgpio

EVERY_TUNE = [tune for variants in TUNES.values() for tune in variants if tune]


class LGPIOFactory:
    chip = 0


@pytest.fixture
def lgpio(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", Lgpio())
    return sys.modules["lgpio"]


def melody_on(inverted=False):
    return Melody(open_buzzer(12, LGPIOFactory(), inverted, active=False))


def listen(lgpio, melody, seconds):
    end = lgpio.now + seconds
    while melody.deadline <= end:
        lgpio.run_until(melody.deadline)
        melody.tick(lgpio.now)
    lgpio.run_until(end)


def cycles_of(tune):
    return sum((Counter({hertz: round(hertz * seconds)}) for hertz, seconds in tune if hertz), Counter())


@pytest.mark.parametrize("inverted", [False, True])
@pytest.mark.parametrize("tune", EVERY_TUNE)
def test_every_note_is_whole_and_the_pin_comes_to_rest_wherever_in_the_threads_sleep_it_starts(lgpio, tune, inverted):
    melody = melody_on(inverted)
    for _ in range(7):
        lgpio.cycles.clear()
        melody.play(tune, lgpio.now)
        listen(lgpio, melody, 3 + NAP / 7)
        assert (Counter(lgpio.cycles), lgpio.level) == (cycles_of(tune), inverted)


@pytest.mark.parametrize("inverted", [False, True])
def test_a_tune_that_is_cut_short_stops_at_once_and_at_rest(lgpio, inverted):
    melody, levels = melody_on(inverted), set()
    for turn in range(20):
        melody.play(TUNES["win"][0], lgpio.now)
        listen(lgpio, melody, 0.05 + 0.00037 * turn)
        levels.add(lgpio.level)
        heard = len(lgpio.cycles)
        melody.play((), lgpio.now)
        listen(lgpio, melody, 1)
        assert (len(lgpio.cycles), lgpio.level) == (heard, inverted)
    assert levels == {0, 1}


def test_a_short_beep_is_heard_even_if_the_next_tune_comes_before_the_thread_wakes(lgpio):
    melody = melody_on()
    lgpio.run_until(0.001)
    for sound in ("step", "undo"):
        melody.play(TUNES[sound][0], lgpio.now)
        listen(lgpio, melody, 0.005)
    listen(lgpio, melody, 1)
    assert Counter(lgpio.cycles) == cycles_of(TUNES["step"][0] + TUNES["undo"][0])


def test_a_thread_that_has_stalled_costs_notes_and_not_the_game(lgpio):
    buzzer = open_buzzer(12, LGPIOFactory(), inverted=False, active=False)
    for _ in range(15):
        buzzer.sound(1000, 0.001)
    lgpio.run_until(1)
    assert len(lgpio.cycles) == 10


def test_closing_ends_an_endless_note_at_rest(lgpio):
    buzzer = open_buzzer(12, LGPIOFactory(), inverted=False, active=False)
    buzzer.sound(1000, inf)
    lgpio.run_until(1.0012)
    assert lgpio.level
    buzzer.close()
    assert not lgpio.level


@pytest.mark.parametrize("inverted", [False, True])
def test_a_quiet_tune_has_every_cycle_as_a_short_pulse_and_ends_at_rest(lgpio, inverted):
    melody = melody_on(inverted)
    for tune in EVERY_TUNE:
        lgpio.cycles.clear()
        melody.play(tune, lgpio.now, is_quiet=True)
        listen(lgpio, melody, 3)
        assert (Counter(lgpio.cycles), lgpio.level) == (cycles_of(tune), inverted)
    assert set(lgpio.pulses) == {15}


def power_from_a_piezo(hertz, microseconds):
    """For a train of pulses, taking the piezo as a resonator at 4 kHz with a Q of 5."""
    power = 0
    for harmonic in range(hertz, 12_000, hertz):
        amplitude = sin(pi * harmonic * microseconds / 1e6) * hertz / harmonic
        power += amplitude**2 / (1 + 5**2 * (harmonic / 4000 - 4000 / harmonic) ** 2)
    return power


def test_every_quiet_note_gets_less_than_a_quarter_of_the_power_from_a_modelled_piezo(lgpio):
    buzzer = open_buzzer(12, LGPIOFactory(), inverted=False, active=False)
    for hertz in {hertz for tune in EVERY_TUNE for hertz, _ in tune if hertz}:
        for is_quiet in (False, True):
            buzzer.sound(hertz, 1 / hertz, is_quiet)
        lgpio.run_until(lgpio.now + 1)
        loud, quiet = (power_from_a_piezo(hertz, pulse) for pulse in lgpio.pulses[-2:])
        assert loud / 40 < quiet < loud / 4, hertz


@pytest.mark.parametrize("shorten", [as_rhythm, as_short_beeps])
@pytest.mark.parametrize("tune", EVERY_TUNE)
def test_a_rhythm_is_as_long_as_its_tune(tune, shorten):
    assert sum(seconds for _, seconds in shorten(tune)) == pytest.approx(sum(seconds for _, seconds in tune))


def test_every_note_is_in_the_octave_round_the_piezos_4_khz():
    notes = {hertz for tune in EVERY_TUNE for hertz, _ in tune if hertz}
    assert 2600 < min(notes) < max(notes) <= 2 * min(notes) < 5300


def test_every_tune_fits_its_place_in_the_timeline():
    assert set(TUNES) == set(SECONDS) == set(get_args(Sound))
    for sound, variants in TUNES.items():
        assert all(sum(seconds for _, seconds in tune) <= SECONDS[sound] + 1e-9 for tune in variants), sound


@pytest.mark.parametrize("sound", ["bump", "lane", "win"])
def test_three_variants_come_in_turn(sound):
    tunes = Tunes()
    heard = [tunes.tune_for((sound,)) for _ in range(6)]
    assert (len(set(heard)), heard[:3]) == (3, heard[3:])


def test_the_colours_motifs_differ_even_on_a_buzzer_with_one_tone():
    rhythms = {tuple(seconds > 0.15 for hertz, seconds in TUNES[horn][0] if hertz) for horn in HORNS.values()}
    assert len(rhythms) == 4


def test_a_sound_that_is_left_out_keeps_its_time():
    [rest, *notes] = Tunes().tune_for(("tick", "tick", "step"), left_out={"tick"})
    assert (rest, notes) == ((None, 2 * SECONDS["tick"]), list(TUNES["step"][0]))
