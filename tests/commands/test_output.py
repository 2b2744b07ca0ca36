"""With nowhere to print, a command fails with one plain line."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
QUICK = ["--help", "check-config settings.toml"]
SLOW = [
    "replay record.txt",
    "export --state-dir state",
    "simulate trouble --drivers easy,easy --games 1",
    "print trouble --out board.pdf --state-dir state",
    "doctor --no-input --state-dir state",
    "play",
]
COMMANDS = [*QUICK, *(pytest.param(words, marks=pytest.mark.sweep) for words in SLOW)]


@pytest.fixture
def run(tmp_path):
    (tmp_path / "settings.toml").write_text("web.port = 81")
    (tmp_path / "record.txt").write_text("game: die\n\npop 1\n")
    shutil.copytree(ROOT / "tests/storage/format-1", tmp_path / "state")

    def run(words, redirection="", unbuffered="", stdout=None):
        done = subprocess.run(
            ["sh", "-c", f'exec "$0" -m firmware {words} {redirection}', sys.executable],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": unbuffered, "GPIOZERO_PIN_FACTORY": "mock"},
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
        )
        return done.returncode, done.stderr

    return run


@pytest.mark.parametrize("words", COMMANDS)
@pytest.mark.parametrize(
    ("redirection", "cause"),
    [(">&-", "it is closed"), (">/dev/full", "No space left on device")],
    ids=["closed", "full"],
)
def test_output_that_is_closed_or_full(run, words, redirection, cause):
    assert run(words, redirection) == (1, f"victory-lane: standard output: {cause}\n")


@pytest.mark.parametrize("words", QUICK)
def test_unbuffered_output_that_is_full(run, words):
    assert run(words, ">/dev/full", unbuffered="1") == (1, "victory-lane: standard output: No space left on device\n")


@pytest.mark.parametrize("words", COMMANDS)
def test_a_pipe_that_nobody_reads_ends_the_command_quietly(run, words):
    out, into = os.pipe()
    os.close(out)
    with open(into, "w") as pipe:
        assert run(words, stdout=pipe) == (1, "")


def test_closed_output_does_not_hide_the_commands_own_error(run):
    assert run("check-config absent", ">&-") == (1, "victory-lane: absent: there is no such file\n")
