import os

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware.devices import pins
from tests.doctor.bench import FakePi

# Keeps the service's state in the file beside it, and logs each stop and start.
SYSTEMCTL = """#!/bin/sh
cd "${0%/*}"
case "$*" in
show*) printf 'LoadState=loaded\\nUnitFileState=enabled\\nActiveState=%s\\n' "$(cat state)" ;;
*" stop "*) [ ! -e refuse-stop ] && echo inactive >state && echo stop >>log ;;
*" start "*) [ ! -e refuse-start ] && echo active >state && echo start >>log &&
    { [ ! -p started ] || echo >started; } ;;
esac
"""


@pytest.fixture(autouse=True)
def systemd(tmp_path, monkeypatch):
    """The folder of a stand-in systemctl, so that no test can pause a real box."""
    folder = tmp_path / "systemd"
    folder.mkdir()
    (folder / "systemctl").write_text(SYSTEMCTL)
    (folder / "systemctl").chmod(0o755)
    (folder / "state").write_text("active")
    (folder / "log").touch()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return folder


@pytest.fixture
def box(tmp_path, monkeypatch):
    factory = MockFactory(pin_class=MockPWMPin)
    factory.reset()
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", factory)
    monkeypatch.setattr(pins, "_label", lambda chip: chip.read_text())  # a plain file answers no ioctl
    yield FakePi(tmp_path / "pi", factory)
    factory.reset()
