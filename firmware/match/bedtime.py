"""Ending a game by bedtime: calling the last rounds, keeping to their count, and finishing at once."""

from firmware.match.history import Match, steps_in_common
from firmware.match.last_turns import action_due, count_of, without_counts_steps
from firmware.match.refusals import Refused
from firmware.match.saved import Saved
from firmware.message import message


def turns_left(saved: Saved) -> dict[str, int]:
    """For each player who is racing, with the turn that is under way. It is empty unless the last rounds are on.

    Only under Just pop can they all be 0, because there the box cannot finish until it is told where the cars stand.
    """
    count = saved.match and count_of(saved.match, saved.just_pop)
    return count.turns_left if count else {}


def poppers_turns_left(saved: Saved) -> int:
    """How many turns were left to whoever made the latest pop, with that one."""
    match = saved.in_play
    assert match
    before = match._replace(steps=match.steps[: match.last_pop()])
    return turns_left(_in_play(saved, before)).get(before.position.turn, 0)


def has_turn_left(saved: Saved, colour: str) -> bool:
    """False if the last rounds leave that player no pop, even if given the turn now."""
    match = saved.in_play
    if not match or colour not in turns_left(saved):
        return True
    given = match if colour == match.position.turn else match.play(f"turn {colour}")
    return turns_left(_in_play(saved, given))[colour] > 0


def are_last_rounds(saved: Saved) -> bool:
    return bool(saved.match and saved.match.last_rounds_from is not None and not saved.match.over)


def was_just_called(saved: Saved) -> bool:
    """Whether nothing has been played since the last rounds were called, so that UNDO takes back the call."""
    match = saved.in_play
    return bool(match and are_last_rounds(saved) and match.last_rounds_from == len(match.actions))


def call_last_rounds(saved: Saved, in_play: Match, on: bool) -> tuple[Saved, Match]:
    """Under Just pop, the game that waits notes the call as well as the die. Raises Refused."""
    game = _game_with_a_winner(saved)
    if on == are_last_rounds(saved):
        raise Refused(message("refusal.last-rounds-on" if on else "refusal.last-rounds-off"))
    game, in_play = (each._replace(last_rounds_from=len(each.actions) if on else None) for each in (game, in_play))
    return saved._replace(match=game), in_play


def finish(saved: Saved, in_play: Match) -> Match:
    """Raises Refused."""
    if in_play is not _game_with_a_winner(saved):
        raise Refused(message("refusal.cars-unknown"))
    return in_play.play("finish")


def finish_as_placed(match: Match) -> Match:
    """For a game whose cars have just been placed after Just pop. One UNDO returns there."""
    if match.over:
        return match
    *earlier, last = match.dice_only
    return match.play("finish")._replace(dice_only=(*earlier, last._replace(ended_at=last.ended_at + 1)))


def keep_count(saved: Saved, after: Match) -> Match:
    """Passes the turn on from a player who has none left, and finishes the game once nobody has."""
    assert saved.match
    after = keep_call(saved.just_pop or saved.match, after)
    while True:
        action = action_due(count_of(saved.match, after) if saved.just_pop else count_of(after))
        if action is None or (action == "finish" and saved.just_pop):
            return after
        after = after.play(action)


def keep_call(before: Match, after: Match) -> Match:
    """A correction may play the latest pop again in other steps. The call stays on the side of it where it was made."""
    early = len(before.earlier.actions) if before.earlier else 0
    called_at, kept = after.last_rounds_from, early + steps_in_common(before.steps, after.steps)
    if called_at is None or called_at <= kept:
        return after
    played_since = any(not step.is_fix for step in before.steps[called_at - early :])
    return after._replace(last_rounds_from=kept if played_since else len(after.actions))


def as_family_played(saved: Saved) -> Match:
    """The match in play, without what the box added to the latest command for the count or for head starts."""
    assert saved.match
    return without_counts_steps(saved.match, saved.just_pop).without_next_head_starts()


def _in_play(saved: Saved, match: Match) -> Saved:
    return saved._replace(just_pop=match) if saved.just_pop else saved._replace(match=match)


def _game_with_a_winner(saved: Saved) -> Match:
    if not (saved.match and saved.match.follows_pawns):
        raise Refused(message("refusal.no-winner"))
    return saved.match
