"""Keeps the sensing board's trail beside the game in play, through new games, mends and gaps in the readings."""

from engine.board import Board
from firmware.match.history import Match
from firmware.match.outcomes import Pawns, after_a_gap, after_a_mend, other_outcomes
from firmware.sensing.fit import Fit, fit_of
from firmware.sensing.trail import Trail
from firmware.sensing.verdict import Outcome, Verdict, judge, nearest


class Tracking:
    def __init__(self) -> None:
        self.trail = Trail()
        self._match: Match | None = None  # that the trail was last brought up to
        self._ways: list[Pawns] = []  # how the pawns may stand, while the trail does not know

    @property
    def is_on(self) -> bool:
        return self._match is not None

    @property
    def match(self) -> Match:
        assert self._match
        return self._match

    @property
    def board(self) -> Board:
        return self.match.game.board

    def keep_up(self, match: Match, closed: frozenset[int], now: float) -> bool:
        """Takes the spaces that feel a pawn, and says whether that is news."""
        if self._match is None or self._match.number != match.number:
            self._ways = after_a_gap(match)
        elif self._match is not match and (ways := after_a_mend(self._match, match)):
            self._ways = [*ways, self.trail.pawns]
        trail = self.trail.felt(closed, now)
        is_news = trail is not self.trail or not self._match
        self._match, self.trail = match, trail
        return is_news

    def break_off(self) -> None:
        self._match = None

    def judged(self, is_a_move_awaited: bool) -> Verdict:
        """A move that is awaited, and has been felt, is agreed before any choice that follows it is looked at."""
        if self._ways:
            self.know(nearest(self.board, self.trail, self._ways))
            self._ways = []
        pawns = self.match.pieces.pawns
        is_made = is_a_move_awaited and self.fit(pawns).is_felt
        return judge(self.board, self.trail, Outcome(pawns), [] if is_made else other_outcomes(self.match))

    def fit(self, pawns: Pawns) -> Fit:
        return fit_of(self.board, self.trail, pawns)

    def know(self, pawns: Pawns) -> None:
        self.trail = self.trail.known(pawns)

    def vouch_for(self, space: int) -> None:
        self.trail = self.trail.vouched_for(space)

    def distrust(self, spaces: frozenset[int]) -> None:
        self.trail = self.trail._replace(faulty=self.trail.faulty | spaces)
