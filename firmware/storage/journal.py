"""The two copies of the game in play. Each begins with a record of everything, and then has one for each change."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from firmware.match.compacting import FEWEST_WHOLE, compact
from firmware.match.history import Match, steps_in_common
from firmware.storage import codec
from firmware.storage.lines import Record, append, line_of, rewrite

COPIES = ("game-a.save", "game-b.save")  # they are written in this order
WHOLE_STEPS = 100  # in a record of the whole game; the steps before them are only actions
MOST_RECORDS = 200  # after so many, a copy is begun afresh


class Stored(NamedTuple):
    """What a run of records comes to."""

    id: str
    revision: int
    memory: codec.Fields
    rows: Sequence[Any]
    earlier: codec.Fields | None


def newest(records: Iterable[Record]) -> Stored | None:
    """The furthest that whole records lead without a gap. They may come from either copy."""
    reached: dict[str, Stored] = {}
    stored = None
    for record in sorted(records, key=lambda record: record["revision"]):
        if record["after"] is None:
            stored = reached[record["id"]] = _changed(Stored("", 0, {}, (), None), record)
        elif record["after"] in reached:
            stored = reached[record["id"]] = _changed(reached[record["after"]], record)
    return stored


def _changed(was: Stored, record: Record) -> Stored:
    rows, earlier = record["steps"], record.get("earlier")
    if record["drop"] is not None:
        rows, earlier = [*was.rows[: len(was.rows) - record["drop"]], *rows], was.earlier
    return Stored(record["id"], record["revision"], was.memory | record["memory"], rows, earlier)


class Version(NamedTuple):
    """What is to be saved, or has been."""

    id: str  # no other version has it, not even after a loss
    revision: int
    memory: codec.Fields
    match: Match | None


class Copy:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.holds: Version | None = None  # None if the file cannot be added to
        self.damaged = False  # so it is set aside before it is begun afresh
        self._records = self._whole_steps = 0

    def found_holding(self, version: Version, records: int) -> None:
        self.holds, self._records = version, records
        self._whole_steps = len(version.match.steps) if version.match else 0

    def write(self, version: Version, may_begin_afresh: bool) -> None:
        """Raises OSError. Beginning afresh takes room for a second file, so without that the copy just grows."""
        if may_begin_afresh and (self.holds is None or self._records >= MOST_RECORDS):
            try:
                self._begin_afresh(version)
            except OSError:
                if self.holds is None:
                    raise
                self._records = 0
        if self.holds and self.holds.id != version.id:
            self._add(self.holds, version)

    def _begin_afresh(self, version: Version) -> None:
        steps = _whole_game(version.match)
        rewrite(self.path, line_of(_heading(version, None) | {"memory": version.memory} | steps), self.damaged)
        self.damaged = False
        self.holds, self._records, self._whole_steps = version, 1, len(steps["steps"])

    def _add(self, held: Version, version: Version) -> None:
        memory = {key: value for key, value in version.memory.items() if held.memory.get(key) != value}
        steps = self._new_steps(held.match, version.match) or _whole_game(version.match)
        try:
            append(self.path, line_of(_heading(version, held.id) | {"memory": memory} | steps))
        except FileNotFoundError:
            self.holds = None
            raise
        kept = 0 if steps["drop"] is None else self._whole_steps - steps["drop"]
        self.holds, self._records, self._whole_steps = version, self._records + 1, kept + len(steps["steps"])

    def _new_steps(self, old: Match | None, new: Match | None) -> Record | None:
        """None where too little of what the copy holds would be left."""
        if not (old and new and old.game is new.game and old.earlier is new.earlier):
            return None
        kept = steps_in_common(old.steps, new.steps)
        drop, added = len(old.steps) - kept, new.steps[kept:]
        if len(added) > WHOLE_STEPS or self._whole_steps - drop < min(FEWEST_WHOLE, kept):
            return None
        return {"drop": drop, "steps": list(map(codec.step_row, added))}


def _heading(version: Version, after: str | None) -> Record:
    return {"format": codec.FORMAT, "revision": version.revision, "id": version.id, "after": after}


def _whole_game(match: Match | None) -> Record:
    match = match and compact(match, WHOLE_STEPS)
    steps = list(map(codec.step_row, match.steps)) if match else []
    return {"drop": None, "steps": steps, "earlier": codec.earlier_fields(match.earlier) if match else None}
