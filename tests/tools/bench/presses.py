"""From a press to the dot in the panel's corner that acknowledges it. The die itself comes later.

Every kind of press is timed at both bus speeds, with a quick disk and a slow one.
"""

from collections import defaultdict
from math import ceil, inf
from statistics import median

from firmware.outputs.panel import DIM_CONTRAST
from firmware.screens import marks
from tests.tools.bench import players
from tests.tools.bench.lab import FAST, SLOW, SYNC_MS
from tests.tools.bench.players import IN_ANIMATION, Player
from tests.tools.bench.report import Row, at_most, kilohertz, milliseconds
from tests.tools.bench.subject import BenchError

SECONDS = 110
LIMIT = 1 / 3
UNCHANGED = 0.05  # how far a slow disk may move a median, as a share of stock's: both scale with the bus
DIM, BLANK = "press that wakes a dim panel", "press that wakes a blank panel"
COUNTED = ("pop", "pop that starts a tumble", "take a choice", "NEXT", "UNDO", "one-button press", IN_ANIMATION)
KINDS = (*COUNTED, "ignored press", "press during a tumble", DIM, BLANK)
BOXES = (  # who plays, and the box's [table] settings
    (players.three_buttons, {"pace": "instant", "buttons": 3}),
    (players.one_button, {"pace": "instant", "buttons": 1}),
    (players.impatient, {"pace": "brisk", "buttons": 3}),
    (players.eager, {"pace": "brisk", "buttons": 3}),
    (players.waking(DIM), {"buttons": 3, "dim_seconds": 1}),
    (players.waking(BLANK), {"buttons": 3, "blank_seconds": 1}),
)
_STILL_SECONDS = 0.05
_MOVING_SECONDS = 0.15  # longer than a car stands on a space


def rows(lab):
    stock = {hertz: Player(lab.stock(hertz).ready(), players.stock_die, hertz) for hertz in (FAST, SLOW)}
    ours = {
        (hertz, slow): [
            Player(lab.firmware(hertz, slow_syncs=slow, table=table).ready(), style, f"{hertz} {slow} {table}")
            for style, table in BOXES
        ]
        for hertz in stock
        for slow in (False, True)
    }
    everyone = [*stock.values(), *(player for group in ours.values() for player in group)]
    players.play_together(everyone, lab.scaled(SECONDS, least=15))
    lab.stop_all()
    for hertz, stock_player in stock.items():
        yield from _rows_at(kilohertz(hertz), stock_player, waits(ours[hertz, False]), waits(ours[hertz, True]))
    instant = [ours[hertz, True][0] for hertz in stock]
    yield waits_for_save([(player.subject.trace(), player.presses) for player in instant])


def _rows_at(speed, stock_player, quick, slow):
    stock = stock_waits(stock_player)
    if missing := [kind for kind in KINDS if not (quick[kind] and slow[kind])]:
        raise BenchError(f"no {missing[0]} came up: give a higher --effort")
    samples = [(kind, disk[kind]) for disk in (quick, slow) for kind in KINDS]
    kind, slowest = max(samples, key=lambda sample: median(sample[1]))
    ratio = median(slowest) / median(stock)
    what = f"{speed}: press to the corner's dot only, against stock's whole die (slowest kind: {kind})"
    yield Row(what, spread(stock), spread(slowest), ratio, "ratio ≤ 1/3", ratio <= LIMIT, is_headline=True)
    moving = max(quick[IN_ANIMATION], slow[IN_ANIMATION], key=median)
    what, ratio = f"{speed}: press to the corner's dot during an animation", median(moving) / median(stock)
    yield Row(what, spread(stock), spread(moving), ratio, "ratio ≤ 1/3", ratio <= LIMIT)
    rise = max(median(slow[kind]) - median(quick[kind]) for kind in KINDS)
    what = f"{speed}: most that {SYNC_MS} ms syncs delay the corner's dot"
    yield at_most(what, median(stock), rise, UNCHANGED, milliseconds)


def spread(seconds):
    p99 = sorted(seconds)[ceil(0.99 * len(seconds)) - 1]
    return f"{milliseconds(median(seconds))}, p99 {milliseconds(p99)}, n={len(seconds)}"


def stock_waits(player):
    """From each press to the end of the transfer that draws the stock die's new face."""
    trace = player.subject.trace()
    return [snapshot.at - press.at for press in player.presses if (snapshot := next(trace.after(press.at), None))]


def waits(group):
    """The waits of some players of the firmware, by kind of press."""
    found = defaultdict(list)
    for player in group:
        trace = player.subject.trace()
        for press in player.presses:
            if (wait := wait_for_dot(trace, press)) is not None:
                found[press.kind].append(wait)
    return found


def wait_for_dot(trace, press):
    """The wait for a new corner mark: pixels that would have changed anyway are no answer to a press.

    None where the panel shows that the press was not of the kind intended.
    """
    before = trace.at(press.at)
    if before.contrast != {DIM: DIM_CONTRAST, BLANK: None}.get(press.kind, before.contrast):
        return None
    if press.kind == IN_ANIMATION and trace.at(press.at - _MOVING_SECONDS).picture == before.picture:
        return None
    for snapshot in trace.after(press.at):
        if snapshot.corner != before.corner and snapshot.corner in (*marks.COUNTED, *marks.IGNORED):
            return snapshot.at - press.at if (snapshot.corner in marks.COUNTED) == (press.kind in COUNTED) else None
        before = snapshot
    return inf


def waits_for_save(sessions):
    """At the instant pace, nothing but the corner may change between a pop and the end of the next sync.

    A pop is left out if the picture before it was still being sent. Its own result cannot come before its mark.
    """
    early, shown = 0, []
    for trace, presses in sessions:
        for press in presses:
            picture = trace.at(press.at - _STILL_SECONDS).picture
            if (wait := wait_for_dot(trace, press)) and wait < inf and trace.at(press.at + wait).picture != picture:
                continue
            result = next((snapshot for snapshot in trace.after(press.at) if snapshot.picture != picture), None)
            if press.kind == "pop" and result:
                shown.append(result.at - press.at)
                early += not any(press.at + SYNC_MS / 1000 <= ended <= result.at for ended in trace.syncs)
    ours = f"{early} of {len(shown)}; soonest {milliseconds(min(shown))}"
    return Row(f"{SYNC_MS} ms syncs: results shown before their save", "", ours, None, "none", early == 0)
