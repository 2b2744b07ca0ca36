"""Playing on with the die alone, while the game that the box was following waits as it stood."""

from collections import Counter
from dataclasses import replace

from engine.die import Die
from firmware.match.commands import FixBoard
from firmware.match.compacting import expand
from firmware.match.fixes import apply_fix
from firmware.match.history import Match, Step

# A die has no end, so at this many steps it forgets the older half. Beside a game it keeps fewer, because there
# every save writes them all again.
STEPS_KEPT_ALONE, STEPS_KEPT_BESIDE = 1000, 40


def die_beside(match: Match) -> Match:
    """A die with the game's faces, turn order and extra-pop rule. An open roll is left for the family to play."""
    game, position = match.game, match.position
    rules = {"seats": game.rules["seats"], "die": ",".join(game.faces), "again_on": game.again_on}
    turn, racing = position.turn, game.racing(position)
    if position.face and "again" not in position.options:
        die = Die(racing, rules)
        turn = die.turn_after(die.start, match.before(match.last_pop()).turn, position.face)
    die = Die((turn, *(colour for colour in racing if colour != turn)), rules)
    return Match(match.number, die, match.names, {}, queued=match.queued)


def follow_again(match: Match, die: Match, fix: FixBoard) -> Match:
    """The game again, with the cars as placed, and the die's turn and players. Raises GameError."""
    turn, began_at = fix.turn or die.position.turn, len(match.actions)
    if match.position.options and match.position.turn == turn:  # only a change of turn cancels an open roll
        match = match.play(f"turn {next(each for each in match.game.racing(match.position) if each != turn)}")
    match = apply_fix(match, replace(fix, turn=turn))
    for colour in die.position.dropped:
        if not match.over and colour in match.game.racing(match.position):
            match = match.play(f"drop {colour}")
    return match._replace(queued=die.queued).with_dice_only(die, began_at)


def has_just_ended(match: Match) -> bool:
    """Whether the last thing to happen was that the box began to follow the cars again."""
    return bool(match.dice_only) and len(match.actions) <= match.dice_only[-1].ended_at


def take_back_ending(match: Match) -> tuple[Match, Match]:
    """The game and its die, as they were before `follow_again`."""
    *earlier, (die, began_at, _) = match.dice_only
    steps = match.steps[: len(match.steps) - (len(match.actions) - began_at)]
    waiting = match._replace(steps=steps, dice_only=tuple(earlier), rewind=None, ending_untold=False)
    return waiting, die._replace(queued=match.queued, rewind=None)


def forget_old_steps(die: Match, most: int) -> Match:
    """The forgotten steps are replaced by the fewest that lead to the same position."""
    if len(die.steps) + len(die.earlier.actions if die.earlier else ()) < most:
        return die
    die = expand(die)
    cut = len(die.steps) - most // 2
    then, opening = die.before(cut), die._replace(steps=())
    for colour in then.joined:
        opening = opening.play(f"join {colour}")
    for colour in then.dropped:
        opening = opening.play(f"drop {colour}")
    if opening.position.turn != then.turn:
        opening = opening.play(f"turn {then.turn}")
    forgotten = Counter(die.forgotten) + _faces(die.steps[:cut])
    return die._replace(steps=opening.steps + die.steps[cut:], opening=len(opening.steps), forgotten=dict(forgotten))


def _faces(steps: tuple[Step, ...]) -> Counter[str]:
    return Counter(step.face for step in steps if step.face)
