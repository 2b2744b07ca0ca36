"""Opens the save, says what was wrong with it, and keeps both copies of it up to date."""

import json
import logging
import os
from collections.abc import Sequence
from pathlib import Path

from firmware.durable import remove_file, write_file
from firmware.errors import BoxError
from firmware.match.history import Match
from firmware.match.saved import Saved
from firmware.message import Message, message
from firmware.storage import archive, codec, journal, migration
from firmware.storage.found import Found, Losses, TooNew
from firmware.storage.game_files import INDEX_KEY, ORIGIN_KEY
from firmware.storage.reader import find, find_only_past_games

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
        self._unarchived: Sequence[codec.Fields] = ()  # past games that were found outside the archive
        self._refusal = ""  # why the files must not be written, if they must not
        self._awaits_new_game = False  # until one starts, the old files stay, in case of a roll-back

    def load(self, without_the_game: bool = False, without_anything: bool = False) -> tuple[Saved, list[Message]]:
        """What was saved, and what the family should be told about it.

        A box that keeps crashing asks for it `without_the_game`. If that does not help, it asks `without_anything`
        that the game files hold.
        """
        try:
            found = find_only_past_games(self._folder) if without_anything else find(self._folder)
        except SAVE_ERRORS as error:
            _log.warning("%s", error)
            self._refusal = str(error)
            return Saved(), [message("save.too-new" if isinstance(error, TooNew) else "save.unreadable")]
        if without_the_game or without_anything:
            found = _set_game_aside(found)
            notices = [message("save.set-aside"), *_about_past_games(found.losses)]
        elif found.spoiled:
            _log.warning("damaged, out of date or missing in %s: %s", self._folder, ", ".join(found.spoiled))
            losses = [*_about_game_in_play(found.losses), *_about_past_games(found.losses)]
            notices = losses or [message("save.repaired")]
        else:
            notices = []
        self._continue_from(found)
        return found.saved or Saved(), notices

    def write(self, saved: Saved, ended: Sequence[Match] = (), may_repair: bool = True) -> bool:
        """Saves `saved`, and the games that `ended` since the last write. Says whether both copies have it all.

        Raises one of SAVE_ERRORS if neither has. Without `may_repair` it only adds to files, which is cheap to try.
        """
        if self._refusal:
            raise BoxError(self._refusal)
        if self._awaits_new_game and saved.match is None:
            return True
        self._folder.mkdir(parents=True, exist_ok=True)
        if self._unarchived and archive.is_empty(self._folder):
            write_file(self._folder / migration.UNFINISHED, b"")
        if games := [*self._unarchived, *map(codec.past_game_fields, ended)]:
            self._archive.add(games, self._version.revision + 1, codec.counts_of(saved))
            self._unarchived = ()
        version = self._version = self._next_version(saved)
        errors = []
        for copy in self._copies:
            try:
                copy.write(version, may_repair)
            except OSError as error:
                errors.append(error)
        saved_in = sum(bool(copy.holds and copy.holds.id == version.id) for copy in self._copies)
        if not saved_in:
            raise errors[0] if errors else BoxError("the save has yet to be repaired")
        remove_file(self._folder / migration.UNFINISHED)
        if may_repair and self._archive.needs_repair:
            try:
                self._archive.repair()
            except OSError as error:
                _log.warning("the past games cannot be repaired: %s", error)
        return saved_in == len(self._copies) and not self._archive.needs_repair

    def _next_version(self, saved: Saved) -> journal.Version:
        """Returns the last version again if nothing has changed, so that nothing is written."""
        last, memory = self._version, self._memory_of(saved)
        if (
            last.id
            and memory == last.memory
            and (saved.match and saved.match.steps) is (last.match and last.match.steps)
        ):
            return last
        return journal.Version(f"{last.revision + 1}-{self._run_id}", last.revision + 1, memory, saved.match)

    def _memory_of(self, saved: Saved) -> codec.Fields:
        return codec.memory_of(saved) | {ORIGIN_KEY: self._origin, INDEX_KEY: self._archive.index._asdict()}

    def _continue_from(self, found: Found) -> None:
        self._origin, self._unarchived = found.origin, found.migrated_games
        self._archive.index, self._archive.needs_repair = found.past or archive.Index(), found.archive_needs_repair
        self._awaits_new_game = found.losses.game_in_play
        self._version = self._version._replace(revision=found.last_revision)
        for copy in self._copies:
            copy.damaged = copy.path.name in found.spoiled
        if not (found.saved and found.stored and found.intact_copies):
            return
        memory = _as_stored(self._memory_of(found.saved), found.stored.memory)
        self._version = journal.Version(found.stored.id, found.last_revision, memory, found.saved.match)
        for name, entries in found.intact_copies:
            self._copies[journal.COPIES.index(name)].continue_from(self._version, entries)


def _as_stored(memory: codec.Fields, stored: codec.Fields) -> codec.Fields:
    """Opening a save may change parts of it. They get their stored values back, so that the next write has them."""
    plain = json.loads(json.dumps(memory, default=dict))
    return {key: value if plain[key] == stored.get(key) else stored.get(key) for key, value in memory.items()}


def _set_game_aside(found: Found) -> Found:
    """The game in play becomes a past game."""
    saved = found.saved or Saved()
    match = saved.without_just_pop().match
    ended = [codec.past_game_fields(match)] if match and match.was_played else []
    saved = saved.archive_match()._replace(last_number=match.number if match else saved.last_number)
    return found._replace(saved=saved, migrated_games=(*found.migrated_games, *ended)).without_the_game()


def _about_game_in_play(losses: Losses) -> list[Message]:
    if losses.game_in_play:
        return [message("save.new-start")]
    if losses.from_backup:
        return [message("save.from-backup")]
    if losses.moves:
        return [message("save.lost-actions", count=losses.moves)]
    return [message("save.may-be-lost")] if losses.maybe_moves else []


def _about_past_games(losses: Losses) -> list[Message]:
    return [message("save.lost-games", count=losses.past_games)] if losses.past_games else []
