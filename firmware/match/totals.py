"""What is counted over every game ever played, long after the games themselves have been dropped."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple
from unicodedata import normalize

from engine.rules import LEVELS
from firmware.match.past import PastGame


class PlayerTotal(NamedTuple):
    """A player, as they were in their latest game. Games without a winner do not count."""

    seat: str
    colour: str  # what that seat was called
    name: str
    level: str | None
    wins: int = 0
    games: int = 0
    losses_in_a_row: int = 0

    @property
    def identity(self) -> tuple[bool, str, str]:
        """A name is one player however a keyboard spelt it, but a robot is never the person of the same name."""
        plain = normalize("NFKC", normalize("NFKC", self.name).casefold())
        name = " ".join(plain.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
        return self.level in LEVELS, name, "" if name else self.colour


class Totals(NamedTuple):
    players: tuple[PlayerTotal, ...] = ()  # whoever played last comes first
    faces_by_die: Mapping[str, Mapping[str, int]] = MappingProxyType({})  # a die is its faces, joined by commas
    last_game: int = 0  # the number of the latest game that has been counted

    def with_game(self, game: PastGame) -> "Totals":
        die = ",".join(game.record.game.faces)
        faces_by_die = {**self.faces_by_die, die: add_faces(self.faces_by_die.get(die, {}), game.faces)}
        return Totals(self._players_after(game), faces_by_die, game.number)

    def _players_after(self, game: PastGame) -> tuple[PlayerTotal, ...]:
        if game.winner is None:
            return self.players
        winner, others = _player(game, game.winner).identity, {player.identity: player for player in self.players}
        seated = (_player(game, seat) for seat in game.record.players)
        counted = []
        for identity, player in {player.identity: player for player in seated}.items():
            before = others.pop(identity, player)
            won = identity == winner
            losses = 0 if won else before.losses_in_a_row + 1
            counted.append(player._replace(wins=before.wins + won, games=before.games + 1, losses_in_a_row=losses))
        return (*counted, *others.values())


def add_faces(counts: Mapping[str, int], more: Mapping[str, int]) -> dict[str, int]:
    return {**counts, **{face: counts.get(face, 0) + count for face, count in more.items()}}


def _player(game: PastGame, seat: str) -> PlayerTotal:
    record = game.record
    return PlayerTotal(seat, dict(game.colours).get(seat, seat), record.names.get(seat, ""), record.drivers.get(seat))
