"""Root runs this before each start of the game. It mounts the partitions, and chooses the release."""

import shutil

from firmware.errors import BoxError
from firmware.image.releases import Releases
from firmware.image.saves import Saves
from firmware.image.status import Status, read_status, write_status
from firmware.image.system import System

MOST_FAILED_STARTS = 3  # in a row, before the factory copy stands in for an update that once worked
DEVICE_GROUPS = {"gpio": "gpiochip*", "i2c": "i2c-*", "spi": "spidev*"}


def prepare(system: System) -> None:
    """Whatever fails, the game still starts."""
    system.runtime.mkdir(parents=True, exist_ok=True)
    _hand_over_devices(system)
    status = _choose_release(system)
    try:
        system.mount(system.partition("boot"), system.boot, "vfat", "ro,nodev,nosuid,noexec,utf8")
    except BoxError as error:
        print(error, flush=True)
    try:
        status = status._replace(news=status.news + Saves(system).mount())
    except (BoxError, OSError) as error:
        print(f"the saves cannot be mounted: {error}", flush=True)
    write_status(system, status._replace(saves_are_damaged=not system.is_mounted(system.state)))


def _hand_over_devices(system: System) -> None:
    """The game starts before udev, which then does the same by victory-lane.rules."""
    for group, pattern in DEVICE_GROUPS.items():
        for device in system.path("/dev").glob(pattern):
            shutil.chown(device, group=group)
            device.chmod(0o660)


def _choose_release(system: System) -> Status:
    releases = Releases(system)
    if _count_start(system) > MOST_FAILED_STARTS:
        return releases.use_factory_copy()._replace(news=() if read_status(system).is_factory else ("rolled-back",))
    try:
        return releases.use_chosen()
    except (BoxError, OSError, ValueError) as error:
        print(f"the factory copy runs: {error}", flush=True)
        return releases.use_factory_copy()


def _count_start(system: System) -> int:
    """The game's unit deletes the file when the game is ready."""
    with (system.runtime / "unready-starts").open("ab") as file:
        file.write(b".")
        return file.tell()


if __name__ == "__main__":
    prepare(System())
