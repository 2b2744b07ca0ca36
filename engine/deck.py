"""The sign cards of Race Champions, and how to deal them into a track."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from engine.errors import BadSetup, unknown

CARDS = 41
UNKNOWN = "?"
LIMITS = ("limit1", "limit2", "limit3", "limit4", "limit5", "limit6")
DETOURS = {"works2": 2, "works4": 4}
SIGNS = (*LIMITS, "oil", "mater", *DETOURS, "guido")
MOST_OF_ONE = (CARDS + 1) // 2

# This project's own deck. The boxed game's make-up is not in its rulebook.
_OUR_COUNTS = (3, 4, 4, 4, 3, 2, 6, 6, 4, 2, 3)
OUR_DECK = tuple(sign for sign, count in zip(SIGNS, _OUR_COUNTS, strict=True) for _ in range(count))


def check_track(signs: Sequence[str]) -> None:
    for sign in signs:
        if sign != UNKNOWN and sign not in SIGNS:
            raise BadSetup(unknown("sign", sign, (*SIGNS, UNKNOWN)))
    if len(signs) != CARDS:
        raise BadSetup(f"a track has {CARDS} signs, not {len(signs)}")


def equal_neighbours(track: Sequence[str]) -> list[int]:
    """The cards, from 1, whose sign is the same as the next card's."""
    return [card for card in range(1, len(track)) if track[card - 1] == track[card] != UNKNOWN]


def road_block(track: Sequence[str]) -> int | None:
    """The first of six road works in a row, which no car can pass under `detour_sign=on`."""
    runs = (card for card in range(1, len(track) - 4) if all(s in DETOURS for s in track[card - 1 : card + 5]))
    return next(runs, None)


def deal(deck: Sequence[str], chance: Random) -> tuple[str, ...]:
    """The deck in a random order with no equal neighbours. The first and last cards are not neighbours."""
    check_track(deck)
    if UNKNOWN in deck:
        count = deck.count(UNKNOWN)
        raise BadSetup(f"{count} of the cards are not known yet", why="cards-unknown", count=count)
    [(sign, count)] = Counter(deck).most_common(1)
    if count > MOST_OF_ONE:
        words = f"{count} cards are {sign}: more than {MOST_OF_ONE} of one sign cannot be kept apart"
        raise BadSetup(words, why="cards-too-alike", count=count, sign=sign, most=MOST_OF_ONE)
    track = _shuffled(deck, chance)
    for _ in range(20):  # a deck of little but road works cannot avoid a block, and is dealt anyway
        if road_block(track) is None:
            break
        track = _shuffled(deck, chance)
    return track


def _shuffled(deck: Sequence[str], chance: Random) -> tuple[str, ...]:
    left = Counter(deck)
    track: list[str] = []
    for remaining in range(len(deck), 0, -1):
        [(sign, count)] = left.most_common(1)
        if 2 * count <= remaining:  # otherwise that sign needs every other place from here on
            sign = chance.choice([card for card in left.elements() if [card] != track[-1:]])
        left[sign] -= 1
        track.append(sign)
    return tuple(track)
