"""What scanning the sensing board's switches costs a press, the tumble and a sleeping box."""

from statistics import mean, median
from time import monotonic, sleep

from engine.rules import COLOURS
from tests.tools.bench import players, presses, tumble
from tests.tools.bench.lab import FAST, SLOW
from tests.tools.bench.players import Player
from tests.tools.bench.report import Row, kilohertz, milliseconds
from tests.tools.bench.subject import BenchError

SECONDS, ASLEEP_SECONDS = 60, 5
LARGEST_RISE = 0.002
STYLES = ((players.three_buttons, "instant"), (players.impatient, "brisk"))
_LEAST_PRESSES = 5  # of a kind, for its median to be compared


def rows(lab):
    yield from _presses(lab)
    yield tumbling(lab)
    yield asleep(lab)


def started(lab, hertz, senses=True, game="cars-trouble", **table):
    """In a new game, since the long one has too many spaces."""
    board = {"sensor": '"mcp23017"' if senses else '"none"'}
    box = lab.firmware(hertz, table={"buttons": 3, **table}, board=board).ready()
    box.ask("start", {"game": game, "players": COLOURS})
    box.ask("lay_the_pawns")
    return box


def _presses(lab):
    plain, sensing = (
        [Player(started(lab, FAST, senses, pace=pace), style, pace) for style, pace in STYLES]
        for senses in (False, True)
    )
    players.play_together([*plain, *sensing], lab.scaled(SECONDS, least=15))
    lab.stop_all()
    without, with_it = presses.waits(plain), presses.waits(sensing)
    kinds = [kind for kind in presses.KINDS if min(len(without[kind]), len(with_it[kind])) >= _LEAST_PRESSES]
    if not (kinds and all(player.subject.trace().scans for player in sensing)):
        raise BenchError("too few presses came while the switches were scanned: give a higher --effort")
    rise = max(median(with_it[kind]) - median(without[kind]) for kind in kinds)
    what = f"Sensing board, {kilohertz(FAST)}: largest rise in press to pixels, of {len(kinds)} kinds' medians"
    yield Row(what, "", milliseconds(rise), None, f"≤ {LARGEST_RISE * 1000:.0f} ms", rise <= LARGEST_RISE)
    before, after = ([wait for kind in kinds for wait in each[kind]] for each in (without, with_it))
    spreads = f"{presses.spread(after)}; without it {presses.spread(before)}"
    yield Row(f"Sensing board, {kilohertz(FAST)}: press to pixels, all those kinds", "", spreads)


def tumbling(lab):
    box = started(lab, SLOW, game="kimble")  # whose die has the six numbers that are looked for
    rate = mean(len(tumble.one_tumble(box)) for _ in range(lab.scaled(tumble.TUMBLES))) / tumble.SECONDS
    lab.stop_all()
    what = f"Sensing board, {kilohertz(SLOW)}: die pictures a second"
    return Row(what, "", f"{rate:.1f}", None, f"≥ {tumble.LEAST_RATE}", rate >= tumble.LEAST_RATE)


def asleep(lab):
    box = started(lab, FAST, dim_seconds=2)
    while not box.ask("state")["asleep"]:
        sleep(0.2)
    slept_at = monotonic() + 0.1  # a scan may be under way
    sleep(lab.scaled(ASLEEP_SECONDS))
    scans = box.trace().scans
    lab.stop_all()
    late = sum(at > slept_at for at in scans)
    ours = f"{late}, after {len(scans) - late} while awake"
    return Row("Sensing board: transfers while the box sleeps", "", ours, None, "none", bool(scans) and not late)
