"""Past games: the list, the wins, the die's record and each game's steps."""

import asyncio
from collections import Counter
from math import ceil, floor, sqrt
from pathlib import Path

from engine.errors import GameError
from firmware.match.compacting import expand
from firmware.match.history import Match, replayed
from firmware.match.past import PastGame
from firmware.match.refusals import reason_for
from firmware.match.saved import Saved, Snapshot
from firmware.match.totals import Totals
from firmware.message import message
from firmware.scene.game_state import Player
from firmware.storage.reader import past_games, with_game_in_play
from firmware.web.boards import Json
from firmware.web.limits import Refusal
from firmware.web.line_ups import opening_of
from firmware.web.words import who
from firmware.wording import colour_of, with_colours, words


class History:
    """Past games are read in a thread, and cached until another game begins."""

    def __init__(self, state: Path) -> None:
        self._state = state
        self._reading = asyncio.Lock()
        self._cache_key: object = None
        self._past: list[PastGame] = []
        self._last_replayed: Match | None = None

    async def overview(self, snapshot: Snapshot) -> Json:
        games, current = await self._games(snapshot), snapshot.saved.match
        playing = current.number if current and not current.over else None
        counted = snapshot.saved.archive_match()
        return {
            "games": [_summary(game, game.number == playing) for game in games],
            "wins": _wins(counted.totals),
            "faces": _faces(counted),
            "pops": words("page.die.explained", count=sum(counted.faces.values())),
        }

    async def game(self, snapshot: Snapshot, number: int) -> PastGame:
        for game in await self._games(snapshot):
            if game.number == number:
                return game
        raise Refusal(404, words("refusal.no-such-game", number=number))

    async def match(self, snapshot: Snapshot, number: int) -> Match:
        if (current := snapshot.saved.match) and current.number == number:
            return await asyncio.to_thread(expand, current)
        if not (self._last_replayed and self._last_replayed.number == number):
            game = await self.game(snapshot, number)
            try:
                self._last_replayed = await asyncio.to_thread(_replay, game)
            except GameError as error:
                raise Refusal(409, words("refusal.cannot-replay", number=number, refusal=reason_for(error))) from None
        return self._last_replayed

    async def _games(self, snapshot: Snapshot) -> list[PastGame]:
        match = snapshot.saved.match
        async with self._reading:
            if (key := (match and match.number, snapshot.saving)) != self._cache_key:
                self._past, self._cache_key = await asyncio.to_thread(past_games, self._state), key
        return with_game_in_play(self._past, snapshot.saved)


def _replay(past: PastGame) -> Match:
    record = past.record
    match = Match(past.number, record.game, record.names, record.drivers, replayed(record))
    match = match._replace(opening=opening_of(match.steps))
    match = match._replace(numbered=past.numbered, picture_spaces=past.picture_spaces)
    return match._replace(edition=past.edition, colours=past.colours)


def _player(game: PastGame, colour: str) -> Player:
    return Player(colour, game.record.names.get(colour), game.record.drivers.get(colour))


def _player_json(player: Player) -> Json:
    return {"colour": player.colour, "called": colour_of(player.colour), "name": who(player), "robot": player.is_robot}


def _summary(game: PastGame, playing: bool) -> Json:
    finished, title = game.position.finished, message(f"game.{game.edition or game.record.game.name}")
    with with_colours(game.colours):
        players = {colour: _player_json(_player(game, colour)) for colour in game.record.players}
    for colour, player in players.items():
        player["note"] = words("page.game.latecomer") if f"join {colour}" in game.record.actions else ""
    if finished:
        was_cut_short = game.record.actions[-1] == "finish"
        result = words("page.game.won-early" if was_cut_short else "winners.won", name=players[finished[0]]["name"])
    elif playing:
        result = words("page.game.playing")
    else:
        result = words("page.game.unfinished" if game.record.game.board.pawns_each else "page.game.only-pops")
    return {
        "number": game.number,
        "players": list(players.values()),
        "result": result,
        "about": words("page.game.about", number=game.number, title=title, count=game.pops),
    }


def _wins(totals: Totals) -> list[Json]:
    """Each player's wins and games, whatever colour they took."""
    rows = []
    for total in sorted(totals.players, key=lambda total: (-total.wins, total.games)):
        with with_colours(((total.seat, total.colour),)):
            player = _player_json(Player(total.seat, total.name or None, total.level))
        rows.append(player | {"wins": total.wins, "games": total.games})
    return rows


def _faces(saved: Saved) -> list[Json]:
    """Dice differ between games, so each die adds its own odds. `low` to `high` is two standard deviations.

    An earlier version counted some pops without their die. They are taken to be fair.
    """
    counts, of_unknown_dice = Counter(saved.faces), Counter(saved.faces)
    odds: dict[str, list[tuple[int, float]]] = {face: [] for face in +counts}
    for name, popped in saved.totals.faces_by_die.items():
        of_unknown_dice.subtract(popped)
        die, pops = name.split(","), sum(popped.values())
        for face in set(die) if pops else ():
            odds.setdefault(face, []).append((pops, die.count(face) / len(die)))
    faces = []
    for face in sorted(odds):
        fair = of_unknown_dice[face] + sum(pops * chance for pops, chance in odds[face])
        spread = 2 * sqrt(sum(pops * chance * (1 - chance) for pops, chance in odds[face]))
        low, high = max(ceil(fair - spread), 0), floor(fair + spread)
        label = words("page.die.face", face=face, count=counts[face], fair=round(fair), low=low, high=high)
        faces.append(
            {
                "face": face,
                "count": counts[face],
                "fair": round(fair, 1),
                "low": low,
                "high": high,
                "words": label,
            }
        )
    return faces
