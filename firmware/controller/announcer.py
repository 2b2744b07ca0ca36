"""Collects what should be heard, until the next frame carries it to the buzzer and the speaker."""

from firmware.controller.names import by_name
from firmware.controller.narration.landing import landing_first
from firmware.controller.question import Purpose, Speaking
from firmware.controller.running_dialog import RunningDialog
from firmware.match.saved import Saved
from firmware.message import Colours, message, recoloured
from firmware.scene.cue import Cue
from firmware.scene.scene import Speech
from firmware.scene.sounds import Sounds, horn
from firmware.scene.views import Picture, WhatToPress, WhoseTurn


class Announcer:
    def __init__(self) -> None:
        self._waiting: list[tuple[Cue, Colours, bool]] = []  # with the seats' colours, and whether it overrules mute
        self._last_horn: tuple[RunningDialog, str] | None = None

    def announce(self, dialog: RunningDialog) -> None:
        """For a question that has just come up."""
        self._say(dialog, dialog.scene.sounds or ("step",), dialog.scene.speech, dialog.scene.remark)

    def remind(self, dialog: RunningDialog) -> None:
        """For a question that has been asked before."""
        speech, speaking = dialog.scene.speech, dialog.question.speaking
        again = {Speaking.ONCE: speech[-1:], Speaking.NEVER_AGAIN: ()}.get(speaking, speech)
        self._say(dialog, ("step",), again)

    def say_what_to_press(self, dialog: RunningDialog) -> None:
        if isinstance(reminder := dialog.scene.reminder, WhatToPress):
            name = message("say.name", colour=reminder.colour)
            self._say(dialog, ("choose",), (name, message(f"say.to-choose.{reminder.stepping}")))

    def announce_choice(self, dialog: RunningDialog, by_hand: bool) -> None:
        clicks = by_hand or dialog.question.purpose is Purpose.CHOOSE_MOVE
        if dialog.question.speaking is Speaking.AS_A_SAMPLE:
            self._say(dialog, dialog.scene.sounds, ())
        else:
            self._say(dialog, ("step",) if clicks else (), ())

    def note_picture(self, dialog: RunningDialog, picture: Picture) -> None:
        """A colour's horn sounds when the panel first shows that it has the turn."""
        if not isinstance(picture, WhoseTurn) or self._last_horn == (dialog, picture.colour):
            return
        self._last_horn = dialog, picture.colour
        if self._waiting:
            cue, colours, even_if_muted = self._waiting[-1]
            self._waiting[-1] = cue._replace(sounds=cue.sounds + horn(picture.colour)), colours, even_if_muted
        else:
            self.play(horn(picture.colour), interrupts=False)

    def play(self, sounds: Sounds, interrupts: bool = True, even_if_muted: bool = False) -> None:
        self._waiting.append((Cue(sounds, interrupts=interrupts, must_be_heard=even_if_muted), (), even_if_muted))

    def take_cues(self, saved: Saved) -> tuple[Cue, ...]:
        """Returns each cue once, with players called by name, and without whatever the family has muted."""
        cues = []
        for cue, colours, even_if_muted in self._waiting:
            wanted = "on" if even_if_muted else saved.preferences.sound
            speech = by_name(cue.speech, saved.match.names if saved.match else {}) if wanted == "on" else ()
            speech = tuple(recoloured(phrase, colours) for phrase in speech)
            cues.append(cue._replace(sounds=() if wanted == "off" else cue.sounds, speech=speech))
        self._waiting.clear()
        return tuple(cues)

    def _say(self, dialog: RunningDialog, sounds: Sounds, speech: Speech, remark: Speech = ()) -> None:
        """The choice under the cursor is always the last of the instructions."""
        is_check, is_sample = (dialog.question.speaking is way for way in (Speaking.AS_A_CHECK, Speaking.AS_A_SAMPLE))
        cue = Cue(sounds, landing_first(speech + dialog.choice.speech) + remark, must_be_heard=is_check)
        self._waiting.append((cue, dialog.scene.colours or (), is_check or is_sample))
