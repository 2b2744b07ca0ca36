"""What may really have come of the latest pop, for a child who says "that is not where I am".

Each truth is a whole consequence, which the engine works out: the bump, the Warp, the sign, and whose turn it is.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.events import Events, Move, find
from engine.lap import LapGame
from firmware.match.history import Match, Step, steps_in_common
from firmware.match.lap_truths import LapPop
from firmware.match.last_turns import without_counts_steps
from firmware.match.numbers import Cars, as_seen, cars_of
from firmware.match.race_truths import race_truths
from firmware.match.truth_candidate import TruthKind


class Truth(NamedTuple):
    kind: TruthKind
    move: Move  # as far as it was counted; it ends where it starts for a pawn that only stands somewhere else
    number: int | None  # on that pawn's sticker
    events: Events  # the move and what comes of it; none for a pawn that only stands
    replaces: int  # how many of the last steps give way
    actions: tuple[str, ...]  # to these
    cars: Cars  # every car, as they would then stand


def likely_truths(match: Match) -> list[Truth]:
    """The likeliest first. None leaves the board as the box has it."""
    whole, match = match, without_counts_steps(match)
    since_the_pop = match.steps[match.last_pop() :]
    if not (match.follows_pawns and since_the_pop and since_the_pop[0].face):
        return []
    if any(step.is_fix or find(step.events, "stopped", "ended") for step in since_the_pop):
        return []
    game = match.game
    if isinstance(game, LapGame) and match.position.options:
        return []
    truths, found, as_recorded = [], set(), _outcome(match)
    candidates = LapPop(match, game).truths() if isinstance(game, LapGame) else race_truths(match)
    for kind, move, number, events, after in candidates:
        if (outcome := _outcome(after)) != as_recorded and (outcome, move) not in found:
            found.add((outcome, move))
            kept = steps_in_common(match.steps, after.steps)
            actions = tuple(step.action for step in after.steps[kept:])
            truths.append(Truth(kind, move, number, events, len(whole.steps) - kept, actions, cars_of(after)))
    return truths


def follow_truth(match: Match, truth: Truth) -> Match:
    after = match._replace(steps=match.steps[: len(match.steps) - truth.replaces])
    for action in truth.actions:
        after = after.play(action)
    return after._replace(queued=match.queued)


def can_take_back_truth(match: Match) -> bool:
    """Whether the latest command was a truth that replaced steps. Only a truth adds such a fix as it does so."""

    def fixes(steps: Sequence[Step]) -> int:
        return sum(bool(find(step.events, "fixed", "turn")) for step in steps)

    return bool(match.rewind and fixes(match.steps[match.rewind.kept :]) > fixes(match.rewind.steps))


def take_back_truth(match: Match) -> Match:
    assert match.rewind
    return match._replace(steps=match.steps[: match.rewind.kept] + match.rewind.steps)


def _outcome(match: Match) -> tuple[object, ...]:
    return as_seen(match, cars_of(match)), match.position.turn, match.pieces
