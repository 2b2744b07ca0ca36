"""What the buzzer, the speaker and a listening page are given to play."""

from typing import NamedTuple

from firmware.scene.scene import Speech
from firmware.scene.sounds import Sounds


class Cue(NamedTuple):
    """Something to be heard, starting now."""

    sounds: Sounds
    speech: Speech = ()
    interrupts: bool = True  # it cuts off what is playing; if not, it is added, and on the buzzer only in a silence
    must_be_heard: bool = False  # the buzzer plays it loudly, whatever the family prefers
