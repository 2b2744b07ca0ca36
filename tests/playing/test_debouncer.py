"""Presses that bounce, on a Pi so busy that their edges are told late, one by one."""

from bisect import bisect_right
from itertools import accumulate
from math import inf
from random import Random

import pytest

from firmware.controller.buttons import Debouncer
from firmware.pace import PACES


def gestures_of(edges, told_at, settle):
    """The times of a line's edges, the first going down, and when each is told."""
    now, told, found = 0, 0, []
    debouncer = Debouncer(lambda button: bisect_right(edges, now) % 2 == 1, settle, hold_seconds=2)
    while (now := max(now, min([debouncer.deadline, *told_at[told : told + 1]]))) < inf:
        if told < len(edges) and now >= told_at[told]:
            found += debouncer.edge("pop", told % 2 == 0, edges[told])
            told += 1
        found += debouncer.tick(now)
    return [intent.kind for intent in found]


def bounce(chance):
    return [chance.uniform(0.0003, 0.004) for _ in range(2 * chance.randrange(4))]


@pytest.mark.parametrize("pace", PACES.values())
@pytest.mark.parametrize("lateness", [0, 0.002, 0.03, 0.15])
def test_each_bouncing_press_is_one_press_however_late_its_edges_are_told(pace, lateness):
    chance = Random(1)
    for _ in range(300):
        gaps = [1]
        for _ in range(3):
            gaps += [*bounce(chance), chance.uniform(0.03, 0.2), *bounce(chance), chance.uniform(0.4, 1)]
        edges = list(accumulate(gaps[:-1]))
        told_at = list(accumulate((at + chance.uniform(0, lateness) for at in edges), max))
        kinds = gestures_of(edges, told_at, pace.settle)
        assert (kinds.count("press"), "hold" in kinds, kinds[-1]) == (3, False, "release")


def test_a_hold_survives_a_bounce_whose_second_half_is_told_late():
    kinds = gestures_of([1, 1.004, 1.006, 4], [1.02, 1.06, 1.1, 4], settle=0.012)
    assert kinds == ["touch", "press", "hold", "release"]
