"""Sends the game to the web page whenever it has changed."""

from math import inf

from firmware.controller.frame import Frame
from firmware.match.saved import Snapshot
from firmware.outputs.output import Output


class PageOutput(Output):
    _sent: Snapshot | None = None

    def show(self, frame: Frame, now: float) -> float:
        if self.devices.page and frame.snapshot is not self._sent:
            self._sent = frame.snapshot
            self.devices.page.publish(frame.snapshot)
        return inf
