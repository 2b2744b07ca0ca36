"""The panel: which address answers, and which driver draws the test card whole."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import cache, partial

from firmware.devices import bitmaps
from firmware.devices.panel import PANEL_ERRORS, Panel
from firmware.devices.pins import pin_factory
from firmware.doctor.findings import Finding, fault, good, skipped
from firmware.doctor.person import Person
from firmware.errors import BoxError
from firmware.scene.views import PanelCheck
from firmware.screens import pages
from firmware.screens.canvas import drawn
from firmware.settings.model import PanelSettings

ADDRESSES = (0x3C, 0x3D)
CARD_QUESTION = "Is there a line along all four edges of the panel, and no speckles?"
UPRIGHT_QUESTION = "Is TOP at the top?"
_OTHER_KINDS = "a panel with a RES pin needs reset_pin, and one with seven pins needs sudo systemd/install.sh --spi"
_Open = Callable[[PanelSettings], Panel]


def card(driver: str) -> bytes:
    return bitmaps.pack(drawn(partial(pages.panel_check, view=PanelCheck(driver))).image)


def check_panel(settings: PanelSettings, person: Person | None) -> Iterator[Finding]:
    try:
        with ExitStack() as stack:
            factory = cache(lambda: stack.enter_context(closing(pin_factory())))
            yield from _check(settings, partial(Panel, pin_factory=factory), person)
    except BoxError as error:
        yield fault("Panel", str(error), "mend that and any faults above, and run sudo victory-lane doctor")
    except PANEL_ERRORS:
        yield fault("Panel", "stopped answering", f"a wire may be loose: {_wires(settings)}")


def _check(settings: PanelSettings, opened: _Open, person: Person | None) -> Iterator[Finding]:
    if settings.interface == "spi":
        opened(settings).close()
        yield skipped("Panel", "the bus and the pins open, but an SPI panel cannot answer")
    else:
        tried = (settings._replace(address=at) for at in dict.fromkeys((settings.address, *ADDRESSES)))
        found = next((each for each in tried if _answers(each, opened)), None)
        yield _address_finding(settings, found.address if found else None)
        if found is None:
            return
        settings = found
    yield _try_drivers(settings, opened, person) if person else skipped("Test card", "needs somebody to look")


def _wires(settings: PanelSettings) -> str:
    if settings.interface == "spi":
        reset = f"GPIO {settings.reset_pin}" if settings.reset_pin else "a pin that reset_pin names"
        signals = f"SCK to pin 23, SDA to pin 19, CS to pin 24, DC to GPIO {settings.dc_pin}, RES to {reset}"
    else:
        signals = "SDA to pin 3, SCL to pin 5"
    return f"check the panel's wires: VCC to pin 1, {signals} and GND to a ground pin"


def _answers(settings: PanelSettings, opened: _Open) -> bool:
    with closing(opened(settings)) as panel:
        try:
            panel.show(card(settings.driver))
        except PANEL_ERRORS:
            return False
    return True


def _address_finding(settings: PanelSettings, address: int | None) -> Finding:
    if address is None:
        return fault("Panel", "nothing answers at 0x3C or 0x3D", f"{_wires(settings)}; {_OTHER_KINDS}")
    if address != settings.address:
        detail = f"answers at 0x{address:02X}, not 0x{settings.address:02X}"
        return fault("Panel", detail, f"set address = 0x{address:02X} under [panel]")
    return good("Panel", f"answers at 0x{address:02X}")


def _try_drivers(settings: PanelSettings, opened: _Open, person: Person) -> Finding:
    for driver in (settings.driver, "ssd1306" if settings.driver == "sh1106" else "sh1106"):
        with closing(opened(settings._replace(driver=driver))) as panel:
            # In pieces, as the game draws: an SSD1306 takes whole bitmaps even from the SH1106 driver.
            panel.show(bitmaps.BLANK)
            panel.show(card(driver))
            if person.confirms(CARD_QUESTION):
                return _card_finding(settings, driver, person.confirms(UPRIGHT_QUESTION))
    fix = 'check that the panel has 128x64 pixels and 3.3 V; for a 2.42" panel, set driver = "ssd1309" under [panel]'
    if settings.interface == "spi":
        fix = f"{_wires(settings)}; then {fix}"
    return fault("Test card", "no driver draws it whole", fix)


def _card_finding(settings: PanelSettings, driver: str, upright: bool) -> Finding:
    changes = [f'driver = "{driver}"'] if driver != settings.driver else []
    changes += [] if upright else [f"rotation = {180 - settings.rotation}"]
    detail = f"whole with the {driver} driver" + ("" if upright else ", but upside down")
    return (
        fault("Test card", detail, f"set {' and '.join(changes)} under [panel]")
        if changes
        else good("Test card", detail)
    )
