"""Keeps what the box remembers, and knows how much of it has been saved and how much has been shown."""

from random import Random

from firmware.controller.outlets import Outlets
from firmware.match.commands import GameCommand, Prefer
from firmware.match.history import Match
from firmware.match.perform import Die, perform, trim_history
from firmware.match.saved import Activity, Saved, Snapshot

SAVE_PATIENCE = 10.0  # a card that takes longer than this is not saving


class Keeper:
    def __init__(self, saved: Saved, outlets: Outlets, die: Die, chance: Random, now: float) -> None:
        self.saved = saved
        self.backed_up = True
        self.revision = 0  # counts everything that is handed to the save
        self._outlets, self._die, self._chance = outlets, die, chance
        self._boot, self._changes = chance.getrandbits(48), 0
        self._written_revision, self._written_at = 0, now
        self._save()
        self._publish(Snapshot(self.stamp, saved, saving=True))

    @property
    def stamp(self) -> str:
        """Names the position, and is never used again."""
        return f"{self._boot:x}-{self._changes}"

    @property
    def saving(self) -> bool:
        return self._shown.saving

    def prefer(self, command: Prefer) -> None:
        """A preference shows at once."""
        self.saved = perform(self.saved, command, self._die, self._chance)
        self._save()
        self._publish(self._shown._replace(saved=self._shown.saved._replace(preferences=self.saved.preferences)))

    def ending_told(self) -> None:
        if (match := self.saved.match) and match.ending_untold:
            self.saved = self.saved._replace(match=match._replace(ending_untold=False))
            self._save()

    def busy_with(self, activity: Activity) -> None:
        if activity != self._shown.activity:
            self._publish(self._shown._replace(activity=activity))

    def play(self, command: GameCommand) -> Match | None:
        """Returns the match as the command found it. The result is not published until `show`. Raises Refused."""
        before = trim_history(self.saved, command)
        self.saved = perform(before, command, self._die, self._chance)
        self._changes += 1
        self._save()
        return before.in_play

    def safe_at(self, revision: int, since: float) -> float:
        """When a revision may be shown that was handed to the save at `since`."""
        if not self.saving:
            return since
        return self._written_at if self._written_revision >= revision else since + SAVE_PATIENCE

    def show(self, revision: int) -> None:
        saving = self.saving and self._written_revision >= revision
        self._publish(Snapshot(self.stamp, self.saved, saving, self._shown.activity._replace(rolling=False)))

    def save_ended(self, revision: int, copies: int, now: float) -> None:
        self.backed_up, worked = copies > 1, copies > 0
        self._written_revision, self._written_at = max(revision, self._written_revision), now
        if worked != self.saving:
            self._publish(self._shown._replace(saving=worked))

    def _save(self) -> None:
        self.revision += 1
        self._outlets.save(self.revision, self.saved)

    def _publish(self, snapshot: Snapshot) -> None:
        self._shown = snapshot
        self._outlets.publish(snapshot)
