"""What may really have come of the latest pop in Race Champions."""

from collections.abc import Iterator

from engine.deck import UNKNOWN
from engine.events import Move, find, moves
from firmware.match.history import Match, Step
from firmware.match.miscounts import MISCOUNTS
from firmware.match.offers import due
from firmware.match.truth_candidate import Candidate, before_the_pop
from firmware.match.unknown_cards import highest_rolls


def race_truths(match: Match) -> Iterator[Candidate]:
    """The pop is played again from the card beside the one that the car left, so that the true card's sign applies."""
    before, (pop, *answers) = before_the_pop(match), match.steps[match.last_pop() :]
    for colour, start, end in moves(event for event in pop.events if event.kind == "moved"):
        for kind, by in MISCOUNTS:
            if start + by in match.game.board.places and int(pop.face or 0) + by:
                again = before.play(f"place {colour} {start + by}").play(pop.action)
            elif start + by < 0 < end + by:
                again = _short_from_the_line(before, pop.action, colour, end)
            else:
                continue
            card = min(start + int(pop.face or 0) + by, match.game.board.places.stop)
            if card == end:
                continue
            was_read = answers and _was_read_from(before, answers[0], end)
            if was_read and due(again) == "sign" and again.pieces.places(colour) == [card]:
                again = again.play(answers[0].action)
            yield Candidate(kind, Move(colour, start, card), None, tuple(again.events_since(again.last_pop())), again)


def _short_from_the_line(before: Match, pop: str, colour: str, card: int) -> Match:
    """There is no card behind the line. So the car lands on a card that is not known, and is put back from there."""
    sign = before.pieces.signs[card - 1]
    actions = [pop, f"place {colour} {card - 1}"]
    for action in actions if sign == UNKNOWN else [f"card {card} {UNKNOWN}", *actions, f"card {card} {sign}"]:
        before = before.play(action)
    return before


def _was_read_from(before: Match, answer: Step, card: int) -> bool:
    """The family read such an answer from under the car, so it belongs to the card where the car really stands.

    For a card that was partly known, the box may have answered by itself.
    """
    event = find(answer.events, "learned", "go")
    return bool(event and event.end == card and (event.kind == "learned" or card not in highest_rolls(before)))
