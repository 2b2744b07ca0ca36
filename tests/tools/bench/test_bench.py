"""Keeps the bench working. No test here depends on how fast anything is."""

import re
import shutil
from math import inf

import pytest

from firmware.devices import bitmaps
from firmware.screens import marks
from tests.tools.bench import __main__ as command
from tests.tools.bench import players, presses, report, tumble
from tests.tools.bench.lab import ACTIONS, SLOW, Lab
from tests.tools.bench.players import Player, Press
from tests.tools.bench.report import Row
from tests.tools.bench.trace import Trace

SET_UP = "write 0.1 0 002000a1c88d14\nwrite 0.2 0 40" + "00" * 1024 + "\nwrite 0.3 0 00af\n"
SYNC = "sync 1.25\n"
MARK = f"write 1.001 0 0021787f220000\nwrite 1.002 0 40{marks.COUNTED[0].hex()}\n"
OTHER_PIXELS = "write {at} 0 00210000220303\nwrite {at} 0 40ff\n"


def traced(*lines):
    return Trace(SET_UP + "".join(lines), "ssd1306", SLOW)


def test_only_a_mark_of_the_right_kind_answers_a_press():
    other = OTHER_PIXELS.format(at=1.0005)
    assert presses.wait_for_dot(traced(other, MARK), Press("pop", 1)) == pytest.approx(0.002)
    assert presses.wait_for_dot(traced(other), Press("pop", 1)) == inf
    assert presses.wait_for_dot(traced(MARK), Press("ignored press", 1)) is None
    assert presses.wait_for_dot(traced(MARK), Press(presses.BLANK, 1)) is None


@pytest.mark.parametrize(("shown_at", "met"), [(1.3, True), (1.22, False)])
def test_a_result_shown_before_its_sync_is_a_miss(shown_at, met):
    trace = traced(MARK, SYNC, OTHER_PIXELS.format(at=shown_at))
    assert presses.waits_for_save([(trace, [Press("pop", 1)])]).met is met


def test_a_miss_is_printed_and_fails_the_run(monkeypatch, capsys):
    rows = [report.at_most("quick", 4, 1, 0.5, str), report.at_most("slow", 4, 3, 0.5, str), Row("told", "1", "2")]
    monkeypatch.setattr(command, "measure", lambda names, effort: rows)
    assert command.main([]) == 1
    cells = [[cell.strip() for cell in line.split("|")] for line in capsys.readouterr().out.splitlines()[-3:]]
    assert [(row[4], row[6]) for row in cells] == [("0.25", "met"), ("0.75", "MISSED"), ("", "reported")]


def test_writing_replaces_only_the_tables_and_puts_the_headlines_first(tmp_path):
    page = tmp_path / "testing.md"
    before, after = "# Figures\n\n<!-- make bench: begin -->\n", "<!-- make bench: end -->\n\nMore words.\n"
    page.write_text(before + after)
    report.rewrite(page, [Row("old", "1", "2")])
    report.rewrite(page, [Row("usual", "1", "2"), Row("headline", "1", "2").as_headline()])
    text = page.read_text()
    assert (text.startswith(before), text.endswith(after)) == (True, True)
    assert re.findall(r"^\| (old|usual|headline) ", text, re.M) == ["headline", "usual"]


def test_the_slowest_kind_of_press_on_either_disk_is_held_to_the_target(monkeypatch):
    monkeypatch.setattr(presses, "stock_waits", lambda player: [0.030])
    quick = {kind: [0.002] for kind in presses.KINDS}
    slowest, _, rise = presses._rows_at("400 kHz", None, quick, quick | {"UNDO": [0.012]})
    assert (slowest.what.endswith("UNDO)"), slowest.met, rise.met) == (True, False, False)
    assert [row.met for row in presses._rows_at("400 kHz", None, quick, quick)] == [True, True, True]
    in_animation = presses._rows_at("400 kHz", None, quick | {players.IN_ANIMATION: [0.012]}, quick)
    assert [row.met for row in in_animation] == [False, False, True]


def test_a_press_is_in_an_animation_only_if_the_panel_was_changing():
    press = Press(players.IN_ANIMATION, 1)
    assert presses.wait_for_dot(traced(OTHER_PIXELS.format(at=0.95), MARK), press) == pytest.approx(0.002)
    assert presses.wait_for_dot(traced(OTHER_PIXELS.format(at=0.5), MARK), press) is None


@pytest.fixture(scope="module")
def lab():
    with Lab(effort=0.01) as lab:
        lab.warm_up()
        yield lab


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("group", "count"),
    [("pages", 1), ("animations", 4), ("start-up", 2), ("memory", 2), ("wear", 3), ("idle", 2), ("engine", 2)],
)
def test_a_group_gives_its_rows(lab, group, count):
    assert len({row.what for row in command.GROUPS[group](lab)}) == count


@pytest.mark.sweep
def test_the_tumble_is_recognised_on_the_panel(lab):
    box = lab.firmware(table={"buttons": 3}).ready()
    box.ask("start", {})
    assert len({snapshot.picture for snapshot in tumble.one_tumble(box)}) > 1


@pytest.mark.sweep
@pytest.mark.parametrize("slow_syncs", [False, True])
def test_presses_reach_both_programs_and_are_answered(lab, slow_syncs):
    if slow_syncs and not shutil.which("cc"):
        pytest.skip("there is no C compiler")
    die = Player(lab.stock().ready(), players.stock_die)
    box = Player(lab.firmware(slow_syncs=slow_syncs, table=presses.BOXES[0][1]).ready(), players.three_buttons)
    assert box.subject.ask("state")["actions"] == ACTIONS
    players.play_together([die, box], 60, enough=lambda: len(die.presses) > 1 and len(box.presses) > 3)
    assert min(presses.stock_waits(die)) > len(bitmaps.BLANK) * 9 / die.subject.hertz
    waits = presses.waits([box])
    assert all(0 < waits[kind][0] < inf for kind in ("NEXT", "take a choice", "UNDO"))
    assert bool(box.subject.trace().syncs) == slow_syncs


def test_the_end_of_the_picture_before_a_pop_is_not_its_result():
    still_sending = traced(OTHER_PIXELS.format(at=1.0003), MARK, SYNC)
    at_rest = traced(MARK, SYNC, OTHER_PIXELS.format(at=1.3))
    row = presses.waits_for_save([(trace, [Press("pop", 1)]) for trace in (still_sending, at_rest)])
    assert (row.met, row.ours.startswith("0 of 1;")) == (True, True)
