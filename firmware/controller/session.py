"""Holds what the box remembers, and tracks how much of it has been saved and how much has been shown."""

from collections.abc import Callable
from random import Random

from firmware.commentary.commentator import commentate
from firmware.controller.pop_timer import PopTimer
from firmware.match.commands import GameCommand, SetPreference
from firmware.match.history import Match
from firmware.match.perform import RollDie, perform, trim_history
from firmware.match.saved import Activity, Saved, Snapshot

SAVE_PATIENCE = 10.0  # if a save takes longer than this, the box plays on without it

Save = Callable[[int, Saved], None]  # takes a revision, and must not block


class Session:
    def __init__(self, saved: Saved, save: Save, roll_die: RollDie, chance: Random, now: float) -> None:
        self.saved = saved
        self.revision = 0  # counts everything that is handed to the save
        self.has_backup = True  # the last save wrote both of its copies
        self._save, self._roll_die, self._chance = save, roll_die, chance
        self._pop_timer = PopTimer()
        self._boot_id, self._commands_played = chance.getrandbits(48), 0
        self._written_revision, self._written_at = 0, now
        self.shown = Snapshot(self.stamp, saved, saving=True)
        self._start_saving()

    @property
    def stamp(self) -> str:
        """Names the position. No other position ever has the same stamp."""
        return f"{self._boot_id:x}-{self._commands_played}"

    def play(self, command: GameCommand, now: float) -> Match | None:
        """Returns the match as it was before. `shown` does not change until `show` is called. Raises Refused."""
        before = trim_history(self.saved, command)
        after = commentate(command, before, perform(before, command, self._roll_die, self._chance))
        self.saved = self._pop_timer.learn(command, after, now)
        self._commands_played += 1
        self._start_saving()
        return before.in_play

    def can_show_at(self, revision: int, played_at: float) -> float:
        """When that revision was written, or else when to stop waiting for it."""
        if not self.shown.saving:
            return played_at
        return self._written_at if self._written_revision >= revision else played_at + SAVE_PATIENCE

    def show(self, revision: int) -> None:
        saving = self.shown.saving and self._written_revision >= revision
        self.shown = Snapshot(self.stamp, self.saved, saving, self.shown.activity)

    def set_preference(self, command: SetPreference) -> None:
        """A preference shows at once, without waiting for the save."""
        preferences = command.apply(self.saved.preferences)
        self.saved = self.saved._replace(preferences=preferences)
        self.shown = self.shown._replace(saved=self.shown.saved._replace(preferences=preferences))
        self._start_saving()

    def set_activity(self, activity: Activity) -> None:
        if activity != self.shown.activity:
            self.shown = self.shown._replace(activity=activity)

    def note_podium_shown(self) -> None:
        if (match := self.saved.match) and match.ending_untold:
            self.saved = self.saved._replace(match=match._replace(ending_untold=False))
            self._start_saving()

    def finish_save(self, revision: int, copies: int, now: float) -> None:
        self.has_backup, worked = copies > 1, copies > 0
        self._written_revision, self._written_at = max(revision, self._written_revision), now
        if worked != self.shown.saving:
            self.shown = self.shown._replace(saving=worked)

    def _start_saving(self) -> None:
        self.revision += 1
        self._save(self.revision, self.saved)
