"""The probe: runs inside the guest's service, as its panel and as a finger on its pins.

It tells the host each game that the table hands to the save ("played") and each that it reveals ("shown").
Both come from the game in memory, never from the file, and have left the guest before the firmware goes on.
"""

import json
import os
import termios
import threading
import time
import tty
import zlib
from functools import partial
from importlib.util import find_spec

import smbus2

from firmware.desktop.panel_model import ModelBus, PanelModel
from firmware.settings.model import Pins
from firmware.table.keeper import Keeper
from firmware.table.table import Table
from firmware.wording import text

port = os.open("/dev/ttyS2", os.O_RDWR | os.O_NOCTTY)
port_lock = threading.Lock()
panel = PanelModel()
snapshots = []


def tell(event, **facts):
    with port_lock:
        os.write(port, json.dumps({"event": event, **facts}).encode() + b"\n")
        termios.tcdrain(port)


def fingerprint(saved):
    if not (match := saved.match):
        return "no game"
    history = repr((match.actions, match.queued))
    return f"game {match.number}, {len(match.actions)} actions, {zlib.crc32(history.encode()):08x}"


def watched(build):
    def build_watched(keeper, saved, outlets, *more):
        def save(revision, saved):
            tell("played", game=fingerprint(saved))
            outlets.save(revision, saved)

        def publish(snapshot):
            tell("shown", game=fingerprint(snapshot.saved))
            snapshots[:] = [snapshot]
            outlets.publish(snapshot)

        build(keeper, saved, outlets._replace(save=save, publish=publish), *more)

    return build_watched


def attended(build):
    def build_attended(table, *arguments):
        build(table, *arguments)
        threading.Thread(target=obey, args=(table,), daemon=True).start()
        tell("started", game=fingerprint(table.keeper.saved), screen=table.stage.prompt.scene.name)

    return build_attended


def obey(table):
    orders = {"press": press, "look": partial(look, table), "sandbox": sandbox}
    for line in open(port, closefd=False):  # noqa: SIM115
        order, *arguments = line.split()
        tell(order, **orders[order](*arguments))


def press(button, seconds):
    from gpiozero import Device

    pin = Device.pin_factory.pin(getattr(Pins(), button))
    pin.drive_low()
    time.sleep(float(seconds))
    pin.drive_high()
    time.sleep(0.05)
    return {}


def look(table):
    return {
        "screen": table.stage.prompt.scene.name,
        "label": text(getattr(table.stage.prompt.choice.view, "label", "")),
        "busy": bool(table.pending),
        "saving": snapshots[0].saving,
        "pixels": int.from_bytes(panel.frame()).bit_count(),
        "frame": zlib.crc32(panel.frame()),
    }


def sandbox():
    """Mock pins need no device, so this tries what the real ones would need."""
    lgpio = find_spec("lgpio") and __import__("lgpio")
    return {
        "user": os.getuid(),
        "opens": [path for path in ("/dev/i2c-0", "/dev/ttyS3") if opens(path)],
        "lgpio": lgpio and any(name.startswith(".lgd-nfy") for name in os.listdir(os.environ["LG_WD"])),
    }


def opens(path):
    try:
        os.close(os.open(path, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK))
    except PermissionError:
        return False
    return True


del os.environ["PYTHONPATH"]  # the page is a child process, and needs no probe
tty.setraw(port)
smbus2.SMBus = lambda bus: ModelBus(panel)
Keeper.__init__ = watched(Keeper.__init__)
Table.__init__ = attended(Table.__init__)
if os.path.exists("/srv/probe/never-sync"):
    os.fsync = os.fdatasync = lambda handle: None  # the control run
