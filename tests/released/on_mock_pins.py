"""Runs the command with a modelled panel behind smbus2. Each line of input is how many times to tap POP."""

import sys
import threading
import time

from firmware.commands.cli import main
from firmware.desktop.panel_model import PanelModel, behind_smbus

POP = 17


def tap_as_told():
    """In real time, because what is pinned is the real process: 30 ms down, 60 ms up."""
    for line in sys.stdin:
        from gpiozero import Device

        pin = Device.pin_factory.pin(POP)
        for _ in range(int(line)):
            pin.drive_low()
            time.sleep(0.03)
            pin.drive_high()
            time.sleep(0.06)
        print("tapped", flush=True)


if __name__ == "__main__":
    threading.Thread(target=tap_as_told, daemon=True).start()
    with behind_smbus(PanelModel()):
        sys.exit(main())
