"""The test rig without the work that no child sees, so that thousands of games fit into minutes."""

from math import inf
from unittest.mock import patch

from firmware.devices import bitmaps
from firmware.match.saved import Saved
from firmware.outputs.output import Devices
from firmware.outputs.panel import PanelOutput
from tests.rig import ROLLING, Rig


class Unwritten:
    """A store that keeps nothing."""

    def __init__(self, folder):
        pass

    def load(self, **without):
        return Saved(), []

    def write(self, saved, ended, may_repair):
        return True


class Unwired:
    """A display that keeps its bitmap, where the real one would send it down the bus."""

    def show(self, bitmap, *how):
        self.bitmap = bitmap

    def keep_refreshing(self):
        pass


class QuickRig(Rig):
    """The same box and pins, with no lamps, buzzer, bus or files. The panel is drawn only when it is looked at."""

    after_the_die = None  # the picture that followed the latest roll, as it came up

    def __init__(self, given, seed=1):
        with patch("firmware.box.OUTPUTS", ("firmware.outputs.speaker:SpeakerOutput",)):
            super().__init__(None, given, seed, store=Unwritten)
        self._panel = PanelOutput(Devices(given, self.factory, self.box.controls, Unwired(), None, None))

    def bitmap(self):
        self._panel.show(self.frame, self.now)
        return self._panel.devices.display.bitmap

    def image(self):
        return bitmaps.unpack(self.bitmap())

    def _tick(self):
        was_rolling = self.frame.scene.name in ROLLING
        super()._tick()
        if was_rolling and self.frame.scene.name not in ROLLING:
            self.after_the_die = self.bitmap()

    def settle(self):
        self._tick()
        if self.busy:
            self.box.saver.serve()
        while self._deadline <= self.now or (self.busy and not self.box._jobs.empty()):
            self._tick()

    def wait(self, seconds):
        """A choice that nobody touches only winks, so it is not woken for that."""
        end = self.now + seconds
        while self.now < end:
            is_left_alone = self.frame.is_choosing and not self.busy and self.box.debouncer.deadline == inf
            self.now = end if is_left_alone else min(self._deadline, end)
            self.settle()

    def _lamp_invites(self):
        return self.frame.invites_pop
