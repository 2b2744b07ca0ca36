import io
import json
import re
import sys
from pathlib import Path

import pytest

from firmware.commands.cli import main

MANUAL = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
HEAD = "game: cars-trouble\nplayers: red green\n"
GOOD = HEAD + "\npop 3\npop flag\npop 2\npop 4\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.txt").write_text(GOOD)
    Path("bad.txt").write_text(HEAD + "\npop 6\n")


def feed(monkeypatch, stream):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))


def test_json_says_who_must_choose_and_where_the_cars_are(capsys):
    assert main(["replay", "good.txt", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["turn"], facts["options"], facts["finished"]) == ("red", ["move 0", "move 3"], [])
    assert facts["players"] == {"red": {"cars": [-1, -1, 0, 3]}, "green": {"cars": [-1, -1, -1, 2]}}


def test_a_bad_file_keeps_its_line_and_loses_no_other_result(capsys):
    assert main(["replay", "bad.txt", "good.txt", "absent.txt", "good.txt", "--json"]) == 1
    out, err = capsys.readouterr()
    lines = [json.loads(line) for line in out.splitlines()]
    assert [line.get("turn") for line in lines] == [None, "red", None, "red"]
    assert (lines[0]["file"], lines[0]["line"]) == ("bad.txt", 4)
    assert lines[2] == {"file": "absent.txt", "line": None, "error": "there is no such file"}
    assert [line.split(": ")[1] for line in err.splitlines()] == ["bad.txt", "absent.txt"]


def test_a_bad_file_alone_gives_one_line_on_stderr(capsys):
    assert main(["replay", "bad.txt", "--json"]) == 1
    assert capsys.readouterr() == (
        "",
        "victory-lane: bad.txt: line 4: 'pop 6' is not on this die, which has flag, 1, 2, 3, 4 or 5\n",
    )


def test_standard_input_may_be_utf_16(monkeypatch, capsys):
    feed(monkeypatch, io.BytesIO(GOOD.encode("utf-16")))
    assert main(["replay", "-"]) == 0
    assert capsys.readouterr().out.startswith("standard input: Cars Trouble, 4 actions, red to play move 0 or move 3\n")


def test_endless_standard_input_is_refused(monkeypatch, capsys):
    with open("/dev/zero", "rb") as endless:
        feed(monkeypatch, endless)
        assert main(["replay", "-"]) == 1
    assert "limit of 1024 KiB" in capsys.readouterr().err


def test_a_finished_game_shows_names_and_places_in_any_terminal(monkeypatch):
    text = "game: race-champions\nplayers: red blue\ndrivers: blue=easy\nname: red Bébé\n\ndrop blue\n"
    Path("won.txt").write_text(text, encoding="cp1252")
    terminal = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(terminal, "ascii"))
    assert main(["replay", "won.txt"]) == 0
    assert terminal.getvalue().decode().splitlines() == [
        "won.txt: Race Champions, 1 action, won by red",
        "  red    space 0, tokens 0 (B?b?, first)",
        "  blue   space 0, tokens 0 (easy driver, dropped out)",
    ]


def test_the_manuals_command_prints_what_it_shows(capsys):
    Path("game.txt").write_text(re.search(r"```text\n(.*?)```", MANUAL, re.DOTALL)[1])
    command, shown = re.search(r"```console\n\$ victory-lane (.*?)\n(.*?)```", MANUAL, re.DOTALL).groups()
    assert main(command.split()) == 0
    assert capsys.readouterr().out == shown
