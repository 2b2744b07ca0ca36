"""doctor on a sensing board: its chip, its switches, and the order that they are wired in."""

import os
import sys
from random import Random

import pytest

from firmware.doctor.person import Person
from firmware.errors import BoxError
from firmware.settings.reader import parse_settings

FITTED = b"[board]\nsensor = 'mcp23017'\n"


@pytest.fixture
def box(box):
    box.put("settings.toml", FITTED)
    return box


def test_a_healthy_board_passes_and_each_switch_is_shown_live(box):
    assert "ok    Switches: all 44 work" in map(str, box.examine())
    [picture] = [lines for lines in box.shown if "Put one pawn on space 2 after yellow's Start." in lines]
    assert picture[1:4] == ["row 0  + + + + + + +", "row 1  + # . . . . .", "row 2  . . . . . . ."]
    assert "Put one pawn on space 4 of blue's lane." in box.shown[-1]


def test_with_nobody_there_the_closed_switches_are_listed(box):
    box.chip.magnets = frozenset({0, 14})
    assert "skip  Switches: closed now: 0, 14; trying each needs a person" in map(str, box.examine(attended=False))


@pytest.mark.parametrize(
    ("dead", "stuck", "subject", "words"),
    [
        (range(14, 21), (), "Switch row 2", "GPB2"),
        (range(3, 56, 7), (), "Switch column 3", "GPA3"),
        ({30}, (), "Switch 30 (row 4, column 2, space 3 of red's lane)", "feels no pawn"),
        ((), {7}, "Switch 7 (row 1, column 0, yellow's Start)", "is closed with no pawn"),
        ((), range(5, 56, 7), "Switch column 5", "short"),
    ],
)
def test_what_is_dead_or_stuck_is_named_and_nothing_else(box, dead, stuck, subject, words):
    box.chip.dead, box.chip.stuck = set(dead), set(stuck)
    faults = box.faults()
    assert list(faults) == [subject]
    assert words in str(faults[subject])


def test_another_order_is_learned_as_a_line_that_the_settings_take(box):
    box.switches = Random(1).sample(range(56), 44)
    line = box.faults()["Switches"].fix.removeprefix("set ").removesuffix(" under [board]")
    assert parse_settings(f"[board]\n{line}").board.switches == tuple(box.switches)
    box.put("settings.toml", FITTED + line.encode())
    assert box.faults() == {}


def test_a_dead_row_is_named_whatever_the_order(box):
    box.switches.reverse()
    box.chip.dead = set(range(7, 14))
    faults = box.faults()
    assert list(faults) == ["Switch row 1", "Switches"]
    assert "walk again" in faults["Switches"].fix


def test_two_switches_that_close_together(box):
    box.switches[43] = (43, 44)
    assert box.faults()["Switches"].detail == "43, 44 close together"


def test_a_chip_at_another_address_or_at_none(box):
    box.chip.address = 0x27
    assert box.faults()["Sensing board"].fix == "set address = 0x27 under [board]"
    box.chip.plugged = False
    assert "SDA to pin 3" in box.faults()["Sensing board"].fix


def test_the_walk_is_round_the_next_games_board(box):
    box.switches = list(range(56))
    box.put("settings.toml", FITTED + b"[game]\nname = 'maedn'")
    assert "ok    Switches: all 56 work" in map(str, box.examine())
    assert any("black's Start" in line for lines in box.shown for line in lines)
    box.put("settings.toml", FITTED + b"[rules.cars-trouble]\nside = 11")
    assert "has 60 spaces" in box.faults()["Switches"].detail


@pytest.mark.parametrize("typed", [b"\n", b""])
def test_a_person_watches_until_enter(monkeypatch, capsys, typed):
    reading, writing = os.pipe()

    def pictures():
        yield from (["one", "two"], ["one", "two"], ["three"])
        os.write(writing, typed)
        os.close(writing)
        yield from (["three"], ["never seen"])

    with open(reading) as keys:
        monkeypatch.setattr(sys, "stdin", keys)
        monkeypatch.setattr("firmware.doctor.person.SCAN_SECONDS", 0)
        if not typed:
            with pytest.raises(BoxError, match="the input ended"):
                Person().watches(pictures())
            return
        Person().watches(pictures())
    assert capsys.readouterr().out == "      one\n      two\n\x1b[2F\x1b[J      three\n\x1b[2F\x1b[J"
