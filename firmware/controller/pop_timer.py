"""Learns how long this family takes over a pop, so that set-up's minutes are their own."""

from statistics import fmean

from firmware.match.commands import ChooseForDriver, GameCommand, Play, Pop
from firmware.match.history import Match
from firmware.match.saved import Saved

POPS_IN_A_SAMPLE = 20
BREAK_SECONDS = 60.0  # a longer gap between two pops is no part of the game
QUICKEST_SECONDS = 2.0  # nobody moves real cars faster than this a pop, so a quicker sample is mashing or a script
SAMPLE_WEIGHT = 0.25  # how far each sample moves the pace that is remembered


class PopTimer:
    """It times the gaps between pops that have nothing but the move between them."""

    def __init__(self) -> None:
        self._popped_at: float | None = None
        self._gaps: list[float] = []

    def learn(self, command: GameCommand, saved: Saved, now: float) -> Saved:
        """Takes each command and what came of it. Returns that, with a new pace if a sample is complete."""
        match = saved.in_play
        if not (match and _is_real_play(match) and _is_part_of_a_turn(command, match)):
            self._popped_at = None
            return saved
        if not isinstance(command, Pop):
            return saved
        if self._popped_at is not None and now - self._popped_at <= BREAK_SECONDS:
            self._gaps.append(now - self._popped_at)
        self._popped_at = now
        if len(self._gaps) < POPS_IN_A_SAMPLE:
            return saved
        sample, self._gaps = fmean(self._gaps), []
        if sample < QUICKEST_SECONDS:
            return saved
        known = saved.pop_seconds or sample
        return saved._replace(pop_seconds=round(known + SAMPLE_WEIGHT * (sample - known), 2))


def _is_real_play(match: Match) -> bool:
    """A die alone may serve any game, undone pops come again faster, and robots alone keep their own time."""
    if not match.follows_pawns or match.queued:
        return False
    return not all(map(match.robot_level, match.game.racing(match.position)))


def _is_part_of_a_turn(command: GameCommand, match: Match) -> bool:
    return isinstance(command, Pop | ChooseForDriver | Play) and not match.steps[-1].is_fix
