"""One boot of the card on QEMU's Pi 3, which has no network card.

QEMU does not run the Pi's firmware, so the kernel, the initramfs, the device tree and the command line are taken off
the card here. The guest's clock counts instructions, 2 ns each, so no time-out depends on the host's speed.
"""

import base64
import json
import socket
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hardware.image.host import copy, run
from tests.tools.image import card_files
from tests.tools.image.i2c_trace import I2cTrace
from tests.tools.vm.failure import Failure, expect
from tests.tools.vm.finger import LINES
from tests.tools.vm.port import Port
from tests.tools.vm.qemu_guest import GUEST_FILES, QemuGuest

_TREE = "bcm2837-rpi-3-b.dtb"
_GPIO, _TIMER = 0x3F200000, 0x3F003004
# QEMU's GPIO block has no inputs, so the tree moves its registers to spare memory, where the host can write them.
_SHADOW = 0x3E000000
_LEVELS, _EVENTS = _SHADOW + 0x34, _SHADOW + 0x40
_ALL_UP = sum(1 << line for line in LINES.values())
_WORDS = (
    "console=ttyS1,115200",
    # QEMU has no VideoCore and no I2S, and its DMA would spin for ever on a sound. A loopback card takes their place.
    "modprobe.blacklist=vchiq,bcm2835_vchiq,snd_bcm2835,snd_soc_bcm2835_i2s",
)
_LOOPBACK_CARD = "modules_load=snd_aloop snd_aloop.id=MAX98357A"
_AGENT = """[Unit]
DefaultDependencies=no
[Service]
ImportCredential=agent
ExecStart=sh %d/agent /dev/ttyAMA0
"""


class PiRig(NamedTuple):
    qemu: Path  # Debian's, unpacked
    folder: Path  # for this guest's files
    update: Path  # the file that was built with the image
    words: str = ""  # more for the kernel's command line
    chip: str = "ssd1306"
    address: int | None = 0x3C  # of the I2C panel, if there is one
    has_helpers: bool = True  # the agent and the loopback card, which a timed boot does without


def credential(name: str, text: str) -> str:
    """Gives systemd a file through the kernel's command line, so that the card stays as it was built."""
    return f"systemd.set_credential_binary={name}:{base64.b64encode(text.encode()).decode()}"


def extra_unit(name: str, text: str) -> str:
    return f"{credential(f'systemd.extra-unit.{name}', text)} systemd.wants={name}"


class EmulatedPi(QemuGuest):
    boot_seconds = 900

    def __init__(self, rig: PiRig, source: Path) -> None:
        """Boots a copy of the card `source`, or that card itself if it is the one that the last boot left."""
        self.rig = rig
        self.image, self.console, trace = (rig.folder / name for name in ("card.img", "console.log", "i2c.log"))
        if source != self.image:
            copy(source, self.image)
        trace.write_bytes(b"")
        self._seconds = 0.0
        self.wires = I2cTrace(trace, rig.chip, self.seconds)
        ours, theirs = zip(*(socket.socketpair() for _ in range(3)), strict=True)
        agent, qtest, monitor = (link.fileno() for link in theirs)
        # A blank EEPROM takes every byte and reads as 0, which to the box is a panel that is on.
        panel = f"at24c-eeprom,bus=i2c-bus.1,address={rig.address},rom-size=256,writable=false"
        command = [
            *_qemu_program(rig.qemu),
            *("-machine", "raspi3b", "-accel", "tcg", "-icount", "shift=1", "-S"),
            *("-display", "none", "-audio", "none", "-nic", "none", "-no-reboot"),
            *_play_the_firmware(self.image, rig),
            *("-drive", f"file={self.image},if=sd,format=raw"),
            *("-chardev", f"socket,id=agent,fd={agent}", "-serial", "chardev:agent", "-serial", f"file:{self.console}"),
            *("-chardev", f"socket,id=qtest,fd={qtest}", "-object", "qtest,id=finger,chardev=qtest,log=none"),
            *("-chardev", f"socket,id=monitor,fd={monitor}", "-mon", "monitor,mode=control"),
            *(("-device", panel) if rig.address else ()),
            *("-trace", "i2c_send", "-trace", "i2c_event", "-D", trace),
        ]
        self._start(command, ours[0], theirs)
        self._registers, self._monitor = Port(ours[1]), Port(ours[2])
        self._poke(f"writel {_LEVELS} {_ALL_UP}")  # the pull-ups
        self._poke(f"writel {_GPIO + 0x10} {0o44 << 24}")  # the SD card's pins, as the firmware leaves them
        self._poke(f"writel {_GPIO + 0x14} {0o4444}")
        self._ask_qemu("qmp_capabilities")
        self._ask_qemu("cont")

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        self._registers.close()
        self._monitor.close()

    def seconds(self) -> float:
        """Since the kernel started. Once the guest is off, it is the last time that was read."""
        with suppress(Failure):
            self._seconds = self._poke(f"readl {_TIMER}") / 1e6
        return self._seconds

    def instructions(self) -> int:
        """Since the kernel started, on all four cores together."""
        return self._ask_qemu("query-replay")["icount"]

    def wait(self, seconds: float) -> None:
        """By the guest's clock."""
        end = self.seconds() + seconds
        while self.seconds() < end:
            expect(self.is_on, f"the guest is off: see {self.console}")
            self.wires.catch_up()
            time.sleep(0.01)

    def set_button(self, button: str, is_down: bool) -> None:
        """Raises the GPIO interrupt until the kernel's own driver has acknowledged it, if it is listening yet."""
        bit = 1 << LINES[button]
        self._poke(f"writel {_LEVELS} {_ALL_UP & ~bit if is_down else _ALL_UP}")
        if not bit & self._poke(f"readl {_SHADOW + 0x58}"):  # falling edges are not asked for
            return
        self._poke(f"writel {_EVENTS} {bit | 1}")  # the acknowledgement overwrites the 1
        self._poke("set_irq_in /machine/soc/peripherals/ic gpu-irq 49 1")
        end = self.seconds() + 1
        while self._poke(f"readl {_EVENTS}") & 1 and self.seconds() < end:
            pass
        self._poke("set_irq_in /machine/soc/peripherals/ic gpu-irq 49 0")
        self._poke(f"writel {_EVENTS} 0")

    def _poke(self, command: str) -> int:
        self._registers.send(command)
        answer = (self._registers.line(120) or "").split()
        expect(answer[:1] == ["OK"], f"QEMU did not take {command}: see {self.console}")
        return int(answer[1], 16) if answer[1:] else 0

    def _ask_qemu(self, command: str) -> dict:
        self._monitor.send(json.dumps({"execute": command}))
        while line := self._monitor.line(120):
            if "return" in (answer := json.loads(line)):
                return answer["return"]
        raise Failure(f"QEMU did not answer {command}")


def _qemu_program(unpacked: Path) -> list[str | Path]:
    """Through its own loader, since its C library may be newer than the host's."""
    (loader,) = unpacked.glob("usr/lib/*-linux-gnu/ld-linux-*.so.?")
    program = (loader, "--library-path", loader.parent, unpacked / "usr/bin/qemu-system-aarch64")
    return ["env", f"QEMU_MODULE_DIR={loader.parent}/qemu", *program]


def _play_the_firmware(card: Path, rig: PiRig) -> list[str | Path]:
    config = card_files.read_file(card, "config.txt").replace("=", " ").split()
    names = config[config.index("kernel") + 1], config[config.index("initramfs") + 1], _TREE
    kernel, initramfs, tree = (card_files.copy_out(card, name, rig.folder) for name in names)
    run("fdtput", "--auto-path", "--type=x", tree, "/system", "linux,revision", "a02082")
    run("fdtput", "--delete", tree, "/soc/spi@7e204000", "dmas")  # QEMU's SPI has no DMA
    run("fdtput", "--remove", tree, "/soc/serial@7e201000/bluetooth")  # the agent has that port
    ranges = run("fdtget", "--type=x", tree, "/soc", "ranges").split()
    run("fdtput", "--type=x", tree, "/soc", "ranges", *ranges, "7d000000", f"{_SHADOW:x}", "1000")
    run("fdtput", "--type=x", tree, "/soc/gpio@7e200000", "reg", "7d000000", "b4")
    words = [card_files.read_file(card, "cmdline.txt").strip(), *_WORDS, rig.words]
    if rig.has_helpers:
        words += [
            _LOOPBACK_CARD,
            credential("agent", (GUEST_FILES / "agent.sh").read_text()),
            extra_unit("agent.service", _AGENT),
        ]
    return ["-kernel", kernel, "-initrd", initramfs, "-dtb", tree, "-append", " ".join(words)]
