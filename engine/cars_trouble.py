"""Cars Trouble: flags bring everyone out, and a car hops past its own colour."""

from engine.board import Board
from engine.errors import IllegalAction
from engine.events import Event
from engine.lap import CARS, SIDE, Cars, LapGame, LapPosition
from engine.layouts import WAITING
from engine.rules import FLAG, NUMBERS, Rule, one_of, seats


def _is_die(value: str) -> bool:
    faces = value.split(",")
    return len(faces) == 6 and {FLAG} < set(faces) <= {FLAG, *NUMBERS}


DIE = Rule(
    "die",
    "flag,1,2,3,4,5",
    ("flag,1,2,3,4,5", "flag,2,3,4,5,6", "flag,1,2,3,4,6", "flag,flag,1,2,3,4", "flag,flag,3,4,5,6"),
    "six faces from flag and 1 to 6, with at least one flag and one number",
    _is_die,
)


class CarsTrouble(LapGame):
    name = "cars-trouble"
    title = "Cars Trouble"
    RULES = (seats("red,yellow,green,blue"), SIDE, CARS, DIE, one_of("flag_entry", "auto", "ask"))
    again_on = FLAG

    @property
    def board(self) -> Board:
        return super().board._replace(any_lane_space=True, first_out=True)

    def line_up(self, count: int) -> tuple[int, ...]:
        return (WAITING,) * (count - 1) + (0,)

    def find_movable(self, mine: tuple[int, ...], number: int) -> list[int]:
        lap = self.lap
        return [car for car in mine if 0 <= car < lap]

    def play_pop(self, position: LapPosition, colour: str, face: str, events: list[Event]) -> LapPosition:
        if face == FLAG:
            return self._bring_cars_out(position, position.cars, self._yet_to_come_out(position, colour), events)
        return super().play_pop(position, colour, face, events)

    def play_option(self, position: LapPosition, colour: str, action: str, events: list[Event]) -> LapPosition:
        if position.face != FLAG:
            return super().play_option(position, colour, action, events)
        cars = position.cars
        if action == "enter":
            cars = self.drive(cars, colour, WAITING, 0, events)
        else:
            events.append(Event("stayed", colour))
        return self._bring_cars_out(position, cars, self._yet_to_come_out(position, colour)[1:], events)

    def _yet_to_come_out(self, position: LapPosition, colour: str) -> tuple[str, ...]:
        """This player and those after them, up to the one who popped the flag."""
        order = self.clockwise_from(position, position.popper)
        return order[order.index(colour) :]

    def _bring_cars_out(
        self, position: LapPosition, cars: Cars, order: tuple[str, ...], events: list[Event]
    ) -> LapPosition:
        for colour in order:
            if not self.can_come_out(position, cars, colour):
                continue
            if self.rules["flag_entry"] == "ask":
                return position._replace(turn=colour, cars=cars, options=("enter", "stay"), face=FLAG)
            cars = self.drive(cars, colour, WAITING, 0, events)
        return self.end_pop(position, cars, True, events)

    def play_number(self, position: LapPosition, car: int | None, face: str, events: list[Event]) -> LapPosition:
        cars, colour = position.cars, position.popper
        if car is not None:
            index = self.index[colour]
            end, how = car + int(face), ""
            if end < self.lap and end in cars[index]:
                how = "hop"
                while end < self.lap and self.occupant(cars, index, end):
                    end += 1
            if end >= self.lap:
                end = self._next_lane_space(cars[index])
            cars = self.drive(cars, colour, car, end, events, how)
        return self.end_pop(position, cars, False, events)

    def _next_lane_space(self, mine: tuple[int, ...]) -> int:
        """The lane fills from its far end."""
        return self.last - sum(car >= self.lap for car in mine)

    def fix_car(self, position: LapPosition, colour: str, start: int, end: int, events: list[Event]) -> LapPosition:
        # Any lane space will do, so a fix keeps the lane packed from its far end.
        mine = position.cars[self.index[colour]]
        from_lane, to_lane = start >= self.lap and start in mine, self.lap <= end <= self.last
        if from_lane and to_lane:
            raise IllegalAction("the car is in the lane already", why="in-lane-already")
        if from_lane:
            start = self._next_lane_space(mine) + 1
        if to_lane:
            end = self._next_lane_space(mine)
        return super().fix_car(position, colour, start, end, events)
