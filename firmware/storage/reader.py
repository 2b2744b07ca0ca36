"""Reads the newest save in a state folder, and notes what is damaged. The box may be running meanwhile."""

from pathlib import Path

from firmware.errors import BoxError
from firmware.match.past import PastGame
from firmware.match.saved import Saved
from firmware.storage import archive, journal, migration
from firmware.storage.found import Found
from firmware.storage.game_files import read_game_files
from firmware.storage.reconcile import reconcile


def read_saved(folder: Path) -> Saved | None:
    """None where nothing has been saved yet. Raises BoxError."""
    found = find(folder)
    if found.losses.game_in_play:
        raise BoxError(f"the save in {folder} is damaged, and no copy of its newest game can be read")
    return found.saved


def past_games(folder: Path) -> list[PastGame]:
    """The games before the present one, newest first, including any from format 1 that are not yet archived."""
    games = dict(archive.read_archive(folder).games) | {game["number"]: game for game in find(folder).migrated_games}
    return archive.read_games(games[number] for number in sorted(games, reverse=True))


def with_game_in_play(past: list[PastGame], saved: Saved) -> list[PastGame]:
    """Every game that has been played, newest first."""
    match = saved.without_just_pop().match
    if not (match and match.was_played):
        return past
    return [PastGame.of(match), *(game for game in past if game.number != match.number)]


def find(folder: Path) -> Found:
    """Reads the journal, and format 1 if that is newer. Raises TooNew, or BoxError if the files cannot be read."""
    found = read_game_files(folder)
    stamp = migration.stamp_format_1(folder)
    if found.saved is None:
        found = migration.read_format_1(folder, stamp)
        if not (archive.is_empty(folder) or (folder / migration.UNFINISHED).exists()):  # so there were game files once
            found = found.in_doubt(*journal.COPIES) if found.saved else found.without_the_game()
    elif stamp and found.origin and found.origin["stamp"] != stamp:
        found = migration.merge_rolled_back(folder, found, stamp)
    return reconcile(folder, found)


def find_only_past_games(folder: Path) -> Found:
    """As if the game files held nothing but their numbers. It raises what `find` does."""
    return reconcile(folder, read_game_files(folder, only_numbers=True).without_the_game())
