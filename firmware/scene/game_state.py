"""The game as it stands: the part of a scene that does not depend on what the box is asking."""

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
    step: int  # tells two equal pops apart


class GameState(NamedTuple):
    number: int
    game: str  # the edition's name
    board: Board
    pieces: Pieces
    cars: Cars  # empty unless the pawns are numbered
    players: tuple[Player, ...]
    turn: str | None  # who must act; None once the game is over
    last_pop: Popped | None
    finished: tuple[str, ...]
    dropped: tuple[str, ...]
    offers: Offers
    follows_pawns: bool  # if not, the pieces are as the box last knew them, or there are none

    def player(self, colour: str) -> Player:
        """A die without turns has no players."""
        return next((player for player in self.players if player.colour == colour), Player(colour, None, None))


def game_state_of(saved: Saved) -> GameState | None:
    """None before the first game."""
    match, in_play = saved.match, saved.in_play
    if not (match and in_play):
        return None
    game, popped_at = match.game, in_play.last_pop()
    face = in_play.steps[popped_at].face_shown if in_play.steps else None
    return GameState(
        match.number,
        match.board_name,
        game.board,
        match.pieces,
        numbers_of(match).cars,
        tuple(Player(colour, match.names.get(colour), in_play.drivers.get(colour)) for colour in game.players),
        in_play.position.turn,
        Popped(in_play.before(popped_at).turn, face, popped_at) if face else None,
        match.position.finished,
        tuple(dict.fromkeys(match.position.dropped + in_play.position.dropped)),
        offers(saved),
        in_play.follows_pawns,
    )
