"""Counts the last rounds. The count is worked out from the history, so an undo or a restart cannot spoil it.

Each player has ROUNDS turns from the call, and a turn that is under way is the first of them. A turn lasts until the
next player's begins, however many pops it takes, and one that Guido costs is used up too.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from engine.events import find, moves
from engine.game import Game
from engine.lap import LapPosition
from engine.record import Record
from firmware.match.history import DiceOnly, Match, Step, replayed

ROUNDS = 3


class Count:
    """The turns that each player has left. It is told each step since the call, in order."""

    def __init__(self, game: Game[Any], position: Any) -> None:
        self._game, self._position = game, position
        self._left = dict.fromkeys(game.racing(position), ROUNDS)
        self._has_played = False  # something has come of this turn
        self._just_used: set[str] = set()  # whose turns have ended since anything was last played

    @property
    def turns_left(self) -> dict[str, int]:
        """For each player who is racing. The turn that is under way is included."""
        racing = self._game.racing(self._position)
        return {colour: self._left.get(colour, 0) for colour in self._game.seats if colour in racing}

    @property
    def has_run_out(self) -> bool:
        return not any(self.turns_left.values())

    @property
    def pass_to(self) -> str | None:
        """Who must be given the turn because it has come to a player with none left."""
        left, popper = self.turns_left, _popper(self._position)
        if left.get(popper):
            return None
        return next((colour for colour in self._clockwise_from(popper) if left.get(colour)), None)

    def note_step(self, step: Step) -> None:
        if step.position.turn is None:
            return
        if joined := find(step.events, "joined"):
            self._seat_latecomer(joined.colour)
        elif given := find(step.events, "turn"):
            if given.colour != self.pass_to:
                self._correct_turn(given.colour)
            elif given.colour in self._game.pieces(self._position).repairing:
                self._use_turns([given.colour])
        else:
            self._note_play(step)
        self._position = step.position

    def note_just_pop(self, die: Game[Any]) -> None:
        """A roll that was waiting for a choice is the family's to play."""
        self._has_played |= bool(self._position.face)
        if die.start.turn != _popper(self._position):
            self._end_turn()
        self._game, self._position = die, die.start

    def note_following_again(self, game: Game[Any], position: Any) -> None:
        if position.turn and position.turn != _popper(self._position):
            self._correct_turn(position.turn)
        self._game, self._position = game, position

    def _note_play(self, step: Step) -> None:
        """A roll that only waits for a choice has not been played yet: a fix of the turn can still cancel it."""
        if not step.is_fix and (moves(step.events) or not step.position.options):
            self._has_played, self._just_used = True, set()
        if _popper(step.position) != _popper(self._position) or find(step.events, "missed", "token"):
            self._end_turn()
            self._use_turns([event.colour for event in step.events if event.kind == "missed"])

    def _correct_turn(self, colour: str) -> None:
        """Whoever is passed over keeps the turn for later. A turn that had only just ended goes on after all."""
        goes_on = colour in self._just_used
        if self._has_played:
            self._end_turn()
        if goes_on:
            self._just_used.remove(colour)
            self._left[colour] += 1
            self._has_played = True

    def _end_turn(self) -> None:
        self._use_turns([_popper(self._position)])
        self._has_played = False

    def _use_turns(self, colours: Sequence[str]) -> None:
        for colour in colours:
            if self._left.get(colour):
                self._left[colour] -= 1
                self._just_used.add(colour)

    def _seat_latecomer(self, colour: str) -> None:
        """A latecomer plays in each round that has yet to reach the seat, and at least once."""
        left = self.turns_left
        neighbour = next(each for each in reversed(self._clockwise_from(colour)) if each in left)
        self._left[colour] = max(left[neighbour], 1)

    def _clockwise_from(self, colour: str) -> tuple[str, ...]:
        at = self._game.seats.index(colour)
        return self._game.seats[at:] + self._game.seats[:at]


def count_of(match: Match, die: Match | None = None) -> Count | None:
    """None unless the last rounds are being played. During Just pop, the count goes on with the `die`."""
    called_at = match.last_rounds_from
    if called_at is None or match.over:
        return None
    position, steps = _since(match, called_at)
    count, told = Count(match.game, position), 0
    parts = [part for part in match.dice_only if part.began_at >= called_at]
    for part in parts + ([DiceOnly(die, called_at + len(steps), called_at + len(steps))] if die else []):
        for step in steps[told : part.began_at - called_at]:
            count.note_step(step)
        count, told = _count_on_the_die(count, part.die), part.ended_at - called_at
        if part.die is not die:
            count.note_following_again(match.game, steps[:told][-1].position)
    for step in steps[told:]:
        count.note_step(step)
    return count


def without_counts_steps(match: Match, die: Match | None = None) -> Match:
    """The one in play, without the last steps if the box played them for the count: a turn passed on, or the finish."""
    played = die or match
    first = max([played.last_rounds_from or 0, *(part.ended_at for part in played.dice_only)])
    while match.last_rounds_from is not None and len(played.actions) > first:
        before = played._replace(steps=played.steps[:-1])
        if played.steps[-1].action != action_due(count_of(match, before) if die else count_of(before)):
            break
        played = before
    return played


def was_finished_now(match: Match) -> bool:
    """Whether the family ended the game with Finish now, so that no move led to its end."""
    return bool(find(match.last_events, "ended")) and without_counts_steps(match) is match


def action_due(count: Count | None) -> str | None:
    """What the box must play to keep the count."""
    if count and count.has_run_out:
        return "finish"
    return f"turn {count.pass_to}" if count and count.pass_to else None


def _count_on_the_die(count: Count, die: Match) -> Count:
    """The count begins here if it was called during this Just pop."""
    if die.last_rounds_from is None:
        count.note_just_pop(die.game)
    else:
        count = Count(die.game, die.before(die.last_rounds_from))
    for step in die.steps[die.last_rounds_from :]:
        count.note_step(step)
    return count


def _since(match: Match, actions: int) -> tuple[Any, tuple[Step, ...]]:
    """The position after so many actions, and the steps from there on."""
    early = match.earlier.actions if match.earlier else ()
    if actions >= len(early):
        return match.before(actions - len(early)), match.steps[actions - len(early) :]
    return _since(match._replace(steps=_early_steps(match.game, early) + match.steps, earlier=None), actions)


@lru_cache(maxsize=1)
def _early_steps(game: Game[Any], actions: tuple[str, ...]) -> tuple[Step, ...]:
    return replayed(Record(game, actions))


def _popper(position: Any) -> str:
    """Whose turn it is, even while a flag asks the other players."""
    colour: str = position.popper if isinstance(position, LapPosition) else position.turn
    return colour
