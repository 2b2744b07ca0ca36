"""What a panel would show for the bytes that QEMU saw on the Pi's I2C bus."""

import re
from collections.abc import Callable
from pathlib import Path

from firmware.desktop.panel_model import PanelModel
from tests.tools.vm.wires import Wires, Write

_MESSAGE = re.compile(rb"((?:i2c_send [^\n]*\n)+)i2c_event [^\n]*\n")


class I2cTrace(Wires):
    """The trace has no times of the guest's, so each write gets the time at which it is read."""

    def __init__(self, trace: Path, chip: str, clock: Callable[[], float]) -> None:
        super().__init__(trace)
        self._on_i2c, self._clock = PanelModel(chip), clock

    def catch_up(self) -> None:
        with self._recording.open("rb") as file:
            file.seek(start := self._read)
            text = file.read()
        seconds = self._clock()
        for message in _MESSAGE.finditer(text):
            data = bytes.fromhex(b"".join(re.findall(rb"data:0x(\w\w)", message[1])).decode())
            self._read = start + message.end()
            if data[1:]:  # a single byte is the question before a read
                self._write(self._on_i2c, Write(seconds, data[0], data[1:]))
