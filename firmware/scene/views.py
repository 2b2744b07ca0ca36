"""What one choice of a scene has to show."""

from typing import NamedTuple

from engine.board import Pawn, Pieces
from engine.events import Move
from firmware.message import Message
from firmware.symbols import Symbol

TUMBLE_STEPS = 12  # the pages of a Tumble
Name = Message | str  # a player's own name, or else what the box calls them


class Story(NamedTuple):
    """The words and marks that go with the map: one thing that has happened on the board, or would."""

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
    numbers: tuple[tuple[Pawn, int], ...] = ()  # the stickers of the pawns that are pointed out
    centre: Symbol | None = None  # the sign that matters, for a board with room in its middle
    pieces: Pieces | None = None  # for a map that is not of the position as it stands


class NextPressHint(NamedTuple):
    """What the next POP is for: a colour's pop, or else only to go on."""

    label: Message
    colour: str | None = None
    robot: bool = False


class MapReport(NamedTuple):
    """A story beside the whole map, for lining up, an undo or a fix."""

    story: Story
    onward: NextPressHint
    pieces: Pieces
    before: Pieces | None = None  # where the pawns that moved came from


class MapQuestion(NamedTuple):
    """A story beside the whole map, as one of several choices."""

    story: Story
    pieces: Pieces


class OwnCars(NamedTuple):
    """Which plain pawn to move, among the rest of its colour."""

    places: tuple[int, ...]
    move: Move  # as far as it is counted
    leap: int | None = None  # where a Warp then takes it


class Instruction(NamedTuple):
    """The first picture of a move, which holds all that the player must do; or a move that may be picked."""

    colour: str
    face: str | None
    subject: OwnCars | Symbol  # which car, or else what comes of the pop
    extras: tuple[Symbol, ...] = ()  # whatever else must be done, such as a colour and the garage that it goes to
    drives: bool = False  # the car goes forward by the face
    asking: bool = False
    hinted: bool = False
    caption: Message | None = None  # only repeats what the pictures say


class Entrant(NamedTuple):
    colour: str
    number: int | None
    victim: str | None


class Wave(NamedTuple):
    """The first picture of a pop that brings several cars out, in this order."""

    face: str
    entrants: tuple[Entrant, ...]

    @property
    def colour(self) -> str:
        return self.entrants[0].colour


class Consequence(NamedTuple):
    colour: str | None  # whose pawn it is about
    symbols: tuple[Symbol, ...]
    caption: Message  # only repeats what the pictures say


class LastMove(NamedTuple):
    colour: str
    face: str
    caption: Message
    extras: tuple[Symbol, ...] = ()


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

    driver: str


class WhoseTurn(NamedTuple):
    colour: str
    name: Name | None
    robot: bool
    last: LastMove | None = None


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
    called: str | None = None  # what that colour was called, if not by its own name


class Invitation(NamedTuple):
    """How a phone finds the page."""

    code: str
    address: str
    qr: tuple[str, ...]  # rows of `#` and `.`


Picture = (
    Instruction | Wave | Consequence | WhoseTurn | Tumble | Landed | MapReport | MapQuestion | Item | LineUp
    | Seating | Faces | Stretch | SignCards | Notice | Podium | Tally | Invitation | PanelCheck
)  # fmt: skip


class Series(NamedTuple):
    """Pictures that are shown one after another."""

    pictures: tuple[Picture, ...]


View = Picture | Series
