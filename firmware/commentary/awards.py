"""An award for every player of a finished game. Each is true of that game, and one for "the most" is never shared."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.events import find, legs
from firmware import symbols
from firmware.commentary.finish import came_from_behind, close_behind
from firmware.commentary.personal_bests import is_personal_best
from firmware.commentary.race_order import leader
from firmware.match.compacting import expand
from firmware.match.history import Match
from firmware.match.saved import Saved
from firmware.symbols import Symbol

ICONS: dict[str, Symbol] = {
    "best": "clock",
    "comeback": "bolt",
    "close": "lane",
    "race": "cup",
    "first-home": "lane",
    "bumper": "bump",
    "leader": "car",
    "sixes": symbols.face("6"),
    "distance": "move",
    "unscratched": "sun",
    "brave": "fix",
    "patient": "clock",
    "home": "lane",
    "joined-in": "car",
}


class Award(NamedTuple):
    colour: str
    kind: str  # its words are `podium.award.KIND` and `say.award.KIND`

    @property
    def icon(self) -> Symbol:
        return ICONS[self.kind]


def awards(saved: Saved) -> tuple[Award, ...]:
    """The winner's first. Each player gets the best that they have earned and, if possible, nobody else has got."""
    if not (saved.preferences.commentary and saved.match and saved.match.over and saved.match.winner):
        return ()
    match = expand(saved.match)
    earned = list(_earned(match, is_personal_best(saved.personal_bests, match)))
    given: list[Award] = []
    for colour in match.game.ranking(match.position):
        own = [kind for kind, colours in earned if colour in colours]
        unshared = [kind for kind in own if kind not in (award.kind for award in given)]
        given.append(Award(colour, [*unshared, *own, "joined-in"][0]))
    return tuple(given)


def _earned(match: Match, is_best: bool) -> Iterator[tuple[str, Iterable[str | None]]]:
    """Each kind with whoever has earned it, the best first."""
    yield "best", [match.winner] * is_best
    yield "comeback", [match.winner] * came_from_behind(match)
    yield "close", close_behind(match)
    yield "race", set(match.pieces.tokens) - {match.winner}
    if not match.dice_only:  # or the box has not seen all that happened
        yield from _for_the_most(match)
    yield "home", {pawn.colour for pawn in match.pieces.pawns if pawn.place in match.board.lane} - {*match.head_starts}


def _for_the_most(match: Match) -> Iterator[tuple[str, Iterable[str | None]]]:
    events = match.events_since(0)
    bumps = [event for event in events if event.kind == "bumped"]
    sent_back = [event.colour for event in events if event.kind in ("bumped", "detour")]
    drives = legs(event for event in events if event.kind in ("moved", "lane", "warped"))
    first_home = None if match.head_starts else find(events, "lane")
    popped_in = (match.before(index) for index, step in enumerate(match.steps) if step.face)
    yield "first-home", [first_home.colour] if first_home else []
    yield "bumper", _most(bump.detail for bump in bumps if not bump.is_own_bump)
    yield (
        "leader",
        _most(position.finished[0] if position.finished else leader(match.game, position) for position in popped_in),
    )
    yield "sixes", _most(event.colour for event in events if event.kind == "popped" and event.detail == "6")
    yield "distance", _most(colour for colour, start, end in drives for _ in range(start, end))
    yield "unscratched", {drive.colour for drive in drives} - set(sent_back) if sent_back else []
    yield "brave", _most(sent_back)
    yield "patient", _most(event.colour for event in events if event.kind in ("passed", "missed"))


def _most(colours: Iterable[str | None]) -> list[str | None]:
    """The one that comes most often, unless another comes as often."""
    counts = Counter(filter(None, colours))
    most: list[str | None] = [colour for colour, count in counts.items() if count == max(counts.values())]
    return most if len(most) == 1 else []
