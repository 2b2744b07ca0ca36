"""Reads the WireViz sources into a circuit: its parts, and which of their pins are joined."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import yaml
from gpiozero.pins.pi import PiBoardInfo
from wireviz import wireviz  # type: ignore[import-untyped]

SOURCES = Path(__file__).parent
BUILDS = {"least": ("least",), "full": ("buttons", "panel", "lamp", "seats", "speaker")}

ZERO_2_W = 0x902120  # a revision code; every Pi with 40 pins has the same header
HEADER: dict[int, str] = {
    number: pin.name for number, pin in PiBoardInfo.from_revision(ZERO_2_W).headers["J8"].pins.items()
}
PI = "PI"


class Terminal(NamedTuple):
    part: str
    pin: str  # on the Pi, a physical number

    def __str__(self) -> str:
        return f"{self.part} {self.pin}"


class Part(NamedTuple):
    kind: str
    value: str
    pins: tuple[str, ...]


class Circuit(NamedTuple):
    parts: dict[str, Part]
    wires: list[tuple[Terminal, Terminal]]
    labels: list[tuple[int, str]]  # what the drawings call each header pin that they use

    def ohms(self, resistor: str) -> float:
        return float(self.parts[resistor].value.removesuffix(" Ω"))

    def reach(self, starts: Iterable[Terminal], through: tuple[str, ...] = ()) -> set[Terminal]:
        """Every terminal joined to these by wire, or through parts of those kinds."""
        links = list(self.wires)
        for name, part in self.parts.items():
            if part.kind in through:
                links += [(Terminal(name, part.pins[0]), Terminal(name, pin)) for pin in part.pins[1:]]
        found = set(starts)
        while more := {end for link in links if found.intersection(link) for end in link} - found:
            found |= more
        return found


def header(name: str) -> set[Terminal]:
    """The header's pins of that name, such as "GND" or "GPIO17"."""
    return {Terminal(PI, str(number)) for number, pin in HEADER.items() if pin == name}


def source(sheet: str) -> Path:
    return SOURCES / f"{sheet}.yml"


def texts(build: str) -> list[str]:
    return [source(sheet).read_text(encoding="utf-8") for sheet in BUILDS[build]]


def read(sheets: Iterable[str]) -> Circuit:
    """One circuit from the text of several WireViz sources that share a Pi."""
    circuit = Circuit({}, [], [])
    for sheet in sheets:
        harness = wireviz.parse(yaml.safe_load(sheet), return_types="harness")
        for name, part in harness.connectors.items():
            if name == PI:
                circuit.labels.extend(zip(part.pins, part.pinlabels, strict=True))
            else:
                circuit.parts[name] = Part(part.type, part.subtype or "", tuple(part.pins))
        wires = [wire for cable in harness.cables.values() for wire in cable.connections]
        circuit.wires.extend(
            (Terminal(wire.from_name, str(wire.from_pin)), Terminal(wire.to_name, str(wire.to_pin)))
            for wire in [*wires, *harness.mates]
        )
    return circuit
