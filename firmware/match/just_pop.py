"""Playing on with the die alone, while the game that the box was following waits as it stood."""

from collections import Counter

from engine.die import Die
from firmware.match.commands import FixBoard
from firmware.match.compacting import expand
from firmware.match.fixes import apply_fix
from firmware.match.history import Match, Step

# A die has no end, so once it has this many steps it forgets the older half. Beside a game, every save holds them all.
STEPS_KEPT_ALONE, STEPS_KEPT_BESIDE = 1000, 40


def die_beside(match: Match) -> Match:
    """The game's die, turns and face that pops again. A pop in hand is left for hands to play."""
    game, position = match.game, match.position
    rules = {"seats": game.rules["seats"], "die": ",".join(game.faces), "again_on": game.again_on}
    turn, racing = position.turn, game.racing(position)
    if position.face:
        die = Die(racing, rules)
        turn = die.turn_after(die.start, match.before(match.last_pop()).turn, position.face)
    die = Die((turn, *(colour for colour in racing if colour != turn)), rules)
    return Match(match.number, die, match.names, {}, queued=match.queued)


def followed(match: Match, die: Match, fix: FixBoard) -> Match:
    """The game again, with the cars as placed, and the die's turn and players. Raises GameError."""
    turn = fix.turn or die.position.turn
    if match.position.options and match.position.turn == turn:  # only a change of turn takes an old pop out of hand
        match = match.play(f"turn {next(each for each in match.game.racing(match.position) if each != turn)}")
    match = apply_fix(match, FixBoard(fix.cars, turn, fix.cards))
    for colour in die.position.dropped:
        if not match.over and colour in match.game.racing(match.position):
            match = match.play(f"drop {colour}")
    return match._replace(queued=die.queued)


def trimmed(die: Match, most: int) -> Match:
    """In place of the steps that it forgets, it opens with those that lead to the same position."""
    if len(die.steps) + len(die.earlier.actions if die.earlier else ()) < most:
        return die
    die = expand(die)
    cut = len(die.steps) - most // 2
    then, opening = die.before(cut), die._replace(steps=())
    for colour in then.dropped:
        opening = opening.play(f"drop {colour}")
    if opening.position.turn != then.turn:
        opening = opening.play(f"turn {then.turn}")
    forgotten = Counter(die.forgotten) + _faces(die.steps[:cut])
    return die._replace(steps=opening.steps + die.steps[cut:], opening=len(opening.steps), forgotten=dict(forgotten))


def _faces(steps: tuple[Step, ...]) -> Counter[str]:
    return Counter(step.face for step in steps if step.face)
