"""What one choice of a scene has to show."""

from typing import NamedTuple

from engine.board import Pawn, Pieces
from engine.events import Move
from firmware.message import Message
from firmware.scene.symbols import Symbol

TUMBLE_STEPS = 12  # the pages of a Tumble
Name = Message | str  # a player's own name, or else what the box calls them


class Story(NamedTuple):
    """One thing that has happened on the board, or would."""

    heading: Message
    colour: str | None = None  # whom it is about
    face: str | None = None
    icon: Symbol | None = None
    other: str | None = None  # whom the icon is about
    caption: Message | None = None
    groups: tuple[tuple[Symbol, tuple[str, ...]], ...] = ()  # when several pawns move: an icon, and their colours
    lines: tuple[Message, ...] = ()
    moves: tuple[Move, ...] = ()
    lit: tuple[Pawn, ...] = ()  # pawns that are pointed out where they stand
    centre: Symbol | None = None  # the sign that matters, for a board with room in its middle


class Onward(NamedTuple):
    """What the next POP is for: a colour's pop, or else only to go on."""

    label: Message
    colour: str | None = None
    robot: bool = False


class Telling(NamedTuple):
    stories: tuple[Story, ...]  # shown in turn
    onward: Onward
    pieces: Pieces
    before: Pieces | None = None  # where the pawns that moved came from


class Asking(NamedTuple):
    story: Story
    pieces: Pieces
    after: Pieces | None = None  # if this choice is taken


class Item(NamedTuple):
    title: Message
    icon: Symbol
    label: Message
    note: Name | None = None
    colour: str | None = None  # whom the question is about


class LineUp(NamedTuple):
    title: Message
    players: tuple[str, ...]
    robots: tuple[str, ...]


class Seating(NamedTuple):
    title: Message
    seats: tuple[str, ...]


class Faces(NamedTuple):
    title: Message
    faces: tuple[str, ...]


class Cards(NamedTuple):
    title: Message
    first: int  # the number of the first card shown
    signs: tuple[str, ...]


class Notice(NamedTuple):
    heading: Message
    words: Message


class WhoseTurn(NamedTuple):
    colour: str
    name: Name | None
    robot: bool


class Tumble(NamedTuple):
    """The die in the air. It holds nothing of the result."""

    colour: str
    faces: tuple[str, ...]


class Landed(NamedTuple):
    colour: str
    face: str


class Podium(NamedTuple):
    order: tuple[str, ...]
    name: Name  # the winner's
    icon: Symbol
    label: Message  # what POP would do


class Tally(NamedTuple):
    title: Message
    colour: str | None
    counts: tuple[tuple[str, int], ...]  # how often each face came up


class Invitation(NamedTuple):
    """How a phone finds the page."""

    code: str
    address: str
    qr: tuple[str, ...]  # rows of `#` and `.`


View = (
    Telling | Asking | Item | LineUp | Seating | Faces | Cards | Notice | WhoseTurn | Tumble | Landed | Podium | Tally
    | Invitation
)  # fmt: skip
