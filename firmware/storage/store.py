"""Opens the save, says what was wrong with it, and keeps both copies of it up to date."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

from firmware.errors import BoxError
from firmware.match.history import Match
from firmware.match.saved import Saved
from firmware.message import Message, message
from firmware.storage import archive, codec, journal
from firmware.storage.found import Found, TooNew
from firmware.storage.lines import set_aside
from firmware.storage.migration import ORIGIN_KEY
from firmware.storage.reader import find

SAVE_ERRORS = (OSError, BoxError)
_log = logging.getLogger(__name__)


class Store:
    """`load` is called once, and then `write` from one thread."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._copies = [journal.Copy(folder / name) for name in journal.COPIES]
        self._archive = archive.Archive(folder)
        self._version = journal.Version("", 0, {}, None)
        self._run_id = os.urandom(4).hex()
        self._origin: codec.Fields | None = None
        self._migrated_games: Sequence[codec.Fields] = ()
        self._refusal = ""  # why the files must not be written, if they must not
        self._awaits_new_game = False  # until one starts, the old files stay, in case of a roll-back

    def load(self, without_the_game: bool = False) -> tuple[Saved, list[Message]]:
        """What was saved, and what the family should be told about it."""
        if without_the_game:
            return self._start_empty(), [message("save.set-aside")]
        try:
            found = find(self._folder)
        except SAVE_ERRORS as error:
            self._refusal = str(error)
            return Saved(), [message("save.too-new" if isinstance(error, TooNew) else "save.unreadable")]
        all_lost, found = found.all_lost, self._check_archive(found)
        if found.spoiled:
            _log.warning("damaged, out of date or missing in %s: %s", self._folder, ", ".join(found.spoiled))
        if all_lost:
            return self._start_empty(), [message("save.new-start"), *_notices(Found(lost_games=found.lost_games))]
        self._continue_from(found)
        return found.saved or Saved(), _notices(found)

    def write(self, saved: Saved, ended: Sequence[Match] = (), may_repair: bool = True) -> bool:
        """Saves `saved`, and the games that `ended` since the last write. Says whether both copies have it all.

        Raises one of SAVE_ERRORS if neither has. Without `may_repair` it only adds to files, which is cheap to try.
        """
        if self._refusal:
            raise BoxError(self._refusal)
        if self._awaits_new_game:
            if saved.match is None:
                return True
            for copy in self._copies:
                set_aside(copy.path)
            self._awaits_new_game = False
        self._folder.mkdir(parents=True, exist_ok=True)
        version = self._version = self._next_version(saved)
        if games := [*self._migrated_games, *map(codec.past_game_fields, ended)]:
            self._archive.add(games, version.revision)
            self._migrated_games = ()
        errors = []
        for copy in self._copies:
            try:
                copy.write(version, may_repair)
            except OSError as error:
                errors.append(error)
        saved_in = sum(bool(copy.holds and copy.holds.id == version.id) for copy in self._copies)
        if not saved_in:
            raise errors[0] if errors else BoxError("the save has yet to be repaired")
        if may_repair and self._archive.needs_repair:
            try:
                self._archive.repair()
            except OSError as error:
                _log.warning("the past games cannot be repaired: %s", error)
        return saved_in == len(self._copies) and not self._archive.needs_repair

    def _next_version(self, saved: Saved) -> journal.Version:
        """Returns the last version again if nothing has changed, so that nothing is written."""
        last, memory = self._version, codec.memory_of(saved) | {ORIGIN_KEY: self._origin}
        if (
            last.id
            and memory == last.memory
            and (saved.match and saved.match.steps) is (last.match and last.match.steps)
        ):
            return last
        return journal.Version(f"{last.revision + 1}-{self._run_id}", last.revision + 1, memory, saved.match)

    def _check_archive(self, found: Found) -> Found:
        if archive.copies_match(self._folder):
            return found
        self._archive.needs_repair = True
        held = archive.read_archive(self._folder)
        return found._replace(spoiled=(*found.spoiled, *held.spoiled), lost_games=found.lost_games + held.lost)

    def _continue_from(self, found: Found) -> None:
        self._origin, self._migrated_games = found.origin, found.migrated_games
        self._version = self._version._replace(revision=found.last_revision)
        for copy in self._copies:
            copy.damaged = copy.path.name in found.spoiled
        if not (found.saved and found.stored):
            return
        memory = codec.memory_of(found.saved) | {ORIGIN_KEY: found.stored.memory.get(ORIGIN_KEY)}
        version = journal.Version(found.stored.id, found.last_revision, memory, found.saved.match)
        self._version = version if not found.lost_actions else version._replace(id="")
        for name, records in found.intact_copies:
            self._copies[journal.COPIES.index(name)].continue_from(version, records)

    def _start_empty(self) -> Saved:
        """An empty save, whose next game is numbered after the past games and the lost one."""
        self._awaits_new_game = True
        past = archive.read_archive(self._folder)
        self._version = self._version._replace(revision=past.last_revision)
        return Saved(last_number=max(past.games, default=0) + 1)


def _notices(found: Found) -> list[Message]:
    notices = []
    if found.from_backup:
        notices.append(message("save.from-backup"))
    elif found.lost_actions:
        notices.append(message("save.lost-actions", count=found.lost_actions))
    elif found.spoiled and not found.lost_games:
        notices.append(message("save.repaired"))
    if found.lost_games:
        notices.append(message("save.lost-games", count=found.lost_games))
    return notices
