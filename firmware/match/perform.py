"""What each command does to what the box remembers."""

from collections.abc import Callable, Sequence
from random import Random
from typing import assert_never

from engine.drivers import choose
from engine.errors import GameError
from firmware.match import track
from firmware.match.commands import Command, Drive, Lay, Moved, MovedInstead, Play, Pop, Prefer, Start, Stop, Undo
from firmware.match.history import Match
from firmware.match.offers import due, offers
from firmware.match.refusals import Refused, reason_for
from firmware.match.saved import Answers, Saved
from firmware.message import message

Die = Callable[[Sequence[str]], str]


def perform(saved: Saved, command: Command, die: Die, chance: Random) -> Saved:
    """Raises Refused. The table's own limits are in `offers`, and the engine judges each action."""
    try:
        return _performed(saved, command, die, chance)
    except GameError as error:
        raise Refused(reason_for(error)) from None


def _performed(saved: Saved, command: Command, die: Die, chance: Random) -> Saved:
    match command:
        case Prefer():
            return saved._replace(preferences=command.over(saved.preferences))
        case Start(answers):
            return _started(saved, answers)
        case Undo(unseen_steps):
            return _with_match(saved, _undone(_undoable(saved), unseen_steps))
        case MovedInstead(action):
            after = _played(_undoable(saved).undone(), action)
        case Pop():
            after = _popped(_in_play(saved), die)
        case Play(action) | Moved(action):
            after = _played(_in_play(saved), action)
        case Lay(signs):
            after = _in_play(saved).played(track.action(signs))
        case Drive():
            after = _in_play(saved)
            if offers(saved).due != "drive":
                raise Refused(message("refusal.no-robot-to-choose"))
        case Stop():
            after = _in_play(saved)._replace(stopped=True)
            if not offers(saved).can_stop:
                raise Refused(message("refusal.nobody-has-won"))
        case _:
            assert_never(command)
    while due(after) == "drive":
        after = after.played(choose(after.drivers[after.position.turn], after.game, after.position, chance))
    return _with_match(saved, after)


def _current(saved: Saved) -> Match:
    if saved.match is None:
        raise Refused(message("refusal.no-game"))
    return saved.match


def _in_play(saved: Saved) -> Match:
    match = _current(saved)
    if due(match) == "nothing":
        raise Refused(message("refusal.game-over"))
    return match


def _undoable(saved: Saved) -> Match:
    match = _current(saved)
    if not offers(saved).can_undo:
        raise Refused(message("refusal.nothing-to-undo"))
    return match


def _popped(match: Match, die: Die) -> Match:
    face = match.queued[0] if match.queued else die(match.game.faces)
    return match.played(f"pop {face}")


def _played(match: Match, action: str) -> Match:
    action = " ".join(action.split())
    if action.startswith("pop"):
        raise Refused(message("refusal.only-the-box-pops"))
    return match.played(action)


def _undone(match: Match, unseen_steps: int) -> Match:
    if match.stopped:
        return match._replace(stopped=False)
    for _ in range(max(unseen_steps, 1)):
        match = match.undone()
    return match


def _with_match(saved: Saved, after: Match) -> Saved:
    """A change of the track also goes into the answers, so that the next game starts with it."""
    was, laid = _current(saved).pieces.signs, after.pieces.signs
    answers = saved.answers if laid == was else track.with_track(saved.answers, laid)
    return saved._replace(match=after, answers=answers)


def _started(saved: Saved, answers: Answers) -> Saved:
    game = answers.to_game()
    names = {colour: name for colour, name in answers.names.items() if colour in game.players and name}
    drivers = {colour: level for colour, level in answers.drivers.items() if colour in game.players}
    numbered = answers.numbered_cars and game.board.pawns_each > 1
    match = Match(saved.match.number + 1 if saved.match else 1, game, names, drivers, numbered=numbered)
    if track.has_track(game.name) and track.cards_known(answers.track):
        match = match.played(track.action(answers.track))._replace(opening=1)
    return saved.closed()._replace(match=match, answers=answers._replace(players=game.players), answers_played=True)
