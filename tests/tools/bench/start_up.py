"""From the start of the process to the first picture, and to hearing presses."""

from statistics import median
from time import monotonic, sleep

from firmware.devices import bitmaps
from firmware.screens import splash
from firmware.screens.canvas import drawn
from tests.tools.bench.lab import ACTIONS, FAST
from tests.tools.bench.report import at_most, kilohertz, milliseconds
from tests.tools.bench.subject import PATIENCE, BenchError

STARTS = 13


def rows(lab):
    hello = bitmaps.pack(drawn(splash.hello).image)
    stock, ours = [], []
    for _ in range(lab.scaled(STARTS)):
        die = lab.stock(FAST).ready()
        stock.append(_times(die, lambda bitmap: bitmap != bitmaps.BLANK))
        die.stop()
        box = lab.firmware(FAST).ready()
        ours.append(_times(box, lambda bitmap: bitmap == hello))
        if box.ask("state")["actions"] != ACTIONS:
            raise BenchError("the box did not resume its game")
        box.stop()
    stock_picture, stock_ready = map(median, zip(*stock, strict=True))
    picture, ready = map(median, zip(*ours, strict=True))
    speed = kilohertz(FAST)
    yield at_most(f"{speed}: start to first picture", stock_picture, picture, 1, milliseconds).as_headline()
    yield at_most(f"{speed}: start to hearing presses", stock_ready, ready, 1.5, milliseconds).as_headline()


def _times(subject, is_picture):
    while monotonic() < subject.ready_at + PATIENCE:
        if snapshot := next((snapshot for snapshot in subject.trace().snapshots if is_picture(snapshot.bitmap)), None):
            return snapshot.at - subject.started_at, subject.ready_at - subject.started_at
        sleep(0.05)
    raise BenchError("the first picture never came")
