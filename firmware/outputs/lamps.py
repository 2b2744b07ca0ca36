"""The lamp in the POP button, and one for each seat."""

from math import inf

from firmware.controller.frame import Frame
from firmware.outputs.output import Output


class Lamps(Output):
    def show(self, frame: Frame, now: float) -> float:
        self.devices.controls.light(frame.lamps)
        return inf
