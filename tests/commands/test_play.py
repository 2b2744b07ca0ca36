"""`play`, in a terminal and without one, and from a wheel away from the checkout."""

import fcntl
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import sys
import termios
import zipfile
from pathlib import Path

import pytest

from firmware.desktop import glyphs
from firmware.devices import bitmaps

ROOT = Path(__file__).parents[2]
PLAY = [sys.executable, "-m", "firmware", "play"]


@pytest.mark.sweep
def test_without_a_terminal_it_demonstrates_and_touches_no_save(tmp_path):
    done = subprocess.run([*PLAY, "--state-dir", tmp_path], cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Over to Red." in done.stdout.decode()
    assert list(tmp_path.iterdir()) == []


def test_in_an_80_by_24_terminal_keys_are_buttons_and_the_real_pixels_fit(boot, tmp_path):
    rig = boot()
    first = glyphs.braille(rig.model.bitmap())
    rig.press("next")
    rig.wait(1)
    second = glyphs.braille(rig.model.bitmap())
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    before, shown = termios.tcgetattr(theirs), bytearray()

    def wait_for(rows):
        while not all(row.encode() in shown.rpartition(b"\x1b[H")[2] for row in [*rows, "Q quit"]):
            assert select.select([ours], [], [], 60)[0]
            shown.extend(os.read(ours, 65536))
        return re.sub(r"\x1b\[[0-9;?]*.", "", shown.rpartition(b"\x1b[H")[2].decode()).splitlines()

    environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
    command = [*PLAY, "--state-dir", tmp_path / "play"]
    with subprocess.Popen(command, cwd=ROOT, stdin=theirs, stdout=theirs, env=environment) as process:
        try:
            lines = wait_for(first)
            assert len(lines) <= 24
            assert max(map(len, lines)) <= 80
            os.write(ours, b"n")
            wait_for(second)
            os.write(ours, b"q")
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert termios.tcgetattr(theirs) == before
    os.close(ours)
    os.close(theirs)


def test_every_pixel_has_its_own_dot_in_the_terminal():
    for draw in (glyphs.braille, glyphs.blocks):
        one_pixel = (
            bytes(index) + bytes([1 << bit]) + bytes(1023 - index) for index in (0, 1, 1023) for bit in range(8)
        )
        assert len({tuple(draw(bitmap)) for bitmap in (bitmaps.BLANK, *one_pixel)}) == 25


@pytest.mark.sweep
def test_a_wheel_holds_every_file_and_plays_away_from_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for package in ("engine", "firmware"):
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "import setuptools.build_meta as backend; backend.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == files
        wheel.extractall(site)
    where = "import firmware, sys; from firmware.commands.cli import main; print(firmware.__file__); sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", where, "play"], cwd=site, stdin=subprocess.DEVNULL, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode().startswith(str(site))
