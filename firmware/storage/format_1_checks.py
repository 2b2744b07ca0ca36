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
from firmware.match.preferences import Preferences
from firmware.match.saved import Answers, Result
from firmware.storage import codec
from firmware.storage.format_1 import parse_json

_PREFERENCES: dict[str, Sequence[Any]] = {
    "three_buttons": (False, True),
    "sound": ("on", "tunes", "off"),
    "brightness": range(3),
    "turns": range(4),
    "pace": (None, "relaxed", "brisk", "instant"),
    "hints": (False, True),
}
_SETTINGS = {"game": list, "drivers": dict, "rules": dict, "table": dict}


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("a value makes no sense")


def _fields_of(memory: Mapping[str, Any], name: str) -> codec.Fields:
    """One part of the memory, with the fields that later format 1 saves store under "optional"."""
    fields: codec.Fields = memory[name] | memory.get("optional", {}).get(name, {})
    return fields


def _check_seats(fields: Mapping[str, Any]) -> None:
    _require(set(fields["names"]) | set(fields["drivers"]) <= set(COLOURS))
    _require(set(fields["drivers"].values()) <= set(DRIVERS))
    _require(all(check_name(name) == name for name in fields["names"].values()))


def _checked_faces(counts: Mapping[str, int]) -> Mapping[str, int]:
    _require(all(face in (FLAG, *NUMBERS) and type(count) is int and count >= 0 for face, count in counts.items()))
    return counts


def _preferences(memory: Mapping[str, Any]) -> Preferences:
    fields = _fields_of(memory, "preferences")
    _require(all(value in _PREFERENCES[name] for name, value in fields.items()))
    return Preferences(**fields)


def _answers(memory: Mapping[str, Any]) -> Answers:
    fields = _fields_of(memory, "answers")
    _require(set(fields) <= set(Answers._fields))
    _check_seats(fields)
    for game, rules in fields["rules"].items():
        new_game(game, COLOURS, rules)
    for cards in filter(None, (fields["track"], fields["deck"])):
        check_track(cards)
    return codec.read_answers(fields)


def _from_settings(memory: Mapping[str, Any]) -> Any:
    lines = memory["from_settings"]
    _require(all(isinstance(value, _SETTINGS[key]) for key, value in lines.items()))
    _require(all(isinstance(rules, dict) for rules in lines.get("rules", {}).values()))
    return lines


def _results(memory: Mapping[str, Any]) -> tuple[Result, ...]:
    results = tuple(Result(**fields) for fields in memory["results"])
    for result in results:
        _require(result.winner in COLOURS and check_name(result.name) == result.name and type(result.number) is int)
        _checked_faces(result.faces)
    return results


# Each field of Saved that is not the game, and how it is read from a file's memory.
PARTS: dict[str, Callable[[Mapping[str, Any]], Any]] = {
    "preferences": _preferences,
    "answers": _answers,
    "from_settings": _from_settings,
    "answers_played": lambda memory: bool(memory["answers_played"]),
    "results": _results,
    "faces": lambda memory: _checked_faces(memory["faces"]),
}


def read_match(memory: Mapping[str, Any], rows: Sequence[Sequence[Any]]) -> tuple[Match, int, bool]:
    """The game up to its first unreadable step, how many steps are lost, and whether any had to be repaired."""
    fields = _fields_of(memory, "match")
    _check_seats(fields)
    game, steps, repaired = codec.game_of(fields), list[Step](), False
    _require(type(fields["number"]) is int and fields["opening"] in (0, 1) and set(fields["queued"]) <= set(game.faces))
    for row in rows:
        step, votes = _recover_step(game, steps[-1].position if steps else game.start, row)
        if step is None:
            break
        steps.append(step)
        repaired |= votes < len(row)
    lost = max(fields["steps"] - len(steps), 0)
    match = Match(fields["number"], game, fields["names"], fields["drivers"], tuple(steps), fields["opening"])
    match = match._replace(queued=() if lost else tuple(fields["queued"]), numbered=bool(fields.get("numbered")))
    if fields["stopped"] and match.winner and not (lost or match.over):
        match = match.play("stop")
    return match, lost, repaired


def _recover_step(game: Game[Any], position: Any, row: Sequence[Any]) -> tuple[Step | None, int]:
    """A row has an action, the position after it and its events. Any two that agree by the rules outvote the third."""
    stored = [row[0].decode(errors="replace") if isinstance(row[0], bytes) else "", *map(parse_json, row[1:])]
    if isinstance(stored[1], dict):  # positions have gained fields since, which are left at their defaults
        stored[1] = json.loads(json.dumps(game.start._field_defaults)) | stored[1]
    for action in (stored[0], *position.options, *(f"pop {face}" for face in game.faces)):
        with suppress(GameError):
            step = Step(action, *game.play(position, action))
            played = json.loads(json.dumps([action, step.position._asdict(), step.events]))
            if (votes := sum(ours == theirs for ours, theirs in zip(played, stored, strict=True))) >= 2:
                return step, votes
    return None, 0


def read_past_game(row: Sequence[Any], by_playing: bool) -> codec.Fields:
    """Its actions are compressed, and so have a checksum. Replaying them is the surest check, but slow."""
    number, setup, position, _, packed = row
    fields: codec.Fields = json.loads(setup)
    actions = zlib.decompress(packed).decode().splitlines()
    _check_seats(fields)
    game = codec.game_of(fields)
    end = Record(game, tuple(actions)).end() if by_playing else game.restore(json.loads(position))
    _require(type(number) is int and {end.turn, *end.finished, *end.dropped} <= {None, *game.players})
    game.describe(end)
    pops = Counter(actions)
    faces = {face: pops[f"pop {face}"] for face in game.faces}
    return fields | {
        "number": number,
        "position": codec.position_fields(end),
        "faces": faces,
        "actions": codec.pack_actions(actions),
    }
