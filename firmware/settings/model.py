"""Every setting, declared once. Each class is one section of the file, and `Settings` lists the sections.

The reader, the pin clashes, check-config, the template and the manual's table all follow from these declarations.
After changing one, `make generated` rewrites the last two.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from firmware import paths
from firmware.pace import PACES
from firmware.settings import kinds
from firmware.settings.declaration import Setting, find_fitted_pins
from firmware.settings.kinds import BOOLEAN, OPTIONAL_PIN, PIN, one_of, seconds, some_of, whole_number

BUTTONS = ("pop", "next", "undo")
LAMPS = ("lamp", "red", "yellow", "green", "blue")
PARTS = (*BUTTONS, "buzzer", *LAMPS)

I2C_PINS = {1: (2, 3)}  # by bus; bus 0 has no pin that a part may use, and overlays choose the other buses' pins
SPI_PINS = (7, 8, 9, 10, 11)  # the kernel holds both chip selects, and the input that a panel does not use
I2S_PINS = (18, 19, 21)
SPI_RESET_PIN = 25
_DAY = 24 * 60 * 60

# Named and not imported: the first picture must not wait for the engine, and the controller must not load the wording.
_GAME = "firmware.settings.games:GAME"
_PLAYERS = "firmware.settings.games:PLAYERS"
_TRACK = "firmware.settings.games:TRACK"
_LANGUAGE = "firmware.settings.language:LANGUAGE"


class GameSettings(NamedTuple):
    """Set-up offers these first on a new box, and after you change them."""

    name: Annotated[str, Setting(_GAME, "The game.")] = "cars-trouble"
    players: Annotated[
        tuple[str, ...],
        Setting(_PLAYERS, 'The first one starts. Empty means two opposite seats, or no turns for "die".'),
    ] = ()
    track: Annotated[tuple[str, ...], Setting(_TRACK, "Race Champions' track. If empty, the box asks.")] = ()


class TableSettings(NamedTuple):
    """A pace or language chosen on the box holds until its line changes."""

    pace: Annotated[str, Setting(one_of(*PACES), "How quickly pictures go by.")] = "relaxed"
    buttons: Annotated[int | None, Setting(one_of(1, 3, "auto"), '"auto" acts as 1 until NEXT or UNDO is pressed.')] = (
        None
    )
    step_seconds: Annotated[float, Setting(seconds(0.2, 60), "How long each choice shows while scanning.")] = 2.0
    hold_seconds: Annotated[
        float,
        Setting(seconds(0.5, 30), "The hold that opens the menu. With one button, a hold steps in half this, or less."),
    ] = 2.0
    dim_seconds: Annotated[float, Setting(seconds(1, _DAY), "Idle time until the panel dims.")] = 120.0
    blank_seconds: Annotated[float, Setting(seconds(1, _DAY), "Idle time until it blanks.")] = 600.0
    scan: Annotated[bool, Setting(BOOLEAN, "Choices step by themselves, for an accessibility switch.")] = False
    numbered_cars: Annotated[bool, Setting(BOOLEAN, "Pawns carry stickers 1 to 4, from the next game.")] = False
    language: Annotated[str | None, Setting(_LANGUAGE, '"auto" is English until you choose on the box.')] = None
    picture_spaces: Annotated[bool, Setting(BOOLEAN, "The track has picture stickers, from this game on.")] = False


def _find_bus_pins(panel: "PanelSettings") -> dict[int, str]:
    spi = dict.fromkeys(SPI_PINS if panel.may_be_spi else (), "the panel's SPI bus")
    return spi | dict.fromkeys(I2C_PINS.get(panel.bus, ()) if "i2c" in panel.interfaces else (), "the panel's I2C bus")


class PanelSettings(NamedTuple):
    driver: Annotated[
        str | None,
        Setting(
            one_of("ssd1306", "ssd1309", "sh1106", "auto"),
            """The panel's chip. If you see speckles, try sh1106. With "auto", the box asks.""",
        ),
    ] = "ssd1306"
    bus: Annotated[int, Setting(whole_number(0, 99), "The I2C bus.", reserves=_find_bus_pins)] = 1
    address: Annotated[int, Setting(kinds.PANEL_ADDRESS, "A panel marked 0x78 is at 0x3C.")] = 0x3C
    rotation: Annotated[int, Setting(one_of(0, 180), "Degrees to turn the picture.")] = 0
    interface: Annotated[
        str | None,
        Setting(
            one_of("i2c", "spi", "auto"),
            'Four wires or seven; "auto" tries both I2C addresses, and then SPI. If you use the installer, rerun it.',
            reserves=_find_bus_pins,
        ),
    ] = "i2c"
    dc_pin: Annotated[int, Setting(PIN, "An SPI panel's DC pin.", used_if=lambda panel: panel.may_be_spi)] = 24
    reset_pin: Annotated[
        int | None,
        Setting(
            OPTIONAL_PIN,
            f"The RES pin. With SPI it defaults to {SPI_RESET_PIN}.",
            if_left_out=lambda panel: SPI_RESET_PIN if panel.may_be_spi else None,
        ),
    ] = None

    @property
    def interfaces(self) -> tuple[str, ...]:
        """Those that the panel may be on."""
        return (self.interface,) if self.interface else ("i2c", "spi")

    @property
    def may_be_spi(self) -> bool:
        return "spi" in self.interfaces

    @property
    def fitted(self) -> dict[str, int]:
        """The pins that the panel needs beside its bus, by key."""
        return find_fitted_pins(self)


_EXTRA_BUTTON = Setting(OPTIONAL_PIN, "The other buttons.")
_SEAT_LAMP = Setting(OPTIONAL_PIN, "The seats' lamps.")


class Pins(NamedTuple):
    """The pin that each part is wired to."""

    pop: Annotated[int, Setting(PIN, "The POP button.")] = 17
    next: Annotated[int | None, _EXTRA_BUTTON] = 27
    undo: Annotated[int | None, _EXTRA_BUTTON] = 22
    buzzer: Annotated[int | None, Setting(OPTIONAL_PIN, "The buzzer.")] = 12
    lamp: Annotated[int | None, Setting(OPTIONAL_PIN, "POP's lamp.")] = 23
    red: Annotated[int | None, _SEAT_LAMP] = 5
    yellow: Annotated[int | None, _SEAT_LAMP] = 6
    green: Annotated[int | None, _SEAT_LAMP] = 13
    blue: Annotated[int | None, _SEAT_LAMP] = 26
    inverted: Annotated[
        tuple[str, ...],
        Setting(some_of(*PARTS), "Buttons that are pressed when high, and outputs that are on when low."),
    ] = ()
    active_buzzer: Annotated[bool, Setting(BOOLEAN, "The buzzer makes its own tone, so plays only rhythms.")] = False

    @property
    def fitted(self) -> dict[str, int]:
        return find_fitted_pins(self)


def _find_amplifier_pins(speech: "SpeechSettings") -> dict[int, str]:
    return dict.fromkeys(I2S_PINS if speech.enabled else (), "the speaker's I2S amplifier")


class SpeechSettings(NamedTuple):
    enabled: Annotated[bool, Setting(BOOLEAN, "The box talks.", reserves=_find_amplifier_pins)] = False
    device: Annotated[str, Setting(kinds.ALSA_DEVICE, '"default" finds the speaker; aplay -L lists all.')] = "default"
    clips: Annotated[str, Setting(kinds.FOLDER, 'The clips\' folder. Empty means "speech" in the state folder.')] = ""
    commentary: Annotated[bool, Setting(BOOLEAN, "Remarks and awards. The menu's choice holds until this changes.")] = (
        True
    )
    max_volume: Annotated[int, Setting(whole_number(1, 5), "The loudest step that the menu offers.")] = 5


class WebSettings(NamedTuple):
    enabled: Annotated[bool, Setting(BOOLEAN, "The box serves its page.")] = False
    host: Annotated[str, Setting(kinds.HOST, '"0.0.0.0" opens the page to your home network.')] = "127.0.0.1"
    port: Annotated[int, Setting(whole_number(1, 65535), "The page's port.")] = 8080


class WifiSettings(NamedTuple):
    """Only for the card image, which joins this network while phones are wanted. With no name, it opens a hotspot."""

    name: Annotated[str, Setting(kinds.WIFI_NAME, "Your network's name, with its capitals.")] = ""
    password: Annotated[str, Setting(kinds.WIFI_PASSWORD, "Its password. Empty means an open network.")] = ""
    country: Annotated[str, Setting(kinds.COUNTRY, "Where you are, which decides the radio's channels.")] = ""


class Settings(NamedTuple):
    game: GameSettings = GameSettings()
    # The engine declares the keys of these three: see games.py.
    drivers: Mapping[str, str] = MappingProxyType({})  # colour -> "little", "easy", "normal" or "hard"
    head_start: Mapping[str, float] = MappingProxyType({})  # colour -> cars in the lane, or cards from the line
    rules: Mapping[str, Mapping[str, str]] = MappingProxyType({})  # game -> rule -> value, as in a record
    table: TableSettings = TableSettings()
    panel: PanelSettings = PanelSettings()
    pins: Pins = Pins()
    speech: SpeechSettings = SpeechSettings()
    web: WebSettings = WebSettings()
    wifi: WifiSettings = WifiSettings()


# Nobody tells the card image what it is fitted with, and it has no network but the one that it opens for phones.
IMAGE_DEFAULTS = Settings(
    panel=PanelSettings(driver=None, interface=None, reset_pin=SPI_RESET_PIN),
    speech=SpeechSettings(enabled=True, clips="/opt/victory-lane/current/speech"),
    web=WebSettings(host="0.0.0.0"),
)


def default_settings() -> Settings:
    """What an empty file means on this system."""
    return IMAGE_DEFAULTS if paths.is_image() else Settings()
