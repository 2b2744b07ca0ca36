"""Where a latecomer may begin, so as to be in the race without passing anybody."""

from engine.board import Board, Pieces
from engine.layouts import WAITING
from firmware.match.history import Match


def near_the_last(match: Match, colour: str) -> tuple[int, ...]:
    """A place for each of a free colour's cars, from the front. Empty if the usual line-up is at least as good."""
    game, pieces = match.game, match.pieces
    places: tuple[int, ...]
    if game.board.shape == "ring":  # tokens are won, never given, so only this race counts
        places = (max(min(pawn.place for pawn in pieces.pawns) - 1, 0),)
    else:
        places = _behind(game.board, pieces, game.ranking(match.position)[-1], colour)
    joined = match.play(f"join {colour}")
    caught_up = place_cars(joined, colour, places)
    return places if game.progress(caught_up.position, colour) > game.progress(joined.position, colour) else ()


def place_cars(match: Match, colour: str, places: tuple[int, ...]) -> Match:
    """Numbered cars take the places in the order of their numbers."""
    return match.play(" ".join(["place", colour, *map(str, places)]))


def _behind(board: Board, pieces: Pieces, last: str, colour: str) -> tuple[int, ...]:
    """Each car is as far from its own Start as one of the last player's, but one of them is a space short of that.

    It is the front car on the track, or failing one the hindmost in the lane. A car whose space is taken stands on
    the next free one behind it.
    """
    wanted = sorted(pieces.places(last), reverse=True)
    parked = sum(place in board.lane for place in wanted)
    short = max(parked - 1, 0) if wanted[parked] == WAITING else parked
    wanted[short] = max(min(wanted[short], board.lap) - 1, WAITING)
    track = range(board.lap)
    taken = {board.track_index(*pawn) for pawn in pieces.pawns if pawn.place in track}
    places = []
    for place in wanted:
        while place in track and board.track_index(colour, place) in taken:
            place -= 1
        if place in track:
            taken.add(board.track_index(colour, place))
        places.append(place)
    return tuple(sorted(places, reverse=True))
