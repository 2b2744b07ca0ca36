"""The odds of a slip against the move that the box took. They are estimates, and only their order of size matters."""

from collections.abc import Sequence

from engine.drivers import front_first
from engine.events import Event, find, legs, moves
from engine.layouts import WAITING
from engine.rules import LITTLE
from firmware.match.history import Match, Step

LOOKS_ALIKE = 0.7  # the box has that car elsewhere, or does not offer it
_DID_NOT_STEP = 0.2  # times the share of choices in which the player steps past the first car
_MISREAD = 0.002  # somebody stepped to another car, or the box named it
_MISCOUNTED = 0.05  # each way
_HANDS = {None: 1, LITTLE: 2}  # whoever moves a robot's car miscounts least
_BEFORE_THE_GAME = 0.3  # slips of each kind that count as both expected and fixed, so that no kind is ever ruled out
_UNNOTICED = (0.1, 0.2, 0.35, 0.5, 1)  # by the spaces from the landing to a Start; a picture or a lane counts as none


class SlipOdds:
    """Learns from the game so far: who picks cars at all, and how often the family has fixed each kind of slip.

    A family may leave many slips unfixed, so its commoner kind keeps the usual odds, and only the other loses.
    """

    def __init__(self, match: Match) -> None:
        self._match, self._board = match, match.board
        self._stepped: dict[str, list[bool]] = {colour: [] for colour in match.players}
        fixed = dict.fromkeys(("miscount", "other-car"), _BEFORE_THE_GAME)
        expected = dict(fixed)
        for index, step in enumerate(match.steps):
            if step.action in (before := match.before(index)).options:
                took_first = step.action == front_first(before)[0]
                self._stepped[before.turn].append(not took_first)
                if took_first and before.turn not in match.drivers:
                    expected["other-car"] += self._usual_other_car(before.turn, True) * (len(before.options) - 1)
            if step.is_fix:
                if kind := _kind_of_fix(step):
                    fixed[kind] += 1
            elif find(step.events, "moved", "lane"):
                expected["miscount"] += 2 * self._usual_miscount(before.turn, step.events)
        habits = {kind: fixed[kind] / expected[kind] for kind in fixed}
        self._habits = {kind: habit / max(habits.values()) for kind, habit in habits.items()}

    def of_other_car(self, colour: str, took_first: bool) -> float:
        return self._usual_other_car(colour, took_first) * self._habits["other-car"]

    def of_miscount(self, colour: str, shown: Sequence[Event]) -> float:
        """For the events that the box showed."""
        return self._usual_miscount(colour, shown) * self._habits["miscount"]

    def _usual_other_car(self, colour: str, took_first: bool) -> float:
        stepped = self._stepped[colour]
        return _DID_NOT_STEP * (sum(stepped) + 0.5) / (len(stepped) + 1) if took_first else _MISREAD

    def _usual_miscount(self, colour: str, shown: Sequence[Event]) -> float:
        hands = _HANDS.get(self._match.drivers.get(colour), 0.5)
        return _MISCOUNTED * hands * _UNNOTICED[self._spaces_from_a_landmark(shown)]

    def _spaces_from_a_landmark(self, shown: Sequence[Event]) -> int:
        furthest = len(_UNNOTICED) - 1
        for _, _, end in legs(shown)[:1]:
            if self._board.pictures or end in self._board.lane:
                return 0
            return min(abs(end - self._board.nearest_start(end)), furthest)
        return furthest


def _kind_of_fix(fix: Step) -> str | None:
    """A wrong pick leaves one car too far on and another as far back. A miscount leaves one a space out."""
    fixes = moves(event for event in fix.events if event.kind == "fixed")
    spaces = [(colour, end - start) for colour, start, end in fixes if WAITING not in (start, end)]
    if any((colour, -by) in spaces for colour, by in spaces):
        return "other-car"
    if any(abs(by) == 1 for _, by in spaces):
        return "miscount"
    return None
