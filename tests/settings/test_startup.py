import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from firmware.settings.model import Settings
from firmware.settings.review import LAST_GOOD
from firmware.settings.startup import load
from tests.settings.sample import CLEAN, UNDERSTOOD

ROOT = Path(__file__).parents[2]
BROKEN = "[table]\npase = 'brisk'\n"
PROBLEM = "line 2: unknown key 'pase': did you mean pace?"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text(CLEAN, encoding="utf-16")
    return path


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


def test_no_file_means_the_defaults_even_after_a_good_one(file, state):
    assert load(file, state) == (UNDERSTOOD, None)
    assert load(None, state) == (Settings(), None)


def test_a_broken_or_missing_file_gives_the_last_good_settings(file, state):
    load(file, state)
    file.write_text(BROKEN)
    assert load(file, state) == (UNDERSTOOD, PROBLEM)
    file.unlink()
    assert load(file, state) == (UNDERSTOOD, "there is no such file")


def test_the_panel_gets_three_mistakes_and_the_lines_of_the_rest(file, state):
    file.write_text(BROKEN + "buttons = 2\nscan =\n" + "?\n" * 8)
    assert load(file, state)[1] == (
        f"{PROBLEM} line 3: buttons cannot be '2': use 1, 3 or auto; line 4: there is no value after the =; "
        "and 8 more, on lines 5, 6, 7, 8, 9, 10 and later"
    )


def test_without_a_usable_copy_a_broken_file_gives_the_defaults(file, state):
    file.write_text(BROKEN)
    assert load(file, state) == (Settings(), PROBLEM)
    state.mkdir()
    (state / LAST_GOOD).write_bytes(bytes(100))
    assert load(file, state) == (Settings(), PROBLEM)


def test_the_copy_is_written_only_when_the_file_changes(file, state):
    load(file, state)
    os.utime(state / LAST_GOOD, (0, 0))
    load(file, state)
    assert (state / LAST_GOOD).stat().st_mtime == 0
    file.write_text(CLEAN.replace("8081", "8082"))
    load(file, state)
    file.write_text(BROKEN)
    assert load(file, state)[0].web.port == 8082


def test_a_full_sd_card_leaves_the_old_copy_whole(file, state, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    load(file, state)
    monkeypatch.setattr(os, "fsync", full)
    file.write_text("[web]\nport = 9000")
    settings, problem = load(file, state)
    assert (settings.web.port, problem) == (9000, None)
    assert {path.name: path.read_text() for path in state.iterdir()} == {LAST_GOOD: CLEAN}


def test_a_state_folder_that_cannot_be_made_is_ignored(file):
    assert load(file, file / "state") == (UNDERSTOOD, None)


@pytest.mark.parametrize(
    ("text", "loaded"),
    [
        ((ROOT / "firmware/settings/template.toml").read_text(), []),
        ("# Zoë\n[game]\n[table]\npace = 'brisk'", []),
        ("[game]\nname = 'trouble'", ["engine", "difflib"]),
    ],
    ids=["the template", "box settings", "game settings"],
)
def test_a_boot_with_unchanged_settings_loads_only_what_the_file_needs(file, state, text, loaded):
    file.write_text(text, encoding="utf-8")
    load(file, state)
    script = (
        "import sys; from pathlib import Path; from firmware.settings.startup import load;"
        "assert load(Path(sys.argv[1]), Path(sys.argv[2]))[1] is None;"
        "print(*(name for name in ('bs4', 'engine', 'difflib', 'dataclasses') if name in sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, file, state], cwd=ROOT, text=True).split() == loaded
