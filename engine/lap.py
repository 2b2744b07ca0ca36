"""The lap board that Cars Trouble and classic Trouble share."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.board import Board, Pawn, Pieces
from engine.errors import IllegalAction
from engine.events import Event, moves_between
from engine.game import Game, swapped
from engine.layouts import LANE_SPACES, WAITING, lap_board
from engine.rules import between

SIDE = between("side", 7, 2, 16)
CARS = between("cars", 4, 1, LANE_SPACES)

Cars = tuple[tuple[int, ...], ...]


class LapPosition(NamedTuple):
    turn: str | None
    popper: str  # differs from `turn` only while a flag goes round the table
    cars: Cars  # sorted, for each of `Game.players`, in steps from that player's own Start
    finished: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    face: str | None = None
    tries: int = 0  # pops already spent on getting out this turn


class LapGame(Game[LapPosition]):
    def __init__(self, players: Iterable[str], rules: Mapping[str, str] | None = None) -> None:
        super().__init__(players, rules)
        self.side = int(self.rules["side"])
        self.lap = 4 * self.side  # also the first space of a Victory Lane
        self.last = self.lap + LANE_SPACES - 1
        self._starts = tuple(self.seats.index(colour) * self.side for colour in self.players)
        self._actions = {car: f"move {car}" for car in range(self.last + 1)} | {WAITING: "enter"}
        self._cars = {action: car for car, action in self._actions.items()}
        grid = self._grid(int(self.rules["cars"]))
        self.start = LapPosition(self.players[0], self.players[0], (grid,) * len(self.players))

    @property
    def board(self) -> Board:
        return lap_board(self.seats, self.side, int(self.rules["cars"]))

    def pieces(self, position: LapPosition) -> Pieces:
        playing = [colour for colour in self.players if colour not in position.dropped]
        return Pieces(tuple(Pawn(colour, car) for colour in playing for car in position.cars[self.index[colour]]))

    def space(self, colour: str, steps: int) -> int:
        """The track space so many steps from a colour's Start, counted from the first seat's Start."""
        return (self.seats.index(colour) * self.side + steps) % self.lap

    def occupant(self, cars: Cars, index: int, steps: int) -> tuple[int, int] | None:
        """Who stands on the track so many steps from one player's Start: their index and own count."""
        space = self._starts[index] + steps
        for other, start in enumerate(self._starts):
            theirs = (space - start) % self.lap
            if theirs in cars[other]:
                return other, theirs
        return None

    @abstractmethod
    def _grid(self, count: int) -> tuple[int, ...]:
        """Where one player's cars begin."""

    @abstractmethod
    def _movable(self, mine: tuple[int, ...], number: int) -> list[int]:
        """The cars that may play a number."""

    @abstractmethod
    def _play_number(self, position: LapPosition, car: int | None, face: str, events: list[Event]) -> LapPosition:
        """Moves the popper's car, or none, and settles who is next."""

    def _describe(self, position: LapPosition, index: int) -> dict[str, Any]:
        return {"cars": list(position.cars[index])}

    def _pop(self, position: LapPosition, colour: str, face: str, events: list[Event]) -> LapPosition:
        movable = self._movable(position.cars[self.index[colour]], int(face))
        if len(movable) > 1:
            options = tuple([self._actions[car] for car in movable])
            return LapPosition(colour, colour, position.cars, position.finished, position.dropped, options, face)
        if not movable:
            events.append(Event("passed", colour))
        return self._play_number(position, movable[0] if movable else None, face, events)

    def _choose(self, position: LapPosition, colour: str, action: str, events: list[Event]) -> LapPosition:
        assert position.face is not None
        return self._play_number(position, self._cars[action], position.face, events)

    def _drive(self, cars: Cars, colour: str, start: int, end: int, events: list[Event], how: str = "") -> Cars:
        """Puts a car on a space that none of its own colour holds, and bumps whoever stands there."""
        if start == WAITING:
            events.append(Event("entered", colour, start, end))
        else:
            events.append(Event("lane" if start < self.lap <= end else "moved", colour, start, end, how))
        return self._put(self._bump(cars, colour, end, events), colour, start, end)

    def _bump(self, cars: Cars, colour: str, place: int, events: list[Event]) -> Cars:
        """Sends back whoever stands on one of a colour's places."""
        if place < self.lap and (found := self.occupant(cars, self.index[colour], place)):
            victim, theirs = self.players[found[0]], found[1]
            events.append(Event("bumped", victim, theirs, WAITING, colour))
            return self._put(cars, victim, theirs, WAITING)
        return cars

    def _put(self, cars: Cars, colour: str, start: int, end: int) -> Cars:
        index = self.index[colour]
        mine = list(cars[index])
        mine[mine.index(start)] = end
        mine.sort()
        return swapped(cars, index, tuple(mine))

    def _can_come_out(self, position: LapPosition, cars: Cars, colour: str) -> bool:
        mine = cars[self.index[colour]]
        return mine[0] == WAITING and 0 not in mine and colour not in position.dropped

    def _end_pop(self, position: LapPosition, cars: Cars, again: bool, events: list[Event]) -> LapPosition:
        colour, finished, dropped = position.popper, position.finished, position.dropped
        if cars[self.index[colour]][0] >= self.lap:
            return self._settle(LapPosition(colour, colour, cars, finished, dropped), events)
        if again:
            events.append(Event("again", colour))
        else:
            colour = self._after(colour, finished + dropped)
        return LapPosition(colour, colour, cars, finished, dropped)

    def _settle(self, position: LapPosition, events: list[Event]) -> LapPosition:
        """Brings the finishing order, the turn and any pop in hand into line with where the cars are."""
        home = [colour for colour, index in self.index.items() if position.cars[index][0] >= self.lap]
        finished = [colour for colour in position.finished if colour in home]
        arrivals = [colour for colour in home if colour not in finished]
        left = [colour for colour in self.players if colour not in home and colour not in position.dropped]
        for colour in arrivals + (left if len(left) == 1 else []):
            finished.append(colour)
            events.append(Event("finished", colour, detail=str(len(finished))))
        position = position._replace(finished=tuple(finished))
        if len(left) <= 1:
            return self._give_turn(position, position.popper)._replace(turn=None)
        if position.popper not in left:
            return self._give_turn(position, self._after(position.popper, position.finished + position.dropped))
        if position.turn and position.face:
            return self._pop(position, position.turn, position.face, events)
        return position

    def _give_turn(self, position: LapPosition, colour: str) -> LapPosition:
        return LapPosition(colour, colour, position.cars, position.finished, position.dropped)

    def _fix(self, position: LapPosition, colour: str, start: int, end: int, events: list[Event]) -> LapPosition:
        index = self.index[colour]
        mine = position.cars[index]
        if start not in mine:
            raise IllegalAction(f"{colour} has no car on {start}")
        self._check_space(end)
        if end >= self.lap and end in mine:
            raise _taken_by(colour)
        if 0 <= end < self.lap and (found := self.occupant(position.cars, index, end)):
            raise _taken_by(self.players[found[0]])
        events.append(Event("fixed", colour, start, end))
        return self._settle(position._replace(cars=self._put(position.cars, colour, start, end)), events)

    def _place(self, position: LapPosition, places: Mapping[str, list[int]], events: list[Event]) -> LapPosition:
        cars = position.cars
        for colour, given in places.items():
            index = self.index[colour]
            if len(given) != len(cars[index]):
                raise IllegalAction(f"{colour} needs a place for each car: {len(cars[index])}, not {len(given)}")
            for place in given:
                self._check_space(place)
                if place != WAITING and given.count(place) > 1:
                    raise _shared_by(colour, colour)
            mine = self._parked(tuple(sorted(given)))
            events.extend(Event("fixed", *move) for move in moves_between(colour, cars[index], mine))
            cars = swapped(cars, index, mine)
        self._check_apart(cars)
        return self._settle(position._replace(cars=cars), events)

    def _parked(self, mine: tuple[int, ...]) -> tuple[int, ...]:
        """A player's cars as the position holds them."""
        return mine

    def _check_space(self, place: int) -> None:
        if not WAITING <= place <= self.last:
            raise IllegalAction(f"there is no space {place}: the board runs from {WAITING} to {self.last}")

    def _check_apart(self, cars: Cars) -> None:
        owners: dict[int, str] = {}
        for colour, mine in zip(self.players, cars, strict=True):
            for space in (self.space(colour, car) for car in mine if 0 <= car < self.lap):
                if space in owners:
                    raise _shared_by(owners[space], colour)
                owners[space] = colour

    def _drop(self, position: LapPosition, colour: str, events: list[Event]) -> LapPosition:
        index = self.index[colour]
        mine = position.cars[index]
        events.extend(Event("removed", colour, car, WAITING) for car in mine if car != WAITING)
        cars = swapped(position.cars, index, (WAITING,) * len(mine))
        return self._settle(position._replace(cars=cars, dropped=(*position.dropped, colour)), events)


def _taken_by(colour: str) -> IllegalAction:
    return IllegalAction(f"a {colour} car is on that space", why="space-taken", colour=colour)


def _shared_by(colour: str, other: str) -> IllegalAction:
    if colour == other:
        return IllegalAction(f"two {colour} cars are on one space", why="own-space-shared", colour=colour)
    words = f"a {colour} car and a {other} car are on one space"
    return IllegalAction(words, why="space-shared", colour=colour, rival=other)
