"""Finds settings that are each valid and cannot go together. The later line of the two is blamed."""

import re
from collections.abc import Iterator

from firmware.settings.declaration import find_fitted_pins
from firmware.settings.entries import Entries
from firmware.settings.model import Settings
from firmware.settings.sections import DECLARED, Place
from firmware.settings.spelling import normalise
from firmware.textfile import TextError


def find_rule_clashes(settings: Settings, entries: Entries) -> Iterator[TextError]:
    """Skips a rule whose own line has a mistake, because it cannot be taken to have its default."""
    for game, given in settings.rules.items():
        from firmware.settings.games import find_clashing_rules  # imports the engine, so only if a rule is set

        for pair, reason in find_clashing_rules(game, given):
            places = [place for rule in pair if (place := (f"rules.{game}", rule)) in entries.lines]
            if all(place in entries.values for place in places):
                yield TextError(reason, max(entries.lines[place] for place in places))


def find_head_start_clashes(settings: Settings, entries: Entries) -> Iterator[TextError]:
    """A head start must fit the game that [game] names. That and its rules must have been read without a mistake."""
    if settings.head_start:
        from firmware.settings.games import find_unfit_head_starts  # imports the engine

        name = settings.game.name
        for colour, reason in find_unfit_head_starts(name, settings.rules.get(name, {}), settings.head_start):
            yield TextError(reason, entries.lines["head_start", colour])


def find_wifi_clashes(settings: Settings, entries: Entries) -> Iterator[TextError]:
    if settings.wifi.password and not settings.wifi.name:
        yield TextError("the password needs the network's name: set name too", entries.lines["wifi", "password"])


def find_pin_clashes(settings: Settings, entries: Entries, text: str) -> Iterator[TextError]:
    unsure = _find_unsure_places(entries, text)
    owners = _find_reserved_pins(settings, unsure)
    pins = {
        (section, key): pin
        for section in DECLARED
        for key, pin in find_fitted_pins(getattr(settings, section)).items()
        if (section, key) not in unsure
    }
    for section, key in sorted(pins, key=lambda place: entries.lines.get(place, 0)):  # the defaults come first
        pin, line = pins[section, key], entries.lines.get((section, key))
        name = f"{section}.pin" if key == "pin" else key
        if pin in owners:
            blamed = line or _find_first_line(entries, section)
            yield TextError(f"{name} cannot use GPIO {pin}: it is taken by {owners[pin]}", blamed)
        else:
            owners[pin] = f"{name} on line {line}" if line else f"{name}, unless you set {name} too"


def _find_unsure_places(entries: Entries, text: str) -> set[Place]:
    """The keys that a line with a mistake may have been meant to set. They cannot be taken to have their defaults."""
    lines = text.split("\n")
    wrong_lines = " ".join(lines[line - 1] for line in {mistake.line or 1 for mistake in entries.mistakes})
    words = set(re.findall(r"\w+", normalise(wrong_lines)))
    return {(section, key) for section, keys in DECLARED.items() for key in words & set(keys)} - set(entries.values)


def _find_reserved_pins(settings: Settings, unsure: set[Place]) -> dict[int, str]:
    """The pins of buses, and what has each. A section reserves none if a key that decides them is unsure."""
    owners: dict[int, str] = {}
    for section, declarations in DECLARED.items():
        reserving = {(section, key): setting.reserves for key, setting in declarations.items() if setting.reserves}
        if unsure.isdisjoint(reserving):
            for find_pins in reserving.values():
                owners |= find_pins(getattr(settings, section))
    return owners


def _find_first_line(entries: Entries, section: str) -> int | None:
    return min((line for place, line in entries.lines.items() if place[0] == section), default=None)
