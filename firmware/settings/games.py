"""The keys of [game], [drivers] and [rules.*], which the engine checks. Loaded only when one of them is set."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from engine.deck import check_track
from engine.editions import editions
from engine.record import edition_name
from engine.rules import COLOURS, LEVELS, LITTLE, OFF, Rule, check_players, clashing
from firmware.settings.values import NO, Reader, Unfit, one_of, spelled, switch, words

PERSON = "person"


def _name(value: Any) -> str:
    return edition_name(spelled(value))


def _players(value: Any) -> tuple[str, ...]:
    if players := words(value):
        check_players(players)
    return players


def _track(value: Any) -> tuple[str, ...]:
    if signs := words(value):
        check_track(signs)
    return signs


def _driver(value: Any) -> str | None:
    level: str = PERSON if value is False else one_of(PERSON, LITTLE, *LEVELS)(value)
    return None if level == PERSON else level


def _rule(rule: Rule, value: Any) -> str:
    """The value as a record spells it."""
    if set(rule.offers) == {"on", "off"}:
        return "on" if switch(value) else "off"
    text = ",".join(words(value))
    if OFF in rule.offers and text in (*NO, "none"):
        return OFF
    if not rule.accepts(text):
        raise Unfit(rule.expects)
    return text


def game_keys() -> dict[str, dict[str, Reader]]:
    return {
        "game": {"name": _name, "players": _players, "track": _track},
        "drivers": dict.fromkeys(COLOURS, _driver),
        **{
            f"rules.{name}": {rule.name: partial(_rule, rule) for rule in edition.kind.RULES}
            for name, edition in editions().items()
        },
    }


def clashes(name: str, given: Mapping[str, str]) -> Iterator[tuple[tuple[str, str], str]]:
    """Each pair of an edition's rules that cannot go together, and why."""
    edition = editions()[name]
    values = edition.every_rule(given)
    for clash in clashing(edition.kind.CLASHES, values):
        yield (clash.first, clash.second), str(clash.error(values))
