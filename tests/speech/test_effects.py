"""The effects' files, and how they are mixed under the voice."""

from array import array
from itertools import combinations

import numpy as np
import pytest

from firmware.scene.sounds import HORNS, TICK_SECONDS, WITH_EFFECTS
from firmware.speech.clips import clip_path, from_wav
from firmware.speech.effects import FOLDER, RATE, VARIANTS, Effects, Placed
from firmware.speech.levels import PEAK
from firmware.speech.mix import PIECE, UNDER_THE_VOICE, Mix
from tests.programs import need
from tests.tools.effects.files import synthesise
from tests.tools.effects.whole_game import record


def rendered(sounds, voice=b"", voice_at=0, effects=None):
    mix = Mix(RATE)
    mix.add_effects((effects or Effects()).placed(sounds, RATE), 0)
    mix.replace_voice(voice, voice_at)
    return np.frombuffer(mix.render_all(), "<i2").astype(float)


def test_the_files_are_what_the_recipes_make():
    made = dict(synthesise())
    assert {path.stem for path in FOLDER.iterdir()} == set(made), "python -m tests.tools.effects"
    for name, samples in made.items():
        rate, stored = from_wav(clip_path(FOLDER, name).read_bytes())
        assert rate == RATE
        assert np.abs(np.frombuffer(stored, "<i2") - samples.astype(int)).max() <= 1, name


@pytest.mark.parametrize("sound", sorted(WITH_EFFECTS))
def test_each_has_three_variants_in_turn_that_leave_room_for_the_voice_and_end_without_a_click(sound):
    effects = Effects()
    heard = [rendered((sound,), effects=effects) for _ in range(VARIANTS + 1)]
    assert (len({each.tobytes() for each in heard}), heard[0].tobytes()) == (3, heard[-1].tobytes())
    for samples in heard:
        assert 4000 < np.abs(samples).max() <= (32_767 - PEAK) / UNDER_THE_VOICE
        assert (samples[0], samples[-1]) == (0, 0)


def test_the_pop_begins_within_two_milliseconds():
    assert np.argmax(np.abs(rendered(("pop",))) > 3000) < 0.002 * RATE


@pytest.mark.parametrize("spaces", range(1, 7))
def test_the_engine_runs_without_a_break_and_revs_once_for_each_space(spaces):
    engine, tenth = rendered(("tick",) * spaces), round(TICK_SECONDS * RATE / 4)
    level = np.sqrt((engine[: 4 * spaces * tenth].reshape(spaces, 4, tenth) ** 2).mean(axis=2))
    assert len(engine) / RATE == pytest.approx(spaces * TICK_SECONDS, abs=0.06)
    assert level.min() > 800
    assert all(level[:, 1] > 1.5 * level[:, 3])


def test_no_two_horns_have_a_like_spectrum():
    spectra = [
        np.abs(np.fft.rfft(rendered((horn,)), RATE))[:4000].reshape(-1, 40).sum(axis=1) for horn in HORNS.values()
    ]
    assert max(np.corrcoef(one, other)[0, 1] for one, other in combinations(spectra, 2)) < 0.6


def test_an_effect_sinks_by_12_db_while_the_voice_speaks_and_then_comes_back():
    mix, silence = Mix(RATE), bytes(2 * RATE)
    mix.add_effects([Placed(0, array("h", [8000]) * 3 * RATE)], 0)
    mix.replace_voice(silence, RATE)
    level = np.frombuffer(mix.render_all(), "<i2")
    assert set(level[: RATE - 64]) == set(level[round(2.21 * RATE) :]) == {8000}
    assert set(level[round(1.02 * RATE) : 2 * RATE]) == {2000}
    assert np.abs(np.diff(level)).max() < 1000


@pytest.mark.parametrize("level", [32_000, 32_767, -32_768])
def test_the_effects_give_way_to_a_voice_that_leaves_them_no_room(level):
    effects = rendered(("win",), array("h", [level] * RATE).tobytes())[: RATE - PIECE] - level
    assert np.abs(effects).max() == pytest.approx(32_767 - abs(level), abs=1)


def test_effects_that_pile_up_do_not_clip():
    mix = Mix(RATE)
    mix.add_effects([Placed(0, [14_000, 7000] * 32)] * 4, 0)
    assert set(array("h", mix.render(0, 64))) == {32_767, 16_383}


@pytest.mark.sweep
@pytest.mark.parametrize(("edition", "language"), [("cars-trouble", "en"), ("trouble", "de"), ("race-champions", "fr")])
def test_in_a_whole_game_nothing_clips_and_the_voice_is_always_the_louder(edition, language):
    need("espeak-ng")
    recording = record(edition, "quick", language, cars=None if edition == "race-champions" else 2)
    margins = recording.margins()
    assert (recording.clipped, len(margins) > 200) == (0, True)
    assert np.median(margins) > 12
    assert margins.min() > 3


def test_at_another_rate_an_effect_keeps_its_length():
    [(_, usual)], [(_, slow)] = (Effects().placed(("win",), rate) for rate in (RATE, 16_000))
    assert len(slow) / 16_000 == pytest.approx(len(usual) / RATE, abs=0.001)
