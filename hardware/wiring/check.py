"""Checks a circuit against the firmware's pins and the Pi's limits."""

from collections.abc import Iterator

from gpiozero.pins.pi import SPI_HARDWARE_PINS

from firmware.settings.model import I2C_PINS, PanelSettings, Pins
from firmware.settings.reader import parse_settings
from hardware.wiring.loads import loads
from hardware.wiring.netlist import HEADER, PI, Circuit, Terminal, header

PIN_LIMIT = 8.0  # mA: the strongest drive of a Pi 4, and half that of a Zero
TOTAL_LIMIT = 50.0  # mA over all pins

# Each build's panel, as the firmware reads it from settings that name no pin.
PANELS = {"least": PanelSettings(), "full": parse_settings('panel.interface = "spi"').panel}

# For each of the firmware's pins: the terminal that it drives or reads, and the one that goes to ground.
ROLES = {
    **{name: (name.upper(), "NO", "COM") for name in ("pop", "next", "undo")},
    **{name: (name.upper(), "anode", "cathode") for name in ("red", "yellow", "green", "blue")},
    "buzzer": ("BUZZER", "+", "-"),
    "lamp": ("Q1", "base", "emitter"),
}
# What each terminal needs, whatever the settings.
FIXED = {
    "LAMP": {"+": "5V"},
    "AMP": {"VIN": "5V", "GND": "GND", "BCLK": "GPIO18", "LRC": "GPIO19", "DIN": "GPIO21"},
}
# A module may pull its signal pins up to its supply, so the panel counts as a path.
CONDUCTORS = ("resistor", "switch", "lamp", "LED", "passive piezo", "OLED")


def faults(circuit: Circuit, pins: Pins, panel: PanelSettings) -> list[str]:
    return [*_header(circuit), *_connections(circuit, pins, panel), *_voltages(circuit), *_currents(circuit)]


def _header(circuit: Circuit) -> Iterator[str]:
    numbers = [number for number, _ in circuit.labels]
    for number, label in sorted(set(circuit.labels)):
        if HEADER.get(number) != label:
            yield f"pin {number} is labelled {label}, but it is {HEADER.get(number)}"
        if numbers.count(number) > 1:
            yield f"pin {number} has room for one jumper, but two drawings use it"


def _gpio(number: int | None) -> str:
    return "nothing" if number is None else f"GPIO{number}"


def _panel_needs(panel: PanelSettings) -> dict[str, str]:
    needs = {"VCC": "3V3", "GND": "GND", "RES": _gpio(panel.reset_pin)}
    if panel.interface == "spi":
        bus = SPI_HARDWARE_PINS[0]
        return needs | {"SCK": bus["clock"], "SDA": bus["mosi"], "CS": bus["select"][0], "DC": _gpio(panel.dc_pin)}
    sda, scl = map(_gpio, I2C_PINS[panel.bus]) if panel.bus in I2C_PINS else (f"bus {panel.bus}",) * 2
    return needs | {"SDA": sda, "SCL": scl}


def _connections(circuit: Circuit, pins: Pins, panel: PanelSettings) -> Iterator[str]:
    needs = {Terminal(part, pin): name for part, wanted in FIXED.items() for pin, name in wanted.items()}
    for role, gpio in pins.fitted.items():
        part, signal, ground = ROLES[role]
        needs |= {Terminal(part, signal): _gpio(gpio), Terminal(part, ground): "GND"}
    needs |= {Terminal("PANEL", pin): name for pin, name in _panel_needs(panel).items()}
    for terminal, wanted in needs.items():
        if terminal.part in circuit.parts:
            reached = circuit.reach([terminal], through=("resistor",))
            actual = " and ".join(sorted({HEADER[int(end.pin)] for end in reached if end.part == PI})) or "nothing"
            if actual != wanted:
                yield f"{terminal} goes to {actual}, not {wanted}"
    if "LAMP" in circuit.parts and Terminal("Q1", "collector") not in circuit.reach([Terminal("LAMP", "-")]):
        yield "the transistor does not switch the lamp"


def _voltages(circuit: Circuit) -> Iterator[str]:
    live = circuit.reach(header("5V"), through=CONDUCTORS)
    for number in sorted(int(end.pin) for end in live if end.part == PI):
        if HEADER[number] not in ("5V", "GND"):
            yield f"5 V can reach {HEADER[number]}"


def _currents(circuit: Circuit) -> Iterator[str]:
    drawn = loads(circuit)
    for load in drawn:
        if not load.resistor:
            yield f"{load.part} has no resistor"
        elif load.milliamps > PIN_LIMIT:
            yield f"{load.part} draws {load.milliamps:.0f} mA from {load.gpio}"
    if (total := sum(load.milliamps for load in drawn if load.resistor)) > TOTAL_LIMIT:
        yield f"the pins give {total:.0f} mA in all"
