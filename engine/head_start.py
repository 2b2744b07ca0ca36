"""A head start: cars that begin in the lane, or in Race Champions cards from the line. It is played as a `place`.

In a short game a whole car is too much, so a quarter, a half or three quarters puts one car so far round the lap.
"""

from collections.abc import Mapping
from typing import Any

from engine.deck import CARDS
from engine.errors import BadSetup, either
from engine.game import Game
from engine.lap import LapGame

HeadStarts = Mapping[str, float]  # for each colour that has one
PARTS_OF_A_LAP = (0.25, 0.5, 0.75)
SIZES_IN_WORDS = f"a whole number from 0 to {CARDS}, or 0.25, 0.5 or 0.75 of a lap"


def sizes(game: Game[Any]) -> tuple[float, ...]:
    """Every head start that a seat can have, from none upwards. At least one car is left to drive."""
    if isinstance(game, LapGame):
        return (0, *PARTS_OF_A_LAP, *range(1, game.board.pawns_each))
    return tuple(game.board.places) or (0,)


def read_size(text: str) -> float:
    """A typed head start, for some game or other. Raises ValueError."""
    size = float(text)
    if size in PARTS_OF_A_LAP:
        return size
    if not (0 <= size <= CARDS and size.is_integer()):
        raise ValueError(text)
    return int(size)


def check_size(game: Game[Any], colour: str, size: float) -> None:
    """Raises BadSetup."""
    allowed = sizes(game)
    if size in allowed:
        return
    if isinstance(game, LapGame):
        cars = game.board.pawns_each
        advice = f"with {cars} {'car' if cars == 1 else 'cars'} each, use {either(map(str, allowed))}"
    elif allowed[1:]:
        advice = f"use a whole number of cards from 0 to {allowed[-1]}"
    else:
        advice = "this game has no board"
    raise BadSetup(f"{colour} cannot have a head start of {size}: {advice}")


def place_action(game: Game[Any], head_starts: HeadStarts) -> str | None:
    """The action that gives the head starts at a line-up, or None if there are none. Raises BadSetup."""
    for colour, size in head_starts.items():
        check_size(game, colour, size)
    given = {colour: size for colour, size in head_starts.items() if size}
    if not given:
        return None
    places = _lap_places(game, given) if isinstance(game, LapGame) else {each: [int(given[each])] for each in given}
    return " ".join(["place", *(str(word) for colour, mine in places.items() for word in (colour, *mine))])


def _lap_places(game: LapGame, head_starts: HeadStarts) -> dict[str, list[int]]:
    """Each colour's places in the order of its cars' numbers. The last cars go ahead, so car 1 stays on Start."""
    places, taken = {}, set[int]()
    for colour, size in head_starts.items():
        if size in PARTS_OF_A_LAP:
            ahead = [_free_place_near(game, colour, int(size * game.lap), taken)]
            taken.add(game.space(colour, ahead[0]))
        else:
            ahead = list(reversed(game.board.lane))[: int(size)]
        places[colour] = [*reversed(game.line_up(game.board.pawns_each)[len(ahead) :]), *ahead]
    return places


def _free_place_near(game: LapGame, colour: str, start: int, taken: set[int]) -> int:
    """Just short of another colour's Start, which is easy to find, and where that colour's new cars cannot reach it.

    A special space is left free if there is any other, as it would not act on a car that begins there.
    """
    board = game.board
    free = [place for place in range(board.lap) if place % board.side and game.space(colour, place) not in taken]
    return min(free, key=lambda place: (bool(board.space(colour, place).mark), place > start, abs(place - start)))
