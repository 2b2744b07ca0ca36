"""What was found in a state folder."""

from typing import NamedTuple

from firmware.errors import BoxError
from firmware.match.saved import Saved
from firmware.storage import codec, journal


class TooNew(BoxError):
    """A later release wrote the save."""


class Found(NamedTuple):
    saved: Saved | None = None  # None if nothing has been saved, or if all of it is lost
    spoiled: tuple[str, ...] = ()  # the files that are damaged, out of date or missing
    lost_actions: int = 0  # at least this many
    lost_games: int = 0
    from_backup: bool = False  # the game came from format 1's backup, so an unknown number of actions are lost
    origin: codec.Fields | None = None  # the state of the format 1 files when they were last read
    migrated_games: tuple[codec.Fields, ...] = ()  # past games from format 1 that are not yet in the archive
    stored: journal.Stored | None = None  # `saved` as the journal holds it
    intact_copies: tuple[tuple[str, int], ...] = ()  # each undamaged, up-to-date copy, and how many entries it has
    last_revision: int = 0

    @property
    def all_lost(self) -> bool:
        return self.saved is None and bool(self.spoiled)
