"""Turns Debian's root into the box's: read-only, with no login, and with nothing of the host that built it."""

import shutil
from pathlib import Path

from firmware import paths
from firmware.image.system import USER, System
from hardware.image.debian import Debian
from hardware.image.host import copy

# Raise the number when an update would no longer work on the cards that are out there. The rest names its Python.
KIND = "debian-13-arm64 1"

_UNITS = "etc/systemd/system"
SHARED_WITH_THE_INSTALLER = {
    "victory-lane.service": f"{_UNITS}/victory-lane.service",
    "victory-lane.sysusers": "etc/sysusers.d/victory-lane.conf",
    "victory-lane.rules": "etc/udev/rules.d/99-victory-lane.rules",
}
_REMOVED = (
    # These hold the host's mirror, name server or times, or would give every box the same identity.
    *(
        "etc/apt",
        "var/lib/apt",
        "var/log/apt",
        "var/cache/debconf",
        "var/cache/ldconfig",
        "etc/resolv.conf",
        "etc/*-",
        "var/lib/dbus/machine-id",
    ),
    *("etc/dpkg/dpkg.cfg.d/*", "run/*", "tmp/*"),
    "usr/lib/udev/rules.d/90-alsa-restore.rules",  # no mixer's levels are stored
    f"{_UNITS}/*.wants",  # NetworkManager and the chores start only if they are asked for
    "usr/lib/systemd/system-generators/systemd-[!d]*",  # for fstab, consoles and SSH, of which the box has none
)
_MASKED = (
    *("getty.target", "systemd-logind.service", "systemd-user-sessions.service", "timers.target"),  # nobody logs in
    *("systemd-binfmt.service", "proc-sys-fs-binfmt_misc.automount"),
    *("modprobe@i2c_dev.service", "modprobe@spidev.service"),  # the initramfs and the kernel have these already
    # These would write to the root.
    *("systemd-random-seed.service", "systemd-firstboot.service", "systemd-machine-id-commit.service"),
    *("alsa-restore.service", "alsa-state.service", "systemd-rfkill.service", "systemd-rfkill.socket"),
)


def configure(root: Path, source: Path, debian: Debian) -> None:
    for pattern in _REMOVED:
        for path in list(root.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    copy(source / "systemd/image/root", root)
    for name, place in SHARED_WITH_THE_INSTALLER.items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source / "systemd" / name, root / place)
    system = System(root)
    system.path(paths.IMAGE_KIND).write_text(f"{KIND}\n")
    for emptied in ("etc/machine-id", "etc/resolv.conf"):
        (root / emptied).write_text("")
    for folder in (system.boot, system.state, root / _UNITS / "multi-user.target.wants"):
        folder.mkdir(parents=True)
    links: dict[str, str | Path] = {
        "opt/victory-lane/current": System().runtime / "release",
        "var/lib/dbus/machine-id": "/etc/machine-id",
        "usr/local/bin/victory-lane": "/opt/victory-lane/current/bin/victory-lane",
        f"{_UNITS}/multi-user.target.wants/victory-lane.service": "../victory-lane.service",
        **{f"{_UNITS}/{unit}": "/dev/null" for unit in _MASKED},
    }
    for link, target in links.items():
        (root / link).symlink_to(target)
    debian.run_inside(root, "sh", "-ec", f"systemd-sysusers; chown {USER}: {paths.INSTALLED_STATE}; rm -f /etc/*-")
