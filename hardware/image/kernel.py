"""The kernel's part of the image: its modules in the root, and what the Pi's firmware loads from the boot partition."""

import lzma
import shutil
from pathlib import Path

from hardware.image.host import copy, empty, run

MODELS = ("2837-rpi-3-a-plus", "2837-rpi-3-b", "2837-rpi-3-b-plus", "2837-rpi-zero-2-w", "2711-rpi-4-b")
_PI_FIRMWARE = ("bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat")
_EARLY_MODULES = (
    *("bcm2835_rng", "iproc_rng200"),  # or the first roll of the die would wait for randomness
    *("bcm2835", "fixed", "gpio_regulator", "sdhci_iproc"),  # the SD card: the first on a Pi 3, the others on a Pi 4
    *("crc32c_generic", "ext4", "vfat", "nls_cp437", "nls_ascii"),
    *("i2c_bcm2835", "i2c_dev", "spi_bcm2835"),
)
_UNUSED = (
    *("drivers/gpu", "drivers/media", "drivers/staging/media", "drivers/scsi", "drivers/ata", "drivers/infiniband"),
    *("drivers/iio", "drivers/md", "drivers/bluetooth", "net/bluetooth", "drivers/net/ethernet", "drivers/net/can"),
    *("drivers/net/wireless/[!bv]*", "sound/pci", "sound/soc/sof", "sound/soc/qcom", "sound/soc/mediatek"),
    *("fs/xfs", "fs/btrfs", "fs/bcachefs", "fs/f2fs", "fs/ocfs2", "fs/gfs2", "fs/smb", "fs/nfs*", "fs/ceph"),
)


def add_modules(root: Path, kernel: Path) -> None:
    """The box has no use for a graphics driver, Bluetooth or a network cable."""
    copy(kernel / "usr/lib/modules", root / "usr/lib/modules")
    for pattern in _UNUSED:
        for unused in (root / "usr/lib/modules").glob(f"*/kernel/{pattern}"):
            shutil.rmtree(unused)
    run("depmod", "--basedir", root, _release(root))


def add_boot_files(boot: Path, root: Path, kernel: Path, pi_firmware: Path, files: Path, work: Path) -> None:
    """`files` is systemd/image/."""
    for name in _PI_FIRMWARE:
        shutil.copy(pi_firmware / "usr/lib/raspi-firmware" / name, boot)
    shutil.copy(kernel / f"boot/vmlinuz-{_release(root)}", boot / "vmlinuz")
    run("dtc", "--quiet", "--symbols", "--out", work / "parts.dtbo", files / "parts.dts")
    for model in MODELS:
        (tree,) = kernel.glob(f"usr/lib/linux-image-*/broadcom/bcm{model}.dtb")
        run("fdtoverlay", "--input", tree, "--output", boot / tree.name, work / "parts.dtbo")
    _make_initramfs(empty(work / "initramfs"), root, files / "init", boot / "initrd.img")


def _make_initramfs(folder: Path, root: Path, init: Path, archive: Path) -> None:
    """Nothing in it is compressed, since a Pi reads it sooner than it could unpack it."""
    for name in ("bin", "boot", "dev", "modules", "root"):
        (folder / name).mkdir()
    shutil.copy(init, folder)
    shutil.copy(root / "usr/bin/busybox", folder / "bin")
    for applet in (
        "dmesg",
        "insmod",
        "ln",
        "mkdir",
        "mount",
        "poweroff",
        "seq",
        "switch_root",
        "tail",
        "umount",
        "usleep",
    ):
        (folder / "bin" / applet).symlink_to("busybox")
    query = ("--config=/dev/null", "--dirname", root, "--set-version", _release(root), "--all", "--show-depends")
    steps = (line.split() for line in run("modprobe", *query, *_EARLY_MODULES).splitlines())
    for number, module in enumerate(dict.fromkeys(Path(step[1]) for step in steps if step[0] == "insmod")):
        (folder / f"modules/{number:02}-{module.stem}").write_bytes(lzma.decompress(module.read_bytes()))
    names = "".join(f"{path.relative_to(folder)}\n" for path in sorted(folder.rglob("*")))
    run("cpio", "--create", "--format=newc", "--reproducible", "--directory", folder, "--file", archive, given=names)


def _release(root: Path) -> str:
    (modules,) = (root / "usr/lib/modules").iterdir()
    return modules.name
