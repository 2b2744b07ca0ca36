"""The keys of [game], [drivers] and [rules.*], which the engine checks. Loaded only when one of them is set."""

from functools import partial
from typing import Any

from engine.catalogue import EVERY_GAME
from engine.deck import check_track
from engine.record import game_name
from engine.rules import COLOURS, LEVELS, LITTLE, Rule, check_players
from firmware.settings.values import Reader, Unfit, one_of, spelled, switch, words

PERSON = "person"


def _name(value: Any) -> str:
    return game_name(spelled(value))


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
    if not rule.accepts(text):
        raise Unfit(rule.expects)
    return text


def game_keys() -> dict[str, dict[str, Reader]]:
    return {
        "game": {"name": _name, "players": _players, "track": _track},
        "drivers": dict.fromkeys(COLOURS, _driver),
        **{
            f"rules.{name}": {rule.name: partial(_rule, rule) for rule in kind.RULES}
            for name, kind in EVERY_GAME.items()
        },
    }
