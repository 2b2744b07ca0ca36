"""Classic Trouble: a 6 brings a car out, and the lane takes an exact count."""

from engine.events import Event
from engine.lap import CARS, SIDE, LapGame, LapPosition
from engine.layouts import WAITING
from engine.rules import one_of, seats

TRIES = 3


class Trouble(LapGame):
    name = "trouble"
    title = "Classic Trouble"
    RULES = (
        seats("red,green,yellow,blue"),
        SIDE,
        CARS,
        one_of("forced_entry", "off", "on"),
        one_of("one_enters", "off", "on"),
        one_of("three_tries", "off", "on"),
    )
    again_on = "6"

    def _grid(self, count: int) -> tuple[int, ...]:
        return (WAITING,) * count

    def _movable(self, mine: tuple[int, ...], number: int) -> list[int]:
        reach = self.last - number
        movable = [car for car in mine if 0 <= car <= reach and car + number not in mine]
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

    def _play_number(self, position: LapPosition, car: int | None, face: str, events: list[Event]) -> LapPosition:
        cars, colour = position.cars, position.popper
        if car is not None:
            cars = self._drive(cars, colour, car, 0 if car == WAITING else car + int(face), events)
        elif self._may_try_again(position):
            return self._end_pop(position, cars, True, events)._replace(tries=position.tries + 1)
        return self._end_pop(position, cars, face == self.again_on, events)

    def _may_try_again(self, position: LapPosition) -> bool:
        """Three tries are for a player whose only hope is to bring a car out."""
        if self.rules["three_tries"] == "off" or position.tries + 1 >= TRIES:
            return False
        mine = position.cars[self.index[position.popper]]
        return all(car == WAITING for number in range(1, 7) for car in self._movable(mine, number))
