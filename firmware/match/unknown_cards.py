"""What the box must ask about a card of Race Champions whose sign it does not know.

A ruling needs only what the card does to this roll. So the signs that do the same make one answer, and there is
nothing to ask if only one answer is left.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from engine.deck import DETOURS, LIMITS, OUR_DECK, SIGNS, UNKNOWN
from engine.game import Game
from engine.race_champions import GO, is_within
from engine.record import Record
from firmware.match.history import Match, Step, replayed
from firmware.match.offers import due
from firmware.match.track import Track

LEAVE_UNKNOWN = f"sign {UNKNOWN}"
_BESIDE_ITS_TWIN = 0.25  # the rulebook keeps equal signs apart, but a family may not


class SignGroup(NamedTuple):
    """Signs that all do the same to the roll."""

    effect: Literal["stop", "go", "check", "other"]
    signs: tuple[str, ...]

    @property
    def action(self) -> str | None:
        """None if the sign's number has to be asked as well."""
        if self.effect == "stop":
            return LEAVE_UNKNOWN
        if self.effect == "check":
            return None
        return GO if self.signs[1:] else f"sign {self.signs[0]}"


def answers_to_offer(match: Match, deck: Track) -> list[SignGroup]:
    """The first ends the turn and teaches the box nothing, so it is safe for POP alone. It is often true as well.

    Any others that can still be true follow, the likeliest first.
    """
    (stop, *others), odds = _groups(match), _odds(match, deck)
    weights = {group: sum(odds.get(sign, 0) for sign in group.signs) for group in others}
    return [stop, *sorted(filter(weights.get, others), key=lambda group: -weights[group])]


def answer_if_settled(match: Match, deck: Track) -> Match:
    """Plays the answer to the open question about a card, if only one can be true and it names no sign."""
    if due(match) != "sign":
        return match
    possible = _odds(match, deck)
    match [group.action for group in _groups(match) if possible.keys() & group.signs]:
        case [str(action)] if action in (LEAVE_UNKNOWN, GO):
            return match.play(action)
    return match


def highest_rolls(match: Match) -> dict[int, int]:
    """For each card that is only partly known, the highest roll that it has let go on."""
    early = _early_highest_rolls(match.game, match.earlier.actions) if match.earlier else {}
    return _after_steps(early, match.steps)


@lru_cache(maxsize=2)
def _early_highest_rolls(game: Game[Any], actions: tuple[str, ...]) -> Mapping[int, int]:
    return _after_steps({}, replayed(Record(game, actions, {}, {})))


def _after_steps(known: Mapping[int, int], steps: Iterable[Step]) -> dict[int, int]:
    """Whoever ends a turn on a card that should have let the roll go on has said that the box was wrong about it."""
    rolls = dict(known)
    for step in steps:
        for event in step.events:
            if event.kind == "track":
                rolls.clear()
            elif event.kind == "learned":
                rolls.pop(event.end or 0, None)
            elif event.kind == "go" and event.end:
                rolls[event.end] = max(rolls.get(event.end, 0), int(event.detail))
            elif event.kind == "stayed" and event.end and int(event.detail) <= rolls.get(event.end, 0):
                del rolls[event.end]
    return rolls


def _groups(match: Match) -> list[SignGroup]:
    others = [SignGroup("other", (sign,)) for sign in (*DETOURS, "guido")]
    if match.game.rules["limit_roll"] == "fresh":  # the roll that meets the limit has yet to be made
        return [SignGroup("stop", ("mater",)), SignGroup("check", LIMITS), SignGroup("go", ("oil",)), *others]
    kept = tuple(limit for limit in LIMITS if is_within(match.position.face, limit))
    broken = tuple(limit for limit in LIMITS if limit not in kept)
    return [SignGroup("stop", ("mater", *broken)), SignGroup("go", ("oil", *kept)), *others]


def _odds(match: Match, deck: Track) -> dict[str, float]:
    """The signs that the card under the car may show, each with a weight.

    The family's deck is trusted while the known cards fit it. Failing that, ours is a guess that rules nothing out.
    """
    laid, [card] = match.pieces.signs, match.pieces.places(match.position.turn)
    roll = highest_rolls(match).get(card)
    signs = [sign for sign in SIGNS if not roll or sign == "oil" or is_within(str(roll), sign)]
    known = Counter(sign for sign in laid if sign != UNKNOWN)
    left = Counter(deck) - known
    if not (known <= Counter(deck) and left.keys() & signs):
        left = Counter(OUR_DECK)
    neighbours = laid[max(card - 2, 0) : card + 1]
    return {sign: left[sign] * (_BESIDE_ITS_TWIN if sign in neighbours else 1) for sign in signs if left[sign]}
