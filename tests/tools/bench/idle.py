"""What a box with a still screen does by itself."""

from time import monotonic, sleep

from tests.tools.bench.lab import SLOW
from tests.tools.bench.report import Row

SECONDS = 15
SMALL = 8  # bytes


def rows(lab):
    stock, box = lab.stock(SLOW).ready(), lab.firmware(SLOW, table={"buttons": 3}).ready()
    sleep(1.5)
    began, before = monotonic(), (stock.wake_ups(), box.wake_ups())
    sleep(lab.scaled(SECONDS, least=2))
    ended, after = monotonic(), (stock.wake_ups(), box.wake_ups())
    seconds = ended - began
    theirs, sizes = ([size for at, size in each.trace().transfers if began < at <= ended] for each in (stock, box))
    largest = max(sizes, default=0)
    cells = f"{len(theirs) / seconds:.2f}", f"{len(sizes) / seconds:.2f}, largest {largest} bytes"
    met = len(sizes) <= seconds and largest <= SMALL
    yield Row("Idle: transfers a second", *cells, None, f"≤ 1, of ≤ {SMALL} bytes", met)
    stock_rate, rate = ((late - early) / seconds for early, late in zip(before, after, strict=True))
    ratio = rate / stock_rate if stock_rate else None
    yield Row("Idle: wake-ups a second, without lgpio's", f"{stock_rate:.2f}", f"{rate:.2f}", ratio)
