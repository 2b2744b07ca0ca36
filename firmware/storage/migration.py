"""Brings a format 1 save and its backup into format 2. Their files stay as they are, in case of a roll-back."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from firmware.errors import BoxError
from firmware.match.history import Match
from firmware.match.saved import Saved
from firmware.storage import codec
from firmware.storage.format_1 import Rows, read_rows
from firmware.storage.format_1_checks import PARTS, read_match, read_past_game
from firmware.storage.format_1_log import has_lost_writes
from firmware.storage.found import Found, Losses, TooNew

# An empty file that is there from before the past files are first written until a game file is. Without it, a power
# cut between the two would look like the loss of both game files.
UNFINISHED = "migrating"
_SAVE, _LOG, _BACKUP = "save.sqlite3", "save.sqlite3-wal", "backup.sqlite3"
_FIRST_PREFERENCES = ("three_buttons", "sound", "brightness", "turns")
_FIRST_ANSWERS = ("game", "players", "drivers", "names", "track", "deck")
_log = logging.getLogger(__name__)


class _Candidate(NamedTuple):
    match: Match
    lost: int
    spoiled: bool
    is_pieced_together: bool = False  # from both files, so nothing says how many steps it should have
    from_backup: bool = False


def stamp_format_1(folder: Path) -> list[int]:
    """The sizes and times of the format 1 files, which change whenever a version that writes them has run."""
    files = (folder / name for name in (_SAVE, _LOG, _BACKUP))
    facts = [file.stat() for file in files if file.is_file()]
    return [number for each in facts if each.st_size for number in (each.st_size, each.st_mtime_ns)]


def read_format_1(folder: Path, stamp: list[int]) -> Found:
    """Raises TooNew, or BoxError if the files cannot be read."""
    if not stamp:
        return Found(origin=_origin(None, stamp))
    log_is_spoiled = has_lost_writes(folder / _SAVE)
    save, backup = read_rows(folder / _SAVE), read_rows(folder / _BACKUP)
    if save.version > 1 and not (backup.version == 1 and (save.version ^ 1).bit_count() == 1):
        words = f"was saved by a newer version of Victory Lane (format {save.version}): upgrade to open it"
        raise TooNew(f"{folder / _SAVE} {words}")
    games, lost_games, games_repaired = _read_past_games(save, backup)
    parts, parts_repaired = _read_parts(save, backup)
    game = _best_game(save, backup, games)
    if not (parts or game or games):
        nothing = Found(origin=_origin(None, stamp))
        is_lost = save.damaged or backup.damaged or log_is_spoiled
        return nothing.with_spoiled(_SAVE).without_the_game() if is_lost else nothing
    saved = Saved(**parts, match=game.match if game else None, last_number=max(games, default=0))
    found = Found(
        saved,
        losses=Losses(from_backup=bool(game and game.from_backup), past_games=lost_games),
        origin=_origin(saved.match, stamp, saved.last_number),
        migrated_games=tuple(games.values()),
        counted_games=saved.last_number,
    )
    had_game = save.steps or any(isinstance(rows.memory, dict) and rows.memory.get("match") for rows in (save, backup))
    if had_game and not game:
        return found.with_spoiled(_SAVE).without_the_game()
    if save.damaged or log_is_spoiled or (game and (game.lost or game.is_pieced_together)):
        return found.in_doubt(_LOG if log_is_spoiled else _SAVE)
    is_repaired = save.version != 1 or games_repaired or parts_repaired or (game and game.spoiled)
    return found.with_spoiled(_SAVE) if is_repaired else found


def merge_rolled_back(folder: Path, present: Found, stamp: list[int]) -> Found:
    """The format 1 files have changed since `present` was made from them. Takes in whatever was played in them."""
    assert present.origin
    unchanged = present._replace(origin=present.origin | {"stamp": stamp})
    try:
        old = read_format_1(folder, stamp)
    except BoxError as error:
        _log.warning("%s", error)
        return present.in_doubt(_SAVE)
    if old.saved and old.saved.match and _has_played_on(old, present.origin):
        return _merge(present, old)
    return unchanged.in_doubt(_SAVE) if old.spoiled else unchanged


def _has_played_on(old: Found, then: codec.Fields) -> bool:
    """Files that have merely gone back in time hold an earlier game, or fewer pops."""
    assert old.origin
    now, number = old.origin, then["progress"][0]
    has_ended_a_game = any(game["number"] >= number for game in old.migrated_games)
    return has_ended_a_game or (now["progress"][:2] >= then["progress"][:2] and now["actions"] != then["actions"])


def _merge(present: Found, old: Found) -> Found:
    """Numbers the rolled-back version's games after those of format 2, whose game in play becomes a past game."""
    assert present.saved
    assert present.origin
    assert old.saved
    assert old.saved.match
    saved, shared_number, shared_actions = present.saved, present.origin["progress"][0], present.origin["actions"]
    games = [game for game in old.migrated_games if game["number"] >= shared_number]
    here, ended = saved.without_just_pop().match, []
    is_untouched = here and _checksum(here.actions) == shared_actions and not here.dice_only
    if here and here.was_played and not is_untouched:
        ended.append(codec.past_game_fields(here))
    if games and not is_untouched and _checksum(codec.read_past_game(games[0]).record.actions) == shared_actions:
        del games[0]  # the game that both versions began with, of which format 2 has at least as much
    first = here.number + len(ended) if here else max(saved.last_number, present.last_number) + 1
    games = [game | {"number": number} for number, game in enumerate(games, first)]
    match = old.saved.match._replace(number=first + len(games))
    merged = present._replace(
        saved=_with_choices_of(old.saved, saved)._replace(match=match, just_pop=None),
        losses=old.losses,
        origin=old.origin,
        migrated_games=(*ended, *games),
        intact_copies=(),
    ).with_spoiled(*old.spoiled)
    return merged.in_doubt() if present.spoiled else merged


def _with_choices_of(old: Saved, saved: Saved) -> Saved:
    """The preferences and answers that format 1 knows are taken from it, as the latest. The others stay."""
    preferences = {name: getattr(old.preferences, name) for name in _FIRST_PREFERENCES}
    answers = {name: getattr(old.answers, name) for name in _FIRST_ANSWERS}
    rules = {**saved.answers.rules, **old.answers.rules}
    return saved._replace(
        preferences=saved.preferences._replace(**preferences),
        answers=saved.answers._replace(**answers, rules=rules, before_die=None),
        from_settings={**saved.from_settings, **old.from_settings},
        answers_played=old.answers_played,
    )


def _origin(match: Match | None, stamp: list[int], last_number: int = 0) -> codec.Fields:
    """What format 2 remembers of the files that it was made from."""
    if match is None:
        return {"stamp": stamp, "progress": [last_number + 1, 0, 0], "actions": 0}
    return {"stamp": stamp, "progress": _progress(match), "actions": _checksum(match.actions)}


def _checksum(actions: Sequence[str]) -> int:
    return crc32("\n".join(actions).encode())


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
            yield _Candidate(match, lost, spoiled=True, is_pieced_together=True)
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
