"""The two copies of the past games: a record for each, oldest first."""

import filecmp
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from firmware.durable import write_file
from firmware.storage import codec
from firmware.storage.lines import Lines, append, line_of, read_lines, record_of, rewrite

COPIES = ("past-a.save", "past-b.save")
GAMES_KEPT = 1000
_TRIM_EVERY = 100  # games


class Held(NamedTuple):
    games: dict[int, bytes]  # the line of each game that either copy holds whole
    spoiled: list[str]  # the copies that are damaged, or lack more than a power cut explains
    lost: int  # games, at the least
    last_revision: int


def read_archive(folder: Path) -> Held:
    return _held(*(read_lines(folder / name) for name in COPIES))


def _held(first: Lines, second: Lines) -> Held:
    ages = {line: itemgetter("number", "revision")(record_of(line)) for line in {*first.whole, *second.whole}}
    games = {ages[line][0]: line for line in sorted(ages, key=ages.__getitem__)}
    games = dict(list(games.items())[-GAMES_KEPT:])
    last_write = max((revision for _, revision in ages.values()), default=0)
    settled = {line for line in games.values() if ages[line][1] < last_write}
    spoiled = [
        name
        for name, lines, due in zip(COPIES, (first, second), (set(games.values()), settled), strict=True)
        if lines.damaged or not due <= set(lines.whole)
    ]
    return Held(games, spoiled, _lost(first, second, len(ages)), last_write)


def _lost(first: Lines, second: Lines, found: int) -> int:
    """A damaged line is a lost game unless the other copy makes up for it."""
    if any(lines.whole and not lines.damaged for lines in (first, second)):
        return 0
    return max(max(len(lines.whole) + bool(lines.damaged) for lines in (first, second)) - found, 0)


def past_games(folder: Path) -> list[codec.PastGame]:
    """Newest first. One that this version cannot make sense of is passed over, and stays in the file."""
    games = []
    for line in reversed(read_archive(folder).games.values()):
        with suppress(*codec.MALFORMED):
            games.append(codec.read_past_game(record_of(line)))
    return games


def is_empty(folder: Path) -> bool:
    return not any((folder / name).exists() for name in COPIES)


def are_alike(folder: Path) -> bool:
    """The quick check at start-up: damage to one copy makes them differ."""
    first, second = (folder / name for name in COPIES)
    filecmp.clear_cache()
    try:
        return filecmp.cmp(first, second, shallow=False)
    except OSError:
        return is_empty(folder)


class Archive:
    def __init__(self, folder: Path) -> None:
        self.needs_mending = False
        self._folder = folder

    def add(self, games: Sequence[codec.Fields], revision: int) -> None:
        """Raises OSError unless one copy, at least, has taken them."""
        data = b"".join(line_of({"format": codec.FORMAT, "revision": revision} | game) for game in games)
        errors = []
        for path in (self._folder / name for name in COPIES):
            try:
                if not path.exists():
                    write_file(path, data)
                else:  # after a line that was never finished, a new one must be begun
                    append(path, b"\n" + data if self.needs_mending and not read_lines(path).ends_whole else data)
            except OSError as error:
                errors.append(error)
        numbers = (game["number"] for game in games)
        self.needs_mending |= bool(errors) or any(each > GAMES_KEPT and each % _TRIM_EVERY == 0 for each in numbers)
        if len(errors) == len(COPIES):
            raise errors[0]

    def mend(self) -> None:
        """Makes both copies hold the newest games that either does. Raises OSError."""
        copies = {self._folder / name: read_lines(self._folder / name) for name in COPIES}
        errors = [lines.error for lines in copies.values() if lines.error]
        wanted = tuple(_held(*copies.values()).games.values())
        if errors and not wanted:
            raise errors[0]
        for path, lines in sorted(copies.items(), key=lambda copy: len(copy[1].whole)):  # the better one last
            if lines != Lines(wanted):
                rewrite(path, b"".join(wanted), bool(lines.damaged))
        self.needs_mending = False
