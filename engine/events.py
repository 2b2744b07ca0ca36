"""What an action did. Screens, sounds and the page present events and never work out a rule."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal[
    "popped",  # detail: the face
    "entered",  # from the starting area to Start
    "moved",  # detail: "hop" when it went on past its own colour, "warp" when it ended on the Warp opposite
    "lane",  # a move that ends the lap; detail: "hop" as for "moved"
    "warped",  # follows such a move; end: the Warp that the car went in by
    "doubled",  # end: the Double Trouble space that a move ended on
    "yielded",  # a red 1: the popper moves nothing, and the other players bring a car out
    "bumped",  # colour is the victim; detail: the colour that bumped it, which may be its own
    "stayed",  # declined to come out, or to roll again; or left a card unknown, with end and detail as for "go"
    "passed",  # no car could move
    "again",  # the same player pops once more
    "finished",  # detail: the place, from "1"
    "learned",  # end: the card; detail: its sign
    "sign",  # end: the card; detail: the sign that now applies
    "go",  # an unknown card gives another roll; end: the card; detail: the roll that reached it
    "checked",  # a fresh roll met a speed limit, and moved nothing; end: the card; detail: its sign
    "detour",  # sent back by road works
    "missed",  # the turn that Guido costs; end: the card to stand on again
    "token",  # won a race; detail: the tokens now held
    "returned",  # back to the start line after a race
    "track",  # a new track was laid
    "placed",  # the family said where all of a colour's cars are; a "fixed" follows for each that was elsewhere
    "fixed",  # the family said where a car really is
    "tokens",  # the family said how many tokens a colour holds; detail: that number
    "turn",  # the family said whose turn it is
    "dropped",  # left the game
    "removed",  # a car of a player who left
    "joined",  # joined a running game; an "entered" follows for a car that begins on Start
    "ended",  # the game was cut short; colour: whose turn it was; a "finished" follows for each who was still racing
    "stopped",  # the players stopped after a winner; colour: whose turn it was
]


class Event(NamedTuple):
    """One thing that happened. `start` and `end` count from that colour's own Start."""

    kind: Kind
    colour: str
    start: int | None = None
    end: int | None = None
    detail: str = ""

    @property
    def moves_pawn(self) -> bool:
        return self.start is not None and self.end is not None

    @property
    def is_own_bump(self) -> bool:
        return self.kind == "bumped" and self.detail == self.colour


Events = tuple[Event, ...]


class Move(NamedTuple):
    """A pawn that goes from one place to another."""

    colour: str
    start: int
    end: int


def moves(events: Iterable[Event]) -> tuple[Move, ...]:
    return tuple(
        Move(colour, start, end) for _, colour, start, end, _ in events if start is not None and end is not None
    )


def legs(events: Iterable[Event]) -> tuple[Move, ...]:
    """The moves as a player makes them: one through a Warp is a drive to the Warp, and then a jump across."""
    found: list[Move] = []
    for event in events:
        if event.kind == "warped" and event.end is not None:
            whole = found.pop()
            found += [whole._replace(end=event.end), whole._replace(start=event.end)]
        found += moves([event])
    return tuple(found)


def moves_between(colour: str, old: Iterable[int], new: Iterable[int]) -> tuple[Move, ...]:
    """Takes a colour's pawns from one set of places to another. Those that can stay do, and none overtakes."""
    was, now = Counter(old), Counter(new)
    left, reached = sorted((was - now).elements()), sorted((now - was).elements())
    return tuple(Move(colour, start, end) for start, end in zip(left, reached, strict=True))


def find(events: Iterable[Event], *kinds: Kind) -> Event | None:
    return next((event for event in events if event.kind in kinds), None)


def has_a_winner(events: Iterable[Event]) -> bool:
    """Whether somebody finishes first in them."""
    return any(event.kind == "finished" and event.detail == "1" for event in events)
