"""Everything that can be done to what the box remembers. The buttons and the page ask for the same commands."""

from dataclasses import dataclass
from typing import Any

from firmware.match.numbers import Cars
from firmware.match.preferences import Preferences
from firmware.match.saved import Answers


@dataclass(frozen=True)
class Pop:
    """The box rolls the die. With a colour, it first gives that colour the turn."""

    colour: str | None = None


@dataclass(frozen=True)
class ChooseForDriver:
    """The box makes the choice for a robot or a little driver."""


@dataclass(frozen=True)
class Play:
    """Any action of a record but a pop."""

    action: str


@dataclass(frozen=True)
class AlreadyMoved:
    """An option that the family has already played on the board."""

    action: str


@dataclass(frozen=True)
class FixBoard:
    """How the board really stands. During Just pop, placing the cars makes the box follow them again."""

    cars: Cars = ()  # every car of the colours that are placed
    turn: str | None = None
    cards: tuple[tuple[int, str], ...] = ()  # each card's number and its sign
    guessed: bool = False  # the box worked the places out, so the players may not know them all
    tokens: tuple[tuple[str, int], ...] = ()  # colours, and how many races each has won


@dataclass(frozen=True)
class AcceptTruth:
    """The box follows what really came of the latest pop."""

    index: int  # into `likely_truths`


@dataclass(frozen=True)
class JustPop:
    """The box stops following the pawns."""


@dataclass(frozen=True)
class LayTrack:
    """A new track. If the box has dealt it, the family has yet to lay the cards."""

    track: tuple[str, ...]
    dealt: bool = False


@dataclass(frozen=True)
class SetPictureSpaces:
    """The board has been given its picture stickers, or has lost them. No step is played, so there is none to undo."""

    has_pictures: bool


@dataclass(frozen=True)
class Undo:
    """Takes back the last step. If the last few were never shown, it takes them all back, with no pawn to move."""

    unseen_steps: int = 0


@dataclass(frozen=True)
class Start:
    """A new game. If the box has dealt its track, the family has yet to lay the cards."""

    answers: Answers
    dealt: bool = False
    just_pop: bool = False
    pops_at_once: bool = False  # its line-up has been shown already, so the controller follows it with a Pop


@dataclass(frozen=True)
class Stop:
    """Ends the game after its first winner."""


@dataclass(frozen=True)
class Join:
    """A latecomer takes a free seat."""

    colour: str
    driver: str | None = None  # a robot's level, or `little`; None is a person who chooses
    catch_up: bool = False  # begins near the last player, rather than at the start
    name: str | None = None  # None leaves it to the box, and an empty one means no name


@dataclass(frozen=True)
class SwapSeat:
    """Somebody else plays a colour from now on. No step is played, so there is none to undo."""

    colour: str
    driver: str | None  # as for Join
    name: str | None = None


@dataclass(frozen=True)
class LastRounds:
    """Everyone gets three more turns, and then the game is finished. Or that is called off."""

    on: bool = True


@dataclass(frozen=True)
class Finish:
    """Ends the game now, with the players ranked by their progress."""

    board: FixBoard | None = None  # where the cars stand, which the box must be told under Just pop


@dataclass(frozen=True)
class SetPreference:
    name: str  # a field of Preferences
    value: Any

    def apply(self, preferences: Preferences) -> Preferences:
        return preferences._replace(**{self.name: self.value})


GameCommand = (
    Pop
    | ChooseForDriver
    | Play
    | AlreadyMoved
    | FixBoard
    | AcceptTruth
    | JustPop
    | LayTrack
    | SetPictureSpaces
    | Undo
    | Start
    | Stop
    | Join
    | SwapSeat
    | LastRounds
    | Finish
)
Command = GameCommand | SetPreference
