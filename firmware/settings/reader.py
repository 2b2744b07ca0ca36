"""Reads a settings file, and names the line and the cause of whatever is wrong with it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from firmware.errors import BoxError
from firmware.settings import model
from firmware.settings.keys import is_table, keys_of, tables
from firmware.settings.model import Settings
from firmware.settings.syntax import Entry, entries, shown
from firmware.settings.values import Unfit, either, nearest, spelled, unknown
from firmware.textfile import TextError, read_text

LARGEST_FILE = 64 * 1024
I2C_PINS = {1: (2, 3)}  # by bus; bus 0 has no pin that a part may use, and overlays choose the other buses' pins
I2S_PINS = (18, 19, 21)

_Lines = Mapping[tuple[str, str], int]  # table and key -> the line that sets it


class SettingsError(BoxError):
    """Settings that cannot be used. `problem` is the message without the file's name."""

    def __init__(self, path: Path, cause: TextError) -> None:
        super().__init__(f"{path}: {cause}")
        self.problem = str(cause)
        self.line = cause.line


def read_settings(path: Path) -> Settings:
    try:
        return parse_settings(read_text(path, LARGEST_FILE))
    except TextError as error:
        raise SettingsError(path, error) from None


def parse_settings(text: str) -> Settings:
    """Raises TextError."""
    given: dict[str, dict[str, Any]] = defaultdict(dict)
    lines: dict[tuple[str, str], int] = {}
    for entry in entries(text):
        if entry.value == {}:
            _check_heading(entry)
            continue
        table, key = _place(entry)
        if (table, key) in lines:
            raise TextError(f"{key} is already set on line {lines[table, key]}", entry.line)
        lines[table, key] = entry.line
        given[table][key] = _understood(table, key, entry)
    settings = _built(given)
    _check_pins(settings, lines)
    return settings


def _table_name(path: Sequence[str]) -> str:
    return ".".join(path).replace("_", "-")


def _check_heading(entry: Entry) -> None:
    table = _table_name(entry.path)
    if table != "rules" and not is_table(table):
        raise TextError(unknown("table", table, tables()), entry.line)


def _place(entry: Entry) -> tuple[str, str]:
    """The table and the key, both known."""
    table, key = _table_name(entry.path[:-1]), entry.path[-1]
    if table not in ("", "rules") and not is_table(table):
        raise TextError(unknown("table", table, tables()), entry.line)
    if not is_table(table) or key not in keys_of(table):
        raise TextError(_misplaced(table, key), entry.line)
    return table, key


def _misplaced(table: str, key: str) -> str:
    if homes := [f"[{other}]" for other in tables() if key in keys_of(other)]:
        return f"{key} belongs under {either(homes)}"
    if is_table(table):
        return unknown("key", key, keys_of(table))
    if is_table(key):
        return f"{key} is a table: write [{key}], and its keys on the lines below"
    guess = nearest(key, (known for other in tables() for known in keys_of(other)))
    return f"unknown key {shown(key)}" + (f": did you mean {guess}?" if guess else "")


def _understood(table: str, key: str, entry: Entry) -> Any:
    try:
        return keys_of(table)[key](entry.value)
    except Unfit as wanted:
        typed = entry.value if isinstance(entry.value, str) else spelled(entry.value)
        raise TextError(f"{key} cannot be {shown(typed)}: use {wanted}", entry.line) from None
    except ValueError as error:  # the engine's errors are ValueErrors
        raise TextError(str(error), entry.line) from None


def _built(given: Mapping[str, Mapping[str, Any]]) -> Settings:
    return Settings(
        game=model.GameSettings(**given["game"]),
        drivers={colour: level for colour, level in given["drivers"].items() if level},
        rules={name.removeprefix("rules."): given[name] for name in sorted(given) if name.startswith("rules.")},
        table=model.TableSettings(**{"scan": "step_seconds" in given["table"], **given["table"]}),
        panel=model.PanelSettings(**given["panel"]),
        pins=model.Pins(**given["pins"]),
        speech=model.SpeechSettings(**given["speech"]),
        web=model.WebSettings(**given["web"]),
    )


def _check_pins(settings: Settings, lines: _Lines) -> None:
    """Goes through the defaults first, so that the line blamed is the later of the two."""
    users = dict.fromkeys(I2C_PINS.get(settings.panel.bus, ()), "the panel's I2C bus")
    if settings.speech.enabled:
        users |= dict.fromkeys(I2S_PINS, "the speaker's I2S amplifier")
    pins = settings.pins._asdict()
    for part in sorted(pins, key=lambda part: lines.get(("pins", part), 0)):
        pin, line = pins[part], lines.get(("pins", part))
        if pin in users:
            raise TextError(f"{part} cannot use GPIO {pin}: it is taken by {users[pin]}", line)
        if pin is not None:
            users[pin] = f"{part} on line {line}" if line else f"{part}, unless you set {part} too"
