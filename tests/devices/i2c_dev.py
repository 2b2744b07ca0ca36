"""The kernel's i2c-dev calls, beneath the real smbus2, with a modelled MCP23017 on the bus."""

import os
from contextlib import contextmanager
from unittest.mock import patch

from smbus2 import smbus2


class Kernel:
    def __init__(self, chip):
        self._chip, self._addresses = chip, {}

    def open(self, path, flags):
        assert path.startswith("/dev/i2c-")
        return os.open(os.devnull, flags)

    close = staticmethod(os.close)
    O_RDWR = os.O_RDWR

    def ioctl(self, descriptor, request, argument):
        if request == smbus2.I2C_FUNCS:
            argument.value = smbus2.I2cFunc.SMBUS_BYTE_DATA
        elif request == smbus2.I2C_SLAVE:
            self._addresses[descriptor] = argument
        else:
            assert (request, argument.size) == (smbus2.I2C_SMBUS, smbus2.I2C_SMBUS_BYTE_DATA)
            address, data = self._addresses[descriptor], argument.data.contents
            if argument.read_write == smbus2.I2C_SMBUS_READ:
                data.byte = self._chip.read(address, argument.command)
            else:
                self._chip.write(address, argument.command, data.byte)

    @contextmanager
    def in_place(self):
        with patch.object(smbus2, "os", self), patch.object(smbus2, "ioctl", self.ioctl):
            yield
