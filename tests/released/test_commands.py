"""The commands, flags, settings and make targets that the released manual shows."""

import json
import re
from pathlib import Path

import pytest

from firmware.commands.cli import main

ROOT = Path(__file__).parents[2]
FLAGS = {
    "play": "--config --state-dir --web",
    "run": "--config --state-dir",
    "export": "--state-dir",
    "replay": "--json",
    "simulate": "--json --drivers --games --seed --rules",
    "check-config": "--json",
    "doctor": "--config --state-dir --no-input",
    "speech": "--config --state-dir --out --voice",
    "print": "--config --state-dir --out --paper",
}
DEFAULTS = {
    "game": {"name": "cars-trouble", "players": [], "track": []},
    "drivers": {},
    "rules": {},
    "table": {
        "pace": "relaxed",
        "buttons": None,
        "step_seconds": 2,
        "hold_seconds": 2,
        "dim_seconds": 120,
        "blank_seconds": 600,
    },
    "panel": {"driver": "ssd1306", "bus": 1, "address": 0x3C, "rotation": 0},
    "pins": {
        "pop": 17,
        "next": 27,
        "undo": 22,
        "buzzer": 12,
        "lamp": 23,
        "red": 5,
        "yellow": 6,
        "green": 13,
        "blue": 26,
    },
    "speech": {"enabled": False, "device": "default", "clips": ""},
    "web": {"enabled": False, "host": "127.0.0.1", "port": 8080},
}
EVERY_KEY_AS_TYPED = """\
# Réglages
[Game]
Name = Race Champions
Players = Green, Red
[drivers]
red = \u201chard\u201d
yellow = easy
green = 'normal'
blue = "person"
[rules.cars-trouble]
seats = red, blue, green, yellow
side = "9"
cars = 2
die = ["flag", 2, 3, 4, 5, 6]
flag-entry = ask
[rules.race-champions]
extra roll = "ask"
detour_sign = yes
[rules.trouble]
forced_entry = on
one_enters = true
three_tries = No
[table]
\tpace\u00a0= BRISK
buttons = 1
step_seconds = 1.5
hold_seconds = 3
dim_seconds = 30
blank_seconds = 60
[panel]
driver = sh1106
bus = 3
address = 0x3D
rotation = 180
[pins]
pop = GPIO4
next = false
undo = off
buzzer = 7
lamp = 8
red = 9
yellow = 10
green = 11
blue = 16
[speech]
enabled = yes
device = "plughw:CARD=Box"
clips = "/srv/Café"
[web]
enabled = true
host = "0.0.0.0"
port = 8081
"""
EVERY_KEY = {
    "game": {"name": "race-champions", "players": ["green", "red"], "track": []},
    "drivers": {"red": "hard", "yellow": "easy", "green": "normal"},
    "rules": {
        "cars-trouble": {
            "seats": "red,blue,green,yellow",
            "side": "9",
            "cars": "2",
            "die": "flag,2,3,4,5,6",
            "flag_entry": "ask",
        },
        "race-champions": {"extra_roll": "ask", "detour_sign": "on"},
        "trouble": {"forced_entry": "on", "one_enters": "on", "three_tries": "off"},
    },
    "table": {
        "pace": "brisk",
        "buttons": 1,
        "step_seconds": 1.5,
        "hold_seconds": 3,
        "dim_seconds": 30,
        "blank_seconds": 60,
    },
    "panel": {"driver": "sh1106", "bus": 3, "address": 0x3D, "rotation": 180},
    "pins": {
        "pop": 4,
        "next": None,
        "undo": None,
        "buzzer": 7,
        "lamp": 8,
        "red": 9,
        "yellow": 10,
        "green": 11,
        "blue": 16,
    },
    "speech": {"enabled": True, "device": "plughw:CARD=Box", "clips": "/srv/Café"},
    "web": {"enabled": True, "host": "0.0.0.0", "port": 8081},
}


@pytest.fixture
def printed(tmp_path, capsys):
    """The JSON that a command prints about a file with these contents."""

    def run(command, contents):
        (tmp_path / "file").write_bytes(contents)
        assert main([command, str(tmp_path / "file"), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def keep_released_keys(sections, released):
    """Leaves out the keys that have been added since."""
    return {name: {key: sections[name][key] for key in keys} for name, keys in released.items()}


@pytest.mark.parametrize(("command", "flags"), FLAGS.items())
def test_each_command_has_its_flags(command, flags, capsys):
    with pytest.raises(SystemExit) as stop:
        main([command, "--help"])
    assert stop.value.code == 0
    assert set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) >= set(flags.split())


def test_the_default_settings_and_pins(printed):
    assert keep_released_keys(printed("check-config", b""), DEFAULTS) == DEFAULTS


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"], ids=ascii)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_setting_in_the_ways_that_it_may_be_typed_and_saved(printed, encoding, ending):
    contents = EVERY_KEY_AS_TYPED.replace("\n", ending).encode(encoding)
    assert keep_released_keys(printed("check-config", contents), EVERY_KEY) == EVERY_KEY


def test_replay_prints_a_lap_game(printed):
    headers = b"game: trouble\nplayers: red green blue\nrules: cars=2\n\n"
    record = headers + b"pop 6\npop 4\nfix red 4 5\ndrop green\nturn red\npop 6"
    assert (
        printed("replay", record).items()
        >= {
            "game": "trouble",
            "turn": "red",
            "options": ["enter", "move 5"],
            "finished": [],
            "dropped": ["green"],
            "players": {"red": {"cars": [-1, 5]}, "green": {"cars": [-1, -1]}, "blue": {"cars": [-1, -1]}},
        }.items()
    )


def test_replay_prints_a_race(printed):
    record = b"game: race-champions\nplayers: red green\n\npop 2\nsign guido\ncard 1 oil\n"
    assert (
        printed("replay", record).items()
        >= {
            "game": "race-champions",
            "turn": "green",
            "options": [],
            "players": {"red": {"space": 2, "tokens": 0}, "green": {"space": 0, "tokens": 0}},
            "track": ["oil", "guido", *"?" * 39],
            "repairing": ["red"],
        }.items()
    )


def test_simulate_prints_its_keys(capsys):
    words = "simulate trouble --drivers random,hard --games 2 --seed 1 --rules cars=1 side=2 --json"
    assert main(words.split()) == 0
    keys = "game rules seed games drivers players wins intervals pops pops_90th_percentile seconds_a_pop"
    assert set(json.loads(capsys.readouterr().out)) >= set(keys.split())


@pytest.mark.parametrize(
    "words",
    [
        "check-config absent",
        "replay absent",
        "export --state-dir absent",
        "simulate chess --drivers easy,easy --games 1",
        "print chess --out a.pdf",
        "speech --voice absent --out clips",
        "play --config absent",
    ],
)
def test_an_error_is_one_plain_line(words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(words.split()) != 0
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("victory-lane: ")


def test_the_make_targets():
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(targets) >= {"play", "test", "lint", "bench", "vm-test", "pictures", "generated"}
