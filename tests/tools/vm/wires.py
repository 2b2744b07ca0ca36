"""Reads what guest/bench.c recorded on the wires, and what a panel would have shown for it.

A "moment" is how many bytes had been recorded by then. It orders what the wires and the card saw, exactly.
"""

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from firmware.desktop.panel_model import PanelModel

HEAD = struct.Struct("<cHQ")
ADDRESS, COMMANDS, DATA = 0x3C, 0x00, 0x40
DATA_LINE, RESET_LINE = 24, 25  # of an SPI panel
I2C_BYTE_SECONDS = 9 / 400_000


class Level(NamedTuple):
    seconds: float  # since the guest's kernel started
    line: int
    high: bool


class Write(NamedTuple):
    seconds: float  # at its end
    control: int
    payload: bytes


class Picture(NamedTuple):
    seconds: float
    moment: int
    bitmap: bytes


class Wires:
    def __init__(self, recording: Path) -> None:
        self.finger: list[Level] = []
        self.outputs: list[Level] = []
        self.writes: list[Write] = []
        self._recording, self._read = recording, 0
        self._on_i2c, self._on_spi = PanelModel("ssd1306"), PanelModel("ssd1309")
        self._high: dict[int, bool] = {}
        self.pictures = [Picture(0, 0, self._on_i2c.bitmap())]  # one for each change

    def moment(self) -> int:
        return self._recording.stat().st_size

    def catch_up(self) -> None:
        with self._recording.open("rb") as file:
            file.seek(self._read)
            while len(head := file.read(HEAD.size)) == HEAD.size:
                kind, length, nanoseconds = HEAD.unpack(head)
                if len(data := file.read(length)) < length:
                    return
                self._read += HEAD.size + length
                self._take(kind, nanoseconds / 1e9, data)

    def _take(self, kind: bytes, seconds: float, data: bytes) -> None:
        if kind == b"F":
            self.finger.append(Level(seconds, data[0], bool(data[1])))
        elif kind == b"O":
            self._drive(Level(seconds, data[0], bool(data[1])))
        elif kind == b"I" and data:
            self._write(self._on_i2c, Write(seconds, data[0], data[1:]))
        elif kind == b"S" and self._high.get(RESET_LINE):
            self._write(self._on_spi, Write(seconds, DATA if self._high.get(DATA_LINE) else COMMANDS, data))

    def _drive(self, level: Level) -> None:
        if level.high != self._high.get(level.line):
            self._high[level.line] = level.high
            self.outputs.append(level)
            if level.line == RESET_LINE and not level.high:
                self._on_spi.power_cycle()
                self._look(self._on_spi, level.seconds)

    def _write(self, panel: PanelModel, write: Write) -> None:
        self.writes.append(write)
        panel.write(ADDRESS, write.control, write.payload)
        self._look(panel, write.seconds)

    def _look(self, panel: PanelModel, seconds: float) -> None:
        if (bitmap := panel.bitmap()) != self.pictures[-1].bitmap:
            self.pictures.append(Picture(seconds, self._read, bitmap))


def changes(writes: Iterable[Write], step: int = 8) -> Iterator[float]:
    """When pixels changed. A long I2C write changes some well before it ends, so it is taken a few bytes at a time."""
    panel = PanelModel()
    bitmap = panel.bitmap()
    for seconds, control, payload in writes:
        for start in range(0, len(payload), step):
            panel.write(ADDRESS, control, payload[start : start + step])
            if bitmap != (bitmap := panel.bitmap()):
                yield seconds - max(len(payload) - start - step, 0) * I2C_BYTE_SECONDS
