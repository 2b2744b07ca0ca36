"""How the settings' lines about the game meet what set-up remembers."""

import json
from collections.abc import Mapping

from engine.catalogue import GAMES
from firmware.match.saved import Saved
from firmware.settings.model import Settings


def with_settings(saved: Saved, settings: Settings) -> Saved:
    """Lets the lines of the settings that have changed overrule what set-up remembers."""
    rules = {name: dict(given) for name, given in settings.rules.items() if given}
    new = json.loads(json.dumps({"game": settings.game, "drivers": dict(settings.drivers), "rules": rules}))
    old, answers = saved.from_settings, saved.answers
    if new == old:
        return saved
    if new["game"][:2] != old.get("game", [])[:2]:
        answers = answers._replace(game=settings.game.name, players=settings.game.players)
    if settings.game.track and new["game"][2:] != old.get("game", [])[2:]:
        answers = answers._replace(track=settings.game.track)
    if new["drivers"] != old.get("drivers"):
        answers = answers._replace(drivers=new["drivers"])
    merged = {
        name: _merged(answers.rules.get(name, {}), old.get("rules", {}).get(name, {}), rules.get(name, {}))
        for name in GAMES
    }
    return saved._replace(answers=answers._replace(rules=merged), from_settings=new, answers_played=False)


def _merged(remembered: Mapping[str, str], old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    changed = {name for name in (*old, *new) if old.get(name) != new.get(name)}
    return {**new, **{name: value for name, value in remembered.items() if name not in changed}}
