"""The lamps join in without misleading, and neither they nor the panel flash more than three times a second."""

from functools import reduce
from itertools import pairwise
from operator import or_

import pytest

from engine.rules import COLOURS
from firmware.controller.faults import START_UP_SECONDS
from firmware.outputs.panel import STEP_SECONDS, TUMBLE_STEP_SECONDS
from firmware.scene.script import WINNER_SECONDS
from firmware.scene.views import Winner
from firmware.screens.canvas import HEIGHT, WIDTH
from firmware.settings.model import LAMPS
from tests.tools.pictures import films
from tests.tools.pictures.films import TAKES

MOST_CHANGES = 6  # in a second: a flash is one change on and one off
LARGE = WIDTH * HEIGHT // 8  # pixels: an eighth of the panel


@pytest.fixture
def stage(tmp_path):
    rigs = []
    yield lambda name, **more: rigs.append(films.stage(tmp_path, name, **more)) or rigs[-1]
    rigs[-1].close()


def watch(rig, seconds, step=STEP_SECONDS):
    """The lit lamps and the panel, at each step."""
    seen = []
    for _ in range(round(seconds / step)):
        seen.append((frozenset(filter(rig.lit, LAMPS)), rig.model.bitmap()))
        rig.wait(step)
    return seen


def flashing(states, step):
    """The most bits that change more than six times within any one second."""
    changes, most = [one ^ other for one, other in pairwise(states)], 0
    for start in range(len(changes)):
        at_least = [-1] + [0] * (MOST_CHANGES + 1)  # the bits that have changed at least so many times
        for change in changes[start : start + round(1 / step)]:
            at_least = [-1, *(more | fewer & change for fewer, more in pairwise(at_least))]
        most = max(most, at_least[-1].bit_count())
    return most


def assert_calm(seen, step=STEP_SECONDS):
    assert flashing([reduce(or_, (1 << LAMPS.index(lamp) for lamp in lit), 0) for lit, _ in seen], step) == 0
    assert flashing([int.from_bytes(bitmap) for _, bitmap in seen], step) < LARGE


@pytest.mark.parametrize(("steps", "bits"), [(8, 2), (11, 0)])
def test_four_flashes_a_second_are_found_and_three_are_not(steps, bits):
    assert flashing([0b11 * (step // steps % 2) for step in range(200)], 1 / 64) == bits


@pytest.mark.parametrize("pace", ["brisk", pytest.param("relaxed", marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", [name for name, take in TAKES.items() if not take.page])
def test_no_report_flashes(stage, name, pace):
    assert_calm(watch(stage(name, pace=pace), 7 if "winning" in name else 4))


def test_a_die_that_tumbles_for_a_slow_save_does_not_flash_a_large_area(boot):
    rig = boot(pace="relaxed").start()
    rig.ready()
    rig.saving = False
    rig.press()
    seen = watch(rig, 1.5, TUMBLE_STEP_SECONDS)
    assert len({bitmap for _, bitmap in seen}) > 11
    assert_calm(seen, TUMBLE_STEP_SECONDS)


def test_the_wink_at_a_choice_is_slow_enough(boot):
    rig = boot(pace="brisk").start().arrange("fix red -1 9")
    rig.pop("3")
    seen = watch(rig, 3)
    assert {"lamp" in lit for lit, _ in seen[30:]} == {True, False}
    assert_calm(seen)


def test_the_podium_and_a_warning_over_it_are_slow_enough(stage):
    rig = stage("winning-move")
    rig.play_until(lambda: rig.screen == "podium")
    rig.box.controller._presses.note_stuck("undo")
    seen = watch(rig, 9)
    assert len({bitmap for _, bitmap in seen}) > 3
    assert_calm(seen)


@pytest.mark.parametrize("presses_apart", [0.15, 0.45, 9])
def test_the_alarm_for_a_lost_panel_is_slow_enough_however_it_is_pressed(boot, presses_apart):
    rig, seen = boot(parts={"plugged": False}), []
    rig.wait(START_UP_SECONDS)
    while len(seen) * STEP_SECONDS < 4:
        rig.edge("pop", True)
        seen += watch(rig, 0.06)
        rig.edge("pop", False)
        seen += watch(rig, presses_apart - 0.06)
    assert frozenset(LAMPS) in {lit for lit, _ in seen}
    assert_calm(seen)


def seats(seen):
    return [lit & set(COLOURS) for lit, _ in seen]


@pytest.mark.parametrize(("name", "seconds"), [("into-the-lane", 2.5), ("lane", 1.5), ("race-won", 2.5)])
def test_at_the_lane_only_the_drivers_own_lamp_blinks(stage, name, seconds):
    lit = seats(watch(stage(name), seconds))
    assert (set(lit), lit[-1]) == ({frozenset(), frozenset({"red"})}, {"red"})


@pytest.mark.parametrize("name", ["drive", "bump"])
def test_the_drivers_lamp_is_steady_while_it_drives(stage, name):
    assert set(seats(watch(stage(name), 2.5))) == {frozenset({"red"})}


def test_at_the_win_a_light_runs_round_the_others_and_the_winners_lamp_and_pop_stay_lit(stage):
    rig = stage("winner")
    seen = watch(rig, WINNER_SECONDS - 0.05)
    assert {lit for lit, _ in seen} == {frozenset({"lamp", "red", other}) for other in COLOURS if other != "red"}
    rig.wait(0.2)
    assert set(seats(watch(rig, 8))) == {frozenset({"red"})}


def test_the_alarms_lamps_win_over_a_celebration(stage):
    rig = stage("winner")
    rig.box.controller.set_panel_present(False, rig.now)
    rig.settle()
    seen = watch(rig, WINNER_SECONDS - 0.05)
    assert isinstance(rig.picture, Winner)
    assert {lit for lit, _ in seen} <= {frozenset(), frozenset(LAMPS)}
