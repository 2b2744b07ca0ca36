"""Reads a settings file, and names the line and the cause of everything that is wrong with it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from firmware.errors import BoxError
from firmware.settings import model
from firmware.settings.keys import is_table, keys_of, tables
from firmware.settings.model import Settings
from firmware.settings.syntax import Entry, Garbled, entries, folded, shown
from firmware.settings.values import Unfit, either, spelled
from firmware.textfile import TextError, read_text

LARGEST_FILE = 64 * 1024
MOST_MISTAKES = 100  # with more it is some other kind of file, and the box has a game to start
I2C_PINS = {1: (2, 3)}  # by bus; bus 0 has no pin that a part may use, and overlays choose the other buses' pins
SPI_PINS = (7, 8, 9, 10, 11)  # the kernel holds both chip selects, and the input that a panel does not use
I2S_PINS = (18, 19, 21)
_SENSOR_WITHDRAWN = (
    "sensor does nothing: the sensing board was withdrawn, because a child could swallow its magnets. "
    "Take the magnets off the pawns, and delete this line"
)

Place = tuple[str, str]  # a table and a key


class SettingsError(BoxError):
    """Settings that cannot be used. The message is the first problem, and each further one is a note."""

    def __init__(self, path: Path, problems: Sequence[TextError]) -> None:
        super().__init__(f"{path}: {problems[0]}")
        for problem in problems[1:]:
            self.add_note(f"{path}: {problem}")


class Reading(NamedTuple):
    """All that can be made of a text."""

    values: dict[Place, Any]
    lines: dict[Place, int]  # where each key is set, even to a value that it cannot take
    headings: dict[int, str]  # line -> the known table that starts there
    mistakes: list[TextError]
    unused: list[TextError]  # lines that do nothing, and do not stop the others from applying

    @property
    def settings(self) -> Settings:
        given: dict[str, dict[str, Any]] = defaultdict(dict)
        for (table, key), value in self.values.items():
            given[table][key] = value
        return _built(given)


def read_settings(path: Path) -> Settings:
    try:
        found = reading(read_text(path, LARGEST_FILE))
    except TextError as error:
        raise SettingsError(path, [error]) from None
    if found.mistakes:
        raise SettingsError(path, found.mistakes)
    return found.settings


def parse_settings(text: str) -> Settings:
    """Raises the first mistake, a TextError."""
    found = reading(text)
    if found.mistakes:
        raise found.mistakes[0]
    return found.settings


def reading(text: str) -> Reading:
    found = Reading({}, {}, {}, [], [])
    mistakes = list(islice(_read_into(found, text), MOST_MISTAKES + 1))
    found.mistakes.extend({str(mistake): mistake for mistake in mistakes}.values())  # an inline table can repeat one
    if len(mistakes) > MOST_MISTAKES:
        found.mistakes[MOST_MISTAKES:] = [TextError("there are too many mistakes to list more", mistakes[-1].line)]
    else:
        found.mistakes.extend([*_pin_clashes(found, text), *_rule_clashes(found)])
        found.mistakes.sort(key=lambda mistake: mistake.line or 0)
    return found


def _read_into(found: Reading, text: str) -> Iterator[TextError]:
    """Gives each mistake once: a wrong heading is not blamed again on the keys below it."""
    adrift = False
    for entry in entries(text):
        if isinstance(entry, Garbled):
            adrift = adrift or entry.is_heading
            yield entry.mistake
            continue
        if entry.path[0] == "board":
            adrift = adrift and not entry.is_heading
            if entry.path[1:] == ("sensor",):
                found.unused.append(TextError(_SENSOR_WITHDRAWN, entry.line))
            continue
        try:
            if entry.is_heading:
                adrift = not _is_heading(_table_name(entry.path))
                found.headings[entry.line] = _known_table(entry.path, entry.line)
            elif adrift:
                _check_anywhere(entry)
            elif entry.value == {}:
                _known_table(entry.path, entry.line)
            else:
                _set(found, entry)
        except TextError as mistake:
            yield mistake


def _set(found: Reading, entry: Entry) -> None:
    table, key = _table_name(entry.path[:-1]), entry.path[-1]
    if table:
        _known_table(entry.path[:-1], entry.line)
    if not is_table(table) or key not in keys_of(table):
        raise TextError(_misplaced(table, key), entry.line)
    if (table, key) in found.lines:
        raise TextError(f"{key} is already set on line {found.lines[table, key]}", entry.line)
    found.lines[table, key] = entry.line
    found.values[table, key] = _understood(table, key, entry)


def _check_anywhere(entry: Entry) -> None:
    """A key whose table is not known is wrong if it is misspelt, or would be wrong in every table that has it."""
    from engine.errors import nearest

    key, mistakes = entry.path[-1], []
    for table in _homes(key):
        try:
            _understood(table, key, entry)
        except TextError as mistake:
            mistakes.append(mistake)
        else:
            return
    if mistakes:
        raise mistakes[0]
    table = _table_name(entry.path[:-1])
    is_foreign = table and not nearest(table, tables())  # such as [wifi], whose keys are no slips for ours
    if not is_foreign and _nearest_key(key):
        raise TextError(_misplaced("", key), entry.line)


def _table_name(path: Sequence[str]) -> str:
    return ".".join(path).replace("_", "-")


def _is_heading(table: str) -> bool:
    return table == "rules" or is_table(table)


def _known_table(path: Sequence[str], line: int) -> str:
    table = _table_name(path)
    if not _is_heading(table):
        from engine.errors import unknown

        raise TextError(unknown("table", table, tables()), line)
    return table


def _homes(key: str) -> list[str]:
    return [table for table in tables() if key in keys_of(table)]


def _nearest_key(key: str) -> str | None:
    from engine.errors import nearest

    return nearest(key, {known for table in tables() for known in keys_of(table)})


def _misplaced(table: str, key: str) -> str:
    from engine.editions import NAMED
    from engine.errors import unknown

    if homes := [home for home in _homes(key) if home.removeprefix("rules.") not in NAMED]:
        return f"{key} belongs under {either(f'[{home}]' for home in homes)}"
    if is_table(table):
        return unknown("key", key, keys_of(table))
    if is_table(key):
        return f"{key} is a table: write [{key}], and its keys on the lines below"
    guess = _nearest_key(key)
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
    usual_reset_pin = model.SPI_RESET_PIN if given["panel"].get("interface") == "spi" else None
    return Settings(
        game=model.GameSettings(**given["game"]),
        drivers={colour: level for colour, level in given["drivers"].items() if level},
        rules={name.removeprefix("rules."): given[name] for name in sorted(given) if name.startswith("rules.")},
        table=model.TableSettings(**{"scan": "step_seconds" in given["table"], **given["table"]}),
        panel=model.PanelSettings(**{"reset_pin": usual_reset_pin, **given["panel"]}),
        pins=model.Pins(**given["pins"]),
        speech=model.SpeechSettings(**given["speech"]),
        web=model.WebSettings(**given["web"]),
    )


def _rule_clashes(found: Reading) -> Iterator[TextError]:
    """The later line is blamed. A rule whose own line has a mistake cannot be taken to have its default."""
    for name, given in found.settings.rules.items():
        from firmware.settings.games import clashes

        for pair, reason in clashes(name, given):
            places = [place for rule in pair if (place := (f"rules.{name}", rule)) in found.lines]
            if all(place in found.values for place in places):
                yield TextError(reason, max(found.lines[place] for place in places))


def _pin_clashes(found: Reading, text: str) -> Iterator[TextError]:
    """Goes through the defaults first, so that the line blamed is the later of the two."""
    settings, lines = found.settings, found.lines
    # A key that may have been set on a line with a mistake cannot be taken to have its default.
    rows = text.split("\n")
    unread = " ".join(rows[line - 1] for line in {mistake.line or 1 for mistake in found.mistakes})
    unsure = set(re.findall(r"\w+", folded(unread))) - {key for table, key in found.values if table != "drivers"}
    users = {} if unsure & {"bus", "interface"} else _bus_pins(settings.panel)
    if settings.speech.enabled:
        users |= dict.fromkeys(I2S_PINS, "the speaker's I2S amplifier")
    pins = {place: pin for place, pin in _pins_in_use(settings).items() if place[1] not in unsure}
    for place in sorted(pins, key=lambda place: lines.get(place, 0)):
        part, pin, line = place[1], pins[place], lines.get(place)
        if pin in users:
            yield TextError(f"{part} cannot use GPIO {pin}: it is taken by {users[pin]}", line)
        else:
            users[pin] = f"{part} on line {line}" if line else f"{part}, unless you set {part} too"


def _bus_pins(panel: model.PanelSettings) -> dict[int, str]:
    if panel.interface == "spi":
        return dict.fromkeys(SPI_PINS, "the panel's SPI bus")
    return dict.fromkeys(I2C_PINS.get(panel.bus, ()), "the panel's I2C bus")


def _pins_in_use(settings: Settings) -> dict[Place, int]:
    pins = {("pins", part): pin for part, pin in settings.pins.fitted.items()}
    return pins | {("panel", key): pin for key, pin in settings.panel.fitted.items()}
