"""An MCP23017 and its switches as the I2C bus sees them, to stand behind `smbus2.SMBus` where there is none."""

import errno

from firmware.sensing.matrix import ROWS, row_and_column

# Each register is a pair, for ports A and B, in this order.
IODIR, IPOL, GPINTEN, DEFVAL, INTCON, IOCON, GPPU, INTF, INTCAP, GPIO, OLAT = range(11)
A, B = 0, 1
_BANK = 0x80


class ChipModel:
    """Each switch has a diode from its column to its row, so only a row that is driven low pulls a column down."""

    def __init__(self, address: int = 0x20) -> None:
        self.address = address
        self.plugged = True
        self.magnets: frozenset[int] = frozenset()  # the switches that have a pawn over them
        self.dead: set[int] = set()
        self.stuck: set[int] = set()
        self.transfers = 0
        self.power_cycle()

    def power_cycle(self) -> None:
        """Back to the datasheet's reset state: every pin an input, and all else 0."""
        self.registers = [[0xFF, 0xFF], *([0, 0] for _ in range(OLAT))]

    def write(self, address: int, register: int, value: int) -> None:
        kind, port = self._addressed(address, register)
        if kind == IOCON:
            self.registers[IOCON] = [value, value]
        elif kind <= OLAT and kind not in (INTF, INTCAP):
            self.registers[OLAT if kind == GPIO else kind][port] = value

    def read(self, address: int, register: int) -> int:
        kind, port = self._addressed(address, register)
        if kind != GPIO:
            return self.registers[kind][port] if kind <= OLAT else 0
        inputs = self.registers[IODIR][port]
        levels = self.registers[GPPU][port]  # an input without its pull-up floats, and here reads as low
        if port == A:
            levels &= ~self._pulled_down()
        return ((levels ^ self.registers[IPOL][port]) & inputs) | (self.registers[OLAT][port] & ~inputs)

    def _pulled_down(self) -> int:
        not_low = self.registers[IODIR][B] | self.registers[OLAT][B]
        low_rows = [row for row in range(ROWS) if not not_low >> row & 1]
        closed = map(row_and_column, (self.magnets | self.stuck) - self.dead)
        return sum({1 << column for row, column in closed if row in low_rows})

    def _addressed(self, address: int, register: int) -> tuple[int, int]:
        if not self.plugged or address != self.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self.transfers += 1
        if self.registers[IOCON][A] & _BANK:
            return register & 0x0F, register >> 4 & 1
        return register >> 1, register & 1
