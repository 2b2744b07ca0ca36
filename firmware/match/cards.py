"""Correcting a sign card in Race Champions, with whatever the wrong sign has just done."""

from engine.events import find
from engine.position import Position
from engine.race_champions import GO
from firmware.match.history import Match, Step
from firmware.match.unknown_cards import LEAVE_UNKNOWN

_PUT_BY_HAND = ("placed", "fixed", "dropped")


def cards_met(match: Match) -> list[int]:
    """The cards that cars have obeyed or that the box has asked about, newest first."""
    cards = []
    for index, step in enumerate(match.steps):
        cards.append(_card_asked_about(match, match.before(index)))
        cards += (event.end for event in step.events if event.kind in ("learned", "sign"))
    return [card for card in dict.fromkeys(reversed(cards)) if card]


def correct_sign(match: Match, card: int, sign: str) -> Match:
    """If the card has mattered to the latest roll, that roll is played again with the right sign. Raises GameError.

    Otherwise no car moves. But if the card was not really Guido, a player on it no longer misses a turn.
    """
    corrected = match.play(f"card {card} {sign}")
    index = _first_step_affected(match, card)
    if index is not None and match.pieces.signs[card - 1] != sign:
        replayed = _play_again(match, index, card, sign)
        if replayed.position != corrected.position:
            return replayed
    return _free_from_false_guido(corrected, card)


def _first_step_affected(match: Match, card: int) -> int | None:
    """Of the latest roll's steps. If the family has since said where the car stands, its word is the last."""
    first, put_by_hand = None, set[str]()
    for index in reversed(range(_latest_roll(match), len(match.steps))):
        before, events = match.before(index), match.steps[index].events
        affected = {each.colour for each in events if each.kind in ("sign", "checked", "missed") and each.end == card}
        put_here = {each.colour for each in events if each.kind in _PUT_BY_HAND}
        if _card_asked_about(match, before) == card:
            affected |= {before.turn} - put_here
        if affected & put_by_hand or find(events, "track"):
            break
        first, put_by_hand = index if affected else first, put_by_hand | put_here
    return first


def _latest_roll(match: Match) -> int:
    """The index of the latest pop that moved a car. A pop that only checked its speed belongs to it."""
    return next((index for index, step in reversed(list(enumerate(match.steps))) if find(step.events, "moved")), 0)


def _play_again(match: Match, index: int, card: int, sign: str) -> Match:
    """Plays the steps from that one on, with all that is known about the cards given first.

    A pop that is no longer needed comes up next, as after an undo.
    """
    learned = {event.end: event.detail for event in match.events_since(index) if event.kind == "learned" and event.end}
    signs, again = learned | {card: sign}, match._replace(steps=match.steps[:index])
    [under_the_car] = again.pieces.places(again.position.turn)
    for each in sorted(signs, key=lambda each: each == under_the_car):  # naming that one may send the car to another
        again = _free_from_false_guido(again.play(f"card {each} {signs[each]}"), each)
    unused: list[str] = []
    for at, step in enumerate(match.steps[index:], index):
        if _still_applies(step, _card_asked_about(match, match.before(at)), again):
            again = again.play(step.action)
        elif step.face:
            unused.append(step.face)
    return again._replace(queued=(*unused, *match.queued))


def _still_applies(step: Step, card_asked_about: int | None, match: Match) -> bool:
    if find(step.events, "learned"):
        return False
    if step.action in (LEAVE_UNKNOWN, GO):
        return _card_asked_about(match, match.position) == card_asked_about
    if step.face:
        return match.position.checking or not find(step.events, "checked")
    return step.action != f"turn {match.position.turn}" if step.is_fix else step.action in match.position.options


def _card_asked_about(match: Match, position: Position) -> int | None:
    if not position.options or match.game.is_choice(position):
        return None
    return match.game.pieces(position).places(position.turn or "")[0]


def _free_from_false_guido(match: Match, card: int) -> Match:
    pieces = match.pieces
    freed = [f"{colour} {card}" for colour in pieces.repairing if pieces.places(colour) == [card]]
    return match.play(" ".join(["place", *freed])) if freed and pieces.signs[card - 1] != "guido" else match
