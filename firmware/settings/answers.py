"""Lets the settings overrule what set-up and the menu remember, but only where a line has changed.

The save's `from_settings` holds the lines as they were at the last start.
"""

import json
from collections.abc import Mapping

from engine.editions import Edition, editions
from engine.head_start import PARTS_OF_A_LAP, HeadStarts
from engine.rules import COLOURS, clashing
from firmware.match.saved import Saved
from firmware.match.set_up import last_real_game, with_drivers, with_game
from firmware.match.track import has_track
from firmware.message import ENGLISH
from firmware.settings.model import Settings, SpeechSettings, TableSettings


def with_settings(saved: Saved, settings: Settings) -> Saved:
    if settings.web.enabled:  # the settings hold the page on, so changing that line must turn it off
        saved = saved._replace(preferences=saved.preferences._replace(page=False))
    saved = _apply_table(_apply_head_starts(_apply_game(saved, settings), settings), settings.table)
    return _apply_speech(saved, settings.speech)


def _apply_speech(saved: Saved, speech: SpeechSettings) -> Saved:
    preferences = saved.preferences._replace(volume=min(saved.preferences.volume, speech.max_volume))
    if speech.commentary != saved.from_settings.get("commentary", True):
        preferences = preferences._replace(commentary=speech.commentary)
        saved = saved._replace(from_settings={**saved.from_settings, "commentary": speech.commentary})
    return saved._replace(preferences=preferences)


def _apply_head_starts(saved: Saved, settings: Settings) -> Saved:
    """Cards that are meant for Race Champions would be far too much as cars in the lane, so they count only there."""
    cars = {} if has_track(settings.game.name) else dict(settings.head_start)
    cards = {colour: size for colour, size in settings.head_start.items() if size not in PARTS_OF_A_LAP}
    old_cars, old_cards = saved.from_settings.get("head_start", ({}, {}))
    if (cars, cards) == (old_cars, old_cards):
        return saved
    answers = saved.answers._replace(
        head_starts=_merge_head_starts(saved.answers.head_starts, old_cars, cars),
        race_head_starts=_merge_head_starts(saved.answers.race_head_starts, old_cards, cards),
    )
    return saved._replace(answers=answers, from_settings={**saved.from_settings, "head_start": [cars, cards]})


def _merge_head_starts(remembered: HeadStarts, old: HeadStarts, new: HeadStarts) -> HeadStarts:
    changed = {colour: new.get(colour, 0) for colour in COLOURS if new.get(colour) != old.get(colour)}
    return {colour: size for colour, size in {**remembered, **changed}.items() if size}


def _apply_table(saved: Saved, table: TableSettings) -> Saved:
    """Only the lines that differ from their defaults are stored."""
    old, defaults = saved.from_settings.get("table", {}), TableSettings()
    keys = ("pace", "numbered_cars", "language", "picture_spaces")
    new = {key: getattr(table, key) for key in keys if getattr(table, key) != getattr(defaults, key)}
    if new.get("language") != old.get("language"):
        saved = saved._replace(preferences=saved.preferences._replace(language=table.language or ENGLISH))
    if new.get("pace") != old.get("pace"):
        saved = saved._replace(preferences=saved.preferences._replace(pace=None))
    if new.get("numbered_cars") != old.get("numbered_cars"):
        saved = saved._replace(answers=saved.answers._replace(numbered_cars=table.numbered_cars))
    if new.get("picture_spaces") != old.get("picture_spaces"):
        answers = saved.answers._replace(picture_spaces=table.picture_spaces, picture_boards={})
        saved = saved._replace(answers=answers).with_pictures(table.picture_spaces)
    return saved if new == old else saved._replace(from_settings={**saved.from_settings, "table": new})


def _apply_game(saved: Saved, settings: Settings) -> Saved:
    rules = {name: dict(given) for name, given in settings.rules.items() if given}
    new = json.loads(json.dumps({"game": settings.game, "drivers": dict(settings.drivers), "rules": rules}))
    old, answers = saved.from_settings, saved.answers
    if all(old.get(key) == lines for key, lines in new.items()):
        return saved
    # [game] is stored as a list: the name, the players and the track.
    if new["game"][:2] != old.get("game", [])[:2]:
        answers = with_game(answers, settings.game.name)._replace(players=settings.game.players)
    if settings.game.track and new["game"][2:] != old.get("game", [])[2:]:
        answers = answers._replace(track=settings.game.track)
    merged = {
        name: _merge_rules(
            edition, answers.rules.get(name, {}), old.get("rules", {}).get(name, {}), rules.get(name, {})
        )
        for name, edition in editions().items()
    }
    answers = answers._replace(rules=merged)
    drivers = new["drivers"]
    if drivers == old.get("drivers"):  # the players stay as they were, and only a newcomer follows [drivers]
        were_playing = last_real_game(saved.answers).to_game().players
        drivers = {seat: level for seat, level in drivers.items() if seat not in were_playing}
        drivers |= {seat: level for seat, level in last_real_game(answers).drivers.items() if seat in were_playing}
    answers = with_drivers(answers, drivers)
    return saved._replace(answers=answers, from_settings={**old, **new}, answers_played=False)


def _merge_rules(
    edition: Edition, remembered: Mapping[str, str], old: Mapping[str, str], new: Mapping[str, str]
) -> dict[str, str]:
    """Drops an answer from set-up if its line has changed, or if it clashes with another rule."""
    changed = {name for name in (*old, *new) if old.get(name) != new.get(name)}
    kept = {name: value for name, value in remembered.items() if name not in changed}
    for _ in edition.kind.CLASHES:  # dropping one answer can cause another clash
        clashes = clashing(edition.kind.CLASHES, edition.every_rule({**new, **kept}))
        kept = {
            name: value
            for name, value in kept.items()
            if all(name not in (each.first, each.second) for each in clashes)
        }
    return {**new, **kept}
