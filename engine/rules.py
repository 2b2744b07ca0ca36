"""The rules a family may change, as the text that records and settings hold."""

from collections.abc import Callable, Iterable, Mapping
from itertools import permutations
from typing import NamedTuple

from engine.errors import BadSetup, either, quoted, unknown

COLOURS = ("red", "yellow", "green", "blue")
NUMBERS = ("1", "2", "3", "4", "5", "6")
FLAG = "flag"
OFF = "off"
OTHER_COLOURS = ("black", "orange", "purple", "white")  # for pawns of other colours; a seat's id stays in COLOURS
LEVELS = ("easy", "normal", "hard")  # the robots that can take a seat
LITTLE = "little"  # a person pops, and the box names the car
DRIVERS = ("random", *LEVELS, LITTLE)  # `random` is only for simulations and records


class Rule(NamedTuple):
    name: str
    default: str  # also what a record or save that lacks the rule means, so it must never change
    offers: tuple[str, ...]  # the values that set-up lists
    expects: str  # what a valid value looks like, for messages
    accepts: Callable[[str], bool]
    needs: str | None = None  # it has no effect while that rule is off


class Clash(NamedTuple):
    """Two rules with values that cannot go together. The second comes later among the game's rules."""

    first: str
    second: str
    happens: Callable[[str, str], bool]
    reason: str

    def error(self, values: Mapping[str, str]) -> BadSetup:
        first, second = values[self.first], values[self.second]
        words = f"{self.second}={second} cannot go with {self.first}={first}: {self.reason}"
        return BadSetup(words, why=f"clash.{self.first}.{self.second}")


def one_of(name: str, default: str, *others: str, needs: str | None = None) -> Rule:
    values = (default, *others)
    return Rule(name, default, values, either(values), values.__contains__, needs)


def between(name: str, default: int, low: int, high: int) -> Rule:
    values = tuple(str(number) for number in range(low, high + 1))
    return Rule(name, str(default), values, f"a whole number from {low} to {high}", values.__contains__)


def seats(default: str) -> Rule:
    orders = tuple(",".join(("red", *rest)) for rest in permutations(COLOURS[1:]))
    expects = "red, yellow, green and blue, once each, in clockwise order"
    return Rule("seats", default, orders, expects, lambda value: sorted(value.split(",")) == sorted(COLOURS))


def complete(rules: Iterable[Rule], given: Mapping[str, str]) -> dict[str, str]:
    """Every rule's value: the given one, checked, or else the default."""
    known = {rule.name: rule for rule in rules}
    for name, value in given.items():
        if name not in known:
            raise BadSetup(unknown("rule", name, known))
        if not known[name].accepts(value):
            raise BadSetup(f"{name} cannot be {quoted(value)}: use {known[name].expects}")
    return {name: given.get(name, rule.default) for name, rule in known.items()}


def clashing(clashes: Iterable[Clash], values: Mapping[str, str]) -> list[Clash]:
    return [clash for clash in clashes if clash.happens(values[clash.first], values[clash.second])]


def check_players(players: tuple[str, ...]) -> None:
    for index, colour in enumerate(players):
        if colour not in COLOURS:
            raise BadSetup(unknown("colour", colour, COLOURS))
        if colour in players[:index]:
            raise BadSetup(f"{colour} is named twice among the players")
    if len(players) < 2:
        raise BadSetup("a game needs two to four players", why="too-few-players")
