"""Decides whether a command earns a remark. The remark is saved with the move, so a restart cannot make it again."""

from engine.events import find
from firmware.commentary.highlights import highlights
from firmware.commentary.lines import has_new_line, with_remark
from firmware.commentary.personal_bests import with_win
from firmware.match.commands import ChooseForDriver, GameCommand, Play, Pop, Start
from firmware.match.history import Match
from firmware.match.last_turns import without_counts_steps
from firmware.match.remarks import Remark
from firmware.match.saved import Saved

POPS_BETWEEN_REMARKS = 3
POPS_BEFORE_SMALL_TALK = 8  # so that it seldom takes the place of a better remark
_SMALL_TALK = ("near-miss", "lucky", "hold-up", "home")
_POPS_IN_A_GAME = 20  # one that was given up sooner brings no new lines


def commentate(command: GameCommand, before: Saved, after: Saved) -> Saved:
    """Takes each command, and what was remembered before and after it."""
    after = after._replace(remarks=after.remarks._replace(current=None))
    if isinstance(command, Start) and before.match:
        return after._replace(personal_bests=with_win(after.personal_bests, before.match))
    match = after.in_play
    if not (after.preferences.commentary and match and _ends_a_pop(command, match)):
        return after
    remarks, pops = after.remarks, sum(match.faces().values())
    if remarks.game != match.number:
        earlier_games = remarks.earlier_games + (remarks.pops >= _POPS_IN_A_GAME)
        remarks = remarks._replace(game=match.number, pops=-POPS_BEFORE_SMALL_TALK, earlier_games=earlier_games)
    if (silence := pops - remarks.pops) < POPS_BETWEEN_REMARKS:
        return after
    for kind, colour in highlights(_as_played(match), after.personal_bests):
        if kind not in _SMALL_TALK or silence >= POPS_BEFORE_SMALL_TALK or has_new_line(remarks, kind):
            return after._replace(remarks=with_remark(remarks._replace(pops=pops), kind, colour))
    return after


def current_remark(saved: Saved) -> Remark | None:
    return saved.remarks.current if saved.preferences.commentary else None


def _ends_a_pop(command: GameCommand, match: Match) -> bool:
    """With no question left open, nothing put right, and the game not cut short."""
    if not (isinstance(command, Pop | Play | ChooseForDriver) and match.follows_pawns) or match.rewind:
        return False
    played = _as_played(match)
    steps = played.steps[played.last_pop() :]
    is_plain = bool(steps and steps[0].face) and not any(step.is_fix for step in steps)
    return is_plain and not (match.position.options or find(match.last_events, "ended", "stopped"))


def _as_played(match: Match) -> Match:
    return without_counts_steps(match).without_next_head_starts()
