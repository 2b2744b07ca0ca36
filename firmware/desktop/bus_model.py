"""An I2C bus with modelled parts on it, to stand in for `smbus2.SMBus` where there is none."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import smbus2

from firmware.desktop.chip_model import ChipModel
from firmware.desktop.panel_model import PanelModel


class ModelBus:
    """The calls of `smbus2.SMBus` that luma and the firmware make."""

    def __init__(self, panel: PanelModel, chip: ChipModel | None) -> None:
        self._panel, self._chip = panel, chip

    def write_i2c_block_data(self, address: int, control: int, data: Sequence[int]) -> None:
        self._panel.write(address, control, data)

    def i2c_rdwr(self, *messages: Any) -> None:
        for message in messages:
            data = bytes(message)
            self._panel.write(message.addr, data[0], data[1:])

    def write_byte_data(self, address: int, register: int, value: int) -> None:
        if not self._chip:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self._chip.write(address, register, value)

    def read_byte_data(self, address: int, register: int) -> int:
        if self._chip and address == self._chip.address:
            return self._chip.read(address, register)
        return self._panel.status(address)

    def close(self) -> None:
        """The models hold nothing to release."""


@contextmanager
def behind_smbus(panel: PanelModel, chip: ChipModel | None = None) -> Iterator[None]:
    """While this is open, every I2C bus that is opened leads to the models."""
    real = smbus2.SMBus
    setattr(smbus2, "SMBus", lambda port: ModelBus(panel, chip))  # noqa: B010
    try:
        yield
    finally:
        setattr(smbus2, "SMBus", real)  # noqa: B010
