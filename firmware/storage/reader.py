"""Reads a save without changing it, also while the box is writing to it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from firmware.errors import BoxError
from firmware.match.saved import Saved
from firmware.storage import codec

SAVE = "save.sqlite3"


class Damaged(BoxError):
    """The file is not a whole save."""


class TooNew(BoxError):
    """A later release wrote the file."""


def is_damage(error: sqlite3.Error) -> bool:
    """Whether SQLite blames what is in the file, rather than the disk or the permissions."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


def read_saved(path: Path) -> Saved | None:
    """None where nothing has been saved yet."""
    with _reading(path) as database:
        row = database and database.execute("SELECT memory FROM box").fetchone()
        if not (database and row):
            return None
        return codec.read_saved(row[0], database.execute("SELECT action, position, events FROM steps ORDER BY number"))


def past_games(path: Path, number: int | None = None) -> list[codec.PastGame]:
    """The games before the present one, newest first; or just the one with that number."""
    query = "SELECT number, setup, position, faces, actions FROM games WHERE ?1 IS NULL OR number = ?1 ORDER BY 1 DESC"
    with _reading(path) as database:
        return [codec.read_game(row) for row in database.execute(query, (number,))] if database else []


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    try:
        with path.open("rb") as file:
            header = file.read(64)
    except (FileNotFoundError, NotADirectoryError):
        yield None
        return
    try:
        if header.startswith(b"SQLite format 3\0"):
            _check_format(path, int.from_bytes(header[60:64]))  # before SQLite may put files beside it
        with closing(_connect(path)) as database:
            database.execute("BEGIN")
            version = database.execute("PRAGMA user_version").fetchone()[0]
            _check_format(path, version)
            empty = database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0
            yield None if empty and not version else database
    except sqlite3.Error as error:
        raise (Damaged if is_damage(error) else BoxError)(f"{path} cannot be read: {error}") from None
    except codec.MALFORMED as error:
        raise Damaged(f"{path} is damaged: {error}") from None


def _check_format(path: Path, version: int) -> None:
    if version > codec.FORMAT:
        raise TooNew(f"{path} was saved by a newer version of Victory Lane (format {version}): upgrade to open it")


def _connect(path: Path) -> sqlite3.Connection:
    """Even to read, SQLite makes an index file beside the save, which a full or read-only card refuses.

    Nothing can be writing on such a card, so the save is then read without locks and with the index in memory.
    """
    try:
        return _opened(path, "", "NORMAL")
    except sqlite3.Error as error:
        if is_damage(error) or error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
    return _opened(path, "&vfs=unix-none" if os.path.exists(f"{path}-wal") else "&immutable=1", "EXCLUSIVE")


def _opened(path: Path, options: str, locking: str) -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro{options}", uri=True, isolation_level=None)
    try:
        database.execute(f"PRAGMA locking_mode = {locking}")
        database.execute("PRAGMA user_version")
    except sqlite3.Error:
        database.close()
        raise
    return database
