"""A box to examine: a Pi's files in a folder, a modelled panel, and mock pins."""

from firmware.desktop.panel_model import PanelModel, behind_smbus
from firmware.doctor.checkup import examine

PINMUX = "sys/kernel/debug/pinctrl/20200000.gpio-pinctrl-bcm2835/pinmux-pins"


class FakePi:
    def __init__(self, root, factory):
        self.root, self.factory = root, factory
        self.panel = PanelModel()
        self.state = root / "state"
        self.state.mkdir(parents=True)
        self.put("settings.toml", b"")
        self.put("proc/device-tree/model", b"Raspberry Pi Zero W Rev 1.1\0")
        self.put(PINMUX, b"Pinmux settings per pin\n")
        self.put("proc/mounts", b"/dev/mmcblk0p2 / ext4 rw 0 0\n")
        self.put("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (400_000).to_bytes(4))
        self.put("dev/gpiochip0", b"pinctrl-bcm2835").chmod(0o666)
        self.put("dev/i2c-1", b"").chmod(0o666)

    def put(self, name, data):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def examine(self):
        findings = []
        with behind_smbus(self.panel):
            examine(self.root / "settings.toml", self.state, findings.append, self.root)
        return findings

    def finding(self, subject):
        [finding] = (finding for finding in self.examine() if finding.subject == subject)
        return finding

    def faults(self):
        return {finding.subject: finding for finding in self.examine() if finding.failed}
