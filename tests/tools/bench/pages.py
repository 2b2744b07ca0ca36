"""Press latency with the box's page open on 20 devices, one of them stalled, against none open."""

import multiprocessing
import threading
from contextlib import contextmanager, suppress
from statistics import median

from firmware.web.pairing import Pairing
from firmware.web.server import COOKIE
from firmware.web.wire import BROWSERS
from tests.tools.bench import players, presses
from tests.tools.bench.players import Player
from tests.tools.bench.report import Row
from tests.tools.bench.subject import BenchError
from tests.web.client import CODE, Client, free_port

PAGES = 20
ROUNDS, SECONDS = 4, 12
LIMIT = 1.1


def rows(lab):
    """One box takes turns with and without the pages, so that the server's load falls on one side only."""
    token = Pairing(lab.long_game / BROWSERS, CODE).pair(CODE, "")
    client = Client(free_port())
    client.cookie = f"{COOKIE}={token}"
    box = lab.firmware(table={"pace": "instant", "buttons": 3}, web={"enabled": True, "port": client.port}).ready()
    client.stamp()  # waits for the server
    alone, watched = (Player(box, players.three_buttons, seed) for seed in (1, 2))
    for _ in range(lab.scaled(ROUNDS)):
        _play(alone, lab)
        with _open_pages(client):
            _play(watched, lab)
    none, many = ([wait for waits in presses.waits([player]).values() for wait in waits] for player in (alone, watched))
    ratio = median(many) / median(none)
    what = f"400 kHz: press to the corner's dot, with {PAGES} pages open (one stalled) against none"
    yield Row(what, presses.spread(none), presses.spread(many), ratio, f"ratio ≤ {LIMIT}", ratio <= LIMIT)


def _play(player, lab):
    players.play_together([player], lab.scaled(SECONDS, least=3))
    for button in ("pop", "next", "undo"):  # the time may have run out during a press
        player.subject.up(button)


@contextmanager
def _open_pages(client):
    """The pages live in another process, so that they cannot delay the bench's own clock."""
    ours, theirs = multiprocessing.Pipe()
    browsers = multiprocessing.get_context("spawn").Process(target=_browse, args=(client, theirs), daemon=True)
    browsers.start()
    theirs.close()
    try:
        ours.recv()
        yield
        ours.send("count")
        if min(ours.recv()) < 2:
            raise BenchError("a page was sent no moves")
    finally:
        browsers.kill()
        browsers.join()


def _browse(client, bench):
    def read(index, page):
        with suppress(OSError, ValueError):
            while page.next("game"):
                updates[index] += 1

    stalled, updates = client.live(receive_buffer=1024), [0] * (PAGES - 1)
    for index in range(PAGES - 1):
        threading.Thread(target=read, args=(index, client.live()), daemon=True).start()
    bench.send(stalled.status)
    bench.recv()
    bench.send(updates)
