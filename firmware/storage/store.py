"""Writes the save, keeps a backup of it, and recovers from damage."""

import logging
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from firmware.durable import replacing, write_file
from firmware.errors import BoxError
from firmware.match.history import Match, Step, steps_in_common
from firmware.match.saved import Saved
from firmware.message import Message, message
from firmware.storage import codec
from firmware.storage.reader import SAVE, Damaged, TooNew, is_damage, read_saved

BACKUP = "backup.sqlite3"
GAMES_KEPT = 1000
WRITES_PER_BACKUP = 40
SAVE_ERRORS = (sqlite3.Error, OSError, BoxError)
_log = logging.getLogger(__name__)


class Store:
    """`load` is called once, and then `write` and `back_up` from one thread. Both raise one of SAVE_ERRORS."""

    def __init__(self, folder: Path) -> None:
        self._path, self._backup = folder / SAVE, folder / BACKUP
        self._database: sqlite3.Connection | None = None
        self._written: Sequence[Step] | None = None  # the steps that the file holds, if that is known
        self._refusal = ""  # why the file must not be touched
        self._damaged = False
        self._since_backup = 0

    @property
    def backup_due(self) -> bool:
        return self._since_backup >= WRITES_PER_BACKUP

    def load(self) -> tuple[Saved, Message | None]:
        """What was saved, and what the family should be told about it."""
        try:
            saved = read_saved(self._path)
        except TooNew as error:
            self._refusal = str(error)
            return Saved(), message("save.too-new")
        except Damaged as error:
            _log.warning("%s", error)
            self._damaged = True
            return self._from_backup()
        except (BoxError, OSError) as error:
            self._refusal = str(error)
            return Saved(), message("save.unreadable")
        if saved is None:
            return self._from_backup() if self._backup.exists() and self._path.exists() else (Saved(), None)
        self._written = saved.match.steps[:-1] if saved.match else ()  # the last may be a stop that has no row yet
        return saved, None

    def write(self, saved: Saved, ended: Sequence[Match] = ()) -> None:
        """Makes the file hold `saved`, with the games that `ended` since the last write, or changes nothing."""
        if self._refusal:
            raise BoxError(self._refusal)
        try:
            database = self._open()
            database.execute("BEGIN IMMEDIATE")
            self._write(database, saved, ended)
            database.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
            self._failed(error)
            raise
        self._written = saved.match.steps if saved.match else ()
        self._since_backup += WRITES_PER_BACKUP if ended or not self._backup.exists() else 1

    def back_up(self) -> None:
        """Replaces the backup, but only with a copy that has been checked."""
        self._since_backup = 0
        try:
            with replacing(self._backup) as draft, closing(sqlite3.connect(draft)) as copy:
                self._open().backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                if copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise sqlite3.DatabaseError("the save fails its check")
        except (sqlite3.Error, OSError) as error:
            self._failed(error)
            raise

    def close(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.close()
        self._database = None

    def _from_backup(self) -> tuple[Saved, Message]:
        self._damaged = True
        with suppress(BoxError, OSError):
            if saved := read_saved(self._backup):
                return saved, message("save.from-backup")
        return Saved(), message("save.new-start")

    def _failed(self, error: Exception) -> None:
        self._damaged = self._damaged or (isinstance(error, sqlite3.Error) and is_damage(error))
        self._written = None
        if self._damaged:
            with suppress(OSError):
                self._set_aside(self._path)  # before closing, which would fold the log into it and delete it
        self.close()

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if self._damaged:
                self._recover()
            self._database = sqlite3.connect(self._path, timeout=2, isolation_level=None, check_same_thread=False)
            self._database.execute("PRAGMA synchronous = FULL")
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA wal_autocheckpoint = 200")
        return self._database

    def _recover(self) -> None:
        """Starts the file again from the backup, for the earlier games that it holds."""
        self._set_aside(self._path)
        try:
            if read_saved(self._backup):
                write_file(self._path, self._backup.read_bytes())
        except (Damaged, TooNew):
            self._set_aside(self._backup)
        self._damaged, self._written = False, None

    def _set_aside(self, path: Path) -> None:
        names = (path.with_name(f"damaged-{number}-{path.name}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        for ending in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                os.rename(f"{path}{ending}", f"{aside}{ending}")

    def _write(self, database: sqlite3.Connection, saved: Saved, ended: Sequence[Match]) -> None:
        if database.execute("PRAGMA user_version").fetchone()[0] == 0:
            for statement in (*codec.SCHEMA, f"PRAGMA user_version = {codec.FORMAT}"):
                database.execute(statement)
        if ended:
            database.executemany("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?)", map(codec.game_row, ended))
            oldest = "SELECT number FROM games ORDER BY number DESC LIMIT 1 OFFSET ?"
            database.execute(f"DELETE FROM games WHERE number <= ({oldest})", (GAMES_KEPT,))
        steps = saved.match.steps if saved.match else ()
        kept = steps_in_common(self._written or (), steps)
        database.execute("DELETE FROM steps WHERE number >= ?", (kept,))
        rows = (codec.step_row(number, steps[number]) for number in range(kept, len(steps)))
        database.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", rows)
        database.execute("INSERT OR REPLACE INTO box VALUES (1, ?)", (codec.memory_row(saved),))
