"""What may be done now. The box's questions, the page's controls and the check on each command all follow this."""

from typing import Literal, NamedTuple

from engine.deck import UNKNOWN
from engine.drivers import front_first, rank
from engine.errors import IllegalAction
from engine.events import Events
from engine.lap import LapGame
from firmware.match import bedtime, joining, track
from firmware.match.history import Match
from firmware.match.saved import Saved

# What the game waits for: a pop, the box's choice for a robot or a little driver, a person's choice,
# the name of the sign under a car, or nothing because it is over.
Due = Literal["pop", "drive", "choice", "sign", "nothing"]


class Option(NamedTuple):
    action: str
    events: Events  # what would come of it


class AllowedFixes(NamedTuple):
    cars: tuple[str, ...]  # whose cars may be put right
    turn: tuple[str, ...]  # who may be given the turn
    drop: tuple[str, ...]  # who may leave
    signs: bool
    track: bool


class Offers(NamedTuple):
    due: Due = "nothing"
    options: tuple[Option, ...] = ()
    fixes: AllowedFixes | None = None
    can_undo: bool = False
    can_stop: bool = False
    can_rematch: bool = False
    can_just_pop: bool = False
    hint: str | None = None  # the action that the hard robot would take, if the family wants to know
    can_set_pictures: bool = False
    free_seats: tuple[str, ...] = ()  # who may join
    swappable: tuple[str, ...] = ()  # the seats that may change between person, little driver and robot
    can_finish: bool = False  # now, or after the last rounds


def offers(saved: Saved) -> Offers:
    now = _usual_offers(saved)
    if not (now.fixes and bedtime.are_last_rounds(saved)):
        return now
    turn = tuple(colour for colour in now.fixes.turn if bedtime.has_turn_left(saved, colour))
    return now._replace(fixes=now.fixes._replace(turn=turn), can_undo=now.can_undo or bedtime.was_just_called(saved))


def _usual_offers(saved: Saved) -> Offers:
    match = saved.match
    if match is None:
        return Offers()
    if die := saved.just_pop:  # with no pop to undo, undo takes back the choice to just pop
        fixes = _allowed_fixes(die)._replace(cars=_allowed_fixes(match).cars)
        now = Offers("pop", fixes=fixes, can_undo=die.can_undo or not die.forgotten, can_finish=True)
        return now._replace(free_seats=joining.free_seats(saved), swappable=joining.swappable(saved))
    if match.over:
        return Offers(can_undo=match.can_undo, can_rematch=saved.answers_played)
    now = Offers(due(match), options(match), _allowed_fixes(match) if match.game.players else None, match.can_undo)
    now = now._replace(can_stop=match.winner is not None, can_just_pop=match.follows_pawns)
    now = now._replace(can_set_pictures=isinstance(match.game, LapGame), can_finish=match.follows_pawns)
    now = now._replace(free_seats=joining.free_seats(saved), swappable=joining.swappable(saved))
    if saved.preferences.hints and now.due == "choice":
        return now._replace(hint=rank(match.game, match.position)[0])
    return now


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
    """The first is what a child would do: it moves the front car, and leaves a sign unnamed."""
    game, position = match.game, match.position
    actions = front_first(position)
    if due(match) == "sign":
        actions = (f"sign {UNKNOWN}", *actions)
    return tuple(Option(action, game.play(position, action)[1]) for action in actions)


def moves_on_offer(match: Match) -> tuple[Option, ...]:
    """The options of a roll that has yet to be played: each moves one of the player's own cars."""
    return tuple(option for option in options(match) if option.events[0].moves_pawn) if due(match) == "choice" else ()


def _allowed_fixes(match: Match) -> AllowedFixes:
    game, position = match.game, match.position
    racing, has_track = game.racing(position), track.has_track(game.name)
    return AllowedFixes(
        cars=tuple(match.pieces.colours),
        turn=tuple(colour for colour in racing if colour != position.turn),
        drop=racing if match.follows_pawns or len(racing) > 2 else (),
        signs=has_track,
        track=has_track and _allows(match, track.action(track.BLANK)),
    )


def _allows(match: Match, action: str) -> bool:
    try:
        match.game.play(match.position, action)
    except IllegalAction:
        return False
    return True
