"""Peak memory, and whether it grows from game to game."""

from tests.tools.bench.animations import win
from tests.tools.bench.report import Row, at_most
from tests.tools.bench.subject import BenchError

GAMES = 1000
PEAK_LIMIT = 1.6
FLAT = 1.03
_SPRINT = {"cars": "1", "side": "2"}
_RULES = {"trouble": _SPRINT, "cars-trouble": _SPRINT}
_WHOLE = [{"game": name, "players": (), "rules": {}} for name in ("cars-trouble", "trouble", "race-champions")]
_SHORT = [{"game": name, "players": (), "rules": _RULES} for name in _RULES]


def rows(lab):
    stock = lab.stock().ready()
    stock.ask("roll", lab.scaled(40))
    box = lab.firmware(table={"pace": "instant", "buttons": 3}).ready()
    for changes in _WHOLE:
        number = box.ask("play", 1, changes)
    fifth, sizes = lab.scaled(GAMES / 5 / len(_SHORT)), []
    for _ in range(5):
        for changes in _SHORT:
            reached = box.ask("play", fifth, changes)
        sizes.append(box.megabytes("VmRSS"))
    games = reached - number
    if games != 5 * fifth * len(_SHORT):
        raise BenchError(f"the box counted {games} games")
    box.ask("prefer", "pace", "brisk")
    win(box)  # so that the peak includes animations
    yield at_most(
        "Peak memory", stock.megabytes("VmHWM"), box.megabytes("VmHWM"), PEAK_LIMIT, "{:.1f} MB".format
    ).as_headline()
    growth = sizes[-1] / sizes[0]
    what, ours = f"Memory after {games // 5:,} games, then {games:,}", f"{sizes[0]:.1f} MB, then {sizes[-1]:.1f} MB"
    yield Row(what, "", ours, None, f"grows ≤ {FLAT - 1:.0%}", growth <= FLAT)
