"""Debian 13 for the image: its root, the packages that are only unpacked, and its QEMU for the build host."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hardware.image.host import REPO, cached, debian_mirror, empty, run

SUITE = "trixie"
PYTHON = "3.13"
PACKAGES = (
    *("systemd", "systemd-sysv", "udev", "dbus", "kmod", "e2fsprogs", "busybox-static"),
    *("python3", "python3-spidev", "alsa-utils", "espeak-ng"),
    *("network-manager", "wpasupplicant", "dnsmasq-base", "iw", "wireless-regdb", "firmware-brcm80211"),
)
_LEFT_OUT = ("man", "info", "locale", "doc", "lintian", "bash-completion", "zsh")  # of /usr/share
_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
_DEVICES = {"null": 3, "zero": 5, "full": 7, "random": 8, "urandom": 9}


class Debian:
    """Everything is kept in the cache folder, and fetched again when Debian changes one of the packages."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        security = debian_mirror("Debian-Security", "DEBIAN_SECURITY_MIRROR")
        self._sources = [
            f"deb [signed-by={_KEYRING}] {debian_mirror()} {SUITE} main non-free-firmware",
            f"deb [signed-by={_KEYRING}] {security} {SUITE}-security main non-free-firmware",
        ]
        self._apt = ("-c", self._configure_apt(cache / "apt"))
        run("apt-get", *self._apt, "update", "--error-on=any")

    def root(self) -> Path:
        """It has no apt, so it needs no mirror and no key."""
        plan = run("apt-get", *self._apt, "install", "--simulate", "--no-install-recommends", "?essential", *PACKAGES)
        versions = sorted(" ".join(line.split()[1:3]) for line in plan.splitlines() if line.startswith("Inst "))
        return cached(self._cache / "debian", self._bootstrap, *versions, *_LEFT_OUT)

    def kernel(self) -> Path:
        depends = run("apt-cache", *self._apt, "depends", "linux-image-arm64").split()
        return self.unpacked(depends[depends.index("Depends:") + 1])

    def unpacked(self, package: str) -> Path:
        """Its files, and its description in DEBIAN/control. None of its scripts is run."""
        uri = run("apt-get", *self._apt, "download", "--print-uris", package)
        return cached(self._cache / "unpacked" / package, partial(self._unpack, package), uri)

    def qemu(self) -> Path:
        """Debian 12's own QEMU is too old for the Pi's kernel, so this one is unpacked with its libraries."""
        options = ("--variant=extract", "--skip=chroot/mount", "--include=qemu-system-arm,qemu-user")
        extract: Callable[[Path], None] = partial(self._mmdebstrap, (), options)
        return cached(self._cache / "qemu", extract, SUITE, *options)

    def run_inside(self, root: Path, *command: str | Path) -> str:
        """Runs an arm64 program of that root, with none of the host's environment."""
        environment = ("env", "--ignore-environment", "PATH=/usr/sbin:/usr/bin", "LANG=C.UTF-8")
        return run(*self._where_arm64_runs(), *environment, "chroot", root, *command)

    def _where_arm64_runs(self) -> tuple[str | Path, ...]:
        if subprocess.run(["arch-test", "arm64"], capture_output=True).returncode == 0:
            return ("unshare", "--mount")
        return (sys.executable, REPO / "hardware/image/run_arm64.py", self.qemu() / "usr/bin/qemu-aarch64")

    def _bootstrap(self, root: Path) -> None:
        (root / "dev").mkdir()
        for name, minor in _DEVICES.items():  # mmdebstrap could not make them inside a user namespace
            run("mknod", "--mode=666", root / "dev" / name, "c", "1", str(minor))
        options = (
            *("--mode=root", "--variant=essential", "--arch=arm64", f"--include={','.join(PACKAGES)}"),
            "--skip=check/empty,check/qemu,chroot/mount/dev,chroot/mount/sys",
            *(f"--dpkgopt=path-exclude=/usr/share/{name}/*" for name in _LEFT_OUT),
            "--dpkgopt=path-include=/usr/share/doc/*/copyright",
        )
        self._mmdebstrap((*self._where_arm64_runs(), "unshare", "--pid", "--fork"), options, root)

    def _mmdebstrap(self, wrapper: tuple[str | Path, ...], options: tuple[str, ...], root: Path) -> None:
        run(*wrapper, "mmdebstrap", *options, SUITE, root, *self._sources)

    def _unpack(self, package: str, folder: Path) -> None:
        downloads = empty(self._cache / "downloads")
        run("env", f"--chdir={downloads}", "apt-get", *self._apt, "download", package)
        run("dpkg-deb", "--raw-extract", *downloads.iterdir(), folder)

    def _configure_apt(self, folder: Path) -> Path:
        """An apt state of its own, for arm64, in which nothing is installed."""
        for name in ("lists/partial", "cache/archives/partial", "nothing"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / "status").touch()
        (folder / "sources.list").write_text("".join(f"{source}\n" for source in self._sources))
        options = {
            "Dir::Etc::sourcelist": folder / "sources.list",
            "Dir::Etc::sourceparts": folder / "nothing",
            "Dir::Etc::preferencesparts": folder / "nothing",
            "Dir::State::lists": folder / "lists",
            "Dir::State::status": folder / "status",
            "Dir::Cache": folder / "cache",
            "APT::Architecture": "arm64",
            "APT::Architectures": "arm64",
        }
        (folder / "apt.conf").write_text("".join(f'{name} "{value}";\n' for name, value in options.items()))
        return folder / "apt.conf"
