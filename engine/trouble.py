"""Classic Trouble and its editions: a 6 brings a car out, and the lane takes an exact count."""

from collections.abc import Iterable, Mapping

from engine.board import Board
from engine.events import Event
from engine.lap import CARS, SIDE, Cars, LapGame, LapPosition
from engine.layouts import WAITING
from engine.rules import OFF, Clash, Rule, one_of, seats

TRIES = 3


def _special_space_rule(name: str) -> Rule:
    """The rule that says how many steps after each Start a kind of special space lies."""
    steps = ("1", *SIDE.offers[:-1])
    expects = f"{OFF}, or a whole number from 1 to {steps[-1]}"
    return Rule(name, OFF, (OFF, *steps), expects, (OFF, *steps).__contains__)


def _is_too_far(side: str, steps: str) -> bool:
    return steps != OFF and int(steps) >= int(side)


class Trouble(LapGame):
    name = "trouble"
    title = "Classic Trouble"
    RULES = (
        seats("red,green,yellow,blue"),
        SIDE,
        CARS,
        one_of("red_one", "off", "on"),
        _special_space_rule("warp"),
        _special_space_rule("double"),
        one_of("first_out", "off", "on"),
        one_of("forced_entry", "off", "on"),
        one_of("one_enters", "off", "on"),
        one_of("three_tries", "off", "on"),
        one_of("warp_ends", "both", "far", needs="warp"),
        one_of("one_finishes", "off", "on", needs="red_one"),
        one_of("own_bump", "off", "on"),
    )
    CLASHES = (
        Clash("side", "warp", _is_too_far, "a Warp must lie before the next Start"),
        Clash("side", "double", _is_too_far, "a Double Trouble space must lie before the next Start"),
        Clash("warp", "double", lambda warp, double: warp == double != OFF, "one space cannot be both"),
        Clash("red_one", "one_enters", lambda *both: OFF not in both, "a red 1 moves none of the popper's cars"),
        Clash("warp", "own_bump", lambda *both: OFF not in both, "a car of one's own blocks a Warp"),
    )
    again_on = "6"

    def __init__(self, players: Iterable[str], rules: Mapping[str, str] | None = None) -> None:
        super().__init__(players, rules)
        self._red_one = self.rules["red_one"] == "on"
        self._own_bump = self.rules["own_bump"] == "on"
        self._warps = {near: (near + self.lap // 2) % self.lap for near in self._places_marked("warp")}
        self._doubles = frozenset(self._places_marked("double"))
        self._one_short = (self.lap - 1, *range(self.lap + 1, self.last + 1))  # only a 1 can move these cars

    @property
    def board(self) -> Board:
        return super().board._replace(red_one=self.rules["red_one"] == "on", first_out=self.rules["first_out"] == "on")

    @property
    def marks(self) -> tuple[tuple[int, str], ...]:
        return tuple((int(self.rules[mark]), mark) for mark in ("warp", "double") if self.rules[mark] != OFF)

    def _places_marked(self, rule: str) -> range:
        return range(0) if self.rules[rule] == OFF else range(int(self.rules[rule]), self.lap, self.side)

    def line_up(self, count: int) -> tuple[int, ...]:
        return (WAITING,) * (count - 1) + (0 if self.rules["first_out"] == "on" else WAITING,)

    def play_pop(self, position: LapPosition, colour: str, face: str, events: list[Event]) -> LapPosition:
        if not (self._red_one and face == "1") or self._may_finish_with_red_one(position, colour):
            return super().play_pop(position, colour, face, events)
        events.append(Event("yielded", colour))
        cars = position.cars
        for other in self.clockwise_from(position, colour)[1:]:
            if self.can_come_out(position, cars, other):
                cars = self.drive(cars, other, WAITING, 0, events)
        return self.end_pop(position, cars, False, events)

    def _may_finish_with_red_one(self, position: LapPosition, colour: str) -> bool:
        """Whether a red 1 moves a car after all. Otherwise a game in which all need a 1 to finish could not end."""
        players = (colour,) if self.rules["one_finishes"] == "on" else self.racing(position)
        return all(position.cars[self.index[each]] == self._one_short for each in players)

    def find_movable(self, mine: tuple[int, ...], number: int) -> list[int]:
        reach = self.last - number
        if self._warps:
            movable = [
                car for car in mine if 0 <= car <= reach and not self._lands_on_own_colour(mine, car, car + number)
            ]
        else:
            blocking = [car for car in mine if car >= self.lap] if self._own_bump else mine
            movable = [car for car in mine if 0 <= car <= reach and car + number not in blocking]
        if mine[0] != WAITING:
            return movable
        forced = self.rules["forced_entry"] == "on"
        if 0 in mine:
            return [0] if forced and 0 in movable else movable
        if number == 6:
            return [WAITING] if forced else [WAITING, *movable]
        if number == 1 and self.rules["one_enters"] == "on":
            return [WAITING, *movable]
        return movable

    def _lands_on_own_colour(self, mine: tuple[int, ...], car: int, counted: int) -> bool:
        return any(place != car and place in mine for place in self._landing_places(counted))

    def _landing_places(self, counted: int) -> tuple[int, ...]:
        """The places that a car lands on when its count ends on `counted`: two for a Warp. It stays on the last."""
        if counted not in self._warps:
            return (counted,)
        return (counted, self._warps[counted]) if self.rules["warp_ends"] == "both" else (self._warps[counted],)

    def play_number(self, position: LapPosition, car: int | None, face: str, events: list[Event]) -> LapPosition:
        cars, colour, again = position.cars, position.popper, face == self.again_on
        if car is None:
            if self._may_try_again(position):
                return self.end_pop(position, cars, True, events)._replace(tries=position.tries + 1)
            return self.end_pop(position, cars, again, events)
        counted = 0 if car == WAITING else car + int(face)
        if counted in self._warps:
            return self.end_pop(position, self._warp(cars, colour, car, counted, events), again, events)
        cars = self.drive(cars, colour, car, counted, events)
        if counted in self._doubles:
            events.append(Event("doubled", colour, None, counted))
        return self.end_pop(position, cars, again or counted in self._doubles, events)

    def _warp(self, cars: Cars, colour: str, car: int, near: int, events: list[Event]) -> Cars:
        far = self._warps[near]
        events += [Event("moved", colour, car, far, "warp"), Event("warped", colour, None, near)]
        for place in self._landing_places(near):
            if place != car:  # on a very short lap, a car can come back to the Warp that it left
                cars = self.bump(cars, colour, place, events)
        return self.put_car(cars, colour, car, far)

    def _may_try_again(self, position: LapPosition) -> bool:
        """Three tries are for a player whose only hope is to bring a car out."""
        if self.rules["three_tries"] == "off" or position.tries + 1 >= TRIES:
            return False
        mine = position.cars[self.index[position.popper]]
        numbers = range(2 if self._red_one else 1, 7)
        return all(car == WAITING for number in numbers for car in self.find_movable(mine, number))
