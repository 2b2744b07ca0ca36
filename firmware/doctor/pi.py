"""The Pi itself: its model, its GPIO chip, the panel's bus, and who may open them. `root` is / except in tests."""

import grp
import stat
from collections.abc import Iterator
from pathlib import Path

from firmware.devices.links import SPI_DEVICE
from firmware.devices.pins import header_chip
from firmware.doctor.findings import Finding, by_system, fault, good, skipped
from firmware.errors import BoxError
from firmware.settings.model import PanelSettings

FAST_HERTZ = 400_000
_TURN_ON_I2C = by_system("run sudo systemd/install.sh from the clone, then sudo reboot")
_USE_BUS_1 = "set bus = 1 under [panel]"
_GROUP_ACCESS = stat.S_IRGRP | stat.S_IWGRP
_OTHER_ACCESS = stat.S_IROTH | stat.S_IWOTH


def _read_model(root: Path) -> str:
    try:
        return (root / "proc/device-tree/model").read_bytes().rstrip(b"\0").decode(errors="replace")
    except OSError:
        return "this computer"


def check_model(root: Path) -> Finding:
    model = _read_model(root)
    if model.startswith("Raspberry Pi"):
        return good("Board", model)
    return fault(
        "Board", f"{model} is not a Raspberry Pi", "run doctor on the box; to play here, use victory-lane play"
    )


def check_chip(root: Path) -> Iterator[Finding]:
    try:
        chip = root / f"dev/gpiochip{header_chip(root / 'dev')}"
    except BoxError as error:
        yield fault(
            "GPIO chip",
            str(error),
            by_system(
                "run sudo victory-lane doctor, on a Pi with Raspberry Pi OS's own kernel", "use a Pi 3, 4 or Zero 2 W"
            ),
        )
        return
    yield good("GPIO chip", chip.name)
    yield _check_access("GPIO permissions", chip, "gpio", "gpio")


def check_bus(root: Path, panel: PanelSettings) -> Iterator[Finding]:
    for interface in panel.interfaces:
        yield from _check_spi(root) if interface == "spi" else _check_i2c(root, panel.bus)


def _check_spi(root: Path) -> Iterator[Finding]:
    device = root / SPI_DEVICE.removeprefix("/")
    if not device.exists():
        advice = by_system("run sudo systemd/install.sh --spi from the clone, then sudo reboot")
        yield fault("SPI", f"there is no /dev/{device.name}", advice)
        return
    yield good("SPI", "bus 0 is on")
    yield _check_access("SPI permissions", device, "spi", "spidev")


def _check_i2c(root: Path, bus: int) -> Iterator[Finding]:
    device = root / f"dev/i2c-{bus}"
    if not device.exists():
        advice = (
            _TURN_ON_I2C
            if bus == 1
            else by_system(f"turn bus {bus} on in /boot/firmware/config.txt, or set bus = 1 under [panel]", _USE_BUS_1)
        )
        yield fault("I2C", f"there is no /dev/{device.name}", advice)
        return
    yield good("I2C", f"bus {bus} is on")
    yield _check_access("I2C permissions", device, "i2c", "i2c-dev")
    yield _check_speed(root, bus)


def _check_speed(root: Path, bus: int) -> Finding:
    try:
        hertz = int.from_bytes((root / f"sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency").read_bytes())
    except OSError:
        return skipped("I2C speed", f"bus {bus} does not state its speed")
    if hertz >= FAST_HERTZ:
        return good("I2C speed", f"{hertz // 1000} kHz")
    advice = (
        _TURN_ON_I2C
        if bus == 1
        else by_system(f"give bus {bus}'s overlay baudrate={FAST_HERTZ} in /boot/firmware/config.txt", _USE_BUS_1)
    )
    return fault("I2C speed", f"{hertz // 1000} kHz makes the panel lag: it should be {FAST_HERTZ // 1000}", advice)


def _check_access(subject: str, device: Path, group: str, subsystem: str) -> Finding:
    """Judged from the file's mode, because doctor runs as root and the service only has the group."""
    status = device.stat()
    by_group = status.st_mode & _GROUP_ACCESS == _GROUP_ACCESS and _group_name(status.st_gid) == group
    if by_group or status.st_mode & _OTHER_ACCESS == _OTHER_ACCESS:
        return good(subject, f"the service may open {device.name}")
    rule = f'SUBSYSTEM=="{subsystem}", GROUP="{group}", MODE="0660"'
    advice = by_system(f"put the line {rule} in /etc/udev/rules.d/99-{group}.rules, then sudo reboot")
    return fault(subject, f"the {group} group may not open {device.name}", advice)


def _group_name(number: int) -> str | None:
    try:
        return grp.getgrgid(number).gr_name
    except KeyError:
        return None
