"""`victory-lane simulate`, through the command line."""

import io
import json
import re
import sys
from pathlib import Path

import pytest

from engine.catalogue import GAMES
from firmware.commands.cli import main
from firmware.commands.simulate import interval


@pytest.fixture
def run(capsys):
    def simulate(line):
        status = main(["simulate", *line.split()])
        return status, *capsys.readouterr()

    return simulate


@pytest.fixture
def summary(run):
    return lambda line: json.loads(run(line + " --json")[1])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("drivers", ["hard,easy", "easy,normal,hard", "random,easy,normal,hard"])
def test_every_game_has_one_winner(summary, game, drivers):
    result = summary(f"{game} --drivers {drivers} --games 4 --seed 1")
    assert (len(result["wins"]), sum(result["wins"])) == (drivers.count(",") + 1, 4)
    assert result["pops"] > 4 * 20


@pytest.mark.parametrize("game", GAMES)
def test_the_same_seed_gives_the_same_result_and_another_does_not(summary, game):
    line = f"{game} --drivers easy,random --games 10 --seed "
    assert summary(line + "0") == summary(line + "0")
    assert summary(line + "0")["pops"] != summary(line + "1")["pops"]


def test_a_run_without_a_seed_names_the_one_that_repeats_it(summary):
    line = "trouble --drivers easy,easy --games 5"
    first = summary(line)
    assert summary(f"{line} --seed {first['seed']}") == first


def test_wins_are_counted_in_the_order_of_the_drivers(summary):
    line = "cars-trouble --games 40 --seed 1 --drivers "
    assert summary(line + "normal,random")["wins"][0] > 26
    assert summary(line + "random,normal")["wins"][1] > 26


@pytest.mark.parametrize(("game", "seats"), [("cars-trouble", ["red", "green"]), ("trouble", ["red", "yellow"])])
def test_two_drivers_sit_opposite(summary, game, seats):
    assert summary(f"{game} --drivers easy,easy --games 1")["players"] == seats


def test_a_game_and_its_drivers_may_be_typed_in_any_case(summary):
    result = summary("Classic-Trouble --drivers Easy,HARD --games 1")
    assert (result["game"], result["drivers"]) == ("trouble", ["easy", "hard"])


def test_drivers_take_turns_to_start(summary):
    # With one car, a lap of 8 and no number but 6, the starter always gets home first.
    rules = "--rules cars=1 side=2 die=flag,6,6,6,6,6"
    assert summary(f"cars-trouble --drivers easy,easy --games 10 --seed 1 {rules}")["wins"] == [5, 5]


def test_a_house_rule_changes_the_length_of_a_game(summary):
    line = "cars-trouble --drivers easy,easy --games 20 --seed 1"
    short = summary(line + " --rules cars=2 --rules side=5")
    assert (short["rules"]["cars"], short["rules"]["side"]) == ("2", "5")
    assert short["pops"] < summary(line)["pops"] / 2


def test_the_report_shows_the_same_figures_with_minutes_and_the_pace(run, summary):
    line = "trouble --drivers normal,easy --games 50 --seed 3"
    result, (status, out, err) = summary(line), run(line)
    low, high = interval(result["wins"][0], 50)
    [row] = [row.split() for row in out.splitlines() if row.startswith("normal")]
    assert row[2:] == [str(result["wins"][0]), f"{result['wins'][0] / 50:.1%}", f"{low:.1%}", "to", f"{high:.1%}"]
    assert "6 seconds a pop" in out
    assert f"{result['pops'] / 50:.0f} pops, {result['pops'] / 50 * 6 / 60:.1f} minutes" in out
    assert result["pops_90th_percentile"] > result["pops"] / 50
    assert (status, err) == (0, "")


@pytest.mark.sweep
def test_the_manual_shows_a_real_run_and_every_json_key(run, summary):
    docs = Path(__file__).parents[2] / "docs"
    manual, formats = ((docs / page).read_text(encoding="utf-8") for page in ("rules.md", "formats.md"))
    [(line, shown)] = re.findall(r"\$ victory-lane simulate (.*?)\n(.*?)```", manual, re.DOTALL)
    assert run(line) == (0, shown, "")
    assert [key for key in summary(line) if f"`{key}`" not in formats] == []


def test_a_terminal_gets_a_progress_bar_on_stderr(summary, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal := Terminal())
        assert summary("trouble --drivers easy,easy --games 7")["games"] == 7
    assert "0/7" in terminal.getvalue()


@pytest.mark.parametrize(
    ("wins", "games", "expected"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_the_interval_is_wilsons(wins, games, expected):
    assert interval(wins, games) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("truble --drivers easy,easy --games 1", "did you mean trouble"),
        ("trouble --drivers easy --games 1", "two to four drivers, not 1"),
        ("trouble --drivers easy,easy,easy,easy,easy --games 1", "two to four drivers, not 5"),
        ("race-champions --drivers easy,expert --games 1", "unknown driver 'expert'"),
        ("trouble --drivers easy, --games 1", "unknown driver ''"),
        ("trouble --drivers easy,easy --games 0", "from 1 to 1000000"),
        ("trouble --drivers easy,easy --games 1000001", "from 1 to 1000000"),
        ("trouble --drivers easy,easy --games 1 --rules cars", "RULE=VALUE"),
        ("trouble --drivers easy,easy --games 1 --rules cars=9", "from 1 to 4"),
        ("trouble --drivers easy,easy --games 1 --rules car=2", "did you mean cars"),
        ("trouble --drivers easy,easy --games 1 --rules cars=2 cars=3", "given twice"),
        ("trouble --drivers easy,easy --games 1 --head-start 1", "COLOUR=N"),
        ("trouble --drivers easy,easy --games 1 --head-start green=1", "--head-start takes red or yellow"),
        ("trouble --drivers easy,easy --games 1 --head-start red=1 RED=2", "given twice"),
        ("trouble --drivers easy,easy --games 1 --head-start red=nan", "a whole number from 0 to 41"),
        ("trouble --drivers easy,easy --games 1 --head-start red=-1", "a whole number from 0 to 41"),
        ("trouble --drivers easy,easy --games 1 --head-start red=4", "with 4 cars each"),
        ("race-champions --drivers easy,easy --games 1 --head-start red=0.5", "a whole number of cards"),
        pytest.param(
            "cars-trouble --drivers easy,easy,easy,easy --games 1 --seed 1 "
            "--rules die=flag,flag,flag,flag,flag,2 side=2 cars=1",
            "no winner after 100,000 pops",
            marks=pytest.mark.sweep,
        ),
    ],
)
def test_a_mistake_is_one_line_that_names_it(run, line, reason):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert reason in err


@pytest.mark.parametrize(("game", "size"), [("cars-trouble", 3), ("trouble", 3), ("race-champions", 35)])
def test_a_head_start_is_played_and_named(run, summary, game, size):
    line = f"{game} --drivers random,random --games 20 --seed 1"
    ahead = summary(f"{line} --head-start Red={size}")
    assert ahead["head_starts"] == {"red": size}
    assert ahead["wins"][0] >= 18 > summary(line)["wins"][0]
    assert f"red has a head start of {size}\n" in run(f"{line} --head-start red={size}")[1]
