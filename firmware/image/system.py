"""Where things are on the image, and how its programs are run. Tests give another root, and stand in for those."""

import fcntl
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from firmware import paths
from firmware.errors import BoxError

USER = "victory-lane"
UNIT = "victory-lane.service"
REPORT = "victory-lane-report.txt"  # on the boot partition


class Finished(NamedTuple):
    status: int
    output: str


def run_program(command: Sequence[str]) -> Finished:
    """With no locale, so that its messages are in English."""
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={"PATH": "/usr/sbin:/usr/bin"},
        encoding="utf-8",
        errors="replace",
    )
    return Finished(done.returncode, done.stdout.strip())


class System(NamedTuple):
    root: Path = Path("/")
    run_program: Callable[[Sequence[str]], Finished] = run_program

    def path(self, place: str | Path) -> Path:
        return self.root / Path(place).relative_to("/")

    @property
    def settings(self) -> Path:
        return self.path(paths.INSTALLED_SETTINGS)

    @property
    def boot(self) -> Path:
        """The partition that a family's computer shows."""
        return self.settings.parent

    @property
    def state(self) -> Path:
        return self.path(paths.INSTALLED_STATE)

    @property
    def factory(self) -> Path:
        return self.path("/opt/victory-lane/factory")

    @property
    def runtime(self) -> Path:
        """Only root can write here, and it is empty at power-on."""
        return self.path("/run/victory-lane-image")

    @property
    def kind(self) -> str:
        """An update fits only the kind of system that it was built for."""
        return self.path(paths.IMAGE_KIND).read_text().strip()

    def partition(self, name: str) -> Path:
        """The initramfs links "boot", "saves" and "updates" to their devices."""
        return self.path("/dev/sd-card") / name

    def attempt(self, *command: str | Path) -> Finished:
        return self.run_program([str(part) for part in command])

    def run(self, *command: str | Path) -> None:
        """Raises BoxError."""
        status, output = self.attempt(*command)
        if status:
            raise BoxError(f"{command[0]} failed with status {status}: {output}")

    def is_mounted(self, folder: Path) -> bool:
        mounts = self.path("/proc/self/mounts").read_text(errors="replace").splitlines()
        return any(mount.split()[1] == str(folder) for mount in mounts)

    def mount(self, source: Path, folder: Path, kind: str, options: str) -> None:
        if not self.is_mounted(folder):
            folder.mkdir(parents=True, exist_ok=True)
            self.run("mount", "-t", kind, "-o", options, source, folder)

    def unmount(self, folder: Path) -> None:
        if self.is_mounted(folder):
            self.run("umount", folder)

    def mount_checked(self, partition: str, folder: Path) -> None:
        """Checks and repairs an ext4 partition first. Raises BoxError if that fails."""
        if self.is_mounted(folder):
            return
        status, output = self.attempt("e2fsck", "-f", "-y", self.partition(partition))
        if status:
            print(output, flush=True)
        if status >= 4:  # 1 and 2 mean that it was repaired
            raise BoxError(f"the {partition} partition could not be repaired")
        self.mount(self.partition(partition), folder, "ext4", "noatime,nodev,nosuid,noexec")

    @contextmanager
    def writing_to_boot(self) -> Iterator[None]:
        """FAT has no journal and the plug may be pulled, so it is writable only for the moment."""
        with (self.runtime / "boot.lock").open("w") as lock:  # write-report takes it too
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.run("mount", "-o", "remount,rw", self.boot)
            try:
                yield
            finally:
                self.run("mount", "-o", "remount,ro", self.boot)
