"""The MCP23017 that reads the sensing board's switches: rows on port B, and columns on port A."""

from typing import Any

import smbus2

from firmware.sensing.matrix import COLUMNS, ROWS

# The registers' addresses while IOCON's BANK bit is 0, as it is from reset.
_IODIRA, _IODIRB, _IPOLA, _IOCON, _GPPUA, _GPIOA, _OLATB = 0x00, 0x01, 0x02, 0x0A, 0x0C, 0x12, 0x15
_IOCON_IN_BANK_1 = 0x05  # in bank 0 this enables port B's interrupts, and 0 is right for both
_COLUMN_BITS = (1 << COLUMNS) - 1
_NO_ROW = 0xFF
_SET_UP = (
    (_IOCON_IN_BANK_1, 0),
    (_IOCON, 0),
    (_IPOLA, 0),
    (_OLATB, _NO_ROW),
    (_IODIRA, _COLUMN_BITS),  # GPA7 and GPB7 must be outputs: as inputs they can corrupt the bus
    (_IODIRB, 0),
    (_GPPUA, _COLUMN_BITS),
)


class Mcp23017:
    def __init__(self, bus: int, address: int) -> None:
        self._port, self._address = bus, address
        self._bus: Any = None
        self._is_set_up = False

    def read(self) -> frozenset[int]:
        """The switches that are closed. Raises OSError, and the next reading then sets the chip up again."""
        try:
            if not self._is_set_up:
                self._set_up()
            return self._scan()
        except OSError:
            self._is_set_up = False
            raise

    def close(self) -> None:
        if self._bus:
            self._bus.close()

    def _set_up(self) -> None:
        self._bus = self._bus or smbus2.SMBus(self._port)
        for register, value in _SET_UP:
            self._bus.write_byte_data(self._address, register, value)
        self._is_set_up = True

    def _scan(self) -> frozenset[int]:
        """Each transfer is a few bytes, so that the panel never waits long for the bus."""
        closed: list[int] = []
        for row in range(ROWS):
            self._bus.write_byte_data(self._address, _OLATB, _NO_ROW ^ (1 << row))
            levels = self._bus.read_byte_data(self._address, _GPIOA)
            closed += [row * COLUMNS + column for column in range(COLUMNS) if not levels >> column & 1]
        self._bus.write_byte_data(self._address, _OLATB, _NO_ROW)
        if self._bus.read_byte_data(self._address, _GPPUA) != _COLUMN_BITS:
            raise OSError("the chip has been reset")  # and would read as a board with no pawn on it
        return frozenset(closed)
