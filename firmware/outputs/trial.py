"""Tells the card image when the box has proved that it works, so that a new update is kept."""

from math import inf

from firmware.controller.frame import Frame
from firmware.outputs.output import Output
from firmware.scene.scene import Scene


class TrialOutput(Output):
    """A new update begins with a notice. The proof is that somebody has answered it, and the next scene is drawn."""

    _untouched: Scene | None = None  # the last before any press. A notice can change the scene by itself

    def show(self, frame: Frame, now: float) -> float:
        if sd_card := self.devices.sd_card:
            if frame.touch is None:
                self._untouched = frame.scene
            elif frame.scene is not self._untouched:
                sd_card.note_working()
        return inf
