"""Two Debian roots: the guest's own, and a workshop with the compiler that the guest must not have."""

import shutil
from functools import partial
from pathlib import Path

from hardware.image.host import cached, copy, debian_mirror, run, stamp

SUITES = ("bookworm", "trixie")
BASE = (
    "systemd,systemd-sysv,udev,dbus,kmod,e2fsprogs,dosfstools,python3,perl,ca-certificates,"
    "initramfs-tools-core,tiny-initramfs-core"
)
TOOLS = ("gcc", "make", "xz-utils", "linux-headers-amd64", "python3-dev", "python3-setuptools", "swig")
APT_INSTALL = ("apt-get", "install", "--no-install-recommends", "--yes")


def base(folder: Path, suite: str) -> Path:
    return cached(folder / "base", partial(_bootstrap, suite), suite, BASE)


def workshop(folder: Path, base: Path) -> Path:
    return cached(folder / "workshop", partial(_equip, base), stamp(base), kernel(base), *TOOLS)


def kernel(root: Path) -> str:
    (modules,) = (root / "usr/lib/modules").iterdir()
    return modules.name


def download(root: Path, *packages: str) -> list[Path]:
    """The packages, and whatever they need that the root lacks."""
    run("chroot", root, "apt-get", "clean")
    run("chroot", root, *APT_INSTALL, "--download-only", *packages)
    return sorted((root / "var/cache/apt/archives").glob("*.deb"))


def _bootstrap(suite: str, root: Path) -> None:
    options = ("--arch=amd64", "--variant=minbase", f"--include={BASE}")
    run("unshare", "--mount", "debootstrap", *options, suite, root, debian_mirror())
    run("chroot", root, "useradd", "--create-home", "pi")
    run("chroot", root, "apt-get", "update")
    _add_kernel(root)
    run("chroot", root, "apt-get", "clean")


def _add_kernel(root: Path) -> None:
    """Unpacked, not installed: its scripts would build an initramfs with every driver, which is slow to boot."""
    for deb in download(root, "linux-image-amd64"):
        if deb.match("linux-*-[0-9]*.deb"):
            run("dpkg-deb", "--extract", deb, root / "kernel")
    shutil.copytree(root / "kernel/boot", root / "boot", dirs_exist_ok=True)
    next((root / "kernel").glob("**/lib/modules")).rename(root / "usr/lib/modules")
    shutil.rmtree(root / "kernel")


def _equip(base: Path, root: Path) -> None:
    """Also leaves the kernel's sources, packed, in /usr/src."""
    copy(base, root)
    series = ".".join(kernel(base).split(".")[:2])
    tools = [tool.replace("amd64", kernel(base)) for tool in TOOLS]
    packed = download(root, f"linux-source-{series}")
    run("dpkg-deb", "--extract", next(deb for deb in packed if deb.match("linux-source-*")), root / "source")
    next((root / "source/usr/src").glob("linux-source-*.tar.xz")).rename(root / "usr/src/linux.tar.xz")
    run(
        "unshare", "--mount", "chroot", root, "env", "DEBIAN_FRONTEND=noninteractive", "INITRD=No", *APT_INSTALL, *tools
    )
