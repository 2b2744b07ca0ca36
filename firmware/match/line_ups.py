"""The ways to fill the seats that set-up offers, each list with the likeliest first. `seats` always go clockwise."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from engine.rules import LEVELS, LITTLE
from firmware.match.saved import Answers

T = TypeVar("T")


class Seated(NamedTuple):
    players: tuple[str, ...]  # the first starts
    drivers: tuple[tuple[str, str], ...] = ()  # each robot or little driver: its colour and its level

    @property
    def robots(self) -> tuple[str, ...]:
        return tuple(colour for colour, level in self.drivers if level in LEVELS)

    def with_robots(self, colours: Sequence[str], level: str) -> "Seated":
        """They take those seats, whether or not the seats are empty."""
        newcomers = (colour for colour in colours if colour not in self.players)
        drivers = dict(self.drivers) | dict.fromkeys(colours, level)
        return Seated((*self.players, *newcomers), tuple(drivers.items()))


def as_before(answers: Answers) -> Seated:
    players = answers.to_game().players
    return Seated(players, tuple((colour, level) for colour, level in answers.drivers.items() if colour in players))


def people(seats: Sequence[str], count: int) -> list[Seated]:
    """Every set of so many colours. Two players are offered opposite seats first."""
    opposite = (tuple(seats[::2]), tuple(seats[1::2]))
    return [Seated(players) for players in sorted(combinations(seats, count), key=lambda each: each not in opposite)]


def with_little_drivers(seats: Sequence[str], grown_up: str | None) -> list[Seated]:
    """A little driver starts, as the rulebooks of the Cars games say that the youngest does."""
    if grown_up is None:
        groups = [each.players for count in (2, 3, 4) for each in people(seats, count)]
        return [Seated(group, _little(group)) for group in groups]
    left, opposite, right = _clockwise_after(seats, grown_up)
    groups = [*combinations((left, opposite, right), 2), (opposite,), (left,), (right,), (left, opposite, right)]
    return [Seated((*group, grown_up), _little(group)) for group in groups]


def with_robots(seats: Sequence[str], before: Seated) -> list[Seated]:
    """The first of the last game's people against one robot or three, or all of those people with robots added."""
    humans = tuple(colour for colour in before.players if colour not in before.robots) or (seats[0],)
    left, opposite, right = _clockwise_after(seats, humans[0])
    line_ups = []
    for robots in (1, 2, 3):
        for staying in (humans[:1], humans):
            free = [colour for colour in (opposite, left, right) if colour not in staying]
            little = tuple(driver for driver in before.drivers if driver[0] in staying and driver[1] == LITTLE)
            line_ups.append(Seated(staying, little).with_robots(free[:robots], "normal"))
    return list(dict.fromkeys(each for each in line_ups if each.robots))


def keep_opposite(answers: Answers, last: Answers) -> Answers:
    """Two players who sat opposite are offered opposite seats again when the colour order changes."""
    if len(last.players) != 2 or _opposite(last, last.players[0]) != last.players[1]:
        return answers
    stays, moves = last.players
    new_seats = {stays: stays, moves: _opposite(answers, stays)}
    swap = {new_seats[moves]: moves} | new_seats
    return answers._replace(
        players=tuple(new_seats.values()),
        drivers=_moved(last.drivers, swap),
        names=_moved(last.names, swap),
        head_starts=_moved(last.head_starts, swap),
        race_head_starts=_moved(last.race_head_starts, swap),
    )


def _moved(by_seat: Mapping[str, T], swap: Mapping[str, str]) -> dict[str, T]:
    return {swap.get(colour, colour): value for colour, value in by_seat.items()}


def _opposite(answers: Answers, colour: str) -> str:
    return _clockwise_after(answers.every_rule()["seats"].split(","), colour)[1]


def _clockwise_after(seats: Sequence[str], colour: str) -> list[str]:
    at = seats.index(colour)
    return [*seats[at + 1 :], *seats[:at]]


def _little(colours: Sequence[str]) -> tuple[tuple[str, str], ...]:
    return tuple((colour, LITTLE) for colour in colours)
