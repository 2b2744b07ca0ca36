"""What the box remembers, as the plain values that format 2 stores. A field that is not known is ignored."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from engine.catalogue import new_game
from engine.events import Event
from engine.game import Game
from engine.position import Position
from engine.record import Record
from engine.rules import OFF
from firmware.match.history import Arrival, Car, DiceOnly, Earlier, Match, Rewind, Step
from firmware.match.old_orders import forget_old_orders
from firmware.match.past import PastGame
from firmware.match.preferences import Preferences
from firmware.match.remarks import PersonalBest, Remark, Remarks
from firmware.match.saved import Answers, Result, Saved, Seats
from firmware.match.totals import PlayerTotal, Totals
from firmware.message import Colours

FORMAT = 2
# What reading JSON of the wrong shape can raise. The engine's errors are ValueErrors.
MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, zlib.error)
Fields = dict[str, Any]
_Tuple = TypeVar("_Tuple", bound=NamedTuple)
# The first version to write format 2 refuses a save that names one of these rules where it looks for rules.
_LATER_RULES = ("own_bump",)


def memory_of(saved: Saved) -> Fields:
    """All but the steps of the game. What an action may change has its own key, so that only that is written again."""
    match, die = saved.match, saved.just_pop
    return {
        "preferences": saved.preferences._asdict(),
        "answers": _answers_fields(saved.answers),
        "from_settings": saved.from_settings,
        "answers_played": saved.answers_played,
        **counts_of(saved),
        "last_number": saved.last_number,
        "pop_seconds": saved.pop_seconds,
        "remarks": saved.remarks._asdict(),
        "personal_bests": saved.personal_bests,
        "match": match and _setup(match) | {"number": match.number} | _stickers(match) | _head_starts(match),
        "table": match and _play_state(match) | _dice_only_fields(match),
        "just_pop": die and _die_fields(die),
    }


def counts_of(saved: Saved) -> Fields:
    """What is known of the earlier games without reading them."""
    totals = saved.totals._asdict() | {"players": [player._asdict() for player in saved.totals.players]}
    return {"results": [result._asdict() for result in saved.results], "faces": saved.faces, "totals": totals}


def step_row(step: Step) -> list[Any]:
    return [step.action, position_fields(step.position), step.events]


def position_fields(position: Position) -> Fields:
    """Hardly any game has a latecomer, so the others' many positions do not name the field."""
    fields = position._asdict()
    if not position.joined:
        del fields["joined"]
    return fields


def earlier_fields(earlier: Earlier | None) -> Fields | None:
    return earlier and {
        "actions": pack_actions(earlier.actions),
        "position": position_fields(earlier.position),
        "cars": earlier.cars,
    }


def past_game_fields(match: Match) -> Fields:
    ended = {
        "position": position_fields(match.position),
        "faces": match.faces(),
        "actions": pack_actions(match.actions),
    }
    return {"number": match.number, **_setup(match), **_stickers(match), **ended}


def read_saved(memory: Mapping[str, Any], rows: Sequence[Sequence[Any]], earlier: Fields | None) -> Saved:
    saved = Saved(
        preferences=read_fields(Preferences, memory["preferences"]),
        answers=read_answers(memory["answers"]),
        from_settings=memory["from_settings"],
        answers_played=memory["answers_played"],
        match=memory["match"] and _read_match(memory["match"] | memory["table"], rows, earlier),
        just_pop=memory["just_pop"] and _read_die(memory["just_pop"], memory["match"]["number"]),
        last_number=memory["last_number"],
        pop_seconds=memory.get("pop_seconds"),
        remarks=_read_remarks(memory.get("remarks", {})),
        personal_bests=tuple(map(PersonalBest._make, memory.get("personal_bests", ()))),
        **read_counts(memory),
    )
    return saved if memory["answers"].get("orders_corrected") else forget_old_orders(saved)


def read_counts(fields: Mapping[str, Any]) -> Fields:
    """Those fields of Saved."""
    totals = read_fields(Totals, fields.get("totals", {}))
    players = tuple(read_fields(PlayerTotal, player) for player in fields.get("totals", {}).get("players", ()))
    results = tuple(read_fields(Result, result) for result in fields["results"])
    return {"results": results, "faces": fields["faces"], "totals": totals._replace(players=players)}


def read_fields(kind: type[_Tuple], fields: Mapping[str, Any]) -> _Tuple:
    make: Callable[..., _Tuple] = kind
    return make(**_known(fields, kind._fields))


def read_answers(fields: Mapping[str, Any]) -> Answers:
    answers, later = read_fields(Answers, fields), fields.get("later_rules", {})
    answers = answers._replace(rules={name: {**rules, **later.get(name, {})} for name, rules in answers.rules.items()})
    answers.to_game()  # refuses a game or a rule that does not exist
    players, track, deck, matched = map(tuple, (answers.players, answers.track, answers.deck, answers.matched))
    if answers.before_die:
        seats = Seats(*answers.before_die)
        answers = answers._replace(before_die=seats._replace(players=tuple(seats.players)))
    return answers._replace(players=players, track=track, deck=deck, matched=matched)


def read_past_game(fields: Mapping[str, Any]) -> PastGame:
    game = game_of(fields)
    record = Record(game, _unpack_actions(fields["actions"]), fields["names"], fields["drivers"])
    ended = record, game.restore(fields["position"]), fields["faces"]
    stickers = fields.get("numbered", False), fields.get("picture_spaces", False)
    return PastGame(fields["number"], *ended, fields.get("edition"), _colours(fields), *stickers)


def game_of(setup: Mapping[str, Any]) -> Game[Any]:
    return new_game(setup["game"], setup["players"], setup["rules"])


def pack_actions(actions: Iterable[str]) -> str:
    return b64encode(zlib.compress("\n".join(actions).encode())).decode()


def _unpack_actions(text: str) -> tuple[str, ...]:
    return tuple(zlib.decompress(b64decode(text)).decode().splitlines())


def _known(fields: Mapping[str, Any], names: Iterable[str]) -> Fields:
    return {name: fields[name] for name in names if name in fields}


def _read_remarks(fields: Mapping[str, Any]) -> Remarks:
    remarks = read_fields(Remarks, fields)
    return remarks._replace(current=remarks.current and Remark._make(remarks.current))


def _colours(setup: Mapping[str, Any]) -> Colours:
    return tuple(setup.get("colours", {}).items())


def _answers_fields(answers: Answers) -> Fields:
    later = {edition: _known(rules, _LATER_RULES) for edition, rules in answers.rules.items()}
    first = {
        edition: {name: value for name, value in rules.items() if name not in _LATER_RULES}
        for edition, rules in answers.rules.items()
    }
    return answers._asdict() | {"rules": first, "later_rules": later, "orders_corrected": True}


def _setup(match: Match) -> Fields:
    game = match.game
    return {
        "game": game.name,
        "players": game.players,
        "rules": {name: value for name, value in game.rules.items() if name not in _LATER_RULES or value != OFF},
        "names": match.names,
        "drivers": match.drivers,
        "edition": match.edition,
        "colours": dict(match.colours),
    }


def _stickers(match: Match) -> Fields:
    return {"numbered": match.numbered} | ({"picture_spaces": True} if match.picture_spaces else {})


def _head_starts(match: Match) -> Fields:
    return {"head_starts": match.head_starts} if match.head_starts else {}


def _play_state(match: Match) -> Fields:
    """A rewind is counted from the end, so that it stays right when early steps are stored as actions only."""
    rewind = match.rewind and [len(match.steps) - match.rewind.kept, list(map(step_row, match.rewind.steps))]
    optional: Fields = {"checking_board": True} if match.checking_board else {}
    if match.last_rounds_from is not None:
        optional["last_rounds_from"] = match.last_rounds_from
    if match.arrivals:
        optional["arrivals"] = match.arrivals
    if match.joins_undone:
        optional["joins_undone"] = match.joins_undone
    return {
        "opening": match.opening,
        "queued": match.queued,
        "rewind": rewind,
        "ending_untold": match.ending_untold,
        "forgotten": match.forgotten,
    } | optional


def _die_fields(die: Match) -> Fields:
    return _setup(die) | _play_state(die) | {"actions": die.actions}


def _dice_only_fields(match: Match) -> Fields:
    parts = [
        _die_fields(die) | {"number": match.number, "began_at": began_at, "ended_at": ended_at}
        for die, began_at, ended_at in match.dice_only
    ]
    return {"dice_only": parts} if parts else {}


def _read_match(fields: Mapping[str, Any], rows: Sequence[Sequence[Any]], earlier: Fields | None) -> Match:
    game, rewind = game_of(fields), fields["rewind"]
    return Match(
        fields["number"],
        game,
        fields["names"],
        fields["drivers"],
        steps=_read_steps(game, rows),
        opening=fields["opening"],
        queued=tuple(fields["queued"]),
        numbered=fields.get("numbered", False),
        picture_spaces=fields.get("picture_spaces", False),
        rewind=rewind and Rewind(len(rows) - rewind[0], _read_steps(game, rewind[1])),
        ending_untold=fields["ending_untold"],
        checking_board=fields.get("checking_board", False),
        head_starts=fields.get("head_starts", {}),
        last_rounds_from=fields.get("last_rounds_from"),
        arrivals=tuple(map(Arrival._make, fields.get("arrivals", ()))),
        joins_undone=tuple(fields.get("joins_undone", ())),
        forgotten=fields["forgotten"],
        earlier=_read_earlier(game, earlier) if earlier else None,
        edition=fields.get("edition"),
        colours=_colours(fields),
        dice_only=_read_dice_only(fields.get("dice_only", ()), fields["number"]),
    )


def _read_earlier(game: Game[Any], fields: Fields) -> Earlier:
    return Earlier(
        _unpack_actions(fields["actions"]), game.restore(fields["position"]), tuple(map(Car._make, fields["cars"]))
    )


def _read_dice_only(parts: Iterable[Fields], number: int) -> tuple[DiceOnly, ...]:
    """A release that does not know these parts may have left those of an earlier game in the save."""
    own = (part for part in parts if part["number"] == number)
    return tuple(DiceOnly(_read_die(part, number), part["began_at"], part["ended_at"]) for part in own)


def _read_die(fields: Fields, number: int) -> Match:
    die = _read_match(fields | {"number": number}, (), None)
    for action in fields["actions"]:
        die = die.play(action)
    rewind = die.rewind and die.rewind._replace(kept=len(die.steps))  # a die's steps are only ever undone
    return die._replace(queued=tuple(fields["queued"]), rewind=rewind)


def _read_steps(game: Game[Any], rows: Iterable[Sequence[Any]]) -> tuple[Step, ...]:
    return tuple(
        Step(action, game.restore(position), tuple(map(Event._make, events))) for action, position, events in rows
    )
