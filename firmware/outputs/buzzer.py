"""Plays each cue's sounds as a tune on the buzzer."""

from firmware.controller.frame import Frame
from firmware.devices.melody import Melody
from firmware.devices.tunes import as_rhythm, as_short_beeps, tune_for
from firmware.outputs.output import Devices, Output


class BuzzerOutput(Output):
    def __init__(self, devices: Devices) -> None:
        super().__init__(devices)
        self._melody = Melody(devices.controls)

    def show(self, frame: Frame, now: float) -> float:
        for cue in frame.cues:
            tune = tune_for(cue.sounds)
            is_quiet = frame.preferences.buzzer != "loud" and not cue.must_be_heard
            if self.devices.settings.pins.active_buzzer:
                tune = as_short_beeps(tune) if is_quiet else as_rhythm(tune)
            self._melody.play(tune, now, cue.interrupts, is_quiet)
        self._melody.tick(now)
        return self._melody.deadline
