"""A latecomer joins a running game, or a seat changes hands. Both also go into the answers, for the next game.

During Just pop a latecomer joins both the die and the game that waits, so that the box can follow the cars again.
"""

from typing import NamedTuple

from engine.errors import BadSetup, IllegalAction, unknown
from engine.record import check_name
from engine.rules import COLOURS, LEVELS, LITTLE
from firmware.match import bedtime, catching_up
from firmware.match.commands import Join, SwapSeat
from firmware.match.history import Arrival, Match
from firmware.match.refusals import Refused
from firmware.match.saved import Saved
from firmware.match.seats import reseat, with_value
from firmware.message import message

SEAT_DRIVERS = (LITTLE, *LEVELS)


class Sitter(NamedTuple):
    """Who has a seat."""

    driver: str | None  # None is a person who chooses
    name: str


def free_seats(saved: Saved) -> tuple[str, ...]:
    """To the die of Just pop, the seat of a player who has finished looks empty."""
    match, in_play = saved.match, saved.in_play
    if not (match and in_play) or match.over:
        return ()
    return tuple(seat for seat in in_play.game.free_seats(in_play.position) if seat not in match.position.finished)


def swappable(saved: Saved) -> tuple[str, ...]:
    """A place that has been won stays with whoever won it. Just a die has nothing for a driver to choose."""
    match, in_play = saved.match, saved.in_play
    if not (match and in_play and match.follows_pawns) or match.over:
        return ()
    return in_play.game.racing(in_play.position)


def catch_up_places(saved: Saved, colour: str) -> tuple[int, ...]:
    """Where a free colour's cars would stand near the last player, from the front. Empty if that is not on offer."""
    match = saved.in_play
    return catching_up.near_the_last(match, colour) if match and match.follows_pawns else ()


def sitter(saved: Saved, colour: str) -> Sitter:
    """For a colour that has not played in this game, it is whoever had it last."""
    seats = saved.match if saved.match and colour in saved.match.players else saved.answers
    return Sitter(seats.drivers.get(colour), seats.names.get(colour, ""))


def name_for(saved: Saved, colour: str, driver: str | None) -> str:
    """A name does not pass between a person and a robot, but a person's comes back with the person."""
    present = sitter(saved, colour)
    if (present.driver in LEVELS) == (driver in LEVELS):
        return present.name
    return "" if driver in LEVELS else saved.answers.names_away.get(colour, "")


def as_join(action: str) -> Join | None:
    """A script's `join` action seats a person, with the usual line-up."""
    match action.split():
        case ["join", colour]:
            return Join(colour)
    return None


def join(saved: Saved, command: Join) -> tuple[Saved, Match]:
    """Returns what else is remembered, and the match in play afterwards. Raises GameError."""
    colour, match, die = command.colour, saved.match, saved.just_pop
    assert match
    action, joined = f"join {colour}", match
    if not die or colour not in match.game.racing(match.position):
        joined = match.play(action)
    if command.catch_up and (places := catch_up_places(saved, colour)):
        joined = catching_up.place_cars(joined, colour, places)
    arrival = Arrival(len(joined.steps) - len(match.steps), *sitter(saved, colour))
    joined = joined._replace(arrivals=(*match.arrivals, arrival))
    after = saved._replace(match=joined, just_pop=die and die.play(action))
    saved, in_play = _split(saved, _seat(after, colour, _sitter_asked_for(saved, command)))
    return saved, bedtime.keep_count(saved, in_play)


def has_just_joined(saved: Saved) -> bool:
    """Whether the last thing that the family did in the match in play was a join."""
    if not (saved.match and saved.match.arrivals):
        return False
    steps, count = bedtime.as_family_played(saved).steps, 1 if saved.just_pop else saved.match.arrivals[-1].steps
    return 0 < count <= len(steps) and steps[-count].action.startswith("join ")


def take_back_join(saved: Saved) -> tuple[Saved, Match]:
    """Returns the same as `join`. The seat goes back to whoever had it."""
    assert saved.match
    in_play = bedtime.as_family_played(saved)
    match, die = (saved.match, in_play) if saved.just_pop else (in_play, None)
    *earlier, (count, driver, name) = match.arrivals
    kept = len(match.steps) - count
    colour = (die.steps[-1] if die else match.steps[kept]).events[0].colour
    undone = tuple(dict.fromkeys((*match.joins_undone, colour)))
    match = match._replace(steps=match.steps[:kept], arrivals=tuple(earlier), joins_undone=undone)
    return _split(saved, _seat(saved._replace(match=match, just_pop=die and die.undo()), colour, Sitter(driver, name)))


def swap(saved: Saved, command: SwapSeat) -> Saved:
    """No step is played, not even a driver's open choice: a person may already have moved a car for it."""
    if command.colour not in COLOURS:
        raise IllegalAction(unknown("colour", command.colour, COLOURS))
    if command.colour not in swappable(saved):
        raise Refused(message("refusal.not-racing", colour=command.colour))
    new = _sitter_asked_for(saved, command)
    if new == sitter(saved, command.colour):
        raise Refused(message("refusal.nothing-to-fix"))
    return _seat(saved, command.colour, new)


def _sitter_asked_for(saved: Saved, command: Join | SwapSeat) -> Sitter:
    colour, driver, name = command.colour, command.driver, command.name
    if driver is not None and driver not in SEAT_DRIVERS:
        raise BadSetup(unknown("driver", driver, SEAT_DRIVERS))
    if driver and saved.match and not saved.match.follows_pawns:
        raise Refused(message("refusal.just-popping"))
    return Sitter(driver, name_for(saved, colour, driver) if name is None else check_name(name))


def _seat(saved: Saved, colour: str, new: Sitter) -> Saved:
    """If the colour is not in the game, only the answers remember who has it."""
    match, die, answers = saved.match, saved.just_pop, saved.answers
    assert match
    driver, name = new if colour in match.players else (None, None)
    names = with_value(match.names, colour, name)
    players = match.players if saved.answers_played else answers.players  # or else the settings have chosen them
    answers = reseat(answers, (colour,), with_value(answers.drivers, colour, new.driver))
    return saved._replace(
        match=match._replace(drivers=with_value(match.drivers, colour, driver), names=names),
        just_pop=die and die._replace(names=names),
        answers=answers._replace(players=players, names=with_value(answers.names, colour, new.name)),
    )


def _split(before: Saved, after: Saved) -> tuple[Saved, Match]:
    """The match in play is left as it was, so that the caller can tell which steps have changed."""
    assert after.in_play
    old = after._replace(just_pop=before.just_pop) if before.just_pop else after._replace(match=before.match)
    return old, after.in_play
