import os
import select
import signal
import subprocess
import sys

import pytest

from firmware.doctor import service

BORROWER = """
from firmware.doctor import service
with service.pause(service.read_status(), print):
    print("paused", flush=True)
    input()
"""


@pytest.mark.parametrize(
    ("load", "enabled", "active", "advice"),
    [
        ("loaded", "enabled", "active", ""),
        ("not-found", "", "inactive", "install.sh"),
        ("masked", "masked", "inactive", "unmask"),
        ("loaded", "disabled", "active", "enable"),
        ("loaded", "enabled", "inactive", "start"),
        ("loaded", "enabled", "activating", "journalctl"),
    ],
)
def test_each_state_has_its_advice(load, enabled, active, advice):
    finding = service.check_service({"LoadState": load, "UnitFileState": enabled, "ActiveState": active})
    assert finding.failed == bool(advice)
    assert advice in finding.advice


@pytest.mark.parametrize(("state", "calls"), [("activating", ["stop", "start"]), ("inactive", [])])
def test_a_restarting_service_is_paused_and_a_stopped_one_left_alone(systemd, state, calls):
    (systemd / "state").write_text(state)
    with service.pause(service.read_status(), print) as free:
        assert free
        assert (systemd / "log").read_text().split() == calls[:1]
    assert (systemd / "log").read_text().split() == calls


def test_a_service_that_does_not_come_back_is_reported(systemd):
    findings = []
    with service.pause(service.read_status(), findings.append):
        (systemd / "refuse-start").touch()
    assert [(finding.failed, finding.detail) for finding in findings] == [(True, "did not start again")]


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGHUP, signal.SIGTERM, signal.SIGKILL], ids=str)
def test_the_service_starts_again_however_doctor_ends(systemd, signal_number):
    os.mkfifo(systemd / "started")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with (
        open(systemd / "started", "r+b", buffering=0) as started,
        subprocess.Popen([sys.executable, "-c", BORROWER], start_new_session=True, **pipes) as doctor,
    ):
        assert doctor.stdout.readline() == b"paused\n"
        assert service.read_status()["ActiveState"] == "inactive"
        os.killpg(doctor.pid, signal_number)
        assert select.select([started], [], [], 30)[0]
    assert service.read_status()["ActiveState"] == "active"
