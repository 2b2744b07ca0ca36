"""One game as it is being played: the engine's positions, with the history that undo needs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.board import Board, Pieces
from engine.die import Die
from engine.events import Event, Events, find
from engine.game import Game
from engine.head_start import place_action
from engine.record import Record
from engine.rules import LITTLE
from firmware.message import Colours
from firmware.symbols import SPACE_PICTURES

RED_ONE = "red-1"  # how a 1 is shown and spoken in editions where it is red
FIX_ACTIONS = ("fix", "place", "turn", "drop", "join", "card", "track", "tokens")  # these may be taken at any time


class Step(NamedTuple):
    action: str
    position: Any  # after the action
    events: Events

    @property
    def face(self) -> str | None:
        return self.action[4:] if self.action.startswith("pop ") else None

    @property
    def face_shown(self) -> str | None:
        return RED_ONE if find(self.events, "yielded") else self.face

    @property
    def is_fix(self) -> bool:
        return self.action.partition(" ")[0] in FIX_ACTIONS


class Car(NamedTuple):
    colour: str
    number: int
    place: int


class Earlier(NamedTuple):
    """The early steps of a long game, kept as their actions alone."""

    actions: tuple[str, ...]
    position: Any  # after them
    cars: tuple[Car, ...]  # after them; empty unless the pawns are numbered


class Rewind(NamedTuple):
    """Steps that had been shown, and that the latest command took back."""

    kept: int  # how many steps came before them, and still stand
    steps: tuple[Step, ...]


class DiceOnly(NamedTuple):
    """A part of a game that was played under Just pop. It is kept for its pops, and so that UNDO can return to it."""

    die: "Match"
    began_at: int  # how many actions the game had while the die was played
    ended_at: int  # and how many once the box had been told where the cars stood


class Arrival(NamedTuple):
    """What UNDO needs to take a join back."""

    steps: int  # how many it added to the game; none if the player had only left the die of Just pop
    driver: str | None  # who had the seat before
    name: str


class Match(NamedTuple):
    number: int  # games are ordered by this, because a Pi has no clock
    game: Game[Any]
    names: Mapping[str, str]
    drivers: Mapping[str, str]
    steps: tuple[Step, ...] = ()
    opening: int = 0  # how many steps belong to the set-up, and cannot be undone
    queued: tuple[str, ...] = ()  # undone pops, which come up again in this order
    numbered: bool = False  # the pawns carry stickers
    rewind: Rewind | None = None  # kept so that a power cut cannot lose what to put back
    ending_untold: bool = False  # the game is over, but the podium has not been shown yet
    checking_board: bool = False  # any pawn may be elsewhere, and no step or rewind tells which
    forgotten: Mapping[str, int] = MappingProxyType({})  # the faces of pops that have been dropped from the steps
    earlier: Earlier | None = None
    edition: str | None = None  # None for a game's standard edition
    colours: Colours = ()
    dice_only: tuple[DiceOnly, ...] = ()  # oldest first
    picture_spaces: bool = False  # the track's spaces carry the picture stickers
    head_starts: Mapping[str, float] = MappingProxyType({})  # cars in the lane, or cards from the line
    last_rounds_from: int | None = None  # how many actions had been played when the last rounds were called
    arrivals: tuple[Arrival, ...] = ()  # one for each join, oldest first
    joins_undone: tuple[str, ...] = ()  # since the last pop, so those colours' cars may still be on the board

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who began the game or has joined it, in turn order from the starter."""
        return self.game.seated(self.position)

    @property
    def board(self) -> Board:
        """The game's board as it lies on this family's table."""
        return _with_stickers(self.game) if self.picture_spaces else self.game.board

    @property
    def board_name(self) -> str:
        return self.edition or self.game.name

    @property
    def position(self) -> Any:
        return self.before(len(self.steps))

    @property
    def actions(self) -> tuple[str, ...]:
        """From the start of the game."""
        return (*(self.earlier.actions if self.earlier else ()), *(step.action for step in self.steps))

    @property
    def pieces(self) -> Pieces:
        return self.game.pieces(self.position)

    @property
    def last_events(self) -> Events:
        return self.steps[-1].events if self.steps else ()

    @property
    def over(self) -> bool:
        return self.position.turn is None

    @property
    def follows_pawns(self) -> bool:
        return not isinstance(self.game, Die)

    @property
    def can_undo(self) -> bool:
        return bool(self.earlier) or len(self.steps) > self.opening

    @property
    def was_played(self) -> bool:
        """Whether anything has happened since the set-up, even if only under Just pop."""
        return self.can_undo or any(part.die.was_played for part in self.dice_only)

    @property
    def winner(self) -> str | None:
        return next(iter(self.position.finished), None)

    def robot_level(self, colour: str) -> str | None:
        """A little driver is no robot: a person pops, and moves the car."""
        level = self.drivers.get(colour)
        return None if level == LITTLE else level

    def before(self, index: int) -> Any:
        """The position in which a step was played."""
        if index:
            return self.steps[index - 1].position
        return self.earlier.position if self.earlier else self.game.start

    def events_since(self, index: int) -> list[Event]:
        return [event for step in self.steps[index:] for event in step.events]

    def play(self, action: str) -> "Match":
        step = Step(action, *self.game.play(self.position, action))
        if step.face:
            return self._replace(steps=(*self.steps, step), queued=self.queued[1:], joins_undone=())
        return self._replace(steps=(*self.steps, step))

    def undo(self) -> "Match":
        face = self.steps[-1].face
        return self._replace(steps=self.steps[:-1], queued=(face, *self.queued) if face else self.queued)

    def lines_up_next_race(self, index: int) -> bool:
        """Whether that step is the box's own, and places the head starts for the race after the one just won."""
        if not (self.head_starts and index > 0 and find(self.steps[index - 1].events, "token")):
            return False
        return self.steps[index].action == self.head_start_action(self.before(index))

    def head_start_action(self, position: Any) -> str | None:
        """For the players who have neither left nor finished. None if they have no head starts."""
        racing = self.game.racing(position)
        return place_action(self.game, {colour: size for colour, size in self.head_starts.items() if colour in racing})

    def without_next_head_starts(self) -> "Match":
        return self._replace(steps=self.steps[:-1]) if self.lines_up_next_race(len(self.steps) - 1) else self

    @property
    def race_just_won(self) -> bool:
        return bool(find(self.without_next_head_starts().last_events, "token"))

    def last_pop(self) -> int:
        """The index of the latest pop, or 0 before the first."""
        return next((index for index in reversed(range(len(self.steps))) if self.steps[index].face), 0)

    def faces(self) -> dict[str, int]:
        """How often each face has come up, including the pops that the actions do not hold."""
        counts, unrecorded = Counter(self.actions), Counter(self.forgotten)
        for part in self.dice_only:
            unrecorded.update(part.die.faces())
        return {face: counts[f"pop {face}"] + unrecorded[face] for face in self.game.faces}

    def with_dice_only(self, die: "Match", began_at: int) -> "Match":
        """Notes that Just pop has ended here, having begun after so many actions."""
        return self._replace(dice_only=(*self.dice_only, DiceOnly(die, began_at, len(self.actions))))

    def record(self) -> Record:
        return Record(self.game, self.actions, self.names, self.drivers)


@lru_cache(maxsize=2)
def _with_stickers(game: Game[Any]) -> Board:
    return game.board.with_pictures(SPACE_PICTURES)


def replayed(record: Record) -> tuple[Step, ...]:
    return tuple(Step(action, *after) for action, after in zip(record.actions, record.positions(), strict=True))


def steps_in_common(old: Sequence[Step], new: Sequence[Step]) -> int:
    """How many steps two histories have in common. If both hold the very same step, all before it are the same too."""
    shared = min(len(old), len(new))
    while shared and old[shared - 1] is not new[shared - 1]:
        shared -= 1
    return shared
