"""The box learns how long the family takes over a pop."""

from random import Random

import pytest

from firmware.controller.pop_timer import POPS_IN_A_SAMPLE
from firmware.controller.session import Session
from firmware.match.commands import JustPop, Play, Pop, Start, Undo
from firmware.match.saved import Answers, Saved

A_SAMPLE = POPS_IN_A_SAMPLE + 1  # the first pop only starts the clock


class Family:
    """It plays Trouble with a die that gives only 1, so that nobody comes out and the game never ends."""

    def __init__(self, **answers):
        self.now = 0
        self.session = Session(Saved(), lambda revision, saved: None, lambda faces: "1", Random(1), self.now)
        self.after(0, Start(Answers("trouble", **answers)))

    def after(self, seconds, command):
        self.now += seconds
        self.session.play(command, self.now)

    def pop_every(self, seconds, pops=A_SAMPLE):
        for _ in range(pops):
            self.after(seconds, Pop())

    @property
    def pace(self):
        return self.session.saved.pop_seconds


def test_it_is_learned_from_the_buttons_and_saved_with_a_pop(boot):
    def entries_saved():
        return len((rig.folder / "game-a.save").read_bytes().splitlines())

    def pop_and_wait(seconds):
        began_at = rig.now
        rig.pop(2)  # which brings no car out
        rig.now = began_at + seconds
        rig.settle()

    rig = boot("trouble").start()
    pop_and_wait(40)
    rig.restart()  # the gap across it must not count
    rig.play_until(lambda: rig.screen != "resume")
    before = entries_saved()
    for seconds in (4, 14) * (POPS_IN_A_SAMPLE // 2):
        pop_and_wait(seconds)
    assert rig.saved.pop_seconds is None
    rig.pop(2)
    assert entries_saved() - before == A_SAMPLE
    rig.restart()
    assert rig.saved.pop_seconds == 9


def test_it_follows_a_family_that_gets_quicker_a_little_at_a_time():
    family = Family()
    family.pop_every(12)
    family.pop_every(4, POPS_IN_A_SAMPLE)
    assert family.pace == 10
    family.pop_every(4, 10 * POPS_IN_A_SAMPLE)
    assert family.pace == pytest.approx(4, rel=0.1)


def test_the_time_to_choose_a_car_counts():
    family = Family()
    family.after(0, Play("place red -1 -1 0 2 yellow -1 -1 0 2"))
    for _ in range(A_SAMPLE):
        family.after(5, Pop())
        family.after(3, Play(family.session.saved.match.position.options[-1]))
    assert family.pace == 8


@pytest.mark.parametrize(
    "interruption",
    [
        [(70, Pop())],
        [(15, Undo()), (15, Undo()), (15, Pop()), (15, Pop())],
        [(30, Play("fix red -1 3"))],
        [(30, Start(Answers("trouble")))],
    ],
    ids=["a break", "undo", "a fix", "another game"],
)
def test_an_interruption_is_not_counted(interruption):
    family = Family()
    family.pop_every(5, 12)
    for seconds, command in interruption:
        family.after(seconds, command)
    family.pop_every(5, 12)
    assert family.pace == 5


@pytest.mark.parametrize("seconds", [0.01, 1.5])
def test_a_script_or_mashing_teaches_nothing(seconds):
    family = Family()
    family.pop_every(8)
    family.pop_every(seconds, 200)
    assert family.pace == 8


def test_nor_does_a_die_alone():
    family = Family()
    family.after(0, JustPop())
    family.pop_every(5)
    assert family.pace is None


@pytest.mark.parametrize(("robots", "learned"), [("red yellow", None), ("yellow", 3)])
def test_robots_count_only_beside_a_person(robots, learned):
    family = Family(drivers=dict.fromkeys(robots.split(), "normal"))
    family.pop_every(3)
    assert family.pace == learned
