"""Who is ahead: the order that `finish` would give, with what it rests on."""

from itertools import zip_longest
from typing import Literal, NamedTuple

from firmware.match.history import Match


class Rank(NamedTuple):
    colour: str
    home: int  # cars in the lane, or tokens
    needed: int  # how many of those win the game
    progress: float  # how far the other cars have come together, from 0 to 1
    # What puts the player before the next, who has as many home: being further on, or else only the order of play.
    tie_break: Literal["further", "level"] | None = None


def standing(match: Match) -> tuple[Rank, ...]:
    """The leader first."""
    ranks = [_rank(match, colour) for colour in match.game.ranking(match.position)]
    return tuple(_against(rank, behind) for rank, behind in zip_longest(ranks, ranks[1:]))


def _rank(match: Match, colour: str) -> Rank:
    board, pieces = match.game.board, match.pieces
    driving = [place - board.places.start for place in pieces.places(colour) if place not in board.lane]
    whole_way = len(board.places) - len(board.lane)
    progress = sum(driving) / (whole_way * len(driving)) if driving else 1.0
    if board.tokens_to_win:
        return Rank(colour, pieces.tokens.count(colour), board.tokens_to_win, progress)
    return Rank(colour, board.pawns_each - len(driving), board.pawns_each, progress)


def _against(rank: Rank, behind: Rank | None) -> Rank:
    """Those who have finished are in the order in which they did so."""
    if behind is None or rank.home != behind.home or rank.home == rank.needed:
        return rank
    return rank._replace(tie_break="further" if rank.progress > behind.progress else "level")
