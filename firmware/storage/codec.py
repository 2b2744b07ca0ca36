"""Format 1 of the save: its tables, and the JSON inside them."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.catalogue import new_game
from engine.events import Event
from engine.game import Game
from engine.record import Record
from firmware.match.history import Match, Rewind, Step
from firmware.match.saved import Answers, Preferences, Result, Saved

FORMAT = 1
SCHEMA = (
    "CREATE TABLE box (id INTEGER PRIMARY KEY CHECK (id = 1), memory TEXT NOT NULL)",
    # The game in play. Each step holds its position, so that opening it needs no rule to be replayed.
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, action TEXT NOT NULL, position TEXT NOT NULL,"
    " events TEXT NOT NULL)",
    "CREATE TABLE games (number INTEGER PRIMARY KEY, setup TEXT NOT NULL, position TEXT NOT NULL,"
    " faces TEXT NOT NULL, actions BLOB NOT NULL)",
)
# What reading JSON of the wrong shape can raise. The engine's errors are ValueErrors.
MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, zlib.error)


class PastGame(NamedTuple):
    number: int
    record: Record
    position: Any  # where it ended
    faces: Mapping[str, int]


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=dict)


def _setup(match: Match) -> dict[str, Any]:
    game = match.game
    return {
        "game": game.name,
        "players": game.players,
        "rules": game.rules,
        "names": match.names,
        "drivers": match.drivers,
    }


def _game(setup: Mapping[str, Any]) -> Game[Any]:
    return new_game(setup["game"], setup["players"], setup["rules"])


def memory_row(saved: Saved) -> str:
    """What a save may lack stands apart under `optional`, which a version that does not know it passes over."""
    memory = saved._asdict() | {"preferences": saved.preferences._asdict(), "answers": saved.answers._asdict()}
    del memory["just_pop"]
    memory["results"] = [result._asdict() for result in saved.results]
    if match := saved.match:
        table = {"number": match.number, "opening": match.opening, "queued": match.queued, "stopped": False}
        memory["match"] = _setup(match) | table | {"steps": len(match.steps)}
    memory["optional"] = {
        "preferences": {name: memory["preferences"].pop(name) for name in ("pace", "hints")},
        "answers": {"numbered_cars": memory["answers"].pop("numbered_cars")},
        "match": _optional(match, saved.just_pop) if match else {},
    }
    return _json(memory)


def _optional(match: Match, die: Match | None) -> dict[str, Any]:
    rewind = match.rewind and [match.rewind.kept, [step_row(0, step)[1:] for step in match.rewind.steps]]
    just_pop = die and _setup(die) | {
        "actions": [step.action for step in die.steps],
        "opening": die.opening,
        "queued": die.queued,
        "forgotten": die.forgotten,
    }
    return {
        "numbered": match.numbered,
        "rewind": rewind,
        "ending_untold": match.ending_untold,
        "forgotten": match.forgotten,
        "just_pop": just_pop,
    }


def step_row(number: int, step: Step) -> tuple[int, str, str, str]:
    return number, step.action, _json(step.position._asdict()), _json(step.events)


def game_row(match: Match) -> tuple[int, str, str, str, bytes]:
    actions = zlib.compress("\n".join(step.action for step in match.steps).encode())
    return match.number, _json(_setup(match)), _json(match.position._asdict()), _json(match.faces()), actions


def read_saved(memory_text: str, step_rows: Iterable[Sequence[Any]]) -> Saved:
    memory = json.loads(memory_text)
    for part, fields in memory.get("optional", {}).items():
        memory[part] = memory[part] and memory[part] | fields
    return Saved(
        Preferences(**memory["preferences"]),
        read_answers(memory["answers"]),
        memory["from_settings"],
        memory["answers_played"],
        memory["match"] and _read_match(memory["match"], step_rows),
        tuple(Result(**result) for result in memory["results"]),
        memory["faces"],
        memory["match"] and _read_just_pop(memory["match"]),
    )


def read_answers(fields: Mapping[str, Any]) -> Answers:
    answers = Answers(**fields)
    answers.to_game()  # refuses a game or a rule that does not exist
    return answers._replace(players=tuple(answers.players), track=tuple(answers.track), deck=tuple(answers.deck))


def _read_match(table: Mapping[str, Any], rows: Iterable[Sequence[Any]]) -> Match:
    game = _game(table)
    steps = _read_steps(game, rows)
    if len(steps) != table["steps"]:
        raise ValueError("steps are missing")
    rewind = table.get("rewind")
    match = Match(
        table["number"],
        game,
        table["names"],
        table["drivers"],
        steps,
        table["opening"],
        tuple(table["queued"]),
        table.get("numbered", False),
        rewind and Rewind(rewind[0], _read_steps(game, rewind[1])),
        table.get("ending_untold", False),
        table.get("forgotten", {}),
    )
    return match.played("stop") if table["stopped"] and not match.over else match  # a save may mark its stop so


def _read_just_pop(table: Mapping[str, Any]) -> Match | None:
    if not (kept := table.get("just_pop")):
        return None
    die = Match(table["number"], _game(kept), kept["names"], {}, opening=kept["opening"], forgotten=kept["forgotten"])
    for action in kept["actions"]:
        die = die.played(action)
    return die._replace(queued=tuple(kept["queued"]))


def _read_steps(game: Game[Any], rows: Iterable[Sequence[Any]]) -> tuple[Step, ...]:
    actions, positions, events = _columns(rows)
    return tuple(
        Step(action, game.restore(position), tuple(map(Event._make, happened)))
        for action, position, happened in zip(actions, positions, events, strict=True)
    )


def _columns(rows: Iterable[Sequence[Any]]) -> tuple[list[str], list[Any], list[Any]]:
    """Each column of JSON is parsed as one list, which takes half the time and so shortens start-up."""
    steps = list(rows)
    positions, events = (json.loads(f"[{','.join(step[column] for step in steps)}]") for column in (1, 2))
    return [step[0] for step in steps], positions, events


def read_game(row: Sequence[Any]) -> PastGame:
    number, setup_text, position, faces, actions = row
    setup = json.loads(setup_text)
    game = _game(setup)
    record = Record(game, tuple(zlib.decompress(actions).decode().splitlines()), setup["names"], setup["drivers"])
    return PastGame(number, record, game.restore(json.loads(position)), json.loads(faces))
