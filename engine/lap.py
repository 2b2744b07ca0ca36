"""The lap board that Cars Trouble and classic Trouble share."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from engine.board import Board, Pawn, Pieces
from engine.errors import IllegalAction
from engine.events import Event, moves_between
from engine.game import Game
from engine.layouts import WAITING, lap_board
from engine.position import padded, with_item
from engine.rules import between

SIDE = between("side", 7, 2, 16)
MOST_CARS = 4  # of one colour: there are pictures, words and stickers for no more
CARS = between("cars", MOST_CARS, 1, MOST_CARS)

Cars = tuple[tuple[int, ...], ...]


class LapPosition(NamedTuple):
    turn: str | None
    popper: str  # differs from `turn` only while the other players are asked about a flag
    cars: Cars  # sorted, for each of `Game.indexed`, in steps from that player's own Start
    finished: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    face: str | None = None
    tries: int = 0  # pops already spent on getting out this turn


class LapGame(Game[LapPosition]):
    """Cars come out, drive one lap and park in their lane. A variant overrides a hook, or sets `lane_length`:

    class LuckyOne(Trouble):
        name, title = "lucky-one", "A 1 that moves no car pops again"

        def play_number(self, position, car, face, events):
            if face == "1" and car is None:
                return self.end_pop(position, position.cars, True, events)
            return super().play_number(position, car, face, events)
    """

    lane_length: ClassVar[int] = 4  # goes into the Board, which is what everything else asks

    def __init_subclass__(cls) -> None:
        """Limits the `cars` rule of each game to as many cars as its lane holds."""
        super().__init_subclass__()
        most = min(cls.lane_length, MOST_CARS)
        cars = between(CARS.name, most, 1, most)
        rules = getattr(cls, "RULES", ())
        cls.RULES = tuple(cars if rule.name == cars.name and int(rule.offers[-1]) > most else rule for rule in rules)

    def __init__(self, players: Iterable[str], rules: Mapping[str, str] | None = None) -> None:
        super().__init__(players, rules)
        board = self.board
        # Copied from the Board, because every move needs them. `lap` is also the lane's first place.
        self.side, self.lap, self.last = board.side, board.lap, board.lane[-1]
        self._starts = tuple(self.seats.index(colour) * self.side for colour in self.indexed)
        self._action_of_car = {car: f"move {car}" for car in range(self.last + 1)} | {WAITING: "enter"}
        self._car_of_action = {action: car for car, action in self._action_of_car.items()}
        line_up = self.line_up(board.pawns_each)
        self.start = LapPosition(self.players[0], self.players[0], (line_up,) * len(self.players))

    @property
    def board(self) -> Board:
        return lap_board(self.seats, int(self.rules["side"]), int(self.rules["cars"]), self.lane_length, self.marks)

    @property
    def marks(self) -> tuple[tuple[int, str], ...]:
        """The special spaces of the track: the steps to each from every Start, and its mark."""
        return ()

    def pieces(self, position: LapPosition) -> Pieces:
        playing = [colour for colour in self.seated(position) if colour not in position.dropped]
        return Pieces(tuple(Pawn(colour, car) for colour in playing for car in position.cars[self.index[colour]]))

    def space(self, colour: str, steps: int) -> int:
        """The track space so many steps from a colour's Start, counted from the first seat's Start."""
        return (self.seats.index(colour) * self.side + steps) % self.lap

    def occupant(self, cars: Cars, index: int, steps: int) -> tuple[int, int] | None:
        """Who stands on the track so many steps from one player's Start: their index, and that car's place."""
        space = self._starts[index] + steps
        for other, places in enumerate(cars):
            theirs = (space - self._starts[other]) % self.lap
            if theirs in places:
                return other, theirs
        return None

    @abstractmethod
    def line_up(self, count: int) -> tuple[int, ...]:
        """Where one player's cars begin."""

    @abstractmethod
    def find_movable(self, mine: tuple[int, ...], number: int) -> list[int]:
        """The cars that may play a number."""

    @abstractmethod
    def play_number(self, position: LapPosition, car: int | None, face: str, events: list[Event]) -> LapPosition:
        """Moves the popper's car, or none, and decides who is next."""

    def describe_player(self, position: LapPosition, index: int) -> dict[str, Any]:
        return {"cars": list(position.cars[index])}

    def progress(self, position: LapPosition, colour: str) -> tuple[int, ...]:
        """The cars in the lane, and then the sum of the other cars' places."""
        mine = position.cars[self.index[colour]]
        return sum(car >= self.lap for car in mine), sum(car for car in mine if car < self.lap)

    def play_pop(self, position: LapPosition, colour: str, face: str, events: list[Event]) -> LapPosition:
        movable = self.find_movable(position.cars[self.index[colour]], int(face))
        if len(movable) > 1:
            options = tuple([self._action_of_car[car] for car in movable])
            _, _, cars, finished, dropped, joined, *_ = position
            return LapPosition(colour, colour, cars, finished, dropped, joined, options, face)
        if not movable:
            events.append(Event("passed", colour))
        return self.play_number(position, movable[0] if movable else None, face, events)

    def play_option(self, position: LapPosition, colour: str, action: str, events: list[Event]) -> LapPosition:
        assert position.face is not None
        return self.play_number(position, self._car_of_action[action], position.face, events)

    def drive(self, cars: Cars, colour: str, start: int, end: int, events: list[Event], how: str = "") -> Cars:
        """Puts a car on a space, and bumps whoever stands there, of whatever colour."""
        if start == WAITING:
            events.append(Event("entered", colour, start, end))
        else:
            events.append(Event("lane" if start < self.lap <= end else "moved", colour, start, end, how))
        return self.put_car(self.bump(cars, colour, end, events), colour, start, end)

    def bump(self, cars: Cars, colour: str, place: int, events: list[Event]) -> Cars:
        """Sends back whoever stands on one of a colour's places."""
        if place < self.lap and (found := self.occupant(cars, self.index[colour], place)):
            victim, theirs = self.indexed[found[0]], found[1]
            events.append(Event("bumped", victim, theirs, WAITING, colour))
            return self.put_car(cars, victim, theirs, WAITING)
        return cars

    def put_car(self, cars: Cars, colour: str, start: int, end: int) -> Cars:
        """Moves a car with no event and no bump."""
        index = self.index[colour]
        mine = list(cars[index])
        mine[mine.index(start)] = end
        mine.sort()
        return with_item(cars, index, tuple(mine))

    def can_come_out(self, position: LapPosition, cars: Cars, colour: str) -> bool:
        mine = cars[self.index[colour]]
        return mine[0] == WAITING and 0 not in mine and colour not in position.dropped

    def end_pop(self, position: LapPosition, cars: Cars, again: bool, events: list[Event]) -> LapPosition:
        """The position with these cars, in which the popper pops again, has finished, or passes the turn on."""
        colour, finished, dropped, joined = position.popper, position.finished, position.dropped, position.joined
        if cars[self.index[colour]][0] >= self.lap:
            return self._update_turn(LapPosition(colour, colour, cars, finished, dropped, joined), events)
        if again:
            events.append(Event("again", colour))
        else:
            colour = self.next_player(position, colour)
        return LapPosition(colour, colour, cars, finished, dropped, joined)

    def _update_turn(self, position: LapPosition, events: list[Event]) -> LapPosition:
        """Works out the finishing order and the turn from the cars' places. An open choice is offered afresh."""
        seated = self.seated(position)
        home = [colour for colour in seated if position.cars[self.index[colour]][0] >= self.lap]
        finished = [colour for colour in position.finished if colour in home]
        arrivals = [colour for colour in home if colour not in finished]
        left = [colour for colour in seated if colour not in home and colour not in position.dropped]
        for colour in arrivals + (left if len(left) == 1 else []):
            finished.append(colour)
            events.append(Event("finished", colour, detail=str(len(finished))))
        position = position._replace(finished=tuple(finished))
        if len(left) <= 1:
            return self.give_turn(position, position.popper)._replace(turn=None)
        if position.popper not in left:
            return self.give_turn(position, self.next_player(position, position.popper))
        if position.turn and position.face:
            return self.play_pop(position, position.turn, position.face, events)
        return position

    def give_turn(self, position: LapPosition, colour: str) -> LapPosition:
        return LapPosition(colour, colour, position.cars, position.finished, position.dropped, position.joined)

    def fix_car(self, position: LapPosition, colour: str, start: int, end: int, events: list[Event]) -> LapPosition:
        index = self.index[colour]
        mine = position.cars[index]
        if start not in mine:
            raise IllegalAction(f"{colour} has no car on {start}")
        self._check_space(end)
        if end >= self.lap and end in mine:
            raise _taken_by(colour)
        if 0 <= end < self.lap and (found := self.occupant(position.cars, index, end)):
            raise _taken_by(self.indexed[found[0]])
        events.append(Event("fixed", colour, start, end))
        return self._update_turn(position._replace(cars=self.put_car(position.cars, colour, start, end)), events)

    def place_cars(self, position: LapPosition, places: Mapping[str, list[int]], events: list[Event]) -> LapPosition:
        cars = position.cars
        for colour, given in places.items():
            index = self.index[colour]
            if len(given) != len(cars[index]):
                raise IllegalAction(f"{colour} needs a place for each car: {len(cars[index])}, not {len(given)}")
            for place in given:
                self._check_space(place)
                if place != WAITING and given.count(place) > 1:
                    raise _shared_by(colour, colour)
            mine = self.board.park(sorted(given))
            events.extend(Event("fixed", *move) for move in moves_between(colour, cars[index], mine))
            cars = with_item(cars, index, mine)
        self._check_no_space_shared(cars)
        return self._update_turn(position._replace(cars=cars), events)

    def _check_space(self, place: int) -> None:
        if not WAITING <= place <= self.last:
            raise IllegalAction(f"there is no space {place}: the board runs from {WAITING} to {self.last}")

    def _check_no_space_shared(self, cars: Cars) -> None:
        owners: dict[int, str] = {}
        for colour, mine in zip(self.indexed, cars, strict=False):
            for space in (self.space(colour, car) for car in mine if 0 <= car < self.lap):
                if space in owners:
                    raise _shared_by(owners[space], colour)
                owners[space] = colour

    def drop_player(self, position: LapPosition, colour: str, events: list[Event]) -> LapPosition:
        index = self.index[colour]
        mine = position.cars[index]
        events.extend(Event("removed", colour, car, WAITING) for car in mine if car != WAITING)
        cars = with_item(position.cars, index, (WAITING,) * len(mine))
        return self._update_turn(position._replace(cars=cars, dropped=(*position.dropped, colour)), events)

    def seat_player(self, position: LapPosition, colour: str, events: list[Event]) -> LapPosition:
        """The cars line up as at the start, but none bumps a car off its Start."""
        count = self.board.pawns_each
        cars = padded(position.cars, len(self.indexed), (WAITING,) * count)
        for place in self.line_up(count):
            if place != WAITING and not self.occupant(cars, self.index[colour], place):
                cars = self.drive(cars, colour, WAITING, place, events)
        return position._replace(cars=cars)


def _taken_by(colour: str) -> IllegalAction:
    return IllegalAction(f"a {colour} car is on that space", why="space-taken", colour=colour)


def _shared_by(colour: str, other: str) -> IllegalAction:
    if colour == other:
        return IllegalAction(f"two {colour} cars are on one space", why="own-space-shared", colour=colour)
    words = f"a {colour} car and a {other} car are on one space"
    return IllegalAction(words, why="space-shared", colour=colour, rival=other)
