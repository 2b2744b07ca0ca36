"""The winner's celebration, which is the busiest animation: complete pictures a second, and the CPU that each takes."""

import tempfile
from itertools import pairwise
from pathlib import Path
from time import monotonic, sleep

from firmware.pace import PACES
from firmware.scene.script import WINNER_SECONDS
from tests.tools.bench.lab import FAST
from tests.tools.bench.players import ONE_CAR_EACH, TAP_SECONDS
from tests.tools.bench.report import Row, kilohertz, milliseconds
from tests.tools.bench.subject import BenchError
from tests.tools.pictures import films

WINS = 3
LEAST_RATE = 25
_PACE = PACES["brisk"]
_LONGEST_MOVE = _PACE.picture + 5 * _PACE.per_space


def rows(lab):
    pictures = _celebration()
    for driver in ("ssd1306", "sh1106"):
        box = lab.firmware(FAST, driver, table={"pace": "brisk", "buttons": 3}).ready()
        presses = [win(box) for _ in range(lab.scaled(WINS))]
        runs = [_complete_pictures(box.trace(), *times, pictures) for times in presses]
        lab.stop_all()
        run = min(runs, key=_rate)
        name, count = f"{driver.upper()} at {kilohertz(FAST)}", len(run) - 1
        wait = max(later.at - earlier.at for earlier, later in pairwise(run))
        ours = f"{_rate(run):.1f}, of {(run[-1].sent - run[0].sent) / count:.0f} bytes; longest {milliseconds(wait)}"
        what = f"{name}: pictures a second in the busiest animation"
        yield Row(what, "", ours, None, f"≥ {LEAST_RATE}", _rate(run) >= LEAST_RATE, driver == "ssd1306")
        yield Row(f"{name}: CPU a picture of that animation", "", milliseconds((run[-1].cpu - run[0].cpu) / count))


def win(box):
    """Red wins a game at the brisk pace. Returns the time of its pop, and one by which the celebration is over."""
    box.ask("start", ONE_CAR_EACH)
    box.ask("arrange", "fix red 0 27", *["turn red"] * (box.ask("state")["turn"] != "red"))
    while True:
        while (state := box.ask("state"))["busy"] or not state["lamp"]:
            sleep(0.05)
        if state["screen"] == "finish":
            break
        at = box.down()
        sleep(TAP_SECONDS)
        box.up()
    sleep(_LONGEST_MOVE + WINNER_SECONDS)
    return at, monotonic()


def _celebration():
    """Its pictures, without the still one that begins and ends it."""
    with tempfile.TemporaryDirectory() as folder:
        rig = films.stage(Path(folder), "winner")
        still, *shots = films.shoot(rig)
        rig.close()
    return set(shots) - {still}


def _complete_pictures(trace, began, ended, pictures):
    run = []
    for snapshot in trace.after(began):
        if snapshot.at < ended and snapshot.picture in pictures and not (run and run[-1].picture == snapshot.picture):
            run.append(snapshot)
    if len(run) < 2:
        raise BenchError("the panel showed no celebration")
    return run


def _rate(run):
    return (len(run) - 1) / (run[-1].at - run[0].at)
