"""What each command does to what the box remembers."""

from collections.abc import Callable, Sequence
from random import Random
from typing import assert_never

from engine.actions import whole_number
from engine.drivers import choose
from engine.errors import GameError
from engine.events import find, moves
from firmware.match import bedtime, head_starts, joining, just_pop, track
from firmware.match.commands import (
    AcceptTruth,
    AlreadyMoved,
    ChooseForDriver,
    Finish,
    FixBoard,
    GameCommand,
    Join,
    JustPop,
    LastRounds,
    LayTrack,
    Play,
    Pop,
    SetPictureSpaces,
    Start,
    Stop,
    SwapSeat,
    Undo,
)
from firmware.match.compacting import FEWEST_WHOLE, expand
from firmware.match.fixes import apply_fix, move_made
from firmware.match.history import Match, Rewind, steps_in_common
from firmware.match.last_turns import was_finished_now
from firmware.match.numbers import after_moves, cars_of
from firmware.match.offers import due, offers
from firmware.match.refusals import Refused, reason_for
from firmware.match.saved import Answers, Saved
from firmware.match.truths import can_take_back_truth, follow_truth, likely_truths, take_back_truth
from firmware.match.unknown_cards import answer_if_settled
from firmware.message import Message, message

RollDie = Callable[[Sequence[str]], str]


def perform(saved: Saved, command: GameCommand, roll_die: RollDie, chance: Random) -> Saved:
    """Returns what is remembered afterwards. Raises Refused if `offers` or the engine does not allow it."""
    try:
        return _perform(trim_history(saved, command), command, roll_die, chance)
    except GameError as error:
        raise Refused(reason_for(error)) from None


def find_refusal(saved: Saved, fix: FixBoard) -> Message | None:
    """Why the fix would be refused, if it would."""
    chance = Random(0)
    try:
        perform(saved, fix, chance.choice, chance)
    except Refused as refused:
        return refused.reason
    return None


def _perform(saved: Saved, command: GameCommand, roll_die: RollDie, chance: Random) -> Saved:
    match command:
        case Start(answers):
            saved = _start(saved, answers)
            return _start_just_pop(saved) if command.just_pop else saved
        case JustPop():
            return _start_just_pop(saved)
        case SetPictureSpaces(has_pictures):
            if not offers(saved).can_set_pictures:
                raise Refused(message("refusal.no-picture-spaces"))
            return saved.with_pictures(has_pictures)
        case Undo(unseen_steps):
            return _undo(saved, unseen_steps)
        case Play(action) if action.split() == ["finish"]:
            return _perform(saved, Finish(), roll_die, chance)
        case Play(action) if join := joining.as_join(action):
            return _perform(saved, join, roll_die, chance)
        case Play(action) if fix := _as_fix(saved, action):
            saved, after = _fix_board(saved, fix)
        case FixBoard(guessed=False) if move := move_made(_unfinished_match(saved), command):
            after = _play(_unfinished_match(saved), move)
        case FixBoard():
            saved, after = _fix_board(saved, command)
        case AcceptTruth(index):
            after = _accept_truth(_current_match(saved), index)
        case Pop(colour):
            _check_turn_left(saved, colour)
            after = _pop(apply_fix(_unfinished_match(saved), FixBoard(turn=colour)), roll_die)
        case Play(action) | AlreadyMoved(action):
            after = _play(_unfinished_match(saved), action)
        case LayTrack(signs):
            after = _unfinished_match(saved).play(track.action(signs))
        case ChooseForDriver():
            after = _unfinished_match(saved)
            if offers(saved).due != "drive":
                raise Refused(message("refusal.no-robot-to-choose"))
        case Stop():
            after = _unfinished_match(saved).play("stop")
        case Join():
            _unfinished_match(saved)
            return _with_match(*joining.join(saved, command))
        case SwapSeat():
            _unfinished_match(saved)
            return joining.swap(saved, command)
        case LastRounds(on):
            saved, after = bedtime.call_last_rounds(saved, _unfinished_match(saved), on)
        case Finish(FixBoard() as board) if board.cars and saved.just_pop:
            saved, after = _fix_board(saved, board)
            after = bedtime.finish_as_placed(after)
        case Finish():
            after = bedtime.finish(saved, _unfinished_match(saved))
        case _:
            assert_never(command)
    after = answer_if_settled(after, saved.answers.deck)
    while due(after) == "drive":
        after = after.play(choose(after.drivers[after.position.turn], after.game, after.position, chance))
    return _with_match(saved, bedtime.keep_count(saved, head_starts.line_up_next_race(after)))


def trim_history(saved: Saved, command: GameCommand) -> Saved:
    """Before a pop, a die forgets its old steps, unless they are being counted.

    Before a long undo, compacted steps are made whole again.
    """
    match = saved.in_play
    if match and isinstance(command, Pop) and not match.follows_pawns and not bedtime.are_last_rounds(saved):
        match = just_pop.forget_old_steps(
            match, just_pop.STEPS_KEPT_BESIDE if saved.just_pop else just_pop.STEPS_KEPT_ALONE
        )
    elif match and isinstance(command, Undo) and len(match.steps) <= FEWEST_WHOLE:
        match = expand(match)
    return saved._replace(just_pop=match) if saved.just_pop else saved._replace(match=match)


def _current_match(saved: Saved) -> Match:
    if saved.in_play is None:
        raise Refused(message("refusal.no-game"))
    return saved.in_play


def _unfinished_match(saved: Saved) -> Match:
    match = _current_match(saved)
    if due(match) == "nothing":
        raise Refused(message("refusal.game-over"))
    return match


def _check_turn_left(saved: Saved, colour: str | None) -> None:
    popper = colour or _unfinished_match(saved).position.turn
    if not bedtime.has_turn_left(saved, popper):
        raise Refused(message("refusal.no-turn-left", colour=popper))


def _pop(match: Match, roll_die: RollDie) -> Match:
    face = match.queued[0] if match.queued else roll_die(match.game.faces)
    return match.play(f"pop {face}")


def _play(match: Match, action: str) -> Match:
    action = " ".join(action.split())
    if action.startswith("pop"):
        raise Refused(message("refusal.only-the-box-pops"))
    return match.play(action)


def _accept_truth(match: Match, index: int) -> Match:
    truths = likely_truths(match)
    if index not in range(len(truths)):
        raise Refused(message("refusal.moved-on"))
    return follow_truth(match, truths[index])


def _fix_board(saved: Saved, fix: FixBoard) -> tuple[Saved, Match]:
    if fix.cars and saved.match and saved.just_pop:
        return saved._replace(just_pop=None), just_pop.follow_again(saved.match, saved.just_pop, fix)
    match = _unfinished_match(saved)
    after = apply_fix(match, fix)
    if after is match:
        raise Refused(message("refusal.nothing-to-fix"))
    return saved, after


def _as_fix(saved: Saved, action: str) -> FixBoard | None:
    """A script's `card` and `place` actions do the same as Fix board. The places may come in any order."""
    match action.split():
        case ["card", card, sign]:
            return FixBoard(cards=((whole_number(card), sign),))
        case ["place", *words] if saved.match:
            events = saved.match.game.play(saved.match.position, action)[1]
            cars = after_moves(cars_of(saved.match), moves(event for event in events if event.kind == "fixed"))
            return FixBoard(tuple(car for car in cars if car.colour in words))
    return None


def _start_just_pop(saved: Saved) -> Saved:
    match = _unfinished_match(saved)
    if not offers(saved).can_just_pop:
        raise Refused(message("refusal.just-popping"))
    return saved._replace(just_pop=just_pop.die_beside(match))


def _undo(saved: Saved, unseen_steps: int) -> Saved:
    match = _current_match(saved)
    if not offers(saved).can_undo:
        raise Refused(message("refusal.nothing-to-undo"))
    if bedtime.was_just_called(saved) and not can_take_back_truth(match):
        return _with_match(*bedtime.call_last_rounds(saved, match, on=False))
    if saved.match and not match.can_undo:
        return saved._replace(match=saved.match._replace(queued=match.queued, checking_board=True), just_pop=None)
    as_played = bedtime.as_family_played(saved)
    if just_pop.has_just_ended(as_played):
        waiting, die = just_pop.take_back_ending(as_played)
        return _with_track_of(saved, waiting)._replace(match=waiting, just_pop=die)
    if joining.has_just_joined(saved):
        return _with_match(*joining.take_back_join(saved), was_shown=not unseen_steps)
    if can_take_back_truth(match):
        return _with_match(saved, bedtime.keep_call(match, take_back_truth(match)))
    match = match if unseen_steps else as_played
    for _ in range(max(unseen_steps, 1)):
        match = match.undo()
    return _with_match(saved, match, was_shown=not unseen_steps)


def _with_match(saved: Saved, after: Match, was_shown: bool = True) -> Saved:
    before = _current_match(saved)
    kept = steps_in_common(before.steps, after.steps) if was_shown else len(before.steps)
    after = after._replace(
        rewind=Rewind(kept, before.steps[kept:]) if kept < len(before.steps) else None,
        ending_untold=after.over and not (find(after.last_events, "stopped") or was_finished_now(after)),
        checking_board=after.steps is before.steps and bool(before.rewind or before.checking_board),
    )
    return saved._replace(just_pop=after) if saved.just_pop else _with_track_of(saved, after)._replace(match=after)


def _with_track_of(saved: Saved, after: Match) -> Saved:
    """A change of the track also goes into the answers, so that the next game starts with it."""
    was, laid = _current_match(saved).pieces.signs, after.pieces.signs
    return saved if laid == was else saved._replace(answers=track.with_track(saved.answers, laid))


def _start(saved: Saved, answers: Answers) -> Saved:
    game = answers.to_game()
    names = {colour: name for colour, name in answers.names.items() if colour in game.players and name}
    drivers = {colour: level for colour, level in answers.drivers.items() if colour in game.players}
    if not game.board.pawns_each:  # there is nothing for a robot to choose, and nobody to move its pawn
        drivers = {}
    numbered = answers.numbered_cars and game.board.pawns_each > 1
    number = 1 + (saved.match.number if saved.match else saved.last_number)
    edition = answers.game if answers.game != game.name else None
    match = Match(number, game, names, drivers, numbered=numbered, edition=edition, colours=answers.seat_colours)
    match = match._replace(picture_spaces=answers.has_pictures)
    if track.has_track(game.name) and track.cards_known(answers.track):
        match = match.play(track.action(answers.track))._replace(opening=1)
    match = head_starts.line_up(match, answers)
    return saved.archive_match()._replace(
        match=match, answers=answers._replace(players=game.players), answers_played=True
    )
