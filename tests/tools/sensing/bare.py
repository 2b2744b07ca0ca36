"""The box's table, presses and scanner on a fake clock, with no panel, pins or save. It is quick enough for a sweep."""

from math import inf
from random import Random

from firmware.desktop.chip_model import ChipModel
from firmware.devices.scanner import SCAN_SECONDS, Scanner
from firmware.match.saved import Saved
from firmware.settings.answers import with_settings
from firmware.table.following import Following
from firmware.table.gestures import Gesture
from firmware.table.keeper import Keeper
from firmware.table.outlets import Outlets, Wiring
from firmware.table.presses import Presses
from firmware.table.table import Table

SAVE_SECONDS = 0.1


class BareBox:
    """It has those parts of the rig's interface that hands use."""

    def __init__(self, settings, seed):
        self.now, self.chip, chance = 100.0, ChipModel(), Random(seed)
        self._saves, self._readings, self._scan_at = [], (None, None), self.now
        wiring = Wiring(settings.pins, settings.panel, settings.board, lambda: None)
        outlets = Outlets(self._save, lambda snapshot: None, lambda *sounds: None, wiring, ("en",))
        keeper = Keeper(with_settings(Saved(), settings), outlets, chance.choice, chance, self.now)
        self.table = Table(keeper, settings.table, outlets, chance, (), self.now)
        self._presses = Presses(self.table, settings.table.hold_seconds, lambda counts: None)
        self._presses.following = self._following = Following(self.table)
        self._scanner = Scanner(self)
        self._scanner.watch(self._felt)

    def read(self):
        self._readings = self._readings[1], self.chip.magnets
        return self.chip.magnets

    def wait(self, seconds):
        end = self.now + seconds
        while (due := max(min(self._acts_at(), self._scans_at()), self.now)) <= end:
            self.now = due
            if due >= self._scans_at():
                self._scan_at = due + self._scanner.serve()
            if due >= self._acts_at():
                self._tick()
        self.now = end

    def press(self, button="pop"):
        for kind in ("press", "release"):
            self._presses.gesture(Gesture(kind, button), self.now)
        self._tick()
        self.wait(0.08)

    def ready(self):
        while not self._presses.counts("pop", self.now):
            self.wait(0.05)

    def close(self):
        """It holds nothing."""

    def _save(self, revision, saved):
        self._saves.append((self.now + SAVE_SECONDS, revision))

    def _felt(self, closed):
        self._following.felt(closed, self.now)
        self._tick()

    def _tick(self):
        while self._saves and self._saves[0][0] <= self.now:
            self.table.keeper.save_ended(self._saves.pop(0)[1], 2, self.now)
        self._presses.tick(self.now)

    def _acts_at(self):
        saved_at = self._saves[0][0] if self._saves else inf
        if pending := self.table.pending:
            return min(saved_at, self._presses.reveals_at(pending))
        return min(saved_at, self._presses.moves_on_at(), self._following.deadline)

    def _scans_at(self):
        """Scans that could find nothing new are left out, and the rest keep their beat."""
        if not self._following.wants_readings or self._readings == (self.chip.magnets,) * 2:
            return inf
        if self._scan_at < self.now:
            self._scan_at = self.now + (self._scan_at - self.now) % SCAN_SECONDS
        return self._scan_at
