"""Times a press of POP to the first sample of the pop, in real time, while the box is talking. It needs espeak-ng."""

import argparse
import os
import sys
import threading
import time
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from firmware.desktop.desk import Desk
from firmware.match.preferences import MIDDLE
from firmware.settings.model import SpeechSettings
from firmware.speech.clips import SAMPLE_BYTES
from firmware.speech.effects import RATE, VARIANTS, Effects
from firmware.speech.mix import Mix
from tests.rig import settings

TARGET_SECONDS = 0.1


def press_and_time(folder, buttons, presses):
    """Returns when each press began. No clips are rendered, so espeak-ng is at work during many of them."""
    desk, chance = Desk(settings("die", pace="brisk", buttons=buttons, speech=SpeechSettings(True))), Random(1)
    pressed_at = []
    with desk.opened(folder) as box:
        game = threading.Thread(target=box.run)
        game.start()
        while len(pressed_at) < presses:
            time.sleep(chance.uniform(1.1, 1.4))
            pressed_at += [time.monotonic()] * bool(box.frame.snapshot.saved.match)
            desk.tap("pop", 0.1)
        time.sleep(1)
        box.stop()
        game.join()
    return pressed_at


def pops_heard(log):
    """When each pop began to be heard."""
    times, periods = zip(*(line.split() for line in log.read_text().splitlines()[:-1]), strict=True)
    stream, starts = bytes.fromhex("".join(periods)), list(accumulate((len(each) // 2 for each in periods), initial=0))
    effects, heard = Effects(), []
    for _ in range(VARIANTS):
        mix, at = Mix(RATE), -1
        mix.add_effects(effects.placed(("pop",), RATE), 0)
        while (at := stream.find(mix.render(0, 32, MIDDLE), at + 1)) >= 0:
            period = bisect_right(starts, at) - 1
            heard.append(float(times[period]) + (at - starts[period]) / SAMPLE_BYTES / RATE)
    return sorted(heard)


def delays(buttons, presses):
    with TemporaryDirectory() as name:
        folder, path = Path(name), os.environ["PATH"]
        aplay = folder / "aplay"
        aplay.write_text(f"#!/bin/sh\nexec '{sys.executable}' '{Path(__file__).with_name('paced_aplay.py')}' \"$@\"\n")
        aplay.chmod(0o755)
        os.environ.update(PATH=f"{folder}:{path}", APLAY_LOG=str(folder / "heard"))
        pressed_at = press_and_time(folder, buttons, presses)
        os.environ["PATH"] = path
        heard = pops_heard(folder / "heard")
    return [heard[bisect_right(heard, at)] - at for at in pressed_at]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=50)
    slowest = 0
    for buttons in (3, 1):
        found = delays(buttons, parser.parse_args().presses)
        print(f"buttons = {buttons}: median {1000 * median(found):.0f} ms, slowest {1000 * max(found):.0f} ms")
        slowest = max(slowest, *found)
    return int(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
