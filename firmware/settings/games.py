"""The values of [game], [drivers], [head_start] and [rules.*], which the engine checks. Imported only when needed."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from engine.catalogue import new_game
from engine.deck import check_track
from engine.editions import editions
from engine.errors import BadSetup
from engine.head_start import SIZES_IN_WORDS, check_size, read_size
from engine.record import edition_name
from engine.rules import COLOURS, LEVELS, LITTLE, OFF, Rule, check_players, clashing
from firmware.settings.kinds import BOOLEAN, NO, BadValue, Kind, one_of
from firmware.settings.spelling import join_with_or, normalise, split_words

PERSON = "person"
_DRIVER_NAME = one_of(PERSON, LITTLE, *LEVELS)


def _read_players(value: Any) -> tuple[str, ...]:
    if players := split_words(value):
        check_players(players)
    return players


def _read_track(value: Any) -> tuple[str, ...]:
    if signs := split_words(value):
        check_track(signs)
    return signs


def _read_driver(value: Any) -> str | None:
    """None is a person."""
    driver: str = PERSON if normalise(value) == "false" else _DRIVER_NAME.read(value)
    return None if driver == PERSON else driver


def _read_head_start(value: Any) -> float:
    try:
        return 0 if normalise(value) in (*NO, "none") else read_size(normalise(value))
    except ValueError:
        raise BadValue from None


def _read_rule(rule: Rule, value: Any) -> str:
    """The value as a record spells it."""
    if set(rule.offers) == {"on", OFF}:
        return "on" if BOOLEAN.read(value) else OFF
    text = ",".join(split_words(value))
    if OFF in rule.offers and text in (*NO, "none"):
        return OFF
    if not rule.accepts(text):
        raise BadValue
    return text


GAME = Kind(join_with_or(editions()), lambda value: edition_name(normalise(value)))
PLAYERS = Kind("two to four colours", _read_players)
TRACK = Kind(
    "41 signs in order, from limit1 to limit6, oil, mater, works2, works4, guido and ? for unknown", _read_track
)
DRIVER = Kind(_DRIVER_NAME.takes, _read_driver)
HEAD_START = Kind(SIZES_IN_WORDS, _read_head_start)


def make_rule_kind(rule: Rule) -> Kind:
    return Kind(BOOLEAN.takes if set(rule.offers) == {"on", OFF} else rule.expects, partial(_read_rule, rule))


def list_engine_sections() -> dict[str, dict[str, Kind]]:
    """[drivers], [head_start] and each edition's rules, with the kind of each key."""
    sections = {"drivers": dict.fromkeys(COLOURS, DRIVER), "head_start": dict.fromkeys(COLOURS, HEAD_START)}
    for name, edition in editions().items():
        sections[f"rules.{name}"] = {rule.name: make_rule_kind(rule) for rule in edition.kind.RULES}
    return sections


def find_clashing_rules(name: str, given: Mapping[str, str]) -> Iterator[tuple[tuple[str, str], str]]:
    """Each pair of an edition's rules that cannot go together, and why."""
    edition = editions()[name]
    values = edition.every_rule(given)
    for clash in clashing(edition.kind.CLASHES, values):
        yield (clash.first, clash.second), str(clash.error(values))


def find_unfit_head_starts(
    name: str, rules: Mapping[str, str], head_starts: Mapping[str, float]
) -> Iterator[tuple[str, str]]:
    """Each colour whose head start that edition cannot give, and why. Just a die keeps them for the next real game."""
    edition = editions()[name]
    game = new_game(edition.game, COLOURS, edition.every_rule(rules))
    for colour, size in head_starts.items() if game.board.pawns_each else ():
        try:
            check_size(game, colour, size)
        except BadSetup as error:
            yield colour, f"in {name}, {error}"
