"""A folder that root's programs take for the card image. Mounts are links, and no program that it runs is real."""

import json
import shutil
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from firmware import paths
from firmware.image import helper
from firmware.image.prepare import prepare
from firmware.image.releases import VERSION_FILE
from firmware.image.saves import GAMES
from firmware.image.status import read_status
from firmware.image.system import Finished, System
from firmware.image.update_file import HEADER_BYTES, Version, write_update
from firmware.settings.review import TEMPLATE

KIND = "test system"
FACTORY = Version("2030-01-01-0123456", 1000, KIND)


class ScratchCard:
    def __init__(self, folder):
        self.system = system = System(folder / "root", self._run)
        self.partitions = {name: folder / name for name in ("boot", "saves", "updates")}
        self.boot, self.games = self.partitions["boot"], self.partitions["saves"] / GAMES
        self.broken = set()  # the partitions that e2fsck cannot repair
        self.nmcli = Finished(0, "")  # what it says to `connection up`
        self.has_radio, self.is_boot_writable = True, False
        self.commands, self.log, self._mounts = [], StringIO(), {}
        for each in (self.boot, self.games, self.partitions["updates"], system.factory, system.state):
            each.mkdir(parents=True)
        for file, text in ((paths.IMAGE_KIND, KIND), ("/proc/self/mounts", "")):
            system.path(file).parent.mkdir(parents=True)
            system.path(file).write_text(text)
        (system.factory / VERSION_FILE).write_text(FACTORY.to_json())
        for place in (self.boot / system.settings.name, system.factory / helper.BLANK_SETTINGS):
            shutil.copy(TEMPLATE, place)

    def power_on(self):
        for folder in list(self._mounts)[::-1]:
            self._unmount(folder)
        shutil.rmtree(self.system.path("/run"), ignore_errors=True)
        return self.start_game()

    def start_game(self, gets_ready=True):
        """Returns the status that the game would read."""
        with redirect_stdout(self.log):
            prepare(self.system)
        if gets_ready:
            (self.system.runtime / "unready-starts").unlink()
        return read_status(self.system)

    def ask(self, job, **details):
        with redirect_stdout(self.log):
            return helper.answer(self.system, json.dumps({"job": job, **details}))

    def add_update(self, name, made=2000, system=KIND):
        """In place of a squashfs, it holds what its version file would."""
        version, payload = Version(name, made, system), self.boot.with_name("payload")
        payload.write_text(version.to_json().ljust(2000))
        write_update(path := self.boot / f"{name}.update", version, payload)
        return path

    @property
    def running(self):
        return Version.from_json((self.system.runtime / "release" / VERSION_FILE).read_text()).name

    @property
    def restarts(self):
        return sum(command[:2] == ["systemctl", "restart"] for command in self.commands)

    def _run(self, command):
        self.commands.append(command)
        match command:
            case ["e2fsck", *_, device]:
                return Finished(8 * (Path(device).name in self.broken), "")
            case ["mkfs.ext4", *_, device]:
                self.broken.discard(name := Path(device).name)
                shutil.rmtree(self.partitions[name])
                self.partitions[name].mkdir()
            case ["mount", "-o", remount, _]:
                self.is_boot_writable = remount == "remount,rw"
            case ["mount", "-t", kind, "-o", _, source, folder]:
                return self._mount(kind, Path(source), Path(folder))
            case ["umount", folder]:
                self._unmount(Path(folder))
            case ["nmcli", *_, "up", _]:
                return self.nmcli
            case ["nmcli", *_, "device"]:
                return Finished(0, "loopback:unmanaged" + "\nwifi:disconnected" * self.has_radio)
        return Finished(0, "")

    def _mount(self, kind, source, folder):
        if not (kind in ("ext4", "vfat") or source.exists()):
            return Finished(32, f"{source} does not exist")
        if kind == "squashfs":
            target = self.boot.with_name(f"unpacked-{source.stem}")
            target.mkdir(exist_ok=True)
            (target / VERSION_FILE).write_bytes(source.read_bytes()[HEADER_BYTES:])
        else:
            target = source.resolve() if kind == "none" else self.partitions[source.name]
        shutil.rmtree(folder)
        folder.symlink_to(target)
        self._mounts[folder] = kind
        self._list_mounts()
        return Finished(0, "")

    def _unmount(self, folder):
        del self._mounts[folder]
        folder.unlink()
        folder.mkdir()
        self._list_mounts()

    def _list_mounts(self):
        lines = (f"device {folder} {kind}\n" for folder, kind in self._mounts.items())
        self.system.path("/proc/self/mounts").write_text("".join(lines))
