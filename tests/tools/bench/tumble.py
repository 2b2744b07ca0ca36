"""The tumbling die on a slow bus: complete pictures a second, and the CPU that each takes."""

from functools import partial
from statistics import mean, median
from time import sleep

from engine.rules import NUMBERS
from firmware.devices import bitmaps
from firmware.pace import PACES
from firmware.scene.moment import Moment
from firmware.scene.views import Tumble
from firmware.screens import die
from firmware.screens.canvas import drawn
from tests.tools.bench.lab import SLOW
from tests.tools.bench.report import Row, at_most, kilohertz, milliseconds
from tests.tools.bench.subject import BenchError
from tests.tools.bench.trace import without_corner

TUMBLES = 7
STOCK_FRAMES = 8
LEAST_RATE = 30
CPU_LIMIT = 0.5
_SECONDS = PACES["relaxed"].tumble


def rows(lab):
    for driver in ("ssd1306", "sh1106"):
        stock, box = lab.stock(SLOW, driver).ready(), lab.firmware(SLOW, driver, table={"buttons": 3}).ready()
        box.ask("start", {"players": ("red", "yellow")})
        pairs = [(_stock_run(stock), one_tumble(box)) for _ in range(lab.scaled(TUMBLES))]
        lab.stop_all()
        stock_runs, runs = zip(*pairs, strict=True)
        stock_rate, rate = 1 / _per_picture(stock_runs, "at"), mean(map(len, runs)) / _SECONDS
        name = f"{driver.upper()} at {kilohertz(SLOW)}"
        cells = _rate(stock_rate, stock_runs), _rate(rate, runs), rate / stock_rate
        is_headline = driver == "ssd1306"
        yield Row(f"{name}: die pictures a second", *cells, f"≥ {LEAST_RATE}", rate >= LEAST_RATE, is_headline)
        cpu = at_most(
            f"{name}: CPU a frame", _per_picture(stock_runs, "cpu"), _per_picture(runs, "cpu"), CPU_LIMIT, milliseconds
        )
        yield cpu._replace(is_headline=is_headline)


def _rate(rate, runs):
    return f"{rate:.1f}, of {_per_picture(runs, 'sent'):.0f} bytes"


def _per_picture(runs, counter):
    """How far a counter moves from one complete picture to the next: the mean within a run, for the median run."""
    return median((getattr(run[-1], counter) - getattr(run[0], counter)) / (len(run) - 1) for run in runs)


def _stock_run(stock):
    """The panel at the end of each frame, however many transfers the driver cuts it into."""
    ends = stock.ask("roll", STOCK_FRAMES)
    trace = stock.trace()
    return [trace.at(end) for end in ends]


def one_tumble(box):
    """Presses POP until a die tumbles, and returns its complete pictures."""
    while True:
        while not (before := box.ask("state"))["lamp"]:
            sleep(0.05)
        sleep(0.4)  # the screen, and the last press's mark, come to rest
        at = box.down()
        sleep(0.06)
        box.up()
        if (state := box.ask("state"))["actions"] > before["actions"] and state["popped"]:
            break
    sleep(_SECONDS + 0.1)
    run = complete_pictures(box.trace().after(at), before["turn"])
    if len(run) < 2:
        raise BenchError("the panel showed no tumbling die")
    return run


def complete_pictures(snapshots, colour):
    """Each time that the whole panel, the corner aside, comes to equal another picture of the tumble."""
    tumble = partial(die.draw_tumble, view=Tumble(colour, NUMBERS))
    pictures = {without_corner(bitmaps.pack(drawn(tumble, Moment(page=step)).image)) for step in range(60)}
    run = []
    for snapshot in snapshots:
        if snapshot.picture in pictures and not (run and run[-1].picture == snapshot.picture):
            run.append(snapshot)
    return run
