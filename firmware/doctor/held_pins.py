"""Asks the kernel whether a driver or another program holds a pin that the box uses.

It takes two questions. The GPIO chip names whoever has requested a pin as a GPIO. A pin that is switched to I2S, SPI
or a serial port looks free there on most kernels, and shows only in pinctrl's `pinmux-pins`, which needs root.
"""

import fcntl
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from firmware.devices.pins import HEADER_LABELS, header_chip
from firmware.doctor.findings import Finding, by_system, fault, good, skipped
from firmware.errors import BoxError
from firmware.settings.declaration import find_fitted_pins
from firmware.settings.model import PanelSettings, Settings
from firmware.settings.sections import DECLARED
from firmware.speech.sound_cards import list_sound_cards

SUBJECT = "Held pins"
HEADER_PINS = range(28)
SPARE_PINS = (16, 24, 25, 4, 5, 6, 12, 13, 17, 22, 23, 26, 27)  # not part of any usual bus
_CONFIG = "/boot/firmware/config.txt"
_BUSES = {"i2c": (2, 3), "spi": (8, 10, 11)}

_LINE_INFO = struct.Struct("32x32sI188x")  # the consumer and the offset in struct gpio_v2_line_info
_GET_LINE_INFO = 0xC100B405  # GPIO_V2_GET_LINEINFO_IOCTL
# "pin 18 (gpio18): 3f203000.i2s (GPIO UNCLAIMED) function alt0 group gpio18", or on a strict pin controller
# "pin 18 (gpio18): device 3f203000.i2s function alt0 group gpio18". A HOG is only the pin's setting at boot.
_PINMUX_OWNER = re.compile(r"^pin (\d+) \(\w+\): (?:device )?(\S+)(?!.*\(HOG\)).* function ", re.MULTILINE)


class Holder(NamedTuple):
    name: str
    how_to_free: str = by_system(
        f"remove its line from {_CONFIG} and reboot, or stop it if it is a program",
        "leave that part out, and set its pin to false",
    )


def check_held_pins(root: Path, settings: Settings) -> Iterator[Finding]:
    """The service must be paused, or it would be the holder of every pin."""
    pinmux = _read_pinmux(root)
    holders = _miniamp_holders(root) | _pinmux_holders(pinmux or "") | _gpio_holders(root)
    faults = [*_check_panel_bus(holders, settings.panel), *_check_part_pins(holders, settings)]
    yield from faults
    if pinmux is None:
        yield skipped(
            SUBJECT,
            "the kernel's list of the pins that buses hold cannot be read" + by_system(": it needs sudo, on a Pi", ""),
        )
    elif not faults:
        yield good(SUBJECT, "nothing else holds any of the box's pins")


def _read_pinmux(root: Path) -> str | None:
    try:
        for folder in (root / "sys/kernel/debug/pinctrl").iterdir():
            if folder.name.endswith(HEADER_LABELS):
                return (folder / "pinmux-pins").read_text(errors="replace")
    except OSError:
        pass
    return None


def _pinmux_holders(pinmux: str) -> dict[int, Holder]:
    return {int(pin): Holder(device) for pin, device in _PINMUX_OWNER.findall(pinmux)}


def _gpio_holders(root: Path) -> dict[int, Holder]:
    try:
        with (root / f"dev/gpiochip{header_chip(root / 'dev')}").open("rb", buffering=0) as chip:
            consumers = {pin: _read_consumer(chip.fileno(), pin) for pin in HEADER_PINS}
    except (BoxError, OSError):
        return {}  # the checks of the GPIO chip and of each part report this
    amplifier = Holder(
        "the amplifier's SD pin", f"if that is not wired, add ,no-sdmode to dtoverlay=max98357a in {_CONFIG} and reboot"
    )
    return {pin: amplifier if name == "sdmode" else Holder(name) for pin, name in consumers.items() if name}


def _read_consumer(chip: int, pin: int) -> str:
    """The name under which the pin was requested, or nothing if it is free."""
    consumer: bytes = _LINE_INFO.unpack(fcntl.ioctl(chip, _GET_LINE_INFO, _LINE_INFO.pack(b"", pin)))[0]
    return consumer.partition(b"\0")[0].decode(errors="replace")


def _miniamp_holders(root: Path) -> dict[int, Holder]:
    """A HiFiBerry MiniAmp is wired to two pins that no driver claims. Other boards have the same sound card name."""
    if all(sound_card.name != "snd_rpi_hifiberry_dac" for sound_card in list_sound_cards(root)):
        return {}
    how_to_free = f"if it is not a MiniAmp, use dtoverlay=max98357a,no-sdmode or dtoverlay=i2s-dac in {_CONFIG}"
    return {
        16: Holder("a HiFiBerry MiniAmp's mute", how_to_free),
        26: Holder("a HiFiBerry MiniAmp's shutdown", how_to_free),
    }


def _check_panel_bus(holders: dict[int, Holder], panel: PanelSettings) -> Iterator[Finding]:
    for bus in panel.interfaces:
        if bus == "i2c" and panel.bus != 1:
            continue  # the pins of another I2C bus depend on its overlay
        for pin in _BUSES[bus]:
            # The bus's own driver has a name such as "3f804000.i2c" or "spi0 CS0".
            if (holder := holders.get(pin)) and bus not in holder.name:
                detail = f"the panel's {bus.upper()} bus is on GPIO {pin}, which is held by {holder.name}"
                yield fault(SUBJECT, detail, holder.how_to_free)


def _check_part_pins(holders: dict[int, Holder], settings: Settings) -> Iterator[Finding]:
    sections = {name: find_fitted_pins(getattr(settings, name)) for name in DECLARED}
    taken = holders.keys() | {pin for fitted in sections.values() for pin in fitted.values()}
    spares = (pin for pin in SPARE_PINS if pin not in taken)
    for section, fitted in sections.items():
        for part, pin in fitted.items():
            if not (holder := holders.get(pin)):
                continue
            if spare := next(spares, None):
                move = f"move its wire to GPIO {spare} and set {part} = {spare} under [{section}]"
            else:
                move = f"move its wire to a free pin and set {part} under [{section}]"
            detail = f"{part} is on GPIO {pin}, which is held by {holder.name}"
            yield fault(SUBJECT, detail, f"{move}; or {holder.how_to_free}")
