"""What one choice of a scene has to show."""

from typing import Literal, NamedTuple

from engine.events import Move
from firmware.match.standing import Rank
from firmware.message import Message
from firmware.symbols import Symbol

TUMBLE_STEPS = 12  # the pages of a Tumble
Name = Message | str  # a player's own name, or else what the box calls them


class WholeMap(NamedTuple):
    """Every pawn on a small map. It is right for one seat only, so no child has to act on it."""

    heading: Message
    icon: Symbol
    caption: Message
    turn: str | None = None  # whose shape stands beside the icon
    asking: bool = False


class PawnMove(NamedTuple):
    """One pawn, large, on a strip of track that looks the same from every side of the table."""

    move: Move  # if it ends where it starts, the picture only shows where the pawn stands
    reason: Symbol | None = None  # the die's face, or else why the pawn moves: an undo, a fix
    number: int | None = None  # on its sticker
    victim: str | None = None  # the colour of the pawn that it lands on
    extras: tuple[Symbol, ...] = ()  # what else comes of the move
    others: tuple[int, ...] = ()  # the places of the colour's other pawns, if they look alike
    asking: bool = False
    hinted: bool = False
    caption: Message | None = None  # only repeats what the pictures say

    @property
    def colour(self) -> str:
        return self.move.colour

    @property
    def beside_the_pawn(self) -> tuple[Symbol, ...]:
        """The small pictures, the most needed first."""
        row: tuple[Symbol | None, ...] = (self.reason, "bulb" if self.hinted else None, *self.extras)
        return tuple(symbol for symbol in row if symbol)

    @property
    def face(self) -> str | None:
        return self.reason.removeprefix("face-") if self.reason and self.reason.startswith("face-") else None


class Instruction(NamedTuple):
    """What a pop, or a choice, comes to when that is not a place on the track."""

    colour: str
    face: str | None
    subject: Symbol  # what comes of the pop
    extras: tuple[Symbol, ...] = ()  # whatever else must be done, such as a colour and the garage that it goes to
    asking: bool = False
    hinted: bool = False
    caption: Message | None = None  # only repeats what the pictures say


class Entrant(NamedTuple):
    colour: str
    number: int | None
    victim: str | None


class Wave(NamedTuple):
    """A pop that brings out other players' cars, in this order."""

    popper: str
    face: str
    entrants: tuple[Entrant, ...]

    @property
    def colour(self) -> str:
        return self.entrants[0].colour


class Consequence(NamedTuple):
    colour: str | None  # whose pawn it is about
    symbols: tuple[Symbol, ...]
    caption: Message  # only repeats what the pictures say
    acts_out: Literal["bump", "lane"] | None = None  # it has just happened, and is acted out


class Winner(NamedTuple):
    """The celebration that follows the winning move."""

    colour: str
    name: Name


class LastMove(NamedTuple):
    colour: str
    face: str
    caption: Message
    extras: tuple[Symbol, ...] = ()


class WhatToPress(NamedTuple):
    """For a choice that nobody has answered."""

    colour: str
    stepping: Literal["next", "hold", "scan"]  # what brings up another choice


class Item(NamedTuple):
    title: Message
    icon: Symbol
    label: Message
    note: Name | None = None
    row: tuple[Symbol, ...] = ()  # says in pictures what the label or the note says
    colour: str | None = None  # whom the question is about


class LineUp(NamedTuple):
    title: Message
    players: tuple[str, ...]
    sitters: tuple[Symbol, ...]  # for each: a person, a child or a robot


class BoardCheck(NamedTuple):
    """All that the box takes the family's board to be."""

    title: Message
    seats: tuple[str, ...]  # clockwise
    steps: int | None  # from one Start to the next, on a board that has Starts
    faces: tuple[str, ...]
    marks: tuple[tuple[int, Symbol], ...]  # each special space, with its steps from Start


class Seating(NamedTuple):
    title: Message
    seats: tuple[str, ...]


class Stretch(NamedTuple):
    """The track from one Start to the next, to be held against the family's board."""

    title: Message
    label: Message
    starts: tuple[str, ...]  # their colours
    steps: int
    counted: int  # how many of the steps are numbered
    marks: tuple[tuple[int, Symbol], ...]


class Faces(NamedTuple):
    title: Message
    faces: tuple[str, ...]


class SignCards(NamedTuple):
    title: Message
    first: int  # the number of the first card shown
    signs: tuple[str, ...]


class Notice(NamedTuple):
    heading: Message
    words: Message


class PanelCheck(NamedTuple):
    """The test pattern for Check the box."""

    driver: str | None  # None while the chips are tried in turn


class WhoseTurn(NamedTuple):
    colour: str
    name: Name | None
    robot: bool
    last: LastMove | None = None
    turns_left: int = 0  # in the last rounds


class Tumble(NamedTuple):
    """The die in the air. It holds nothing of the result."""

    colour: str
    faces: tuple[str, ...]
    turns_left: int = 0  # in the last rounds


class Landed(NamedTuple):
    colour: str
    face: str
    turns_left: int = 0  # in the last rounds


class Podium(NamedTuple):
    order: tuple[str, ...]
    name: Name  # the winner's
    icon: Symbol
    label: Message  # what POP would do


class Prize(NamedTuple):
    """One player's award, which is shown in turn with the podium."""

    colour: str
    name: Name
    award: str  # its caption is `podium.award.AWARD`
    icon: Symbol


class Standing(NamedTuple):
    """Who is ahead."""

    ranks: tuple[Rank, ...]
    prize: Symbol  # for a car in the lane, or a token


class Placed(NamedTuple):
    """What one player's place in the standing rests on."""

    place: int
    rank: Rank
    prize: Symbol


class Tally(NamedTuple):
    title: Message
    colour: str | None
    counts: tuple[tuple[str, int], ...]  # how often each face came up
    called: str | None = None  # what that colour was called, if not by its own name


class Invitation(NamedTuple):
    """How a phone finds the page, or before that the hotspot, whose password is the code and its name the address."""

    code: str
    address: str
    qr: tuple[str, ...]  # rows of `#` and `.`
    joins_hotspot: bool = False


Picture = (
    PawnMove | Instruction | Wave | Consequence | WhoseTurn | Tumble | Landed | WholeMap | Item
    | LineUp | Seating | Faces | Stretch | SignCards | Notice | Podium | Tally | Invitation | PanelCheck
    | WhatToPress | BoardCheck | Standing | Placed | Winner | Prize
)  # fmt: skip


class Series(NamedTuple):
    """Pictures that are shown one after another."""

    pictures: tuple[Picture, ...]


View = Picture | Series
