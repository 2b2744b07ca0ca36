"""What the image holds and does not hold, read without a guest."""

import re
import socket
from pathlib import Path
from urllib.parse import urlsplit

from hardware.image.card import ROOT
from hardware.image.host import CACHE, REPO, debian_mirror, run
from hardware.image.root import SHARED_WITH_THE_INSTALLER
from tests.tools.image import card_files
from tests.tools.image.trial import PiTrial


def _names_of_the_host() -> list[str]:
    """A short host name would be found anywhere, so the files that hold one are compared instead."""
    servers = re.findall(r"(?m)^nameserver (?!127\.)(\S+)", Path("/etc/resolv.conf").read_text())
    host = [socket.gethostname()] * (len(socket.gethostname()) >= 10)
    return [str(CACHE), str(REPO), urlsplit(debian_mirror()).netloc, *servers, *host]


def holds_nothing_of_the_host(trial: PiTrial) -> None:
    root = trial.rig.folder / "root"
    root.mkdir()
    run("debugfs", "-R", f"rdump / {root}", f"{trial.installed}?offset={ROOT.offset}")
    for name in card_files.list_files(trial.installed):
        card_files.copy_out(trial.installed, name, root / "boot/firmware")
    names = "|".join(map(re.escape, _names_of_the_host()))
    key = r"\A(?!\x7fELF)(?s:.*?)-----BEGIN [A-Z ]*PRIVATE KEY"  # GnuTLS has public ones for its self-tests
    forbidden = re.compile(f"{names}|{key}".encode())
    files = [path for path in root.rglob("*") if path.is_file() and not path.is_symlink()]
    found = [
        f"{path.relative_to(root)}: {match[0][-60:]}"
        for path in files
        if (match := forbidden.search(path.read_bytes()))
    ]
    found += [str(path.relative_to(root)) for path in files if path.suffix in (".gpg", ".asc") or path.name == "sshd"]
    found += [name for name in ("etc/machine-id", "etc/resolv.conf") if (root / name).read_text()]
    found += ["etc/hostname"] * ((root / "etc/hostname").read_text() != "victory-lane\n")
    found += re.findall(r"(?m)^[^:\n]+:(?![!*])", (root / "etc/shadow").read_text())
    trial.report(not found, "holds no mirror, key, name or password", f"{found}" if found else f"in {len(files)} files")

    differ = [
        name
        for name, place in SHARED_WITH_THE_INSTALLER.items()
        if (root / place).read_text() != (REPO / "systemd" / name).read_text()
    ]
    trial.report(not differ, "has the installer's unit, user and rules", f"{differ or 'byte for byte'}")

    listing = card_files.read_file(trial.installed, "packages.txt")
    packages = [path.stem.partition(":")[0] for path in root.glob("var/lib/dpkg/info/*.list")]
    packages += ["raspi-firmware", *(f"linux-image-{path.name}" for path in root.glob("usr/lib/modules/*"))]
    packages += [path.name.split("-")[0] for path in root.glob("opt/**/site-packages/*.dist-info")]
    missing = [
        name for name in packages if not re.search(rf"(?mi)^{re.escape(name).replace('_', '[._]')} \S+: \S", listing)
    ]
    trial.report(not missing, "lists its packages and their licences", f"{missing or len(packages)}")
