"""A game's board: its spaces, their kinds and where they lie. Every picture of a board is drawn from this."""

from typing import Literal, NamedTuple

Point = tuple[float, float]  # on a square from (0, 0) at its top left to (1, 1)
SpaceKind = Literal["waiting", "start", "track", "lane", "line", "card", "finish"]


class Space(NamedTuple):
    kind: SpaceKind
    point: Point
    number: int = 0  # what people call it: lane 2, card 17
    colour: str | None = None  # whose own it is
    along: float = 0  # for a space of the track: how far round, from 0 to 1
    mark: str | None = None  # "warp" or "double", on a space of the track where more happens


class Board(NamedTuple):
    """A *place* is where a pawn stands, counted as its own colour counts: the number that a record holds."""

    shape: Literal["square", "ring", "none"]  # printed spaces with a corner for each seat, or a ring of loose cards
    seats: tuple[str, ...]  # clockwise
    track: tuple[Space, ...]  # the spaces that every colour drives on
    routes: tuple[tuple[Space, ...], ...]  # for each seat, the space at each place from `places.start` on
    places: range  # where a pawn can stand
    pawns_each: int
    tokens_to_win: int = 0
    any_lane_space: bool = False  # on the table any free space of a lane will do, and the game fills it from its end
    red_one: bool = False  # the die's 1 is red
    first_out: bool = False  # each player begins with one pawn on Start

    def space(self, colour: str, place: int) -> Space:
        return self.routes[self.seats.index(colour)][place - self.places.start]

    def places_of(self, colour: str, kind: SpaceKind) -> list[int]:
        return [place for place in self.places if self.space(colour, place).kind == kind]


class Pawn(NamedTuple):
    colour: str
    place: int


class Pieces(NamedTuple):
    """Everything that lies on a board at one moment."""

    pawns: tuple[Pawn, ...]  # in turn order, each colour's from the back; none for a player who has left
    signs: tuple[str, ...] = ()  # on the cards, from card 1
    tokens: tuple[str, ...] = ()  # the holder of each
    repairing: tuple[str, ...] = ()  # whose pawn stands beside its card

    def places(self, colour: str) -> list[int]:
        return [pawn.place for pawn in self.pawns if pawn.colour == colour]

    @property
    def colours(self) -> list[str]:
        """Who has pawns on the board."""
        return list(dict.fromkeys(pawn.colour for pawn in self.pawns))


def quarter_turned(point: Point, turns: int) -> Point:
    """The point after the square has been turned clockwise."""
    x, y = point
    for _ in range(turns % 4):
        x, y = 1 - y, x
    return x, y


def on_edge(along: float) -> Point:
    """The point so far clockwise round the square's edge from its top left corner."""
    side, rest = divmod(4 * along, 1)
    return quarter_turned((rest, 0), int(side))
