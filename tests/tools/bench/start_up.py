"""From the start of the process to the first picture, and to hearing presses."""

from statistics import median
from time import monotonic, sleep

from firmware.devices import bitmaps
from firmware.screens import splash
from firmware.screens.canvas import drawn
from tests.tools.bench.lab import ACTIONS, FAST, SLOW
from tests.tools.bench.report import at_most, kilohertz, milliseconds
from tests.tools.bench.subject import PATIENCE, BenchError

STARTS = 13


def rows(lab):
    hello = bitmaps.pack(drawn(splash.hello).image)
    for hertz in (FAST, SLOW):
        stock, ours = [], []
        for _ in range(lab.scaled(STARTS)):
            die = lab.stock(hertz).ready()
            stock.append(_times(die, lambda bitmap: bitmap != bitmaps.BLANK))
            die.stop()
            box = lab.firmware(hertz).ready()
            ours.append(_times(box, lambda bitmap: bitmap == hello))
            if box.ask("state")["actions"] != ACTIONS:
                raise BenchError("the box did not resume its game")
            box.stop()
        (stock_picture, stock_ready), (picture, ready) = (
            map(median, zip(*runs, strict=True)) for runs in (stock, ours)
        )
        speed, rank = kilohertz(hertz), "headline" if hertz == FAST else "detail"
        yield at_most(f"{speed}: start to first picture", stock_picture, picture, 1, milliseconds).ranked(rank)
        yield at_most(f"{speed}: start to hearing presses", stock_ready, ready, 1.5, milliseconds).ranked(rank)


def _times(subject, is_picture):
    while monotonic() < subject.ready_at + PATIENCE:
        if sight := next((sight for sight in subject.trace().sights if is_picture(sight.bitmap)), None):
            return sight.at - subject.started_at, subject.ready_at - subject.started_at
        sleep(0.05)
    raise BenchError("the first picture never came")
