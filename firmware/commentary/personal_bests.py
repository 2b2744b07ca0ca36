"""Each player's quickest win, in their own pops. Only games with the same set-up are compared."""

import json
import zlib

from firmware.commentary.finish import winning_step
from firmware.match.compacting import expand
from firmware.match.history import Match
from firmware.match.remarks import PersonalBest
from firmware.match.totals import PlayerTotal

MOST_KEPT = 40


def is_personal_best(bests: tuple[PersonalBest, ...], match: Match) -> bool:
    """A first win has nothing to beat."""
    win = _timed_win(match)
    return win is not None and any(best.contest == win.contest and win.pops < best.pops for best in bests)


def with_win(bests: tuple[PersonalBest, ...], match: Match) -> tuple[PersonalBest, ...]:
    """For a game that can no longer be undone. Whoever won last comes first."""
    if (win := _timed_win(match)) is None:
        return bests
    best = min([win, *(best for best in bests if best.contest == win.contest)])
    return (best, *(other for other in bests if other.contest != win.contest))[:MOST_KEPT]


def _timed_win(match: Match) -> PersonalBest | None:
    """None unless a person has won by a move, in a game that the box followed with the same players throughout."""
    winner, position = match.winner, match.position
    if not winner or match.robot_level(winner) or match.dice_only or position.joined or position.dropped:
        return None
    match = expand(match)
    if winning_step(match) is None:
        return None
    colour = dict(match.colours).get(winner, winner)
    player = PlayerTotal(winner, colour, match.names.get(winner, ""), None).identity
    set_up = match.board_name, dict(match.game.rules), len(match.players), match.head_starts.get(winner)
    contest = f"{zlib.crc32(json.dumps([player, set_up], sort_keys=True).encode()):08x}"
    pops = sum(event.kind == "popped" and event.colour == winner for event in match.events_since(0))
    return PersonalBest(contest, pops)
