"""Which keys each table of the settings file has, and what each takes."""

from collections.abc import Mapping

from firmware.settings import values
from firmware.settings.model import PARTS
from firmware.settings.values import Reader, one_of, seconds, whole

_DAY = 24 * 60 * 60

_BOX_KEYS: dict[str, dict[str, Reader]] = {
    "table": {
        "pace": one_of("relaxed", "brisk", "instant"),
        "buttons": values.buttons,
        "step_seconds": seconds(0.2, 60),
        "hold_seconds": seconds(0.5, 30),
        "dim_seconds": seconds(1, _DAY),
        "blank_seconds": seconds(1, _DAY),
        "scan": values.switch,
        "numbered_cars": values.switch,
        "language": values.language,
    },
    "panel": {
        "driver": one_of("ssd1306", "ssd1309", "sh1106"),
        "bus": whole(0, 99),
        "address": values.address,
        "rotation": one_of(0, 180),
        "interface": one_of("i2c", "spi"),
        "dc_pin": values.required_pin("as an SPI panel needs it"),
        "reset_pin": values.pin,
    },
    "pins": {
        **dict.fromkeys(PARTS, values.pin),
        "pop": values.required_pin("as every box needs POP"),
        "inverted": values.some_of(*PARTS),
        "active_buzzer": values.switch,
    },
    "speech": {"enabled": values.switch, "device": values.device, "clips": values.folder},
    "web": {"enabled": values.switch, "host": values.host, "port": whole(1, 65535)},
}

# Known without asking the engine, so that the first picture does not wait for it on account of an empty heading.
_IN_THE_TEMPLATE = ("game", "drivers", "rules.cars-trouble", "rules.race-champions", "rules.trouble", "rules.die")


def tables() -> tuple[str, ...]:
    """Every table's name: one for each game's rules among them. This loads the engine."""
    from firmware.settings.games import game_keys

    return (*game_keys(), *_BOX_KEYS)


def is_table(name: str) -> bool:
    return name in _BOX_KEYS or name in _IN_THE_TEMPLATE or name in tables()


def keys_of(table: str) -> Mapping[str, Reader]:
    if table in _BOX_KEYS:
        return _BOX_KEYS[table]
    from firmware.settings.games import game_keys

    return game_keys()[table]
