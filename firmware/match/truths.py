"""What may really have come of the latest pop, for a child who says "that is not where I am".

Each truth is a whole consequence, which the engine works out: the bump, the Warp, the sign, and whose turn it is.
"""

from typing import NamedTuple

from engine.events import Events, Move, find
from engine.lap import LapGame
from firmware.match.history import Match, steps_in_common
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
    whole, match = match, without_counts_steps(match).without_next_head_starts()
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
    if not match.rewind:
        return False
    return _fixes_since(match, match.rewind.kept) > _fixes_since(take_back_truth(match), match.rewind.kept)


def _fixes_since(match: Match, first: int) -> int:
    steps = enumerate(match.steps[first:], first)
    return sum(bool(find(step.events, "fixed", "turn")) and not match.lines_up_next_race(at) for at, step in steps)


def take_back_truth(match: Match) -> Match:
    assert match.rewind
    return match._replace(steps=match.steps[: match.rewind.kept] + match.rewind.steps)


def _outcome(match: Match) -> tuple[object, ...]:
    return as_seen(match, cars_of(match)), match.position.turn, match.pieces
