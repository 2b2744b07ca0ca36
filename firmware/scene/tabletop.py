"""The game as it stands on the table: the part of a scene that does not depend on what the box is asking."""

from typing import NamedTuple

from engine.board import Board, Pieces
from engine.rules import LITTLE
from firmware.match.numbers import Cars, numbers_of
from firmware.match.offers import Offers, offers
from firmware.match.saved import Saved


class Player(NamedTuple):
    colour: str
    name: str | None
    level: str | None  # a robot's, or `little`

    @property
    def is_robot(self) -> bool:
        return self.level not in (None, LITTLE)


class Popped(NamedTuple):
    colour: str
    face: str
    step: int  # which tells two like pops apart


class Tabletop(NamedTuple):
    number: int
    game: str
    board: Board
    pieces: Pieces
    cars: Cars  # empty unless the pawns are numbered
    players: tuple[Player, ...]
    turn: str | None  # who must act; None once the game is over
    last_pop: Popped | None
    finished: tuple[str, ...]
    dropped: tuple[str, ...]
    offers: Offers

    def player(self, colour: str) -> Player:
        return next(player for player in self.players if player.colour == colour)


def tabletop_of(saved: Saved) -> Tabletop | None:
    """None before the first game."""
    match = saved.match
    if match is None:
        return None
    game, position, popped_at = match.game, match.position, match.last_pop()
    face = match.steps[popped_at].face if match.steps else None
    return Tabletop(
        match.number,
        game.name,
        game.board,
        match.pieces,
        numbers_of(match).cars,
        tuple(Player(colour, match.names.get(colour), match.drivers.get(colour)) for colour in game.players),
        None if match.over else position.turn,
        Popped(match.before(popped_at).turn, face, popped_at) if face else None,
        position.finished,
        position.dropped,
        offers(saved),
    )
