"""Reads the newest save in a state folder, and notes what is damaged. The box may be running meanwhile."""

from itertools import pairwise
from pathlib import Path

from firmware.errors import BoxError
from firmware.match.saved import Saved
from firmware.storage import archive, codec, journal, migration
from firmware.storage.found import Found, TooNew
from firmware.storage.lines import Entry, Lines, entry_of, read_lines


def read_saved(folder: Path) -> Saved | None:
    """None where nothing has been saved yet. Raises BoxError."""
    found = find(folder)
    if found.all_lost:
        raise BoxError(f"the save in {folder} is damaged, and no copy of it can be read")
    return found.saved


def past_games(folder: Path) -> list[codec.PastGame]:
    """The games before the present one, newest first, including any from format 1 that are not yet archived."""
    games = {game.number: game for game in archive.past_games(folder)}
    games |= {fields["number"]: codec.read_past_game(fields) for fields in find(folder).migrated_games}
    return [games[number] for number in sorted(games, reverse=True)]


def find(folder: Path) -> Found:
    """Reads the journal, and format 1 if that is newer. Raises TooNew, or BoxError if the files cannot be read."""
    found = _read_journal(folder)
    stamp = migration.stamp_format_1(folder)
    has_no_journal = not (found.saved or found.spoiled)
    if stamp and (has_no_journal or (found.origin and found.origin["stamp"] != stamp)):
        found = migration.migrate(folder, found, stamp)
    elif has_no_journal and not archive.is_empty(folder):
        found = found._replace(spoiled=journal.COPIES)
    elif has_no_journal:
        found = found._replace(origin=migration.origin_without_a_game(stamp))
    return found


def _read_journal(folder: Path) -> Found:
    copies = {name: read_lines(folder / name) for name in journal.COPIES}
    if all(lines.missing for lines in copies.values()):
        return Found()
    entries = {line: entry_of(line) for line in {line for lines in copies.values() for line in lines.intact}}
    if (number := max((entry["format"] for entry in entries.values()), default=0)) > codec.FORMAT:
        raise TooNew(f"{folder} was saved by a newer version of Victory Lane (format {number}): upgrade to open it")
    if not entries and (errors := [lines.error for lines in copies.values() if lines.error]):
        raise BoxError(f"{errors[0].filename} cannot be read: {errors[0].strerror}")
    last_revision = max((entry["revision"] for entry in entries.values()), default=0)
    try:
        stored = journal.newest(entries.values())
        saved = stored and codec.read_saved(stored.memory, stored.rows, stored.earlier)
    except codec.MALFORMED:
        stored = saved = None
    if not (stored and saved):
        return Found(spoiled=journal.COPIES, last_revision=last_revision)
    behind = {
        name: _writes_behind(lines, [entries[line] for line in lines.intact], stored) for name, lines in copies.items()
    }
    first, second = journal.COPIES
    allowed = {first: 0, second: 1}  # a power cut between the two writes leaves the second copy one behind
    spoiled = tuple(name for name in copies if behind[name] > allowed[name])
    intact = tuple(
        (name, len(lines.intact)) for name, lines in copies.items() if not behind[name] and lines.ends_cleanly
    )
    lost = last_revision - stored.revision
    if len(spoiled) == len(copies) and not any(lines.intact and lines.ends_cleanly for lines in copies.values()):
        lost += 1
    origin = stored.memory.get(migration.ORIGIN_KEY)
    return Found(saved, spoiled, lost, origin=origin, stored=stored, intact_copies=intact, last_revision=last_revision)


def _writes_behind(lines: Lines, entries: list[Entry], stored: journal.Stored) -> int:
    """How many writes a copy lacks. A damaged copy counts as lacking more than were ever made."""
    if lines.missing:
        return stored.revision
    is_unbroken = all(entry["after"] == last["id"] for last, entry in pairwise(entries))
    if lines.damaged or not (entries and entries[0]["after"] is None and is_unbroken):
        return stored.revision + 1
    return 0 if entries[-1]["id"] == stored.id else max(stored.revision - int(entries[-1]["revision"]), 1)
