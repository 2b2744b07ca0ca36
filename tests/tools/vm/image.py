"""Builds the guest's card: a small Debian laid out like Raspberry Pi OS, with a clone but nothing installed from it."""

import shutil
import struct
from pathlib import Path

from hardware.image.host import REPO, check_out, copy, run, use_the_hosts_proxy
from tests.tools.vm import debian, modules, offline_packages
from tests.tools.vm.qemu_guest import GUEST_FILES
from tests.tools.vm.sd_card import SECTOR

CLONE = "home/pi/victory-lane"
MIB = 1 << 20
BOOT_AT, ROOT_AT, CARD_SIZE = MIB, 32 * MIB, 1024 * MIB
DISK_ID = 0x0C0FFEE0

SYSTEM_FILES = {
    "etc/fstab": (
        f"PARTUUID={DISK_ID:08x}-01 /boot/firmware vfat defaults 0 2\n"
        f"PARTUUID={DISK_ID:08x}-02 / ext4 defaults,noatime 0 1\n"
    ),
    "etc/apt/sources.list": "deb [trusted=yes] file:/srv/debs ./\n",
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /srv/wheels\n",
    "etc/modules-load.d/bench.conf": "bench\n",
    "etc/initramfs-tools/conf.d/guest": "MODULES=list\nFSTYPE=ext4\nCOMPRESS=gzip\nRESUME=none\n",
    "etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\ncrc32c_generic\next4\n",
}
COPIES = {
    "usr/local/sbin/vm-agent": GUEST_FILES / "agent.sh",
    "etc/systemd/system/vm-agent.service": GUEST_FILES / "agent.service",
    "etc/systemd/system/hold.service": GUEST_FILES / "hold.service",
    "etc/systemd/system/stock-die.service": GUEST_FILES / "stock-die.service",
    "srv/stock_die.py": REPO / "tests/tools/bench/inside/stock_die.py",
}
MASKED = ("getty.target", "timers.target")  # nobody logs in, and no chore may start in the middle of a measurement
UNUSED = (
    *("drivers/gpu", "drivers/net", "drivers/ata", "drivers/i2c/busses", "drivers/scsi", "drivers/infiniband"),
    *("drivers/media/[!m]*", "drivers/staging", "drivers/iio", "drivers/comedi", "arch/x86/kvm", "net", "sound/soc"),
    *("sound/pci", "fs/xfs", "fs/btrfs", "fs/ocfs2", "fs/smb", "fs/nfs*"),
)


def build(folder: Path, suite: str, commit: str) -> None:
    """Leaves blank.img, vmlinuz and the initrds in the folder. Downloads are kept for the next run."""
    use_the_hosts_proxy()
    base = debian.base(folder, suite)
    workshop = debian.workshop(folder, base)
    root = folder / "root"
    shutil.rmtree(root, ignore_errors=True)
    copy(base, root)
    _copy_clone(root, commit)
    plan = run("chroot", root, f"/{CLONE}/systemd/install.sh", "--dry-run", "--speaker")
    copy(offline_packages.debs(folder, base, workshop, plan), root / "srv/debs")
    copy(offline_packages.wheels(folder, workshop, root / CLONE), root / "srv/wheels")
    _fit_modules(root, modules.build(folder, workshop))
    _configure(root)
    _make_boot_files(root, folder)
    _make_card(root, folder / "blank.img")
    shutil.rmtree(root)


def _copy_clone(root: Path, commit: str) -> None:
    check_out(commit, root / CLONE)
    run("chroot", root, "chown", "-R", "pi:", f"/{CLONE}")


def _fit_modules(root: Path, built: Path) -> None:
    version = debian.kernel(root)
    tree = root / "usr/lib/modules" / version
    for pattern in UNUSED:
        for unused in (tree / "kernel").glob(pattern):
            shutil.rmtree(unused, ignore_errors=True)
    copy(built, tree / "extra")
    run("chroot", root, "depmod", version)


def _make_boot_files(root: Path, folder: Path) -> None:
    """A guest whose power is cut boots through initramfs-tools, as Raspberry Pi OS does. That runs fsck before it
    mounts the card, and Linux 6.1 cannot mount a torn journal without it. A timed guest has only a tiny initrd."""
    version = debian.kernel(root)
    run("chroot", root, "mkinitramfs", "-o", "/virtio.initrd", version)
    drivers = "--include-modules=nfit,nd_pmem,crc32c_generic,ext4"
    run("chroot", root, "mktirfs", "-o", "/nvdimm.initrd", "-m", "no", "-M", "no", drivers, version)
    for name in ("virtio.initrd", "nvdimm.initrd"):
        (root / name).replace(folder / name)
    (root / f"boot/vmlinuz-{version}").replace(folder / "vmlinuz")


def _configure(root: Path) -> None:
    for place, text in (SYSTEM_FILES | {place: file.read_text() for place, file in COPIES.items()}).items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        (root / place).write_text(text)
    shutil.rmtree(root / "var/lib/apt/lists")
    (root / "boot/firmware").mkdir()
    run("chroot", root, "systemctl", "enable", "vm-agent")
    run("chroot", root, "systemctl", "mask", *MASKED)


def _partition(kind: int, start: int, end: int) -> bytes:
    return struct.pack("<4xB3xII", kind, start // SECTOR, (end - start) // SECTOR)


def _make_card(root: Path, card: Path) -> None:
    run("chroot", root, "mkfs.vfat", "-C", "/boot.img", str((ROOT_AT - BOOT_AT) // 1024))
    table = _partition(0x0C, BOOT_AT, ROOT_AT) + _partition(0x83, ROOT_AT, CARD_SIZE)
    with card.open("wb") as file:
        file.write(struct.pack("<440xI2x64sH", DISK_ID, table, 0xAA55).ljust(BOOT_AT, b"\0"))
        file.write((root / "boot.img").read_bytes())
        file.truncate(CARD_SIZE)
    (root / "boot.img").unlink()
    options = ("-b", "4096", "-O", "^orphan_file", "-E", f"offset={ROOT_AT},lazy_itable_init=0,lazy_journal_init=0")
    run("mke2fs", "-q", "-F", "-t", "ext4", *options, "-d", root, card, f"{(CARD_SIZE - ROOT_AT) // MIB}M")
