"""The unit as systemd reads it. `make vm-test` runs it."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from firmware.paths import INSTALLED_SETTINGS, INSTALLED_STATE
from firmware.speech.espeak import Espeak
from tests.programs import need
from tests.systemd.scratch_pi import REPO

UNIT = (REPO / "systemd/victory-lane.service").read_text()


def values(key):
    return [line.removeprefix(f"{key}=") for line in UNIT.splitlines() if line.startswith(f"{key}=")]


def analyze(folder, text, *arguments):
    """`verify` wants the program to exist, so the copy runs this Python."""
    copy = folder / "victory-lane.service"
    copy.write_text(text.replace(values("ExecStart")[0].split()[0], sys.executable))
    return subprocess.run([need("systemd-analyze"), *arguments, copy], capture_output=True, text=True)


def test_systemd_accepts_every_line_and_would_notice_a_misspelling(tmp_path):
    verify = ("verify", "--recursive-errors=no")
    done = analyze(tmp_path, UNIT, *verify)
    assert done.returncode == 0, done.stderr
    assert analyze(tmp_path, UNIT.replace("WatchdogSec", "WatchdogSecs"), *verify).returncode != 0


def test_exposure_is_at_most_3_and_would_be_more_without_the_limits(tmp_path):
    security = ("security", "--offline=true", "--threshold=30")
    done = analyze(tmp_path, UNIT, *security)
    assert done.returncode == 0, done.stdout
    assert analyze(tmp_path, UNIT.replace("CapabilityBoundingSet=\n", ""), *security).returncode != 0


def test_it_is_watched_and_restarted_without_limit_and_waits_for_no_network():
    assert (values("Type"), values("Restart"), values("StartLimitIntervalSec")) == (["notify"], ["always"], ["0"])
    assert int(values("WatchdogSec")[0]) > 0
    assert "network" not in " ".join(values("After") + values("Wants") + values("Requires"))


def test_it_waits_for_its_settings_and_not_for_the_rest_of_the_boot_and_still_stops_in_order():
    assert values("DefaultDependencies") == ["no"]
    waits_for = " ".join(values("After")).split()
    assert "boot-firmware.mount" in waits_for
    assert not [name for name in waits_for if name.endswith(".target")]
    assert values("Conflicts") == values("Before") == ["shutdown.target"]


def test_no_limit_hides_the_hardware():
    assert values("PrivateDevices") == values("ProcSubset") == []
    assert {"char-gpiochip rw", "char-i2c rw", "char-spi rw", "char-alsa rw"} <= set(values("DeviceAllow"))
    assert {"gpio", "i2c", "spi", "audio"} <= set(values("SupplementaryGroups")[0].split())


def system_calls(group):
    listing = subprocess.run([need("systemd-analyze"), "syscall-filter", group], capture_output=True, text=True)
    names = re.findall(r"(?m)^ +([@\w-]+)$", listing.stdout)
    return {call for name in names for call in (system_calls(name) if name.startswith("@") else [name])}


@pytest.mark.sweep
@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_espeak_speaks_within_the_limits_and_writes_nothing(tmp_path, monkeypatch):
    traced, trace, home = tmp_path / "espeak-ng", tmp_path / "trace", tmp_path / "home"
    traced.write_text(f'#!/bin/sh\nexec strace -f -o "{trace}" {need("espeak-ng")} "$@"\n')
    traced.chmod(0o755)
    home.mkdir()
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("HOME", str(home))
    assert Espeak("en-us", "175", patience=60).speak("Four.").seconds > 0.2
    allowed, refused = values("SystemCallFilter")
    calls = set(re.findall(r"(?m)^\d+ +(\w+)\(", trace.read_text()))
    assert "execve" in calls
    assert calls <= system_calls(allowed) - system_calls(refused.removeprefix("~"))
    assert set(re.findall(r"socket\((AF_\w+)", trace.read_text())) <= set(values("RestrictAddressFamilies")[0].split())
    assert list(home.iterdir()) == []


def test_it_uses_the_places_where_the_other_commands_look():
    arguments = values("ExecStart")[0].split()[1:]
    assert arguments == ["run", "--config", str(INSTALLED_SETTINGS), "--state-dir", str(INSTALLED_STATE)]
    assert values("StateDirectory") == [INSTALLED_STATE.name]


@pytest.mark.parametrize(
    ("status", "powers_off"), [("10", True), ("0", False), ("1", False), ("ABRT", False), ("", False)]
)
def test_only_the_menus_status_powers_off(tmp_path, status, powers_off):
    stand_in = tmp_path / "systemctl"
    stand_in.write_text('#!/bin/sh\necho "$@"\n')
    stand_in.chmod(0o755)
    command = shlex.split(values("ExecStopPost")[0].removeprefix("+").replace("$$", "$"))
    environment = {"PATH": os.fspath(tmp_path), "EXIT_STATUS": status}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert ("poweroff" in done.stdout) == powers_off


def test_the_user_and_every_group_that_the_unit_or_a_rule_names_are_made(tmp_path):
    (tmp_path / "etc").mkdir()
    subprocess.run([need("systemd-sysusers"), "--root", tmp_path, REPO / "systemd/victory-lane.sysusers"], check=True)
    made = {line.partition(":")[0] for line in (tmp_path / "etc/group").read_text().splitlines()}
    in_rules = set(re.findall(r'GROUP="(\w+)"', (REPO / "systemd/victory-lane.rules").read_text()))
    assert {"gpio", "i2c", "spi"} == in_rules <= set(values("SupplementaryGroups")[0].split()) <= made
    assert re.search(
        rf"(?m)^{values('User')[0]}:.*:{INSTALLED_STATE}:.*nologin$", (tmp_path / "etc/passwd").read_text()
    )
