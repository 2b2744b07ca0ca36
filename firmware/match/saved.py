"""Everything that the box remembers, as one immutable value."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.catalogue import GAMES, new_game
from engine.game import Game
from engine.rules import complete
from firmware.match.history import Match

RECENT_WINNERS = 8
NOTHING: Mapping[str, Any] = MappingProxyType({})


class Preferences(NamedTuple):
    three_buttons: bool = False  # NEXT or UNDO has been pressed on this box
    sound: str = "on"  # or "tunes", "off"
    brightness: int = 2  # 0 to 2
    turns: int = 0  # quarter turns of the map
    pace: str | None = None  # None leaves it to the settings
    hints: bool = False  # whether the strongest driver's favourite is pointed out


class Answers(NamedTuple):
    """What set-up was last told, and so offers first."""

    game: str = "cars-trouble"
    players: tuple[str, ...] = ()  # the first starts; none means two opposite seats
    drivers: Mapping[str, str] = NOTHING
    names: Mapping[str, str] = NOTHING
    rules: Mapping[str, Mapping[str, str]] = NOTHING  # for each game
    track: tuple[str, ...] = ()  # the signs as they lie
    deck: tuple[str, ...] = ()  # the family's own cards, once all are known
    numbered_cars: bool = False

    def with_rule(self, name: str, value: str) -> "Answers":
        return self._replace(rules={**self.rules, self.game: {**self.rules.get(self.game, {}), name: value}})

    def every_rule(self) -> dict[str, str]:
        return complete(GAMES[self.game].RULES, self.rules.get(self.game, {}))

    def to_game(self) -> Game[Any]:
        rules = self.every_rule()
        return new_game(self.game, self.players or rules["seats"].split(",")[::2], rules)


class Result(NamedTuple):
    number: int
    winner: str
    name: str
    faces: Mapping[str, int]


class Saved(NamedTuple):
    preferences: Preferences = Preferences()
    answers: Answers = Answers()
    from_settings: Mapping[str, Any] = NOTHING  # the lines of the settings that `answers` has taken in
    answers_played: bool = False  # False makes the next game go through set-up rather than be a rematch
    match: Match | None = None
    results: tuple[Result, ...] = ()  # of earlier games, newest first
    faces: Mapping[str, int] = NOTHING  # every pop of every earlier game

    def closed(self) -> "Saved":
        """With the present game counted among the earlier ones."""
        if self.match is None:
            return self
        match, faces = self.match, self.match.faces()
        won = [Result(match.number, match.winner, match.names.get(match.winner, ""), faces)] if match.winner else []
        totals = {**self.faces, **{face: self.faces.get(face, 0) + count for face, count in faces.items()}}
        return self._replace(match=None, results=(*won, *self.results)[:RECENT_WINNERS], faces=totals)


class Snapshot(NamedTuple):
    """What has been shown. A command from afar must quote the stamp of the position it was meant for."""

    stamp: str
    saved: Saved
    saving: bool
