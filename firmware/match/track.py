"""What the box keeps and notices about a track of sign cards."""

from collections.abc import Mapping, Sequence

from engine.deck import CARDS, OUR_DECK, UNKNOWN, equal_neighbours, road_block
from engine.editions import editions
from engine.race_champions import RaceChampions
from firmware.match.saved import Answers
from firmware.message import Message, message

Track = tuple[str, ...]
BLANK: Track = (UNKNOWN,) * CARDS


def has_track(edition: str) -> bool:
    return issubclass(editions()[edition].kind, RaceChampions)


def action(track: Track) -> str:
    return " ".join(("track", *track))


def cards_known(track: Sequence[str]) -> int:
    return len(track) - track.count(UNKNOWN)


def own_deck(track: Track, known: Track) -> Track:
    """The family's own cards: those on the table, unless some are unknown or they are our printed deck."""
    return known if UNKNOWN in track or sorted(track) == sorted(OUR_DECK) else track


def with_track(answers: Answers, track: Track) -> Answers:
    return answers._replace(track=track, deck=own_deck(track, answers.deck))


def is_as_given(track: Track, given: Track) -> bool:
    """Whether this is the track that the settings give, with whatever has been learned of it since."""
    return bool(cards_known(given) and track) and all(
        sign in (UNKNOWN, laid) for sign, laid in zip(given, track, strict=True)
    )


def laid_afresh(answers: Answers, given: Track) -> Answers:
    """For another evening, when the cards lie in a new order. Only a track that the settings give stays."""
    if not has_track(answers.game) or is_as_given(answers.track, given):
        return answers
    return answers._replace(track=BLANK, deck=own_deck(answers.track or BLANK, answers.deck))


def hint(track: Track, rules: Mapping[str, str]) -> Message | None:
    """A hint that the track may have been entered wrongly, if there is reason to think so."""
    if rules.get("detour_sign") == "on" and (card := road_block(track)):
        return message("track.hint.road-block", card=card)
    if pairs := equal_neighbours(track):
        return message("track.hint.twins", card=pairs[0], next=pairs[0] + 1)
    return None
