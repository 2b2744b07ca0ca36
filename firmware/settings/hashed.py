"""Finds settings that do not apply because their line, or their heading's, still starts with #."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from firmware.settings.keys import keys_of
from firmware.settings.reader import Place, Reading, reading
from firmware.textfile import TextError

_HASHED = r"\s*#\s*(?:(\[[\w. -]+\])\s*|(\w[\w. -]*=.*))"
_MOST_HASHED = 300  # several templates' worth; each takes a reading, and the box has a game to start


class _Hashed(NamedTuple):
    line: int
    table: str
    statement: str  # empty for a heading

    def values(self) -> list[tuple[Place, Any]]:
        """What the line would set. Prose that happens to hold an equals sign sets nothing."""
        return list(reading(f"[{self.table}]\n{self.statement}" if self.table else self.statement).values.items())


def template() -> str:
    return Path(__file__).with_name("template.toml").read_text(encoding="ascii")


def hashed_settings(text: str, found: Reading, earlier: str = "") -> list[TextError]:
    """Leaves out the template's examples, a key that another line sets, and all that the `earlier` text held.

    So a setting that once applied can be turned off with a #.
    """
    before, blank = reading(earlier), template()
    known = [*_hashed(blank, reading(blank)), *_hashed(earlier, before)]
    seen = {(old.table, old.statement) for old in known}
    hashed = list(_hashed(text, found))
    new = [row for row in hashed if row.statement and (row.table, row.statement) not in seen]
    # Reading a value loads tomllib and the engine, which a start with nothing new does not wait for.
    excused = [*before.values.items(), *(value for old in known for value in old.values())] if new else []
    doubts = [
        TextError(f"{key} is not set while its line starts with #: delete the #, or the line", row.line)
        for row in new
        for (table, key), value in row.values()[:1]
        if (table, key) not in found.values and ((table, key), value) not in excused
    ]
    doubts += [
        TextError(f"[{heading.table}] starts with #, so {key} counts for [{table}]", heading.line)
        for heading, (table, key) in _under_hashed_headings(hashed, found)
        if (heading.table, "") not in seen or (table, key) not in before.values
    ]
    return sorted(doubts, key=lambda doubt: doubt.line or 0)


def _hashed(text: str, found: Reading) -> Iterator[_Hashed]:
    table, last = "", 0
    matches = ((line, re.fullmatch(_HASHED, row)) for line, row in enumerate(text.split("\n"), 1))
    for line, match in islice(((line, match) for line, match in matches if match), _MOST_HASHED):
        table = next((found.headings[above] for above in range(line, last, -1) if above in found.headings), table)
        last = line
        if match[2]:
            yield _Hashed(line, table, match[2].strip())
        elif (named := reading(match[1]).headings.get(1, "rules")) != "rules":
            table = named
            yield _Hashed(line, table, "")


def _under_hashed_headings(hashed: list[_Hashed], found: Reading) -> Iterator[tuple[_Hashed, Place]]:
    """Some keys are in several tables, so that they are no mistake under the heading before."""
    headings = {row.line: row for row in hashed if not row.statement}
    for (table, key), line in found.lines.items():
        above = max((start for start in (*headings, *found.headings) if start < line), default=0)
        if (heading := headings.get(above)) and heading.table != table and key in keys_of(heading.table):
            yield heading, (table, key)
