"""A folder that the installer takes for a Pi. Its PATH holds no real program that could change this computer."""

import subprocess
import sys
from pathlib import Path

from tests.programs import need

REPO = Path(__file__).parents[2]
INSTALLER = REPO / "systemd/install.sh"
STAND_IN = Path(__file__).with_name("stand_in.sh")
STOOD_IN = "apt-get chown dpkg-query id journalctl runuser sleep sync systemctl systemd-sysusers udevadm userdel"
REAL = "awk bash cat cmp cp dirname flock grep ln mkdir mv readlink rm touch"
BOOT_CONFIG = "dtparam=audio=on\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"


class ScratchPi:
    def __init__(self, folder):
        self.root, self._facts, self._programs = folder / "root", folder / "facts", folder / "programs"
        self.settings = self.root / "boot/firmware/victory-lane.toml"
        self.boot_config = self.root / "boot/firmware/config.txt"
        self.unit = self.root / "etc/systemd/system/victory-lane.service"
        self.modules = self.root / "etc/modules-load.d/victory-lane.conf"
        self.home = self.root / "opt/victory-lane"
        self.state = self.root / "var/lib/victory-lane"
        for place in ("boot/firmware", "dev", "run/systemd/system", "usr/bin", "../facts", "../programs"):
            (self.root / place).mkdir(parents=True)
        self.boot_config.write_text(BOOT_CONFIG)
        (self.root / "usr/bin/python3").symlink_to(STAND_IN)
        for name in STOOD_IN.split():
            (self._programs / name).symlink_to(STAND_IN)
        for name in REAL.split():
            (self._programs / name).symlink_to(need(name))

    def install(self, *options, **variables):
        (self._facts / "calls").write_text("")
        places = {"PATH": str(self._programs), "VICTORY_LANE_ROOT": str(self.root), "PYTHONPATH": str(REPO)}
        environment = places | {"REAL_PYTHON": sys.executable, "REAL_SYSTEMCTL": str(need("systemctl"))} | variables
        return subprocess.run([INSTALLER, *options], env=environment, capture_output=True, text=True, timeout=120)

    def calls(self, start=""):
        """What the last run asked of the stand-ins."""
        return [call for call in (self._facts / "calls").read_text().splitlines() if call.startswith(start)]

    def running(self):
        """The release that the service was last started from, if it started."""
        record = self._facts / "running"
        return Path(record.read_text().strip()) if record.exists() else None

    def reboot(self):
        """Brings the buses that config.txt turns on and whose modules are loaded."""
        for line, module, device in (("i2c_arm=on", "i2c-dev", "i2c-1"), ("spi=on", "spidev", "spidev0.0")):
            (self.root / "dev" / device).unlink(missing_ok=True)
            if f"dtparam={line}" in self.boot_config.read_text() and module in self.modules.read_text().split():
                (self.root / "dev" / device).touch()

    def links(self):
        """The folders, such as multi-user.target.wants, from which the service is started at boot."""
        folders = (path for path in self.unit.parent.iterdir() if path.is_dir())
        return {folder.name for folder in folders if (folder / self.unit.name).is_symlink()}

    def files(self):
        found = (path for path in self.root.rglob("*") if not path.is_relative_to(self.root / "run"))
        return {path: _content(path) for path in found if path.is_symlink() or path.is_file()}


def _content(path):
    return path.readlink() if path.is_symlink() else path.read_bytes()
