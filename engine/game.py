"""The base class of every game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeVar

from engine.actions import explain_refusal, read_places, whole_number
from engine.board import Board, Pieces
from engine.errors import IllegalAction, unknown
from engine.events import Event, Events
from engine.position import Position, lists_to_tuples
from engine.rules import COLOURS, NUMBERS, Clash, Rule, check_players, clashing, complete

P = TypeVar("P", bound=Position)
T = TypeVar("T")


class Game(ABC, Generic[P]):
    """One set of players and rules. It holds no position: `play` maps one position to the next.

        game = new_game("trouble", ["red", "green"], {"cars": "2"})
        position, events = game.play(game.start, "pop 6")

    Callers use `play`, which checks the action and passes it to a hook: `play_pop`, `play_option` or `play_correction`.
    A game or a variant overrides hooks. Each returns the next position, and appends what happened to `events`.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    RULES: ClassVar[tuple[Rule, ...]]
    CLASHES: ClassVar[tuple[Clash, ...]] = ()
    needs_players: ClassVar[bool] = True
    again_on = "none"  # the face that gives another pop, whatever the pawns do
    start: P

    def __init__(self, players: Iterable[str], rules: Mapping[str, str] | None = None) -> None:
        named = tuple(players)
        if named or self.needs_players:
            check_players(named)
        self.rules: Mapping[str, str] = MappingProxyType(complete(self.RULES, rules or {}))
        if clashes := clashing(self.CLASHES, self.rules):
            raise clashes[0].error(self.rules)
        self.seats = tuple(self.rules["seats"].split(","))
        self._turn_order = _starting_with(self.seats, named[0]) if named else ()
        self.players = tuple(colour for colour in self._turn_order if colour in named)  # who begin; see `seated`
        self.faces = tuple(self.rules["die"].split(",")) if "die" in self.rules else NUMBERS
        # A position has a value for each player in this order. It leaves out the empty seats until somebody joins.
        self.indexed = (*self.players, *(colour for colour in self._turn_order if colour not in named))
        self.index = {colour: index for index, colour in enumerate(self.indexed)}
        self._clockwise_from = {colour: _starting_with(self.players, colour) for colour in self.players}
        self._pops = {f"pop {face}": face for face in self.faces}

    def play(self, position: P, action: str) -> tuple[P, Events]:
        """The position after an action, and what happened. Raises IllegalAction."""
        if position.turn is None:
            raise IllegalAction("the game is over", why="game-over")
        events: list[Event] = []
        if action in position.options:
            after = self.play_option(position, position.turn, action, events)
        elif action in self._pops and not position.options:
            face = self._pops[action]
            events.append(Event("popped", position.turn, None, None, face))
            after = self.play_pop(position, position.turn, face, events)
        else:
            after = self.play_correction(position, position.turn, action.split(), events)
        return after, tuple(events)

    def is_choice(self, position: P) -> bool:
        """Whether the options are the player's to decide, rather than a question about what lies on the board."""
        return bool(position.options)

    def seated(self, position: P) -> tuple[str, ...]:
        """Everyone who began the game or has joined it, in turn order from the starter."""
        if not position.joined:
            return self.players
        return tuple(colour for colour in self._turn_order if colour in self.players + position.joined)

    def racing(self, position: P) -> tuple[str, ...]:
        """The players who have neither finished nor left."""
        gone = position.finished + position.dropped
        return tuple(colour for colour in self.seated(position) if colour not in gone)

    def free_seats(self, position: P) -> tuple[str, ...]:
        """The colours that may join: those that have not played, and those that have left."""
        seated = self.seated(position)
        return tuple(colour for colour in self._turn_order if colour not in seated or colour in position.dropped)

    def ranking(self, position: P) -> tuple[str, ...]:
        """Everyone who has not left, the leader first. Of two who are level, the later in turn order leads."""
        racing = sorted(self.racing(position), key=lambda colour: self.progress(position, colour))
        return (*position.finished, *reversed(racing))

    def clockwise_from(self, position: P, colour: str) -> tuple[str, ...]:
        """Everyone who is seated, beginning with this player."""
        return _starting_with(self.seated(position), colour) if position.joined else self._clockwise_from[colour]

    def next_player(self, position: P, colour: str) -> str:
        """The next player clockwise who is still racing."""
        for other in self.clockwise_from(position, colour)[1:]:
            if other not in position.finished and other not in position.dropped:
                return other
        return colour

    def look_up(self, by_name: Mapping[str, T]) -> T | None:
        """The value under this game's name, or else under that of the nearest game that it is a variant of."""
        names = (getattr(kind, "name", "") for kind in type(self).__mro__)
        return next((by_name[name] for name in names if name in by_name), None)

    def describe(self, position: P) -> dict[str, Any]:
        """The position as `replay --json` prints it."""
        return {
            "game": self.name,
            "turn": position.turn,
            "options": list(position.options),
            "finished": list(position.finished),
            "dropped": list(position.dropped),
            "players": {colour: self.describe_player(position, self.index[colour]) for colour in self.seated(position)},
        }

    def restore(self, fields: Mapping[str, Any]) -> P:
        """The position whose `_asdict()` went through JSON."""
        return type(self.start)(**lists_to_tuples(fields))

    @property
    @abstractmethod
    def board(self) -> Board: ...

    @abstractmethod
    def pieces(self, position: P) -> Pieces:
        """What stands on the board in this position."""

    @abstractmethod
    def describe_player(self, position: P, index: int) -> dict[str, Any]:
        """One player's part of `describe`."""

    @abstractmethod
    def progress(self, position: P, colour: str) -> tuple[int, ...]:
        """How far a player has got. The greater value is ahead."""

    @abstractmethod
    def play_pop(self, position: P, colour: str, face: str, events: list[Event]) -> P:
        """Plays the face that the die shows, or returns a position with options if the player must choose."""

    @abstractmethod
    def play_option(self, position: P, colour: str, action: str, events: list[Event]) -> P:
        """Plays one of `position.options`."""

    @abstractmethod
    def fix_car(self, position: P, colour: str, start: int, end: int, events: list[Event]) -> P:
        """Plays `fix`: the car that the game has on `start` is really on `end`."""

    @abstractmethod
    def place_cars(self, position: P, places: Mapping[str, list[int]], events: list[Event]) -> P:
        """Plays `place`: all the cars of each given colour are really on these places."""

    @abstractmethod
    def give_turn(self, position: P, colour: str) -> P:
        """Makes it this player's turn to pop."""

    @abstractmethod
    def drop_player(self, position: P, colour: str, events: list[Event]) -> P:
        """Plays `drop`: the player leaves, and the rest play on."""

    @abstractmethod
    def seat_player(self, position: P, colour: str, events: list[Event]) -> P:
        """Plays `join`: sets out the cars of a player whom the position already counts as racing."""

    def finish(self, position: P, turn: str, events: list[Event]) -> P:
        """Plays `finish`: the game ends as it stands."""
        events.append(Event("ended", turn))
        order = self.ranking(position)
        for place, colour in enumerate(order, 1):
            if colour not in position.finished:
                events.append(Event("finished", colour, detail=str(place)))
        return self.give_turn(position, turn)._replace(turn=None, finished=order)

    def play_correction(self, position: P, turn: str, words: list[str], events: list[Event]) -> P:
        """Plays an action that is neither a pop nor an option, or says why it is illegal."""
        match words:
            case ["fix", colour, start, end]:
                if colour not in position.finished:
                    self._check_racing(position, colour)
                if whole_number(start) == whole_number(end):
                    raise IllegalAction("the car is there already", why="there-already")
                return self.fix_car(position, colour, int(start), int(end), events)
            case ["place", *placed] if placed:
                places = read_places(placed)
                for colour in places:
                    if colour not in position.finished:
                        self._check_racing(position, colour)
                    events.append(Event("placed", colour))
                return self.place_cars(position, places, events)
            case ["stop"]:
                if not position.finished:
                    raise IllegalAction("nobody has won yet", why="nobody-has-won")
                events.append(Event("stopped", turn))
                return position._replace(turn=None, options=(), face=None)
            case ["turn", colour]:
                self._check_racing(position, colour)
                if colour == turn:
                    raise IllegalAction(f"it is {colour}'s turn already")
                events.append(Event("turn", colour))
                return self.give_turn(position, colour)
            case ["drop", colour]:
                self._check_racing(position, colour)
                events.append(Event("dropped", colour))
                return self.drop_player(position, colour, events)
            case ["join", colour]:
                return self._join(position, colour, events)
            case ["finish"]:
                return self.finish(position, turn, events)
        raise IllegalAction(explain_refusal(words, position, self.faces))

    def _join(self, position: P, colour: str, events: list[Event]) -> P:
        if colour not in COLOURS:
            raise IllegalAction(unknown("colour", colour, COLOURS))
        if not self.players:
            raise IllegalAction("a die without turns has no seats")
        if colour not in self.free_seats(position):
            raise IllegalAction(f"{colour} is playing already")
        events.append(Event("joined", colour))
        joined = position.joined if colour in position.dropped else (*position.joined, colour)
        dropped = tuple(other for other in position.dropped if other != colour)
        return self.seat_player(position._replace(joined=joined, dropped=dropped), colour, events)

    def _check_racing(self, position: P, colour: str) -> None:
        if colour not in COLOURS:
            raise IllegalAction(unknown("colour", colour, self.seated(position) or COLOURS))
        if colour not in self.seated(position) or colour in position.dropped:
            raise IllegalAction(f"{colour} is not playing")
        if colour in position.finished:
            raise IllegalAction(f"{colour} has finished")


def _starting_with(ring: Sequence[str], first: str) -> tuple[str, ...]:
    at = ring.index(first)
    return (*ring[at:], *ring[:at])
