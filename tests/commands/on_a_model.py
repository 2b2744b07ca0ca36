"""Runs the command with a modelled panel on the bus. Each line of input is a button to press.

After each press it prints the name of the screen, once that is showing.
"""

import sys
import threading
from math import inf
from queue import SimpleQueue
from time import monotonic

from gpiozero import Device

from firmware.box import Box
from firmware.commands import cli
from firmware.controller.buttons import STEADY_SECONDS
from firmware.desktop.panel_model import PanelModel, behind_smbus
from firmware.settings.model import Pins


def until(box, condition):
    """Asks the game's own thread, which answers after it has dealt with everything before."""
    answers = SimpleQueue()
    while True:
        box.post(lambda now: answers.put(condition()))
        if answers.get():
            return


def press_as_told(box):
    for line in sys.stdin:
        button, *held = line.split()
        pin = Device.pin_factory.pin(getattr(Pins(), button))
        pin.drive_low()
        until(box, lambda: box.debouncer.deadline - monotonic() > STEADY_SECONDS)  # it is believed
        until(box, lambda held=held: not held or box.frame.scene.name == held[0])
        pin.drive_high()
        until(box, lambda: box.debouncer.deadline == inf and not box.frame.is_busy)
        print(box.frame.scene.name, flush=True)


def run_and_press(box, run=Box.run):
    threading.Thread(target=press_as_told, args=(box,), daemon=True).start()
    run(box)


if __name__ == "__main__":
    Box.run = run_and_press
    with behind_smbus(PanelModel()):
        sys.exit(cli.main())
