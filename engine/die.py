"""A die for any other board game: it follows no pawns, and keeps the turns only if there are players."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.board import Board, Pieces
from engine.errors import IllegalAction
from engine.events import Event
from engine.game import Game
from engine.rules import FLAG, NUMBERS, Rule, one_of, seats

ANYONE = "anyone"  # whose turn it is in a game without players


def _is_die(value: str) -> bool:
    faces = value.split(",")
    return len(faces) <= 6 and len(set(faces)) > 1 and set(faces) <= {FLAG, *NUMBERS}


FACES = Rule(
    "die",
    "1,2,3,4,5,6",
    ("1,2,3,4,5,6", "flag,1,2,3,4,5", "1,2,3,4,5", "1,2,3,4", "1,2,3", "1,2"),
    "two to six faces from flag and 1 to 6, not all the same",
    _is_die,
)


class DiePosition(NamedTuple):
    turn: str | None
    finished: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    face: str | None = None


class Die(Game[DiePosition]):
    """It has no winner, and so no end."""

    name = "die"
    title = "Just a die"
    RULES = (seats("red,yellow,green,blue"), FACES, one_of("again_on", "none", "6", FLAG))
    needs_players = False

    def __init__(self, players: Iterable[str], rules: Mapping[str, str] | None = None) -> None:
        super().__init__(players, rules)
        self.again_on = self.rules["again_on"]
        self.start = DiePosition(self.players[0] if self.players else ANYONE)

    @property
    def board(self) -> Board:
        return Board("none", self.seats, (), (), range(0), pawns_each=0)

    def pieces(self, position: DiePosition) -> Pieces:
        return Pieces(())

    def turn_after(self, position: DiePosition, colour: str, face: str) -> str:
        return colour if face == self.again_on or not self.players else self.next_player(position, colour)

    def describe_player(self, position: DiePosition, index: int) -> dict[str, Any]:
        return {}

    def progress(self, position: DiePosition, colour: str) -> tuple[int, ...]:
        return ()

    def play_pop(self, position: DiePosition, colour: str, face: str, events: list[Event]) -> DiePosition:
        if face == self.again_on:
            events.append(Event("again", colour))
        return self.give_turn(position, self.turn_after(position, colour, face))

    def play_option(self, position: DiePosition, colour: str, action: str, events: list[Event]) -> DiePosition:
        raise AssertionError("a die has no options")

    def fix_car(self, position: DiePosition, colour: str, start: int, end: int, events: list[Event]) -> DiePosition:
        raise IllegalAction("this game follows no pawns")

    def place_cars(self, position: DiePosition, places: Mapping[str, list[int]], events: list[Event]) -> DiePosition:
        raise IllegalAction("this game follows no pawns")

    def give_turn(self, position: DiePosition, colour: str) -> DiePosition:
        return position._replace(turn=colour)

    def drop_player(self, position: DiePosition, colour: str, events: list[Event]) -> DiePosition:
        if len(self.racing(position)) == 2:
            raise IllegalAction("a game needs two to four players", why="too-few-players")
        position = position._replace(dropped=(*position.dropped, colour))
        if colour != position.turn:
            return position
        return self.give_turn(position, self.next_player(position, colour))

    def seat_player(self, position: DiePosition, colour: str, events: list[Event]) -> DiePosition:
        return position

    def finish(self, position: DiePosition, turn: str, events: list[Event]) -> DiePosition:
        raise IllegalAction("this game follows no pawns, so it has no winner")
