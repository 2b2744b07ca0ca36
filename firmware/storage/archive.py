"""The two copies of the past games: a line for each, oldest first."""

import filecmp
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from firmware.durable import write_file
from firmware.storage import codec
from firmware.storage.lines import Lines, append, entry_of, line_of, read_lines, rewrite

COPIES = ("past-a.save", "past-b.save")
GAMES_KEPT = 1000
_TRIM_EVERY = 100  # games


class Contents(NamedTuple):
    games: dict[int, bytes]  # the line of each game that is intact in either copy
    spoiled: list[str]  # the copies that are damaged, or lack more than a power cut explains
    lost: int  # at least this many games
    last_revision: int


def read_archive(folder: Path) -> Contents:
    return _merge(*(read_lines(folder / name) for name in COPIES))


def _merge(first: Lines, second: Lines) -> Contents:
    labels = {line: itemgetter("number", "revision")(entry_of(line)) for line in {*first.intact, *second.intact}}
    games = {labels[line][0]: line for line in sorted(labels, key=labels.__getitem__)}
    games = dict(list(games.items())[-GAMES_KEPT:])
    last_write = max((revision for _, revision in labels.values()), default=0)
    older = {line for line in games.values() if labels[line][1] < last_write}
    spoiled = [
        name
        for name, lines, expected in zip(COPIES, (first, second), (set(games.values()), older), strict=True)
        if lines.damaged or not expected <= set(lines.intact)
    ]
    return Contents(games, spoiled, _count_lost(first, second, len(labels)), last_write)


def _count_lost(first: Lines, second: Lines, found: int) -> int:
    """A damaged line is a lost game unless the other copy makes up for it."""
    if any(lines.intact and not lines.damaged for lines in (first, second)):
        return 0
    return max(max(len(lines.intact) + bool(lines.damaged) for lines in (first, second)) - found, 0)


def past_games(folder: Path) -> list[codec.PastGame]:
    """Newest first. One that this version cannot read is skipped, and stays in the file."""
    games = []
    for line in reversed(read_archive(folder).games.values()):
        with suppress(*codec.MALFORMED):
            games.append(codec.read_past_game(entry_of(line)))
    return games


def is_empty(folder: Path) -> bool:
    return not any((folder / name).exists() for name in COPIES)


def copies_match(folder: Path) -> bool:
    """The quick check at start-up: damage to one copy makes them differ."""
    first, second = (folder / name for name in COPIES)
    filecmp.clear_cache()
    try:
        return filecmp.cmp(first, second, shallow=False)
    except OSError:
        return is_empty(folder)


class Archive:
    def __init__(self, folder: Path) -> None:
        self.needs_repair = False
        self._folder = folder

    def add(self, games: Sequence[codec.Fields], revision: int) -> None:
        """Raises OSError unless one copy, at least, now holds them."""
        data = b"".join(line_of({"format": codec.FORMAT, "revision": revision} | game) for game in games)
        errors = []
        for path in (self._folder / name for name in COPIES):
            try:
                if not path.exists():
                    write_file(path, data)
                else:  # a power cut may have left the last line without its newline
                    append(path, b"\n" + data if self.needs_repair and not read_lines(path).ends_cleanly else data)
            except OSError as error:
                errors.append(error)
        numbers = (game["number"] for game in games)
        self.needs_repair |= bool(errors) or any(each > GAMES_KEPT and each % _TRIM_EVERY == 0 for each in numbers)
        if len(errors) == len(COPIES):
            raise errors[0]

    def repair(self) -> None:
        """Makes both copies hold the newest games that either does. Raises OSError."""
        copies = {self._folder / name: read_lines(self._folder / name) for name in COPIES}
        errors = [lines.error for lines in copies.values() if lines.error]
        wanted = tuple(_merge(*copies.values()).games.values())
        if errors and not wanted:
            raise errors[0]
        for path, lines in sorted(copies.items(), key=lambda copy: len(copy[1].intact)):  # the better one last
            if lines != Lines(wanted):
                rewrite(path, b"".join(wanted), bool(lines.damaged))
        self.needs_repair = False
