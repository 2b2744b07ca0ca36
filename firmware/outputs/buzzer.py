"""Plays each cue's sounds as a tune on the buzzer."""

from firmware.controller.frame import Frame
from firmware.devices.melody import Melody
from firmware.devices.tunes import as_rhythm, tune_for
from firmware.outputs.output import Devices, Output


class BuzzerOutput(Output):
    def __init__(self, devices: Devices) -> None:
        super().__init__(devices)
        self._melody = Melody(devices.controls)

    def show(self, frame: Frame, now: float) -> float:
        for cue in frame.cues:
            tune = tune_for(cue.sounds)
            has_one_tone = self.devices.settings.pins.active_buzzer
            self._melody.play(as_rhythm(tune) if has_one_tone else tune, now, cue.interrupts)
        self._melody.tick(now)
        return self._melody.deadline
