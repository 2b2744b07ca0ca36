"""One boot of the guest under QEMU, from power-on to power-off or the cut."""

import socket
import threading
from pathlib import Path
from typing import NamedTuple

from hardware.image.host import copy
from tests.tools.vm.port import Port
from tests.tools.vm.qemu_guest import QemuGuest
from tests.tools.vm.sd_card import SdCard, serve
from tests.tools.vm.wires import Wires

KERNEL_LINE = "rootfstype=ext4 fsck.repair=yes console=ttyS0 quiet mitigations=off cryptomgr.notests no_timer_check"


class Rig(NamedTuple):
    """How a guest is booted."""

    kernel: Path  # the folder with vmlinuz and the initrds
    folder: Path  # for this guest's files
    words: str = ""  # more for the kernel's command line
    usb_speaker: bool = False
    # The guest's clock counts instructions, 2 ns each, so that the host's load cannot change a timing.
    # Its card is then plain memory, and it runs only while the host waits for it.
    counted: bool = False
    kvm: bool = False  # only if asked for, because even a look at it can hang a host that is a virtual machine itself


class Machine(QemuGuest):
    def __init__(self, rig: Rig, source: Path) -> None:
        """Boots a copy of the card `source`."""
        self.rig, self.source, self.rests_between_commands = rig, source, rig.counted
        self.image, self.console, recording = (rig.folder / name for name in ("card.img", "console.log", "wires.bin"))
        copy(source, self.image)
        recording.write_bytes(b"")
        self.wires = Wires(recording)
        self.card = SdCard(self.image, self.wires.moment)
        ours, theirs = zip(*(socket.socketpair() for _ in range(3)), strict=True)
        card, agent, finger = [link.fileno() for link in theirs]
        command = [
            *_qemu_command(rig),
            *(_counted(rig, self.image) if rig.counted else _free_running(rig, card)),
            *("-serial", f"file:{self.console}", "-debugcon", f"file:{recording}"),
            *("-chardev", f"socket,id=agent,fd={agent}", "-serial", "chardev:agent"),
            *("-chardev", f"socket,id=finger,fd={finger}", "-serial", "chardev:finger"),
            *(_usb_speaker(rig.folder) if rig.usb_speaker else ()),
        ]
        self._start(command, ours[1], theirs)
        self._disk = threading.Thread(target=serve, args=(self.card, ours[0]), daemon=True)
        self._disk.start()
        self.finger = Port(ours[2])

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        self.finger.close()
        self.card.close()

    def kill(self) -> None:
        self.card.has_power = False  # QEMU's socket outlives the signal by longer than a flush
        super().kill()
        self._disk.join()


def _qemu_command(rig: Rig) -> list[str]:
    return [
        *("qemu-system-x86_64", "-smp", "1", "-m", "512,slots=1,maxmem=2G", "-kernel", f"{rig.kernel}/vmlinuz"),
        *("-accel", "kvm" if rig.kvm and not rig.counted else "tcg"),  # KVM cannot count instructions
        *("-cpu", "Nehalem,+rdrand"),  # a Pi has a source of random numbers too
        *("-nodefaults", "-display", "none", "-nic", "none", "-no-reboot"),
    ]


def _free_running(rig: Rig, card: int) -> list[str]:
    return [
        *("-initrd", f"{rig.kernel}/virtio.initrd"),
        *("-append", f"root=/dev/vda2 {KERNEL_LINE} {rig.words}"),
        *("-drive", f"if=virtio,cache=writeback,format=raw,file.driver=nbd,file.server.type=fd,file.server.str={card}"),
    ]


def _counted(rig: Rig, image: Path) -> list[str]:
    """A disk would answer in the host's time, while the guest's clock raced ahead."""
    return [
        *("-icount", "shift=1,sleep=off", "-initrd", f"{rig.kernel}/nvdimm.initrd"),
        *("-append", f"root=/dev/pmem0p2 {KERNEL_LINE} {rig.words}"),
        *("-machine", "nvdimm=on", "-device", "nvdimm,memdev=card"),
        *("-object", f"memory-backend-file,id=card,mem-path={image},size={image.stat().st_size}"),
    ]


def _usb_speaker(folder: Path) -> list[str]:
    return [
        *("-audiodev", f"wav,id=room,path={folder}/speaker.wav"),
        *("-device", "qemu-xhci", "-device", "usb-audio,audiodev=room"),
    ]
