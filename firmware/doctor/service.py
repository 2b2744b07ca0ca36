"""The systemd service: its state, and pausing it so that doctor can use the pins."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from firmware.doctor.findings import Finding, by_system, fault, good

SUBJECT = "Service"
UNIT = "victory-lane.service"
_READ_THE_LOG = by_system(
    "put the other faults here right; if there are none, read journalctl -u victory-lane -n 30",
    "put the other faults here right; if there are none, the log above says why",
)

# A process of its own stops the service, and starts it when its input closes. That happens however
# doctor ends, even by SIGKILL or a dropped SSH connection.
_PAUSE_SCRIPT = f"""
trap '' HUP INT TERM PIPE
systemctl --no-ask-password stop {UNIT} || exit
echo stopped
read -r _
systemctl --no-ask-password start {UNIT}
"""


def read_status() -> dict[str, str]:
    """The unit's properties, or none where systemd is not running."""
    command = ["systemctl", "show", "--property=LoadState,UnitFileState,ActiveState,SubState", UNIT]
    try:
        shown = subprocess.run(command, capture_output=True, text=True, check=True, timeout=30).stdout
    except (OSError, subprocess.SubprocessError):
        return {}
    return dict(line.split("=", 1) for line in shown.splitlines() if "=" in line)


def check_service(unit: dict[str, str]) -> Finding:
    if unit.get("LoadState") == "masked":
        return fault(SUBJECT, "masked", by_system("sudo systemctl unmask victory-lane"))
    if unit.get("LoadState") != "loaded":
        return fault(SUBJECT, "not installed", by_system("run sudo systemd/install.sh from the clone, on the Pi"))
    if unit.get("UnitFileState") != "enabled":
        return fault(SUBJECT, "does not start at boot", by_system("sudo systemctl enable --now victory-lane"))
    if unit.get("ActiveState") == "active":
        return good(SUBJECT, "running, and starts at boot")
    if unit.get("ActiveState") == "inactive":
        return fault(
            SUBJECT, "stopped", by_system("sudo systemctl start victory-lane", "unplug the box, and plug it in again")
        )
    return fault(SUBJECT, f"not ready ({unit.get('SubState')})", _READ_THE_LOG)


@contextmanager
def pause(unit: dict[str, str], report: Callable[[Finding], None]) -> Iterator[bool]:
    """Yields whether the service is now stopped. It is started again afterwards only if it was running."""
    if unit.get("ActiveState", "inactive") in ("inactive", "failed"):
        yield True
        return
    pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
    pauser = subprocess.Popen(
        ["/bin/sh", "-c", _PAUSE_SCRIPT], stdin=pipe, stdout=pipe, stderr=quiet, start_new_session=True
    )
    stopped = False
    try:
        stopped = bool(pauser.stdout and pauser.stdout.readline())
        if not stopped:
            report(
                fault(
                    SUBJECT,
                    "could not be paused to borrow the pins",
                    by_system("run sudo victory-lane doctor", "unplug the box, and plug it in again"),
                )
            )
        yield stopped
    finally:
        pauser.communicate()
        if stopped:
            again = good(SUBJECT, "running again")
            report(fault(SUBJECT, "did not start again", _READ_THE_LOG) if pauser.returncode else again)
