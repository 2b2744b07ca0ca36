"""Brings a format 1 save and its backup into format 2. Their files stay as they are, in case of a roll-back."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from firmware.errors import BoxError
from firmware.match.history import Match
from firmware.match.saved import Saved
from firmware.storage import archive, codec, journal
from firmware.storage.format_1 import Rows, read_rows
from firmware.storage.format_1_checks import PARTS, read_match, read_past_game
from firmware.storage.found import Found, TooNew

ORIGIN_KEY = "format_1"  # where format 2 stores `Found.origin`
_SAVE, _LOG, _BACKUP = "save.sqlite3", "save.sqlite3-wal", "backup.sqlite3"


class _Candidate(NamedTuple):
    match: Match
    lost: int
    spoiled: bool
    from_backup: bool = False


def stamp_format_1(folder: Path) -> list[int]:
    """The sizes and times of the format 1 files, which change whenever a version that writes them has run."""
    files = (folder / name for name in (_SAVE, _LOG, _BACKUP))
    facts = [file.stat() for file in files if file.is_file()]
    return [number for each in facts if each.st_size for number in (each.st_size, each.st_mtime_ns)]


def origin_without_a_game(stamp: list[int]) -> codec.Fields:
    return {"stamp": stamp, "progress": [0, 0, 0], "actions": 0}


def migrate(folder: Path, present: Found, stamp: list[int]) -> Found:
    """`present` is what format 2 holds. Format 1 replaces it only if a rolled-back version has played on since."""
    if not (present.saved and present.origin):
        old = _read_format_1(folder, stamp)
        match = old.saved and old.saved.match
        if match and match.number in archive.read_archive(folder).games:  # migrated before, so the journal was lost
            return Found(spoiled=journal.COPIES)
        return old
    with suppress(BoxError):
        old = _read_format_1(folder, stamp)
        if old.saved and old.origin and not old.spoiled and _has_played_on(old.origin, present.origin):
            return _merge_rolled_back(present.saved, present.origin, old)._replace(last_revision=present.last_revision)
    return present._replace(origin=present.origin | {"stamp": stamp})


def _has_played_on(now: codec.Fields, then: codec.Fields) -> bool:
    return bool(now["progress"] > then["progress"] and now["actions"] != then["actions"])


def _merge_rolled_back(saved: Saved, origin: codec.Fields, old: Found) -> Found:
    """Numbers the rolled-back version's games after those of format 2, whose game in play becomes a past game."""
    assert old.saved
    assert old.saved.match
    first, here = origin["progress"][0], saved.match
    ended = [codec.past_game_fields(here)] if here and here.can_undo and _checksum(here) != origin["actions"] else []
    shift = (here.number if here else saved.last_number) + len(ended) - first
    games = [game | {"number": game["number"] + shift} for game in old.migrated_games if game["number"] >= first]
    match = old.saved.match._replace(number=old.saved.match.number + shift)
    return old._replace(saved=old.saved._replace(match=match), migrated_games=(*ended, *games))


def _read_format_1(folder: Path, stamp: list[int]) -> Found:
    save, backup = read_rows(folder / _SAVE), read_rows(folder / _BACKUP)
    if save.version > 1 and not (backup.version == 1 and (save.version ^ 1).bit_count() == 1):
        words = f"was saved by a newer version of Victory Lane (format {save.version}): upgrade to open it"
        raise TooNew(f"{folder / _SAVE} {words}")
    games, lost_games, games_repaired = _read_past_games(save, backup)
    parts, parts_repaired = _read_parts(save, backup)
    game = _best_game(save, backup, games)
    if not (parts or game or games):
        return Found(spoiled=(_SAVE,) if save.damaged or backup.damaged else (), origin=_origin(None, stamp))
    had_game = save.steps or any(isinstance(rows.memory, dict) and rows.memory.get("match") for rows in (save, backup))
    lost = game.lost if game else 0
    if had_game and not game:
        lost = max(len(save.steps), 1)
    spoiled = save.damaged or save.version != 1 or games_repaired or parts_repaired or lost or (game and game.spoiled)
    saved = Saved(**parts, match=game.match if game else None, last_number=max(games, default=0))
    return Found(
        saved,
        spoiled=(_SAVE,) if spoiled else (),
        lost_actions=lost,
        lost_games=lost_games,
        from_backup=bool(game and game.from_backup),
        origin=_origin(saved.match, stamp),
        migrated_games=tuple(games.values()),
    )


def _origin(match: Match | None, stamp: list[int]) -> codec.Fields:
    """What format 2 remembers of the files that it was made from."""
    if match is None:
        return origin_without_a_game(stamp)
    return {"stamp": stamp, "progress": _progress(match), "actions": _checksum(match)}


def _checksum(match: Match) -> int:
    return crc32("\n".join(match.actions).encode())


def _progress(match: Match) -> list[int]:
    """The game's number, its pops and its actions. Undone pops count too, so that undo does not lower the pops."""
    return [match.number, sum(match.faces().values()) + len(match.queued), len(match.actions)]


def _read_parts(save: Rows, backup: Rows) -> tuple[dict[str, Any], bool]:
    """The fields other than the game, from the save or else the backup, and whether the save lacked any."""
    parts, intact = {}, 0
    for rows in (backup, save):
        for name, read in PARTS.items():
            with suppress(*codec.MALFORMED):
                parts[name] = read(rows.memory)
                intact += rows is save
    return parts, intact < len(PARTS)


def _games_in_play(save: Rows, backup: Rows) -> Iterator[_Candidate]:
    """The candidates: the save's game, the save's steps with the backup's set-up, and the backup's game."""
    with suppress(*codec.MALFORMED):
        yield _Candidate(*read_match(save.memory, save.steps))
    with suppress(*codec.MALFORMED):
        fields = backup.memory["match"] | {"steps": len(save.steps), "queued": [], "stopped": False}
        match, lost, _ = read_match(backup.memory | {"match": fields}, save.steps)
        if match.steps and match.actions[: len(backup.steps)] == read_match(backup.memory, backup.steps)[0].actions:
            yield _Candidate(match, lost, spoiled=True)
    with suppress(*codec.MALFORMED):
        yield _Candidate(read_match(backup.memory, backup.steps)[0], lost=0, spoiled=True, from_backup=True)


def _best_game(save: Rows, backup: Rows, past: dict[int, codec.Fields]) -> _Candidate | None:
    """The candidate that got furthest. That is the backup's if SQLite's log is lost, and never one that has ended."""
    found = list(_games_in_play(save, backup))
    if found and not (found[0].spoiled or found[0].lost) and found[0].match.can_undo:
        number = found[0].match.number
        if number > max(past, default=0):  # it has not ended, so no other game can have come after it
            found = [game for game in found if game.match.number == number]
    going_on = [game for game in found if game.match.number not in past or not (game.spoiled or game.lost)]
    best = max(going_on, key=lambda game: _progress(game.match)[:2], default=None)
    if best and best.match.number <= max(past, default=0):
        return best._replace(match=best.match._replace(number=max(past) + 1), spoiled=True)
    return best


def _read_past_games(save: Rows, backup: Rows) -> tuple[dict[int, codec.Fields], int, bool]:
    """The games that are intact in either file, how many are lost, and whether the save had any damage among them."""
    saved_rows, backed_up = ({row[0]: row for row in rows.games} for rows in (save, backup))
    games: dict[int, codec.Fields] = {}
    repaired = False
    numbers = sorted(number for number in saved_rows.keys() | backed_up.keys() if type(number) is int)
    for number in numbers:
        rows = list(dict.fromkeys(each[number] for each in (saved_rows, backed_up) if number in each))
        repaired |= len(rows) > 1 or (number not in saved_rows and number > min(saved_rows, default=0))
        for row in rows:
            for by_playing in (True,) if len(rows) > 1 else (False, True):
                with suppress(*codec.MALFORMED):
                    games[number] = games.get(number) or read_past_game(row, by_playing)
    return games, len(numbers) - len(games), repaired or len(games) < len(numbers)
