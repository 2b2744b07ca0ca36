"""The game as it stands: the part of a scene that does not depend on what the box is asking."""

from typing import NamedTuple

from engine.board import Board, Pieces
from engine.rules import LITTLE
from firmware.match.bedtime import turns_left
from firmware.match.history import Match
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
    last_pop: Popped | None  # until Just pop has its own, this is the roll that it broke into
    finished: tuple[str, ...]
    dropped: tuple[str, ...]
    offers: Offers
    follows_pawns: bool  # if not, the pieces are as the box last knew them, or there are none
    ranking: tuple[str, ...] = ()  # the leader first
    head_starts: tuple[tuple[str, float], ...] = ()
    turns_left: tuple[tuple[str, int], ...] = ()  # for each player who is racing, once the last rounds have been called

    def player(self, colour: str) -> Player:
        """A die without turns has no players."""
        return next((player for player in self.players if player.colour == colour), Player(colour, None, None))


def game_state_of(saved: Saved) -> GameState | None:
    """None before the first game."""
    match, in_play = saved.match, saved.in_play
    if not (match and in_play):
        return None
    return GameState(
        match.number,
        match.board_name,
        match.board,
        match.pieces,
        numbers_of(match).cars,
        tuple(Player(colour, match.names.get(colour), in_play.drivers.get(colour)) for colour in match.players),
        in_play.position.turn,
        _last_pop(in_play) or (_last_pop(match) if match.position.options and not in_play.forgotten else None),
        match.position.finished,
        tuple(dict.fromkeys(match.position.dropped + in_play.position.dropped)),
        offers(saved),
        in_play.follows_pawns,
        match.game.ranking(match.position),
        tuple(match.head_starts.items()),
        tuple(turns_left(saved).items()),
    )


def _last_pop(match: Match) -> Popped | None:
    index = match.last_pop()
    face = match.steps[index].face_shown if match.steps else None
    return Popped(match.before(index).turn, face, index) if face else None
