"""Draws each WireViz source, and the header as a maker sees it from above."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import yaml
from PIL import Image, ImageDraw, ImageFont
from wireviz import wireviz  # type: ignore[import-untyped]

from hardware.generated import PICTURES, digest, save_picture
from hardware.wiring import netlist
from hardware.wiring.netlist import BUILDS, HEADER
from hardware.wiring.tables import destination

STYLE = {"fontname": "DejaVu Sans", "color_mode": "full"}
WIDTH, ROW, TOP, RADIUS = 1000, 34, 64, 14
PIN_COLOURS = {"5V": "#d8342c", "3V3": "#c96a00", "GND": "#20232a"}
SIGNAL, FREE = "#2559a8", "#c4c9d1"


class Picture(NamedTuple):
    name: str
    sheets: tuple[str, ...]
    paint: Callable[[], Image.Image]

    @property
    def path(self) -> Path:
        return PICTURES / f"{self.name}.png"

    def stamp(self) -> str:
        return digest(map(netlist.source, self.sheets))

    def draw(self) -> None:
        save_picture(self.paint(), self.path, self.stamp())


def diagram(sheet: str) -> Image.Image:
    source = yaml.safe_load(netlist.source(sheet).read_text(encoding="utf-8"))
    return Image.open(io.BytesIO(wireviz.parse({"options": STYLE, **source}, return_types="png")))


def header(build: str) -> Image.Image:
    circuit = netlist.read(netlist.texts(build))
    picture = Image.new("RGB", (WIDTH, TOP + ROW * len(HEADER) // 2), "white")
    pen = ImageDraw.Draw(picture)
    font = ImageFont.load_default(16)
    pen.text((WIDTH / 2, 22), "The card's end of the Pi. Even pins lie along the board's edge.", "black", font, "mm")
    for number, name in HEADER.items():
        side = -1 if number % 2 else 1
        x, y = WIDTH / 2 + side * ROW / 2, TOP + ROW * ((number - 1) // 2)
        goes_to = destination(circuit, number)
        colour = PIN_COLOURS.get(name, SIGNAL) if goes_to else FREE
        pen.rounded_rectangle((x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS), 0 if number == 1 else RADIUS, colour)
        pen.text((x, y), str(number), "white", font, "mm")
        anchor = "rm" if side < 0 else "lm"
        pen.text((x + side * 24, y), name, colour, font, anchor)
        pen.text((x + side * 96, y), goes_to.replace(" cathode,", ","), "black", font, anchor)
    return picture


ALL = [
    *(Picture(f"wiring-{sheet}", (sheet,), partial(diagram, sheet)) for build in BUILDS.values() for sheet in build),
    *(Picture(f"header-{build}", sheets, partial(header, build)) for build, sheets in BUILDS.items()),
]
