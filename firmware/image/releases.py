"""The updates partition, and which release runs: a new one on trial, the one that last started, or the factory copy."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from firmware.durable import replacing, write_file
from firmware.errors import BoxError
from firmware.image.status import Status
from firmware.image.system import System
from firmware.image.update_file import HEADER_BYTES, SUFFIX, Update, Version, verify

TRIES = 2  # so that one pulled plug is not taken for a bad update
VERSION_FILE = "version.json"  # in each release


class Choice(NamedTuple):
    """It is replaced with one rename. Updates are named by their checksums, and "" is the factory copy."""

    current: str = ""
    trial: str = ""
    tries: int = 0
    set_aside: tuple[str, ...] = ()


class Releases:
    def __init__(self, system: System) -> None:
        self._system, self._folder = system, system.runtime / "updates"

    def use_factory_copy(self) -> Status:
        """For this start only. It needs no partition but the root."""
        return self._use(self._system.factory)

    def use_chosen(self) -> Status:
        """Counts a try, if an update is on trial. Raises BoxError or OSError if the partition cannot be used."""
        self._system.mount_checked("updates", self._folder)
        choice = self._read()
        if choice.trial and choice.tries >= TRIES:
            return self._roll_back(choice, "it did not start")
        if choice.trial:
            self._write(choice._replace(tries=choice.tries + 1))
        try:
            status = self._use_update(choice.trial or choice.current)._replace(set_aside=choice.set_aside)
        except (BoxError, OSError, ValueError) as error:
            if not (choice.trial or choice.current):
                raise
            return self._roll_back(choice, str(error))
        return status._replace(is_on_trial=True, news=("updated",)) if choice.trial else status

    def install(self, update: Update) -> None:
        """It goes on trial at the game's next start. Until the copy is whole and checked, nothing has changed."""
        if not self._system.is_mounted(self._folder):  # beyond repair, and it holds nothing of the family's
            self._system.run("mkfs.ext4", "-q", "-F", "-T", "largefile", self._system.partition("updates"))
            self._system.mount_checked("updates", self._folder)
        choice = self._read()
        self._remove_all_but(choice.current, choice.trial)
        with replacing(self._file(update.checksum)) as draft:
            shutil.copyfile(update.path, draft)
            verify(update._replace(path=draft))
        set_aside = tuple(each for each in choice.set_aside if each != update.checksum)
        self._write(Choice(choice.current, update.checksum, set_aside=set_aside))

    def keep_trial(self) -> None:
        if (choice := self._read()).tries:  # otherwise it is not the one that is running
            self._write(Choice(choice.trial, set_aside=choice.set_aside))

    def go_back_to_factory(self) -> None:
        choice = self._read()
        self._write(Choice(set_aside=(*choice.set_aside, *filter(None, (choice.current, choice.trial)))))

    def _roll_back(self, choice: Choice, reason: str) -> Status:
        """From the update on trial to the one before, or from that to the factory copy."""
        print(f"the update is rolled back: {reason}", flush=True)
        before = choice.current if choice.trial else ""
        self._write(Choice(before, set_aside=(*choice.set_aside, choice.trial or choice.current)))
        return self.use_chosen()._replace(news=("rolled-back",))

    def _use_update(self, checksum: str) -> Status:
        if not checksum:
            return self.use_factory_copy()
        self._system.run("modprobe", "loop")  # this early in a boot, nothing would load it on demand
        release = self._mount_point(checksum)
        self._system.mount(self._file(checksum), release, "squashfs", f"ro,nodev,nosuid,loop,offset={HEADER_BYTES}")
        return self._use(release)._replace(is_factory=False)

    def _use(self, release: Path) -> Status:
        """/opt/victory-lane/current leads to this link."""
        version = Version.from_json((release / VERSION_FILE).read_text())
        link = self._system.runtime / "release"
        link.unlink(missing_ok=True)
        link.symlink_to(release)
        return Status(version.name, version.made)

    def _remove_all_but(self, *checksums: str) -> None:
        """Also removes a copy that a power cut left unfinished."""
        for file in self._folder.iterdir():
            if file.suffix in (SUFFIX, ".new") and file.stem not in checksums:
                self._system.unmount(self._mount_point(file.stem))
                file.unlink()

    def _file(self, checksum: str) -> Path:
        return self._folder / f"{checksum}{SUFFIX}"

    def _mount_point(self, checksum: str) -> Path:
        return self._system.runtime / f"update-{checksum[:8]}"

    def _read(self) -> Choice:
        with suppress(OSError, ValueError, TypeError):
            choice = Choice(**json.loads((self._folder / "choice.json").read_text()))
            return choice._replace(set_aside=tuple(choice.set_aside))
        return Choice()

    def _write(self, choice: Choice) -> None:
        write_file(self._folder / "choice.json", json.dumps(choice._asdict()).encode())
