"""The settings as understood. Each class is one table of the TOML file, with its defaults."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

BUTTONS = ("pop", "next", "undo")
LAMPS = ("lamp", "red", "yellow", "green", "blue")
PARTS = (*BUTTONS, "buzzer", *LAMPS)
SPI_RESET_PIN = 25


class GameSettings(NamedTuple):
    name: str = "cars-trouble"
    players: tuple[str, ...] = ()  # the first named starts; none named means two opposite seats
    track: tuple[str, ...] = ()  # 41 signs for Race Champions, or none


class TableSettings(NamedTuple):
    pace: str = "relaxed"  # or "brisk", "instant"
    buttons: int | None = None  # 1 or 3; None acts as 1 until NEXT or UNDO is first pressed
    step_seconds: float = 2.0  # how long each choice shows when choices step by themselves
    hold_seconds: float = 2.0  # the hold that asks for the menu
    dim_seconds: float = 120.0
    blank_seconds: float = 600.0
    scan: bool = False  # choices step by themselves; a file that sets `step_seconds` and not this turns it on
    numbered_cars: bool = False
    language: str | None = None  # None leaves it to the menu


class PanelSettings(NamedTuple):
    driver: str = "ssd1306"  # or "ssd1309", "sh1106"
    bus: int = 1
    address: int = 0x3C
    rotation: int = 0  # or 180
    interface: str = "i2c"  # or "spi", which is SPI0 with CE0
    dc_pin: int = 24  # tells an SPI panel data from commands
    reset_pin: int | None = None  # a file that chooses SPI and does not set this gets SPI_RESET_PIN

    @property
    def fitted(self) -> dict[str, int]:
        """The pins that the panel needs beside its bus, by their keys."""
        pins = {"dc_pin": self.dc_pin if self.interface == "spi" else None, "reset_pin": self.reset_pin}
        return {key: pin for key, pin in pins.items() if pin is not None}


class Pins(NamedTuple):
    """BCM numbers. None is a part that is not fitted."""

    pop: int = 17
    next: int | None = 27
    undo: int | None = 22
    buzzer: int | None = 12
    lamp: int | None = 23
    red: int | None = 5
    yellow: int | None = 6
    green: int | None = 13
    blue: int | None = 26
    inverted: tuple[str, ...] = ()  # the parts that are active at the other level
    active_buzzer: bool = False  # it makes its own tone, and is only switched on and off

    @property
    def fitted(self) -> dict[str, int]:
        return {part: pin for part in PARTS if (pin := getattr(self, part)) is not None}


class SpeechSettings(NamedTuple):
    enabled: bool = False
    device: str = "default"  # the ALSA device
    clips: str = ""  # the folder of rendered phrases; empty means `speech` in the state folder


class WebSettings(NamedTuple):
    enabled: bool = False
    host: str = "127.0.0.1"
    port: int = 8080


class Settings(NamedTuple):
    game: GameSettings = GameSettings()
    drivers: Mapping[str, str] = MappingProxyType({})  # colour -> "little", "easy", "normal" or "hard"
    rules: Mapping[str, Mapping[str, str]] = MappingProxyType({})  # game -> rule -> value, as in a record
    table: TableSettings = TableSettings()
    panel: PanelSettings = PanelSettings()
    pins: Pins = Pins()
    speech: SpeechSettings = SpeechSettings()
    web: WebSettings = WebSettings()
