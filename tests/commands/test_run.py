"""`run` and `export` as real processes, with real threads and a real clock."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from firmware.commands.cli import main
from firmware.commands.run import POWER_OFF

ROOT = Path(__file__).parents[2]
QUICK = '[table]\npace = "instant"\nbuttons = 3\nhold_seconds = 1\n'


class Running:
    def __init__(self, stack, folder, settings):
        (folder / "settings.toml").write_text(settings)
        address = f"{stack.enter_context(tempfile.TemporaryDirectory())}/notify"
        self.systemd = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self.systemd.bind(address)
        self.systemd.settimeout(60)
        told = {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "300000"}
        pins = {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}
        command = [sys.executable, "-m", "tests.commands.on_a_model", "run"]
        command += ["--config", folder / "settings.toml", "--state-dir", folder / "state"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = stack.enter_context(
            subprocess.Popen(command, cwd=ROOT, env=os.environ | told | pins, text=True, **pipes)
        )
        stack.callback(self.process.kill)

    def press(self, *buttons):
        for button in buttons:
            print(button, file=self.process.stdin, flush=True)
            screen = self.process.stdout.readline().strip()
        return screen


@pytest.fixture
def run(tmp_path):
    with ExitStack() as stack:
        yield lambda settings=QUICK: Running(stack, tmp_path, settings)


def export(folder, capsys):
    assert main(["export", "--state-dir", str(folder / "state")]) == 0
    return capsys.readouterr().out


def test_it_tells_systemd_that_it_is_ready_and_keeps_feeding_the_watchdog(run):
    box = run()
    assert [box.systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
    box.process.terminate()
    assert (box.process.wait(), box.process.stderr.read()) == (0, "")


def test_export_works_while_it_runs_and_a_killed_box_resumes(run, tmp_path, capsys):
    box = run()
    box.press(*["pop"] * 14)
    record = export(tmp_path, capsys)
    assert len(record.split("\n\n")[1].splitlines()) == 10
    box.process.kill()
    box.process.wait()
    assert run().press("next") == "resume"
    assert export(tmp_path, capsys) == record
    (tmp_path / "game.txt").write_text(record)
    assert main(["replay", str(tmp_path / "game.txt")]) == 0


def test_a_second_copy_is_refused_and_the_first_plays_on(run):
    first = run()
    assert first.systemd.recv(99) == b"READY=1"
    second = run().process
    assert second.wait() == 1
    assert "another copy is already using" in second.stderr.read()
    assert first.press("pop") == "board-check"


def test_broken_settings_are_told_on_the_panel_and_the_last_good_ones_apply(run):
    good = run()
    good.press("pop")
    good.process.terminate()
    good.process.wait()
    box = run('[table]\npase = "relaxed"\n')
    assert box.press("next") == "notice"
    assert box.press(*["pop"] * 5) == "line-up"
    assert box.press("pop") != "line-up"  # only the instant pace takes a press so soon


@pytest.mark.sweep
def test_the_menus_power_off_is_an_exit_status(run):
    box = run()
    assert box.press("next menu-gate", "next", "pop", "next", "pop", "next", "pop", "next") == "power-off"
    print("pop", file=box.process.stdin, flush=True)
    assert box.process.wait() == POWER_OFF


def test_away_from_a_pi_it_says_what_is_missing_and_points_to_play(tmp_path, capsys, monkeypatch):
    def no_bus(port):
        raise FileNotFoundError(2, "No such file or directory")

    monkeypatch.setattr("smbus2.SMBus", no_bus)
    monkeypatch.setattr("firmware.devices.pins._label", lambda path: "another kind of chip")
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    (tmp_path / "settings.toml").write_text("")
    assert main(["run", "--config", str(tmp_path / "settings.toml"), "--state-dir", str(tmp_path)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert all(
        words in line for words in ("no I2C bus at /dev/i2c-1", "no Raspberry Pi GPIO chip", "victory-lane play")
    )


def test_export_with_no_game_says_so_and_makes_no_folder(tmp_path, capsys):
    assert main(["export", "--state-dir", str(tmp_path / "none")]) == 1
    assert "no game" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_undone_actions_are_not_exported(boot, tmp_path, capsys):
    rig = boot().start()
    rig.pop("3", "2")
    rig.press("undo")
    assert main(["export", "--state-dir", str(tmp_path)]) == 0
    assert capsys.readouterr().out.endswith("\n\npop 3\n")


@pytest.mark.parametrize("words", [[], ["dance"], ["run", "--fast"], ["simulate"]])
def test_wrong_arguments_are_one_line(words, capsys):
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert (stop.value.code, len(capsys.readouterr().err.splitlines())) == (2, 1)
