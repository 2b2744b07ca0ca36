"""What may be done now. The box's questions, the page's controls and the check on each command all follow this."""

from typing import Literal, NamedTuple

from engine.errors import IllegalAction
from engine.events import Events
from firmware.match import track
from firmware.match.history import Match
from firmware.match.saved import Saved

# What the game waits for: a pop, a robot's choice, a person's choice, the sign under a car, or nothing more.
Due = Literal["pop", "drive", "choice", "sign", "nothing"]


class Option(NamedTuple):
    action: str
    events: Events  # what would come of it


class Mends(NamedTuple):
    cars: tuple[str, ...]  # whose cars may be put right
    turn: tuple[str, ...]  # who may be given the turn
    drop: tuple[str, ...]  # who may leave
    signs: bool
    track: bool


class Offers(NamedTuple):
    due: Due = "nothing"
    options: tuple[Option, ...] = ()
    mends: Mends | None = None
    can_undo: bool = False
    can_stop: bool = False
    can_rematch: bool = False


def offers(saved: Saved) -> Offers:
    match = saved.match
    if match is None:
        return Offers()
    if match.over:
        return Offers(can_undo=match.can_undo, can_rematch=saved.answers_played)
    return Offers(due(match), options(match), _mends(match), match.can_undo, can_stop=match.winner is not None)


def due(match: Match) -> Due:
    position = match.position
    if match.over:
        return "nothing"
    if not position.options:
        return "pop"
    if not match.game.is_choice(position):
        return "sign"
    return "drive" if position.turn in match.drivers else "choice"


def options(match: Match) -> tuple[Option, ...]:
    game, position = match.game, match.position
    return tuple(Option(action, game.play(position, action)[1]) for action in position.options)


def _mends(match: Match) -> Mends:
    game, position = match.game, match.position
    racing, has_track = game.racing(position), track.has_track(game.name)
    return Mends(
        cars=tuple(colour for colour in game.players if colour not in position.dropped),
        turn=tuple(colour for colour in racing if colour != position.turn),
        drop=racing,
        signs=has_track,
        track=has_track and _allows(match, track.action(track.BLANK)),
    )


def _allows(match: Match, action: str) -> bool:
    try:
        match.game.play(match.position, action)
    except IllegalAction:
        return False
    return True
