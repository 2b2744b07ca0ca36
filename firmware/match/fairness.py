"""The head starts that the box suggests: from who is playing, and after a run of losses."""

from engine.fair_starts import FAIR_STARTS
from engine.head_start import sizes
from engine.lap import LapGame
from engine.rules import LEVELS
from firmware.match.head_starts import given
from firmware.match.saved import Answers, Saved
from firmware.match.totals import PlayerTotal

# Each run of losses moves a head start on by one of these.
CAR_STEPS, CARD_STEPS = (0, 0.5, 1, 2, 3), (0, 5, 10, 15, 20)


def suggestion(saved: Saved, answers: Answers) -> dict[str, float]:
    """For set-up: the new head start of each colour that should have another."""
    return after_losses(saved, answers) or for_the_players(answers)


def for_the_players(answers: Answers) -> dict[str, float]:
    """What evens each person's odds against the strongest rival, unless the family has given head starts already.

    A person may be a child who chooses at random. But against a little driver, a person is taken to be as good as the
    normal robot. Race Champions leaves nothing to skill.
    """
    game = answers.to_game()
    table = FAIR_STARTS.get(answers.game) or game.look_up(FAIR_STARTS)
    if not (table and isinstance(game, LapGame)) or given(answers):
        return {}
    levels = {colour: answers.drivers.get(colour) for colour in game.players}
    suggested = {}
    for colour, level in levels.items():
        rivals = [other or "normal" for other in levels.values()] if level else list(levels.values())
        rows = [
            row for (weaker, stronger), row in table.items() if weaker == (level or "random") and stronger in rivals
        ]
        suggested[colour] = max((row[game.board.pawns_each - 1] for row in rows), default=0)
    return {colour: size for colour, size in suggested.items() if size}


def after_losses(saved: Saved, answers: Answers) -> dict[str, float]:
    """More for each person who has just had a run of losses; or less for any rival whose head start is larger.

    A run is one game more than there are players. If the family says no, it is asked again after another run.
    """
    game, present = answers.to_game(), given(answers)
    steps = [size for size in (CAR_STEPS if isinstance(game, LapGame) else CARD_STEPS) if size in sizes(game)]
    losses = {player.identity: player.losses_in_a_row for player in saved.archive_match().totals.players}
    suggested: dict[str, float] = {}
    for colour in game.players:
        player, own = _player(answers, colour), present.get(colour, 0)
        lost = losses.get(player.identity, 0)
        if player.level in LEVELS or not lost or lost % (len(game.players) + 1):
            continue
        if ahead := {rival: size for rival, size in present.items() if size > own}:
            suggested |= {rival: max(step for step in steps if step < size) for rival, size in ahead.items()}
        elif larger := [step for step in steps if step > own]:
            suggested[colour] = max(larger[0], for_the_players(answers).get(colour, 0))
    return suggested


def _player(answers: Answers, seat: str) -> PlayerTotal:
    colour = dict(answers.seat_colours).get(seat, seat)
    return PlayerTotal(seat, colour, answers.names.get(seat, ""), answers.drivers.get(seat))
