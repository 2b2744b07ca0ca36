"""The few questions that every game answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from engine.board import Board, Pieces
from engine.errors import IllegalAction, either, quoted, unknown
from engine.events import Event, Events
from engine.rules import COLOURS, NUMBERS, Clash, Rule, check_players, clashing, complete

WORDS = ("pop", "move", "enter", "stay", "again", "sign", "track", "fix", "place", "turn", "drop", "card", "stop")
_PLACE_NEEDS = "place needs a colour, and then where each of its cars is"


class Position(Protocol):
    """An immutable moment of a game: a named tuple of plain values."""

    @property
    def turn(self) -> str | None:
        """Who must act, or None at the end."""

    @property
    def options(self) -> tuple[str, ...]:
        """The actions open to them; empty when a pop is due."""

    @property
    def face(self) -> str | None:
        """The pop that the options are about."""

    @property
    def finished(self) -> tuple[str, ...]:
        """The finishing order so far."""

    @property
    def dropped(self) -> tuple[str, ...]:
        """Who has left the game."""

    def _asdict(self) -> dict[str, Any]: ...

    def _replace(self, *, turn: None, options: tuple[()], face: None) -> Self: ...


P = TypeVar("P", bound=Position)
T = TypeVar("T")


class Game(ABC, Generic[P]):
    """One set of players and rules. It holds no position: `play` maps one position to the next."""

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
        self.players = tuple(colour for colour in _from(self.seats, named[0]) if colour in named) if named else ()
        self.faces = tuple(self.rules["die"].split(",")) if "die" in self.rules else NUMBERS
        self.index = {colour: index for index, colour in enumerate(self.players)}
        self._round = {colour: _from(self.players, colour) for colour in self.players}
        self._pops = {f"pop {face}": face for face in self.faces}

    def play(self, position: P, action: str) -> tuple[P, Events]:
        """The position after an action, and what happened. Raises IllegalAction."""
        if position.turn is None:
            raise IllegalAction("the game is over", why="game-over")
        events: list[Event] = []
        if action in position.options:
            after = self._choose(position, position.turn, action, events)
        elif action in self._pops and not position.options:
            face = self._pops[action]
            events.append(Event("popped", position.turn, None, None, face))
            after = self._pop(position, position.turn, face, events)
        else:
            after = self._mend(position, position.turn, action.split(), events)
        return after, tuple(events)

    def is_choice(self, position: P) -> bool:
        """Whether the options are the player's to decide, rather than a fact about the table."""
        return bool(position.options)

    def racing(self, position: P) -> tuple[str, ...]:
        """The players who have neither finished nor left."""
        gone = position.finished + position.dropped
        return tuple(colour for colour in self.players if colour not in gone)

    def stated_rules(self) -> dict[str, str]:
        """The rules that a record spells out."""
        implied = {(rule.name, rule.default) for rule in self.RULES if rule.is_implied}
        return {name: value for name, value in self.rules.items() if (name, value) not in implied}

    def inherited(self, by_name: Mapping[str, T]) -> T | None:
        """This game's entry in a table, or else that of the nearest game that it is a variant of."""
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
            "players": {colour: self._describe(position, index) for colour, index in self.index.items()},
        }

    def restore(self, fields: Mapping[str, Any]) -> P:
        """The position whose `_asdict()` went through JSON."""
        frozen = {name: _frozen(value) if isinstance(value, list) else value for name, value in fields.items()}
        return type(self.start)(**frozen)

    @property
    @abstractmethod
    def board(self) -> Board: ...

    @abstractmethod
    def pieces(self, position: P) -> Pieces: ...

    @abstractmethod
    def _describe(self, position: P, index: int) -> dict[str, Any]: ...

    @abstractmethod
    def _pop(self, position: P, colour: str, face: str, events: list[Event]) -> P: ...

    @abstractmethod
    def _choose(self, position: P, colour: str, action: str, events: list[Event]) -> P: ...

    @abstractmethod
    def _fix(self, position: P, colour: str, start: int, end: int, events: list[Event]) -> P: ...

    @abstractmethod
    def _place(self, position: P, places: Mapping[str, list[int]], events: list[Event]) -> P: ...

    @abstractmethod
    def _give_turn(self, position: P, colour: str) -> P: ...

    @abstractmethod
    def _drop(self, position: P, colour: str, events: list[Event]) -> P: ...

    def _mend(self, position: P, turn: str, words: list[str], events: list[Event]) -> P:
        """Plays an action that is neither a pop nor an option, or says why it is illegal."""
        match words:
            case ["fix", colour, start, end]:
                if colour not in position.finished:
                    self._check_racing(position, colour)
                if whole_number(start) == whole_number(end):
                    raise IllegalAction("the car is there already", why="there-already")
                return self._fix(position, colour, int(start), int(end), events)
            case ["place", *placed] if placed:
                places = read_places(placed)
                for colour in places:
                    if colour not in position.finished:
                        self._check_racing(position, colour)
                    events.append(Event("placed", colour))
                return self._place(position, places, events)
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
                return self._give_turn(position, colour)
            case ["drop", colour]:
                self._check_racing(position, colour)
                events.append(Event("dropped", colour))
                return self._drop(position, colour, events)
        raise IllegalAction(self._refusal(position, words))

    def _refusal(self, position: P, words: list[str]) -> str:
        word, action = words[0] if words else "", quoted(" ".join(words))
        if word not in WORDS:
            return unknown("action", word, WORDS)
        if word == "fix":
            return "fix needs a colour, where the box has the car, and where it really is"
        if word == "place":
            return _PLACE_NEEDS
        if word == "stop":
            return "stop stands alone on its line"
        if word in ("turn", "drop"):
            return f"{word} needs one colour"
        if position.options:
            return f"{action} is not open to {position.turn}, who must play {either(position.options)}"
        if word == "pop":
            return f"{action} is not on this die, which has {either(dict.fromkeys(self.faces))}"
        return f"{action} is not open to {position.turn}, who must pop (a forced move needs no action)"

    def _check_racing(self, position: P, colour: str) -> None:
        if colour not in COLOURS:
            raise IllegalAction(unknown("colour", colour, self.players or COLOURS))
        if colour not in self.players or colour in position.dropped:
            raise IllegalAction(f"{colour} is not playing")
        if colour in position.finished:
            raise IllegalAction(f"{colour} has finished")

    def _after(self, colour: str, gone: tuple[str, ...]) -> str:
        """The next player clockwise who is not gone."""
        for other in self._round[colour][1:]:
            if other not in gone:
                return other
        return colour


def swapped(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def whole_number(word: str) -> int:
    if not (word.isascii() and word.removeprefix("-").isdigit() and len(word) < 6):
        raise IllegalAction(f"{quoted(word)} is not the number of a space")
    return int(word)


def read_places(words: Sequence[str]) -> dict[str, list[int]]:
    """What follows the word `place`: each colour's places, in the order given."""
    places: dict[str, list[int]] = {}
    for word in words:
        if word in places:
            raise IllegalAction(f"{word} is named twice")
        if word.isalpha():
            latest = places[word] = []
        elif places:
            latest.append(whole_number(word))
        else:
            raise IllegalAction(_PLACE_NEEDS)
    return places


def _from(ring: Sequence[str], first: str) -> tuple[str, ...]:
    at = ring.index(first)
    return (*ring[at:], *ring[:at])


def _frozen(values: list[Any]) -> tuple[Any, ...]:
    """A position's field holds plain values, or rows of them."""
    return tuple(map(tuple, values)) if values and isinstance(values[0], list) else tuple(values)
