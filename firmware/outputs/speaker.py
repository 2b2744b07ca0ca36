"""Has the speaker play and say each cue, if the box has one."""

from math import inf

from firmware.controller.frame import Frame
from firmware.outputs.output import Output
from firmware.wording import in_language


class SpeakerOutput(Output):
    def show(self, frame: Frame, now: float) -> float:
        voice = self.devices.voice
        if voice is None:
            return inf
        for cue in frame.cues:
            if cue.interrupts:
                voice.hush()
            voice.set_volume(frame.preferences.volume)
            voice.play(cue.sounds)
            if cue.speech:
                with in_language(frame.preferences.language):
                    voice.say(cue.speech)
        if frame.is_asleep:
            voice.rest()
        return inf

    def close(self) -> None:
        if self.devices.voice:
            self.devices.voice.close()
