"""The wires to the panel: luma's I2C or SPI link, and a reset line if there is one."""

from collections.abc import Callable
from contextlib import suppress
from time import sleep
from typing import Any

from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface.serial import i2c, spi

from firmware.errors import BoxError, is_a_bug
from firmware.settings.model import PanelSettings

SPI_DEVICE = "/dev/spidev0.0"
I2C_ADDRESSES = (0x3C, 0x3D)
NO_OPERATION = 0xE3
_SPI_HERTZ = 4_000_000  # half of luma's, for the sake of jumper wires
_RESET_SECONDS = 0.001  # low, and then high; the datasheets ask for microseconds
_SSD1309_POWER_ON_SECONDS = 0.1  # the same, as u8g2 allows for cheap modules whose supply has only just come up
_STATUS_OFF = 0x40


class _I2C(i2c):  # type: ignore[misc]
    _addr: int

    def data(self, data: bytes) -> None:
        """As luma's, without making a list of the bytes."""
        self._bus.i2c_rdwr(self._i2c_msg_write(self._addr, bytes([self._data_mode]) + data))

    def find_panel(self) -> bool:
        """Tries both addresses, the present one first, and stays at the one that answers."""
        for address in dict.fromkeys((self._addr, *I2C_ADDRESSES)):
            with suppress(OSError):
                self._bus.write_i2c_block_data(address, self._cmd_mode, [NO_OPERATION])
                self._addr = address
                return True
        return False

    def status(self) -> int:
        return int(self._bus.read_byte_data(self._addr, 0))


class _DataOrCommand:
    """The calls of RPi.GPIO that luma's SPI link makes, for one output that gpiozero has opened."""

    LOW, HIGH, OUT = 0, 1, None

    def __init__(self, line: Any) -> None:
        self._line = line

    def setup(self, pin: int, direction: None) -> None:
        """It is an output already."""

    def output(self, pin: int, level: int) -> None:
        self._line.value = level


class Link:
    """Takes its pins at once, and its bus at `open`. Both raise BoxError.

    With `interface = "auto"` it uses I2C from the moment that a panel answers there, and SPI until then. It takes the
    pins only for SPI, so that an I2C panel's first picture does not wait for them.
    """

    def __init__(self, settings: PanelSettings, pin_factory: Callable[[], Any]) -> None:
        self._settings, self._pin_factory = settings, pin_factory
        self._serial: Any = None
        self._i2c: Any = None  # for "auto", which keeps it open to look for a panel
        self._lines: dict[str, Any] = {}
        if settings.interface or not self.finds_i2c_panel():
            self._take_pins()

    def open(self) -> None:
        if self._settings.interface is None and self.finds_i2c_panel():
            return
        if self._serial is None:
            self._serial = self._open_spi() if self._settings.may_be_spi else self._open_i2c()

    @property
    def is_searching(self) -> bool:
        """It drives SPI only because nothing has answered on I2C."""
        return self._settings.interface is None and not isinstance(self._serial, _I2C)

    def finds_i2c_panel(self) -> bool:
        """If one answers, the link leads to it from now on."""
        with suppress(BoxError):
            self._i2c = self._i2c or self._open_i2c()
        if not (self._i2c and self._i2c.find_panel()):
            return False
        if self._serial not in (None, self._i2c):
            self._serial.cleanup()
        self._serial = self._i2c
        return True

    def reset(self, at_power_on: bool = False) -> None:
        is_slow = at_power_on and self._settings.driver in ("ssd1309", None)
        if line := self._lines.get("reset_pin"):
            for level in (False, True):
                line.value = level
                sleep(_SSD1309_POWER_ON_SECONDS if is_slow else _RESET_SECONDS)

    def command(self, *codes: int) -> None:
        self._serial.command(*codes)

    def data(self, data: bytes) -> None:
        self._serial.data(data)

    def says_off(self) -> bool:
        """Raises OSError where the status byte cannot be read, as over SPI it never can."""
        if not isinstance(self._serial, _I2C):
            raise OSError("an SPI panel has no wire to answer on")
        return bool(self._serial.status() & _STATUS_OFF)

    @property
    def is_open(self) -> bool:
        return self._serial is not None

    def close(self) -> None:
        for serial in {self._serial, self._i2c} - {None}:
            serial.cleanup()
        for line in self._lines.values():
            line.close()

    def _take_pins(self) -> None:
        try:
            for key, pin in self._settings.fitted.items():
                self._lines[key] = _output(key, pin, self._pin_factory())
        except BoxError:
            self.close()
            raise

    def _open_i2c(self) -> Any:
        device = f"/dev/i2c-{self._settings.bus}"
        try:
            return _I2C(port=self._settings.bus, address=self._settings.address)
        except DeviceNotFoundError:
            raise BoxError(f"there is no I2C bus at {device}") from None
        except DevicePermissionError:
            raise BoxError(f"this user may not open {device}: add it to the i2c group") from None

    def _open_spi(self) -> Any:
        gpio = _DataOrCommand(self._lines["dc_pin"])
        try:
            return spi(gpio=gpio, bus_speed_hz=_SPI_HERTZ, gpio_DC=self._settings.dc_pin, gpio_RST=None)
        except ImportError:
            raise BoxError("the SPI library did not load: install python3-spidev") from None
        except DeviceNotFoundError:
            raise BoxError(f"there is no SPI bus at {SPI_DEVICE}") from None
        except PermissionError:
            raise BoxError(f"this user may not open {SPI_DEVICE}: add it to the spi group") from None


def _output(key: str, pin: int, factory: Any) -> Any:
    from gpiozero import OutputDevice  # imported late: an I2C panel's first picture does not wait for it

    try:
        return OutputDevice(pin, initial_value=True, pin_factory=factory)
    except Exception as error:  # lgpio's errors share no base class with gpiozero's
        if is_a_bug(error):
            raise
        raise BoxError(f"GPIO {pin} ({key}) could not be opened: {error}") from None
