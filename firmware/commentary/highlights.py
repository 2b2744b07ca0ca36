"""What was remarkable about the latest pop."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.events import Event, Kind, find, moves
from firmware.commentary.finish import close_behind
from firmware.commentary.lines import LINES
from firmware.commentary.personal_bests import is_personal_best
from firmware.commentary.race_order import is_far_behind, leader
from firmware.match.history import Match
from firmware.match.remarks import PersonalBest

STEPS_RECALLED = 90  # the save keeps more than this whole, so a restart changes nothing
STEPS_WITHOUT_THE_LEAD = 8  # a lead that changes hands more often is no news
RUN = 3  # moves in one turn, or turns in a row that came to nothing
_DRIVES: tuple[Kind, ...] = ("moved", "lane", "entered")


class Highlight(NamedTuple):
    kind: str
    colour: str | None  # whom to say it to


def highlights(match: Match, bests: tuple[PersonalBest, ...] = ()) -> list[Highlight]:
    """The most remarkable first. The pop must have been played to its end."""
    events = match.events_since(match.last_pop())
    if finish := find(events, "finished"):
        return list(_at_the_finish(match, bests)) if finish.detail == "1" else []
    history = match.events_since(max(match.last_pop() - STEPS_RECALLED, 0))
    popper, turns = events[0].colour, _turns(history)
    found = [*_progress(match, events), *_new_leader(match), *_bumps(events, history), *_near_misses(match, events)]
    if _has_had_bad_luck(turns):
        found.append(Highlight("bad-luck", popper))
    if _is_held_up(events):
        found.append(Highlight("hold-up", popper))
    elif _is_lucky(turns[-1], events):
        found.append(Highlight("lucky", popper))
    if sum(match.faces().values()) == 1:
        found.append(Highlight("start", None))
    order = list(LINES)
    return sorted(found, key=lambda highlight: order.index(highlight.kind))


def _at_the_finish(match: Match, bests: tuple[PersonalBest, ...]) -> Iterator[Highlight]:
    if is_personal_best(bests, match):
        yield Highlight("best", match.winner)
    yield from (Highlight("close-finish", colour) for colour in close_behind(match))
    yield Highlight("win", match.winner)


def _progress(match: Match, events: Sequence[Event]) -> Iterator[Highlight]:
    board = match.board
    if (token := find(events, "token")) and int(token.detail) == board.tokens_to_win - 1:
        yield Highlight("one-race-to-go", token.colour)
    if arrival := find(events, "lane"):
        to_come = sum(place not in board.lane for place in match.pieces.places(arrival.colour))
        yield Highlight("one-to-go" if to_come == 1 else "home", arrival.colour)


def _new_leader(match: Match) -> Iterator[Highlight]:
    game, pop = match.game, match.last_pop()
    if match.winner or not (colour := leader(game, match.position)):
        return
    earlier = (match.before(index) for index in range(pop, max(pop - STEPS_RECALLED, -1), -1))
    not_leading = list(takewhile(lambda position: leader(game, position) != colour, earlier))
    if any(is_far_behind(game, position, colour) for position in not_leading):
        yield Highlight("comeback", colour)
    elif len(not_leading) >= STEPS_WITHOUT_THE_LEAD:
        yield Highlight("leader", colour)


def _bumps(events: Sequence[Event], history: Sequence[Event]) -> Iterator[Highlight]:
    """A bump is a revenge if the last one between the two players went the other way, and was not one itself."""
    if not (bump := find(events, "bumped")):
        return
    victim, bumper = bump.colour, bump.detail
    owed = None
    for earlier in takewhile(lambda event: event is not bump, history):
        if earlier.kind == "bumped" and {earlier.colour, earlier.detail} == {victim, bumper}:
            owed = None if owed == earlier.colour else earlier.detail
    if owed == victim != bumper:
        yield Highlight("revenge", bumper)
    yield Highlight("bump", victim)


def _near_misses(match: Match, events: Sequence[Event]) -> Iterator[Highlight]:
    """The drive has ended on the space before or after another player's car."""
    board, drive = match.board, find(events, "moved")
    if board.shape == "ring" or not drive or find(events, "bumped"):
        return
    [(colour, _, end)] = moves([drive])
    beside = {board.track_index(colour, place) for place in (end - 1, end + 1) if max(end, place) < board.lap}
    on_the_track = (pawn for pawn in match.pieces.pawns if 0 <= pawn.place < board.lap)
    spared = (pawn.colour for pawn in on_the_track if pawn.colour != colour and board.track_index(*pawn) in beside)
    yield from (Highlight("near-miss", each) for each in spared)


def _is_held_up(events: Sequence[Event]) -> bool:
    return any(event.kind == "detour" or (event.kind == "sign" and event.detail == "guido") for event in events)


def _has_had_bad_luck(turns: Sequence[Sequence[Event]]) -> bool:
    """A run is told once, at the end of the turn that makes it long enough."""
    popper = turns[-1][0].colour
    own = ([event for event in turn if event.colour == popper] for turn in reversed(turns) if turn[0].colour == popper)
    return turns[-1][-1].kind != "again" and len(list(takewhile(_came_to_nothing, own))) == RUN


def _came_to_nothing(turn: Sequence[Event]) -> bool:
    return _is_held_up(turn) or (bool(find(turn, "passed")) and not moves(turn))


def _is_lucky(turn: Sequence[Event], events: Sequence[Event]) -> bool:
    """Tries to come out and checks of a speed are rolls too, but not lucky ones."""
    drives = sum(event.kind in _DRIVES and event.colour == turn[0].colour for event in turn)
    return drives >= RUN and bool(find(events, *_DRIVES))


def _turns(history: Sequence[Event]) -> list[list[Event]]:
    """The events of each turn. It begins with a pop, and goes on for as long as the player may pop again."""
    turns: list[list[Event]] = []
    goes_on = False
    for event in history:
        if event.kind == "popped" and not (goes_on and turns and turns[-1][0].colour == event.colour):
            turns.append([])
        if turns:
            turns[-1].append(event)
        goes_on = event.kind == "again" or (goes_on and event.kind != "popped")
    return turns
