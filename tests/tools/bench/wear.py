"""What the save writes to the SD card, and whether that or start-up grows with the game or the past games."""

from random import Random
from statistics import median
from time import sleep

from engine.rules import COLOURS
from firmware.match.history import Match, Step
from firmware.match.saved import Answers, Saved
from firmware.settings.answers import with_settings
from firmware.settings.model import Settings
from firmware.storage.archive import GAMES_KEPT
from firmware.storage.store import Store
from tests.tools.bench.report import Row, at_most, milliseconds
from tests.tools.bench.subject import BenchError

ACTIONS, STARTS, IDLE_SECONDS = 600, 13, 10
MOST_BYTES, FLAT = 12_000, 1.1
LONG = 10_000
# With so many flags on so short a lap, nobody gets round.
_ENDLESS = Answers("cars-trouble", COLOURS).with_rule("die", "flag,flag,flag,flag,flag,1").with_rule("side", "2")


def rows(lab):
    fresh, longest = _state(lab, 0, 100), _state(lab, GAMES_KEPT, LONG)
    box = lab.firmware(state=longest, table={"pace": "instant", "buttons": 3}).ready()
    box.ask("act", 1)
    before, count = box.ask("bytes_saved"), lab.scaled(ACTIONS, least=5)
    box.ask("act", count)
    each = (box.ask("bytes_saved") - before) / count
    if not each:
        raise BenchError("this file system does not count what is written: set TMPDIR to a folder on a disk")
    what = f"Written for an action: {GAMES_KEPT:,} past games and a game of {LONG:,} actions"
    yield Row(what, "", f"{each / 1000:.1f} KB", None, f"≤ {MOST_BYTES // 1000} KB", each <= MOST_BYTES)

    before, seconds = box.ask("bytes_saved"), lab.scaled(IDLE_SECONDS)
    sleep(seconds)
    idle = box.ask("bytes_saved") - before
    yield Row(f"Written in {seconds} idle seconds", "", f"{idle} bytes", None, "nothing", idle == 0)
    lab.stop_all()

    times = [[_start(lab, state) for state in (fresh, longest)] for _ in range(lab.scaled(STARTS))]
    short, long = map(median, zip(*times, strict=True))
    yield at_most("Start to hearing presses: that full save against a new box's", short, long, FLAT, milliseconds)


def _start(lab, state):
    box = lab.firmware(state=state).ready()
    box.stop()
    return box.ready_at - box.started_at


def _state(lab, games, actions):
    folder, past = lab.folder / f"wear-{games}-{actions}", _played(Answers("cars-trouble", COLOURS), 900)
    match = _played(_ENDLESS, actions)._replace(number=games + 1)
    if len(match.steps) < actions:
        raise BenchError("the long game has ended")
    saved = with_settings(Saved(), Settings())._replace(answers=_ENDLESS, answers_played=True, match=match)
    Store(folder).write(saved, [past._replace(number=number) for number in range(1, games + 1)])
    return folder


def _played(answers, actions):
    game, chance, steps = answers.to_game(), Random(1), []
    position = game.start
    while len(steps) < actions and position.turn:
        action = chance.choice(position.options or [f"pop {face}" for face in game.faces])
        position, events = game.play(position, action)
        steps.append(Step(action, position, events))
    return Match(1, game, {}, {}, tuple(steps))
