import json
import tomllib

import pytest

from firmware.commands.cli import main
from firmware.settings.reader import parse_settings
from firmware.settings.startup import load
from tests.settings.sample import CLEAN, UNDERSTOOD


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "victory-lane.toml"
    path.write_text(CLEAN)
    return path


def test_json_is_nested_like_the_file_and_holds_the_defaults(file, capsys):
    assert main(["check-config", str(file), "--json"]) == 0
    sections = json.loads(capsys.readouterr().out)
    assert sections["game"] == {"name": "trouble", "players": ["green", "red"], "track": []}
    assert sections["drivers"] == {"red": "hard"}
    assert sections["rules"] == {"trouble": {"cars": "2", "three_tries": "on", "seats": "red,blue,green,yellow"}}
    assert sections["web"] == {"enabled": True, "host": "127.0.0.1", "port": 8081}
    assert (sections["table"]["buttons"], sections["pins"]["lamp"], sections["pins"]["pop"]) == (None, None, 17)


def test_what_is_printed_is_strict_toml_for_the_same_settings(file, capsys):
    assert main(["check-config", str(file)]) == 0
    printed = capsys.readouterr().out
    wires = {"interface": "i2c", "bus": 1, "address": 0x3D, "dc_pin": 24, "reset_pin": False}
    assert tomllib.loads(printed)["panel"] == {"driver": "ssd1306", "rotation": 0, **wires}
    assert parse_settings(printed) == UNDERSTOOD


def test_a_mistake_gets_the_message_that_the_panel_gets(file, tmp_path, capsys):
    file.write_text("[table]\npase = 'brisk'\n")
    assert main(["check-config", str(file), "--json"]) == 1
    _, problem = load(file, tmp_path)
    assert problem == "line 2: unknown key 'pase': did you mean pace?"
    assert capsys.readouterr() == ("", f"victory-lane: {file}: {problem}\n")


@pytest.mark.parametrize("command", ["check-config", "play --config", "speech --config"])
def test_each_mistake_gets_a_line(file, capsys, command):
    file.write_text("[table]\npase = 'brisk'\nbuttons = 2\n")
    assert main([*command.split(), str(file)]) == 1
    assert capsys.readouterr().err.splitlines() == [
        f"victory-lane: {file}: line 2: unknown key 'pase': did you mean pace?",
        f"victory-lane: {file}: line 3: buttons cannot be '2': use 1, 3 or auto",
    ]


def test_settings_under_another_name_are_reported_whichever_file_is_checked(file, capsys):
    stray = file.with_name("victory-lane.toml.txt")
    stray.write_text("web.port = 81")
    assert main(["check-config", str(file)]) == 1
    assert "'victory-lane.toml.txt' is not read" in capsys.readouterr().err
    assert main(["check-config", str(stray)]) == 0
    warning = f"victory-lane: {stray}: an installed box reads only the file named victory-lane.toml\n"
    assert capsys.readouterr().err == warning


def test_an_empty_file_fails_only_against_a_box_that_had_settings(file, tmp_path, capsys):
    load(file, tmp_path)
    file.write_text("")
    assert main(["check-config", str(file)]) == 0
    assert "the file is empty" in capsys.readouterr().err
    assert main(["check-config", str(file), "--state-dir", str(tmp_path)]) == 1
    assert "the file is empty" in capsys.readouterr().err
