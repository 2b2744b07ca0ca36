"""Builds the guest: a small Debian laid out like Raspberry Pi OS, with a clone but nothing installed from it.

The guest has no network card, so what the installer will ask apt and pip for is put where they can find it.
"""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

REPO = Path(__file__).parents[3]
GUEST_FILES = Path(__file__).parent / "guest"
CLONE = "home/pi/victory-lane"
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
BASE = "systemd,systemd-sysv,udev,dbus,kmod,e2fsprogs,dosfstools,python3,perl,ca-certificates,tiny-initramfs-core"
CARD_SIZE = "2G"

SYSTEM_FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n/dev/vdb /boot/firmware vfat defaults 0 2\n",
    "etc/apt/sources.list": "deb [trusted=yes] file:/srv/debs ./\n",
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /srv/wheels\n",
    "etc/udev/rules.d/99-com.rules": 'SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"\n',  # as in Raspberry Pi OS
    "etc/modprobe.d/stub.conf": "softdep i2c_dev pre: i2c_stub\noptions i2c_stub chip_addr=0x3c\n",
    "etc/systemd/system/systemd-udev-trigger.service.d/few.conf": (
        "[Service]\nExecStart=\nExecStart=udevadm trigger --action=add -y vd? -y ttyS? -y i2c-? -y virtio?\n"
    ),
}
# Emulation is slow, and a boot is needed for every cut.
MASKED = (
    *("getty.target", "timers.target", "e2scrub_reap.service", "kmod-static-nodes.service", "systemd-binfmt.service"),
    *("dev-hugepages.mount", "dev-mqueue.mount", "sys-kernel-debug.mount", "sys-kernel-tracing.mount"),
    *("sys-kernel-config.mount", "sys-fs-fuse-connections.mount", "systemd-pstore.service"),
    *(f"modprobe@{module}.service" for module in ("configfs", "dm_mod", "drm", "efi_pstore", "fuse", "loop")),
)
UNUSED_DRIVERS = ("drivers/gpu", "drivers/net", "drivers/media", "drivers/ata", "drivers/i2c/busses", "arch/x86/kvm")


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{shlex.join(map(str, command))} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def build(folder: Path, suite: str, commit: str) -> None:
    """Leaves card.img, boot.img, vmlinuz and initrd.img in the folder. Downloads are kept for the next run."""
    root = folder / "root"
    if not (folder / "downloaded").exists():
        shutil.rmtree(root, ignore_errors=True)
        _bootstrap(root, suite)
        _add_kernel(root)
        _copy_clone(root, commit)
        _stock_apt(root, suite)
        _stock_pip(root / CLONE, root / "srv/wheels")
        (folder / "downloaded").touch()
    _copy_clone(root, commit)
    _configure(root)
    _make_disks(root, folder)


def _mirror() -> str:
    """The Debian mirror that this computer's apt uses."""
    found = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not found:
        raise RuntimeError("apt knows no Debian mirror: run apt-get update, or name one in DEBIAN_MIRROR")
    return found[0]


def _bootstrap(root: Path, suite: str) -> None:
    root.mkdir(parents=True)
    if proxy := run("apt-config", "dump", "--format", "%v", "Acquire::http::Proxy").strip():
        os.environ.setdefault("http_proxy", proxy)
    mirror = os.environ.get("DEBIAN_MIRROR") or _mirror()
    options = ("--arch=amd64", "--variant=minbase", f"--include={BASE}")
    run("unshare", "--mount", "debootstrap", *options, suite, root, mirror)
    run("chroot", root, "useradd", "--create-home", "pi")


def _add_kernel(root: Path) -> None:
    """Unpacked, not installed: its scripts would build a full initramfs, which is slow to boot."""
    run("chroot", root, "apt-get", "update")
    run("chroot", root, "apt-get", "install", "--download-only", "--no-install-recommends", "-y", "linux-image-amd64")
    for deb in (root / "var/cache/apt/archives").glob("linux-image-[0-9]*.deb"):
        run("dpkg-deb", "--extract", deb, root / "kernel")
    shutil.copytree(root / "kernel/boot", root / "boot", dirs_exist_ok=True)
    next((root / "kernel").glob("**/lib/modules")).rename(root / "usr/lib/modules")
    shutil.rmtree(root / "kernel")
    (kernel,) = (root / "usr/lib/modules").iterdir()
    for drivers in UNUSED_DRIVERS:
        shutil.rmtree(kernel / "kernel" / drivers)
    run("chroot", root, "depmod", kernel.name)
    modules = "--include-modules=virtio_pci,virtio_blk,crc32c_generic,ext4"
    run("chroot", root, "mktirfs", "-o", "/boot/tiny.img", "-m", "no", "-M", "no", modules, kernel.name)


def _copy_clone(root: Path, commit: str) -> None:
    """A commit and not the working tree, so that a result belongs to one version of the code."""
    shutil.rmtree(root / CLONE, ignore_errors=True)
    (root / CLONE).mkdir(parents=True)
    with tempfile.NamedTemporaryFile() as archive:
        run("git", "-C", REPO, "archive", "--output", archive.name, commit)
        run("tar", "--extract", "--file", archive.name, "--directory", root / CLONE)
    run("chroot", root, "chown", "-R", "pi:", f"/{CLONE}")


def _stock_apt(root: Path, suite: str) -> None:
    plan = run("chroot", root, f"/{CLONE}/systemd/install.sh", "--dry-run", "--speaker")
    (line,) = (line for line in plan.splitlines() if "apt-get install" in line)
    wanted = [word for word in line.split()[2:] if word[0] != "-" and "=" not in word and word != "python3-lgpio"]
    run("chroot", root, "apt-get", "clean")
    run("chroot", root, "apt-get", "install", "--download-only", "--no-install-recommends", "-y", *wanted)
    debs = root / "srv/debs"
    debs.mkdir()
    for deb in (root / "var/cache/apt/archives").glob("*.deb"):
        deb.rename(debs / deb.name.replace("%", ""))
    _pack_lgpio(debs, PYTHONS[suite])
    (debs / "Packages").write_text("\n".join(map(_index_entry, debs.glob("*.deb"))))
    shutil.rmtree(root / "var/lib/apt/lists")


def _index_entry(deb: Path) -> str:
    data = deb.read_bytes()
    place = f"Filename: ./{deb.name}\nSize: {len(data)}\nSHA256: {hashlib.sha256(data).hexdigest()}\n"
    return run("dpkg-deb", "--field", deb) + place


def _download(folder: Path, *arguments: str) -> bool:
    command = [sys.executable, "-m", "pip", "download", "--only-binary", ":all:", "--dest", folder, *arguments]
    return subprocess.run(command, capture_output=True).returncode == 0


def _pack_lgpio(debs: Path, python: str) -> None:
    """Only Raspberry Pi's archive has python3-lgpio. This one holds lgpio's wheel, or nothing if there is none."""
    with tempfile.TemporaryDirectory() as name:
        wheels, package = Path(name), Path(name, "package")
        (package / "DEBIAN").mkdir(parents=True)
        _download(wheels, "--python-version", python, "--platform", "manylinux_2_34_x86_64", "lgpio>=0.2")
        for wheel in wheels.glob("*.whl"):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(package / "usr/lib/python3/dist-packages")
        fields = "Package: python3-lgpio\nVersion: 0.2\nArchitecture: amd64\nMaintainer: vm-test\nDescription: lgpio\n"
        (package / "DEBIAN/control").write_text(fields)
        run("dpkg-deb", "--build", package, debs / "python3-lgpio.deb")


def _stock_pip(clone: Path, wheels: Path) -> None:
    """Only wheels without compiled code, which are all that a Zero W can count on."""
    project = tomllib.loads((clone / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["project"]["optional-dependencies"]["web"]]
    if not _download(wheels, *wanted, *project["build-system"]["requires"], "typing_extensions"):
        raise RuntimeError("pip cannot download the project's dependencies")
    for wheel in [wheel for wheel in wheels.iterdir() if not wheel.name.endswith("-none-any.whl")]:
        wheel.unlink()
        _download(wheels, "--no-deps", "--platform", "any", "==".join(wheel.name.split("-")[:2]))


def _configure(root: Path) -> None:
    units = "etc/systemd/system"
    copies = {
        "agent.sh": "usr/local/sbin/vm-agent",
        "agent.service": f"{units}/vm-agent.service",
        "probe.conf": f"{units}/victory-lane.service.d/probe.conf",
        "sitecustomize.py": "srv/probe/sitecustomize.py",
    }
    texts = SYSTEM_FILES | {place: (GUEST_FILES / name).read_text() for name, place in copies.items()}
    for place, text in texts.items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        (root / place).write_text(text)
    (root / "boot/firmware").mkdir(exist_ok=True)
    run("chroot", root, "groupadd", "--force", "--system", "i2c")
    run("chroot", root, "systemctl", "enable", "vm-agent")
    run("chroot", root, "systemctl", "mask", *MASKED)


def _make_disks(root: Path, folder: Path) -> None:
    run("chroot", root, "mkfs.vfat", "-C", "/boot.img", "32768")
    (root / "boot.img").replace(folder / "boot.img")
    shutil.copy(next((root / "boot").glob("vmlinuz-*")), folder / "vmlinuz")
    shutil.copy(root / "boot/tiny.img", folder / "initrd.img")
    (folder / "card.img").unlink(missing_ok=True)
    features = ("-O", "^orphan_file", "-E", "lazy_itable_init=0,lazy_journal_init=0")
    run("mke2fs", "-q", "-t", "ext4", *features, "-d", root, folder / "card.img", CARD_SIZE)
