"""The WireViz sources agree with the firmware and respect the Pi's limits, and the check notices when they do not."""

import pytest

from firmware.settings.model import PARTS, PanelSettings, Pins
from hardware.generated import picture_stamp
from hardware.wiring import check, netlist, pictures, tables
from hardware.wiring.loads import loads

DEFAULT_PINS, SPI_PANEL = Pins(), check.PANELS["full"]


def circuit(build, old="", new=""):
    texts = netlist.texts(build)
    assert any(old in text for text in texts)
    return netlist.read(text.replace(old, new) for text in texts)


def faults(wired, pins=DEFAULT_PINS, panel=SPI_PANEL):
    return check.faults(wired, pins, panel)


@pytest.mark.parametrize("build", netlist.BUILDS)
def test_each_build_matches_the_firmware_defaults(build):
    assert faults(circuit(build), panel=check.PANELS[build]) == []


def test_the_least_build_has_what_a_game_needs():
    assert {"POP", "PANEL", "BUZZER"} <= circuit("least").parts.keys()


@pytest.mark.sweep
@pytest.mark.parametrize("role", PARTS)
def test_moving_any_default_pin_is_noticed(role):
    [fault] = faults(circuit("full"), pins=Pins(**{role: 4}))
    assert fault.endswith(f"goes to GPIO{getattr(Pins(), role)}, not GPIO4")


@pytest.mark.parametrize(
    ("build", "panel", "fault"),
    [
        ("least", PanelSettings(bus=3), "PANEL SDA goes to GPIO2, not bus 3"),
        ("least", PanelSettings(reset_pin=4), "PANEL RES goes to nothing, not GPIO4"),
        ("least", SPI_PANEL, "PANEL CS goes to nothing, not GPIO8"),
        ("full", PanelSettings(), "PANEL SDA goes to GPIO10, not GPIO2"),
        ("full", SPI_PANEL._replace(dc_pin=4), "PANEL DC goes to GPIO24, not GPIO4"),
        ("full", SPI_PANEL._replace(reset_pin=None), "PANEL RES goes to GPIO25, not nothing"),
    ],
)
def test_moving_the_default_panel_is_noticed(build, panel, fault):
    assert fault in faults(circuit(build), panel=panel)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("[GPIO17, GND, GPIO27", "[GPIO11, GND, GPIO27", "pin 11 is labelled GPIO11, but it is GPIO17"),
        ("PI: [11, 9]", "PI: [13, 9]", "POP NO goes to GPIO27, not GPIO17"),
        ("39", "34", "pin 34 has room for one jumper, but two drawings use it"),
        ("PANEL: [GND, VCC, SCK, SDA", "PANEL: [GND, VCC, SDA, SCK", "PANEL SCK goes to GPIO10, not GPIO11"),
        ("RES, DC, CS]]", "DC, RES, CS]]", "PANEL DC goes to GPIO25, not GPIO24"),
        ("18, 24]", "18, 26]", "PANEL CS goes to GPIO7, not GPIO8"),
        ("[6, 1, 23", "[6, 2, 23", "5 V can reach GPIO11"),
        ("[--], RED: [anode]", "[--], RED: [cathode]", "RED anode goes to nothing, not GPIO5"),
        ("[--], Q1: [collector]", "[--], Q1: [base]", "5 V can reach GPIO23"),
        ("[--], Q1: [collector]", "[--], Q1: [emitter]", "the transistor does not switch the lamp"),
        ("W1: [1], R3: [a]", "W1: [1], R3: [b]", "RED has no resistor"),
        ("470 Ω", "100 Ω", "BUZZER draws 33 mA from GPIO12"),
        ("330 Ω", "47 Ω", "the pins give 70 mA in all"),
    ],
)
def test_a_mistake_in_a_source_is_named(old, new, fault):
    assert fault in faults(circuit("full", old, new))


def test_a_panel_on_five_volts_endangers_the_bus():
    [text] = netlist.texts("least")
    on_five_volts = netlist.read([text.replace("[1, 3, 5, 6", "[2, 3, 5, 6").replace("[3V3,", "[5V,")])
    assert {"5 V can reach GPIO2", "5 V can reach GPIO3"} <= set(faults(on_five_volts, panel=PanelSettings()))


def test_currents_follow_the_resistor_in_the_source():
    [red] = [load for load in loads(circuit("full", "330 Ω", "650 Ω")) if load.part == "RED"]
    assert (red.gpio, red.milliamps) == ("GPIO5", pytest.approx(2.0))


def test_the_tables_in_the_page_are_fresh():
    assert tables.PAGE.read_text(encoding="utf-8") == tables.fresh_page(), "run `make -C hardware wiring`"


@pytest.mark.parametrize("picture", pictures.ALL, ids=lambda picture: picture.name)
def test_each_diagram_is_fresh(picture):
    assert picture_stamp(picture.path) == picture.stamp(), "run `make -C hardware wiring`"
