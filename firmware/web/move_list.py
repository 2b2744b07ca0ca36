"""The list of what has happened in a game."""

from collections.abc import Iterator

from engine.events import Event
from firmware.match.history import Match
from firmware.match.numbers import numbers_of
from firmware.scene.game_state import GameState
from firmware.symbols import Icon
from firmware.web.boards import Json
from firmware.web.line_ups import is_catching_up, is_head_start, is_joining
from firmware.web.words import told, who
from firmware.wording import words

_ICONS: dict[str, Icon] = {"joined": "person", "ended": "moon"}  # for a line with no pop, by its first event


def move_list(game_state: GameState, match: Match) -> Iterator[Json]:
    """Newest first: a line for each pop and its result, and one for each fix, join, head start and finish."""
    steps, numbers = match.steps, numbers_of(match)
    end = len(steps)
    for index in reversed(range(end)):
        step = steps[index]
        if not _begins_a_line(match, index):
            continue
        events = [event for later in steps[index:end] for event in later.events]
        colour = step.position.finished[0] if step.action == "finish" else events[0].colour
        name = who(game_state.player(colour))
        if is_head_start(match, index):
            yield from _head_starts(game_state, events)
        elif is_catching_up(match, end - 1):
            yield _line(colour, "person", words("page.joined-near", name=name))
        else:
            then = game_state._replace(pieces=match.game.pieces(steps[end - 1].position))  # for the signs as they lay
            line = told(then, events, numbers.movers_in(index, end))
            line = line or words("page.pops", name=name, face=step.face or "")
            icon = _ICONS.get(events[0].kind, "fix" if step.is_fix else "move")
            yield _line(colour, icon, line) | {"face": step.face_shown}
        end = index


def _begins_a_line(match: Match, index: int) -> bool:
    """A choice that was still open when somebody joined is no part of the join."""
    step = match.steps[index]
    if is_catching_up(match, index):
        return False
    return bool(step.face or step.is_fix or step.action == "finish" or (index and is_joining(match, index - 1)))


def _head_starts(game_state: GameState, events: list[Event]) -> Iterator[Json]:
    for colour in dict.fromkeys(event.colour for event in events if event.kind == "placed"):
        yield _line(colour, "bolt", words("page.head-start", name=who(game_state.player(colour))))


def _line(colour: str, icon: Icon, sentence: str) -> Json:
    return {"colour": colour, "face": None, "art": icon, "words": sentence}
