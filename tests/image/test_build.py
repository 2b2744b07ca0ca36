"""What can be checked of the image without building or booting it."""

import re
import shutil
import subprocess
import sys
from itertools import pairwise

import pytest

from firmware.image import requests
from firmware.image.system import REPORT, System
from hardware.image import card as layout
from hardware.image import host, licences
from hardware.image.root import SHARED_WITH_THE_INSTALLER
from tests.programs import need
from tests.tools.image import card_files

FILES = host.REPO / "systemd/image"
UNITS = FILES / "root/etc/systemd/system"


def verify(folder, spoil=str):
    """`verify` wants each program to exist, so the copies run this Python."""
    shutil.copytree(UNITS, folder)
    shutil.copy(host.REPO / "systemd/victory-lane.service", folder)
    for path in folder.rglob("*.*"):
        if path.is_file():
            path.write_text(spoil(re.sub(r"(?m)^ExecStart=\S+", f"ExecStart={sys.executable}", path.read_text())))
    units = [path for path in folder.glob("victory-lane*") if path.is_file()]
    return subprocess.run([need("systemd-analyze"), "verify", "--recursive-errors=no", *units], capture_output=True)


def test_systemd_accepts_the_images_units_and_would_notice_a_misspelling_in_a_drop_in(tmp_path):
    done = verify(tmp_path / "units")
    assert done.returncode == 0, done.stderr
    assert verify(tmp_path / "spoiled", lambda text: text.replace("OnFailure", "OnFailur")).returncode != 0


def test_the_image_gives_the_game_no_privilege_and_keeps_no_copy_of_what_it_shares():
    _, _, service = (UNITS / "victory-lane.service.d/image.conf").read_text().partition("[Service]\n")
    assert service == f"ExecStartPost=+/bin/rm -f {System().runtime}/unready-starts\n"
    for name, place in SHARED_WITH_THE_INSTALLER.items():
        assert not (FILES / "root" / place).exists()
        assert (
            f'$clone/systemd/{name.replace("victory-lane", "$name")}"' in (host.REPO / "systemd/install.sh").read_text()
        )


def test_the_scripts_and_units_name_the_places_that_the_code_does():
    assert f"ListenStream={requests.SOCKET}\n" in (UNITS / "victory-lane-helper.socket").read_text()
    init, report = (FILES / "init").read_text(), (FILES / "root/usr/lib/victory-lane/write-report").read_text()
    assert all(str(System().partition(name)) in init for name in ("boot", "saves", "updates"))
    assert all(REPORT in text for text in (init, report, (FILES / "boot/README.txt").read_text()))
    assert f"runtime={System().runtime}\n" in report


def test_root_hands_over_the_devices_that_the_rules_do(card, monkeypatch):
    given = {}
    monkeypatch.setattr(shutil, "chown", lambda device, group: given.update({device.name: group}))
    card.system.path("/dev").mkdir()
    for name in ("gpiochip0", "i2c-1", "spidev0.0", "mmcblk0"):
        card.system.path(f"/dev/{name}").touch(0o600)
    card.power_on()
    assert given == {"gpiochip0": "gpio", "i2c-1": "i2c", "spidev0.0": "spi"}
    rules = re.findall(r'GROUP="(\w+)", MODE="(\d+)"', (host.REPO / "systemd/victory-lane.rules").read_text())
    modes = {name: card.system.path(f"/dev/{name}").stat().st_mode & 0o777 for name in given}
    assert rules == [(group, f"{modes[name]:04o}") for name, group in given.items()]


def test_the_partitions_fill_the_card_without_overlapping():
    partitions = (layout.BOOT, layout.ROOT, layout.SAVES, layout.UPDATES)
    assert all(first.start + first.size == second.start for first, second in pairwise(partitions))
    assert layout.UPDATES.offset + layout.UPDATES.size * layout.MIB == layout.CARD_BYTES


def test_the_overlay_compiles():
    subprocess.run([need("dtc"), "--quiet", "--symbols", "--out", "/dev/null", FILES / "parts.dts"], check=True)


@pytest.mark.sweep
def test_a_packed_card_has_sound_file_systems_with_their_files(tmp_path):
    for program in ("sfdisk", "mkfs.vfat", "mcopy", "mkfs.ext4"):
        need(program)
    System(tmp_path / "root").state.mkdir(parents=True)
    shutil.copytree(FILES / "boot", tmp_path / "boot")
    layout.pack(image := tmp_path / "card.img", tmp_path / "boot", tmp_path / "root", tmp_path)
    assert card_files.read_file(image, "config.txt") == (FILES / "boot/config.txt").read_text()
    for partition, name in ((layout.ROOT, "var"), (layout.SAVES, "games"), (layout.UPDATES, "lost+found")):
        host.run("e2fsck", "-f", "-n", f"{image}?offset={partition.offset}")
        assert f"/{name}/" in host.run("debugfs", "-R", "ls -p", f"{image}?offset={partition.offset}")


def test_each_package_is_listed_with_its_licences(tmp_path):
    files = {
        "var/lib/dpkg/status": "Package: dash\nVersion: 0.5\nDescription: a\n shell\n\nPackage: old\nVersion: 1\n",
        "usr/share/doc/dash/copyright": "License: BSD-3-Clause\n\nFiles: x\nLicense: GPL-2+\n\nLicense: GPL-2+\n",
        "usr/share/doc/old/copyright": "See /usr/share/common-licenses/GPL-3.\n",
        "usr/share/doc/linux/copyright": "Ours.\n",
        "kernel/DEBIAN/control": "Package: linux\nVersion: 6.12\n",
        "site/luma-1.dist-info/METADATA": "Name: luma\nVersion: 1\nLicense-Expression: MIT\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    lines = licences.list_packages(tmp_path, [tmp_path / "kernel"], tmp_path / "site", "v").splitlines()
    assert {"dash 0.5: BSD-3-Clause; GPL-2+", "old 1: GPL-3", "luma 1: MIT", "victory-lane v: MIT"} <= set(lines)
    assert "linux 6.12: terms of its own, in its copyright file" in lines


def test_without_root_the_build_names_what_it_needs(monkeypatch):
    need("apt-get")
    monkeypatch.setattr(host.os, "geteuid", lambda: 1000)
    with pytest.raises(host.HostError, match=r"run make image with sudo: .* install no-such-package$"):
        host.install_packages(["dpkg", "no-such-package"], "make image")


def test_a_cached_folder_is_made_again_only_when_its_sources_change_or_it_broke_off(tmp_path):
    made = []
    for source in ("a", "a", "b"):
        host.cached(tmp_path / "folder", made.append, source)
    with pytest.raises(host.HostError):
        host.cached(tmp_path / "folder", lambda folder: host.run("false"), "c")
    host.cached(tmp_path / "folder", made.append, "b")
    assert len(made) == 3
