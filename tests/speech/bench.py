"""What the tests of sound share: stand-ins for aplay and espeak-ng, and the kernel's lists of sound cards."""

import json
import os
from contextlib import suppress

from firmware.message import message
from firmware.speech import espeak
from firmware.speech.clips import endless_header

PATIENCE = 30  # only turns a hang into a failure
HEADER_BYTES = 44

# Each card's identifier, driver and name, and its line of /proc/asound/pcm.
JACK = ("Headphones", "bcm2835_headpho", "bcm2835 Headphones", "bcm2835 Headphones : bcm2835 Headphones : playback 8")
HDMI = ("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0", "MAI PCM i2s-hifi-0 : MAI PCM i2s-hifi-0 : playback 1")
USB = ("UACDemoV10", "USB-Audio", "UACDemoV1.0", "USB Audio : USB Audio : playback 1")
WEBCAM = ("U0x46d0x825", "USB-Audio", "USB Device 0x46d:0x825", "USB Audio : USB Audio : capture 1")
MAX98357A = ("MAX98357A", "simple-card", "MAX98357A", "bcm2835-i2s-HiFi HiFi-0 : bcm2835-i2s-HiFi HiFi-0 : playback 1")
MINIAMP = (
    "sndrpihifiberry",
    "RPi-simple",
    "snd_rpi_hifiberry_dac",
    "HifiBerry DAC HiFi pcm5102a-hifi-0 :  : playback 1",
)


def said(*clips):
    return tuple(message(f"say.{clip}") for clip in clips)


def plug_in(root, *cards):
    """Lists these cards and no others, in the kernel's formats."""
    listing, outputs = "", ""
    for number, (identifier, driver, name, output) in enumerate(cards):
        listing += f"{number:2} [{identifier:15}]: {driver} - {name}\n{'':22}{name}\n"
        outputs += f"{number:02}-00: {output}\n"
    folder = root / "proc/asound"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cards").write_text(listing or "--- no soundcards ---\n")
    (folder / "pcm").write_text(outputs)


class StandInEspeak:
    """A program in the folder, whose sound is the very text that it is given."""

    def __init__(self, folder):
        self._program, self._runs = folder / "espeak-ng", folder / "espeak-runs"
        header = folder / "espeak-header"
        header.write_bytes(endless_header(espeak.RATE))
        self._runs.touch()
        self.becomes(f"/bin/cat '{header}' -; echo")

    def becomes(self, script):
        self._program.write_text(f"#!/bin/sh\necho \"$*\" >>'{self._runs}'\n{script}\n")
        self._program.chmod(0o755)

    @property
    def runs(self):
        """The arguments of each."""
        return self._runs.read_text().splitlines()


class StandIn:
    """One run of the stand-in aplay, which reads nothing until it is told to."""

    def __init__(self, server):
        connection, _ = server.accept()
        with connection:
            connection.settimeout(PATIENCE)
            self.line = connection.makefile("rwb")
        self._process, self.arguments = json.loads(self.line.readline())

    def read(self, count=None):
        """Waits for that many bytes. With no count, takes all that is in the pipe."""
        return self._order("read", count)

    def complain(self, words):
        self._order("complain", words)

    def exit(self, status):
        self._order("exit", status)
        with suppress(ChildProcessError):  # the speaker's thread has collected it already
            os.waitid(os.P_PID, self._process, os.WEXITED | os.WNOWAIT)

    def was_stopped(self):
        return self.line.read() == b""

    def _order(self, order, value):
        self.line.write(json.dumps([order, value]).encode() + b"\n")
        self.line.flush()
        return bytes.fromhex(self.line.readline().decode())
