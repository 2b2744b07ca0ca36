"""Finds the best that a state folder holds, and what is wrong with it. The box may be running meanwhile."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from firmware.errors import BoxError
from firmware.match.saved import Saved
from firmware.storage import archive, codec, journal
from firmware.storage.lines import Lines, Record, read_lines, record_of

FORMAT_1 = ("save.sqlite3", "save.sqlite3-wal", "backup.sqlite3")
ORIGIN = "format_1"  # the key under which the memory says what it was migrated from


class TooNew(BoxError):
    """A later release wrote the save."""


class Found(NamedTuple):
    saved: Saved | None = None  # None if nothing has been saved, or if all of it is lost
    spoiled: tuple[str, ...] = ()  # the files that are damaged, out of date or missing
    lost_actions: int = 0  # at the least
    lost_games: int = 0
    from_backup: bool = False  # of format 1, which cannot tell how much came after it
    origin: codec.Fields | None = None
    migrated_games: tuple[codec.Fields, ...] = ()  # past games that the archive has yet to take
    stored: journal.Stored | None = None  # `saved` as the copies have it
    sound: tuple[tuple[str, int], ...] = ()  # the copies that hold just that, and how many records each has
    last_revision: int = 0

    @property
    def all_lost(self) -> bool:
        return self.saved is None and bool(self.spoiled)


def read_saved(folder: Path) -> Saved | None:
    """None where nothing has been saved yet. Raises BoxError."""
    found = find(folder)
    if found.all_lost:
        raise BoxError(f"the save in {folder} is damaged, and no copy of it can be read")
    return found.saved


def past_games(folder: Path) -> list[codec.PastGame]:
    """The games before the present one, newest first, also while a migration could not be written."""
    games = {game.number: game for game in archive.past_games(folder)}
    games |= {fields["number"]: codec.read_past_game(fields) for fields in find(folder).migrated_games}
    return [games[number] for number in sorted(games, reverse=True)]


def find(folder: Path) -> Found:
    """Raises TooNew, and BoxError if the save may not be read."""
    found = _in_copies(folder)
    stamp = _stamp(folder)
    is_first = not (found.saved or found.spoiled)
    if stamp and (is_first or (found.origin and found.origin["stamp"] != stamp)):
        from firmware.storage.migration import migrated  # loads SQLite

        found = migrated(folder, found, stamp)
    elif is_first and not archive.is_empty(folder):
        found = found._replace(spoiled=journal.COPIES)
    elif is_first:
        found = found._replace(origin=origin_without_a_game(stamp))
    return found


def origin_without_a_game(stamp: list[int]) -> codec.Fields:
    return {"stamp": stamp, "progress": [0, 0, 0], "actions": 0}


def _stamp(folder: Path) -> list[int]:
    """Changes whenever a version that writes format 1 has run."""
    files = (folder / name for name in FORMAT_1)
    facts = [file.stat() for file in files if file.is_file()]
    return [number for each in facts if each.st_size for number in (each.st_size, each.st_mtime_ns)]


def _in_copies(folder: Path) -> Found:
    copies = {name: read_lines(folder / name) for name in journal.COPIES}
    if all(lines.missing for lines in copies.values()):
        return Found()
    records = {line: record_of(line) for line in {line for lines in copies.values() for line in lines.whole}}
    if (number := max((record["format"] for record in records.values()), default=0)) > codec.FORMAT:
        raise TooNew(f"{folder} was saved by a newer version of Victory Lane (format {number}): upgrade to open it")
    if not records and (errors := [lines.error for lines in copies.values() if lines.error]):
        raise BoxError(f"{errors[0].filename} cannot be read: {errors[0].strerror}")
    last_revision = max((record["revision"] for record in records.values()), default=0)
    try:
        stored = journal.newest(records.values())
        saved = stored and codec.read_saved(stored.memory, stored.rows, stored.earlier)
    except codec.MALFORMED:
        stored = saved = None
    if not (stored and saved):
        return Found(spoiled=journal.COPIES, last_revision=last_revision)
    behind = {name: _behind(lines, [records[line] for line in lines.whole], stored) for name, lines in copies.items()}
    first, second = journal.COPIES
    spoiled = tuple(name for name, excused in ((first, 0), (second, 1)) if behind[name] > excused)  # by a power cut
    sound = tuple((name, len(lines.whole)) for name, lines in copies.items() if not behind[name] and lines.ends_whole)
    lost = last_revision - stored.revision
    if len(spoiled) == len(copies) and not any(lines.whole and lines.ends_whole for lines in copies.values()):
        lost += 1
    origin = stored.memory.get(ORIGIN)
    return Found(saved, spoiled, lost, origin=origin, stored=stored, sound=sound, last_revision=last_revision)


def _behind(lines: Lines, records: list[Record], stored: journal.Stored) -> int:
    """By how many writes; a copy that cannot be read from end to end is behind by more than were ever made."""
    if lines.missing:
        return stored.revision
    follow = all(record["after"] == last["id"] for last, record in pairwise(records))
    if lines.damaged or not (records and records[0]["after"] is None and follow):
        return stored.revision + 1
    return 0 if records[-1]["id"] == stored.id else max(stored.revision - int(records[-1]["revision"]), 1)
