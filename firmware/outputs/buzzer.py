"""Plays each cue's sounds as a tune on the buzzer, but for those that a speaker plays."""

from firmware.controller.frame import Frame
from firmware.devices.melody import Melody
from firmware.devices.tunes import Tunes, as_rhythm, as_short_beeps
from firmware.outputs.output import Devices, Output
from firmware.scene.sounds import WITH_EFFECTS


class BuzzerOutput(Output):
    def __init__(self, devices: Devices) -> None:
        super().__init__(devices)
        self._melody, self._tunes = Melody(devices.controls), Tunes()

    def show(self, frame: Frame, now: float) -> float:
        voice = self.devices.voice if frame.preferences.hears_speaker is not False else None
        for cue in frame.cues:
            tune = self._tunes.tune_for(cue.sounds, left_out=WITH_EFFECTS if voice and voice.plays_effects else ())
            is_quiet = frame.preferences.buzzer != "loud" and not cue.must_be_heard
            if self.devices.settings.pins.active_buzzer:
                tune = as_short_beeps(tune) if is_quiet else as_rhythm(tune)
            self._melody.play(tune, now, cue.interrupts, is_quiet)
        self._melody.tick(now)
        return self._melody.deadline
