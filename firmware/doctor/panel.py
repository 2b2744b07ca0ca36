"""The panel: which address it answers at, and what to try when it shows no picture."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache
from typing import Any

from firmware.devices import bitmaps
from firmware.devices.links import I2C_ADDRESSES
from firmware.devices.panel import PANEL_ERRORS, Panel
from firmware.devices.pins import pin_factory
from firmware.doctor.findings import Finding, by_system, fault, good, skipped
from firmware.errors import BoxError
from firmware.settings.model import PanelSettings

SUBJECT = "Panel"
_OTHER_KINDS = by_system(
    "a panel with a RES pin needs reset_pin, and one with seven pins needs sudo systemd/install.sh --spi",
    'for a panel with more than four pins, set interface = "auto" under [panel]',
)


def check_panel(settings: PanelSettings) -> Finding:
    try:
        with ExitStack() as stack:
            open_pins = cache(lambda: stack.enter_context(closing(pin_factory())))
            check = {"spi": _check_spi, "i2c": _check_i2c, None: _check_either}[settings.interface]
            return check(settings, open_pins)
    except BoxError as error:
        return fault(
            SUBJECT,
            str(error),
            by_system(
                "put that and any faults above right, and run sudo victory-lane doctor",
                "put that and any faults above right",
            ),
        )


def _check_either(settings: PanelSettings, open_pins: Callable[[], Any]) -> Finding:
    four_pins = settings._replace(interface="i2c")
    for address in I2C_ADDRESSES:
        if _answers(four_pins._replace(address=address), open_pins):
            return good(SUBJECT, f"answers at 0x{address:02X}", _driver_advice(settings))
    seven_pins = settings._replace(interface="spi")
    Panel(seven_pins, open_pins).close()
    advice = f"If it stays dark and has four pins, {_wiring_advice(four_pins)}. If seven, {_wiring_advice(seven_pins)}."
    return skipped(SUBJECT, "nothing answers on I2C, so the box drives an SPI panel, which cannot answer", advice)


def _check_spi(settings: PanelSettings, open_pins: Callable[[], Any]) -> Finding:
    Panel(settings, open_pins).close()
    advice = f"If it stays dark, {_wiring_advice(settings)}. {_driver_advice(settings)}"
    return skipped(SUBJECT, "the bus and the pins open, but an SPI panel cannot answer", advice)


def _check_i2c(settings: PanelSettings, open_pins: Callable[[], Any]) -> Finding:
    if _answers(settings, open_pins):
        return good(SUBJECT, f"answers at 0x{settings.address:02X}", _driver_advice(settings))
    for address in I2C_ADDRESSES:
        if address != settings.address and _answers(settings._replace(address=address), open_pins):
            detail = f"answers at 0x{address:02X}, not 0x{settings.address:02X}"
            return fault(SUBJECT, detail, f"set address = 0x{address:02X} under [panel]")
    return fault(SUBJECT, "nothing answers at 0x3C or 0x3D", f"{_wiring_advice(settings)}; {_OTHER_KINDS}")


def _answers(settings: PanelSettings, open_pins: Callable[[], Any]) -> bool:
    """Sends a whole bitmap, so that a loose wire has time to show."""
    with closing(Panel(settings, open_pins)) as panel:
        try:
            panel.show(bitmaps.BLANK)
        except PANEL_ERRORS:
            return False
    return True


def _wiring_advice(settings: PanelSettings) -> str:
    if settings.interface == "spi":
        reset = f"GPIO {settings.reset_pin}" if settings.reset_pin else "a pin that reset_pin names"
        signals = f"SCK to pin 23, SDA to pin 19, CS to pin 24, DC to GPIO {settings.dc_pin}, RES to {reset}"
    else:
        signals = "SDA to pin 3, SCL to pin 5"
    return f"check the panel's wires: VCC to pin 1, {signals} and GND to a ground pin"


def _driver_advice(settings: PanelSettings) -> str:
    """With the wrong panel driver the menu cannot be read, so its own check of the panel is out of reach."""
    if settings.driver is None:
        return "If the picture lacks an edge, choose Check the box in the menu, and then Screen."
    others = " or ".join(f'"{name}"' for name in ("ssd1306", "sh1106", "ssd1309") if name != settings.driver)
    return f"If it shows nothing, or only a strip or speckles, set driver = {others} under [panel]."
