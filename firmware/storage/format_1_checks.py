"""Format 1 has no checksums, so each value is checked for sense. Whatever fails raises one of codec.MALFORMED."""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from engine.catalogue import new_game
from engine.deck import check_track
from engine.errors import GameError
from engine.game import Game
from engine.record import Record, check_name
from engine.rules import COLOURS, DRIVERS, FLAG, NUMBERS
from firmware.match.history import Match, Step
from firmware.match.saved import Answers, Preferences, Result
from firmware.storage import codec
from firmware.storage.format_1 import parsed

_PREFERENCES: dict[str, Sequence[Any]] = {
    "three_buttons": (False, True),
    "sound": ("on", "tunes", "off"),
    "brightness": range(3),
    "turns": range(4),
    "pace": (None, "relaxed", "brisk", "instant"),
    "hints": (False, True),
}
_SETTINGS = {"game": list, "drivers": dict, "rules": dict, "table": dict}


def _need(condition: object) -> None:
    if not condition:
        raise ValueError("a value makes no sense")


def _part(memory: Mapping[str, Any], name: str) -> codec.Fields:
    """With what later saves of this format keep apart."""
    fields: codec.Fields = memory[name] | memory.get("optional", {}).get(name, {})
    return fields


def _seats(fields: Mapping[str, Any]) -> None:
    _need(set(fields["names"]) | set(fields["drivers"]) <= set(COLOURS))
    _need(set(fields["drivers"].values()) <= set(DRIVERS))
    _need(all(check_name(name) == name for name in fields["names"].values()))


def _faces(counts: Mapping[str, int]) -> Mapping[str, int]:
    _need(all(face in (FLAG, *NUMBERS) and type(count) is int and count >= 0 for face, count in counts.items()))
    return counts


def _preferences(memory: Mapping[str, Any]) -> Preferences:
    fields = _part(memory, "preferences")
    _need(all(value in _PREFERENCES[name] for name, value in fields.items()))
    return Preferences(**fields)


def _answers(memory: Mapping[str, Any]) -> Answers:
    fields = _part(memory, "answers")
    _need(set(fields) <= set(Answers._fields))
    _seats(fields)
    for game, rules in fields["rules"].items():
        new_game(game, COLOURS, rules)
    for cards in filter(None, (fields["track"], fields["deck"])):
        check_track(cards)
    return codec.read_answers(fields)


def _from_settings(memory: Mapping[str, Any]) -> Any:
    lines = memory["from_settings"]
    _need(all(isinstance(value, _SETTINGS[key]) for key, value in lines.items()))
    _need(all(isinstance(rules, dict) for rules in lines.get("rules", {}).values()))
    return lines


def _results(memory: Mapping[str, Any]) -> tuple[Result, ...]:
    results = tuple(Result(**fields) for fields in memory["results"])
    for result in results:
        _need(result.winner in COLOURS and check_name(result.name) == result.name and type(result.number) is int)
        _faces(result.faces)
    return results


# Each field of Saved that is not the game, and how it is read from a file's memory.
PARTS: dict[str, Callable[[Mapping[str, Any]], Any]] = {
    "preferences": _preferences,
    "answers": _answers,
    "from_settings": _from_settings,
    "answers_played": lambda memory: bool(memory["answers_played"]),
    "results": _results,
    "faces": lambda memory: _faces(memory["faces"]),
}


def read_match(memory: Mapping[str, Any], rows: Sequence[Sequence[Any]]) -> tuple[Match, int, bool]:
    """The game as far as its steps can be believed, how many more it had, and whether any had to be put right."""
    fields = _part(memory, "match")
    _seats(fields)
    game, steps, mended = codec.game_of(fields), list[Step](), False
    _need(type(fields["number"]) is int and fields["opening"] in (0, 1) and set(fields["queued"]) <= set(game.faces))
    for row in rows:
        step, votes = _believed(game, steps[-1].position if steps else game.start, row)
        if step is None:
            break
        steps.append(step)
        mended |= votes < len(row)
    lost = max(fields["steps"] - len(steps), 0)
    match = Match(fields["number"], game, fields["names"], fields["drivers"], tuple(steps), fields["opening"])
    match = match._replace(queued=() if lost else tuple(fields["queued"]), numbered=bool(fields.get("numbered")))
    if fields["stopped"] and match.winner and not (lost or match.over):
        match = match.play("stop")
    return match, lost, mended


def _believed(game: Game[Any], position: Any, row: Sequence[Any]) -> tuple[Step | None, int]:
    """A row has an action, the position after it and its events. Any two that agree by the rules outvote the third."""
    stored = [row[0].decode(errors="replace") if isinstance(row[0], bytes) else "", *map(parsed, row[1:])]
    for action in (stored[0], *position.options, *(f"pop {face}" for face in game.faces)):
        with suppress(GameError):
            step = Step(action, *game.play(position, action))
            played = json.loads(json.dumps(codec.step_row(step)))
            if (votes := sum(ours == theirs for ours, theirs in zip(played, stored, strict=True))) >= 2:
                return step, votes
    return None, 0


def read_past_game(row: Sequence[Any], by_playing: bool) -> codec.Fields:
    """Its actions are compressed, and so have a checksum. Playing them again is sure, but too slow for every game."""
    number, setup, position, _, packed = row
    fields: codec.Fields = json.loads(setup)
    actions = zlib.decompress(packed).decode().splitlines()
    _seats(fields)
    game = codec.game_of(fields)
    end = Record(game, tuple(actions)).end() if by_playing else game.restore(json.loads(position))
    _need(type(number) is int and {end.turn, *end.finished, *end.dropped} <= {None, *game.players})
    game.describe(end)
    pops = Counter(actions)
    faces = {face: pops[f"pop {face}"] for face in game.faces}
    return fields | {"number": number, "position": end._asdict(), "faces": faces, "actions": codec.packed(actions)}
