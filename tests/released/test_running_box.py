"""`run` and its routes, seen only from outside. Add to these tests; change none."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.web.client import PATIENCE, Client, free_port, until

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
TOKEN = "a-token-from-format-1"


class Running:
    """A box that starts from a released save and a released browsers.json."""

    def __init__(self, stack, folder):
        self.state, port = folder / "state", free_port()
        self.state.mkdir()
        shutil.copy(HERE / "browsers-1/browsers.json", self.state)
        shutil.copy(ROOT / "tests/storage/format-1/save.sqlite3", self.state)
        settings = folder / "settings.toml"
        settings.write_text(f'[table]\npace = "instant"\nbuttons = 3\n[web]\nenabled = true\nport = {port}\n')
        systemd = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        systemd.bind(f"{stack.enter_context(tempfile.TemporaryDirectory())}/notify")
        systemd.settimeout(PATIENCE)
        environment = os.environ | {
            "NOTIFY_SOCKET": systemd.getsockname(),
            "GPIOZERO_PIN_FACTORY": "mock",
            "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin",
        }
        command = [sys.executable, "-m", "tests.released.on_mock_pins", "run"]
        command += ["--config", settings, "--state-dir", self.state]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = stack.enter_context(subprocess.Popen(command, cwd=ROOT, env=environment, text=True, **pipes))
        stack.callback(self.process.kill)
        self.first_notice = systemd.recv(99)
        self.client = Client(port)
        self.client.cookie = f"victory-lane={TOKEN}"
        self.resumed = self.client.request("/api/state").json

    def tap(self, times):
        print(times, file=self.process.stdin, flush=True)
        assert self.process.stdout.readline() == "tapped\n"

    def command(self, *words, text=None):
        command = [sys.executable, "-m", "firmware", *words]
        return subprocess.run(command, cwd=ROOT, input=text, capture_output=True, text=True, check=True).stdout

    def export(self):
        return self.command("export", "--state-dir", self.state)

    def actions(self):
        return self.export().partition("\n\n")[2].splitlines()


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    with ExitStack() as stack:
        yield Running(stack, tmp_path_factory.mktemp("box"))


def test_it_says_ready_and_knows_a_released_browser_and_save(box):
    assert box.first_notice == b"READY=1"
    assert box.resumed["players"]["red"] == {"cars": [-1, 27]}


def test_short_quick_presses_all_count_at_the_instant_pace(box):
    """With one car each, a press of POP is a pop and nothing else."""
    start = {"game": "trouble", "players": ["red", "blue"], "rules": {"cars": "1", "side": "16"}}
    assert box.client.act("start", **start).status == 200
    box.tap(10)
    until(lambda: len(box.actions()) >= 10, seconds=10)
    assert len(box.actions()) == 10


def test_a_script_may_act_as_soon_as_it_has_the_new_stamp(box):
    stamp = box.client.stamp()
    start = {"game": "trouble", "players": ["blue", "red"], "rules": {"cars": "1"}, "names": {"red": "Guest"}}
    bodies = [{"verb": "start", **start}, *[{"verb": "pop"}] * 6, {"verb": "undo"}]
    for body in [*bodies, {"verb": "play", "action": "drop red"}]:
        response = box.client.request("/api/act", body | {"stamp": stamp})
        assert (response.status, list(response.json)) == (200, ["stamp"])
        stale, stamp = stamp, response.json["stamp"]
    refused = box.client.request("/api/act", {"verb": "undo", "stamp": stale})
    assert (refused.status, list(refused.json)) == (409, ["error"])
    state = box.client.request("/api/state")
    assert state.headers["Stamp"] == stamp
    assert state.json == json.loads(box.command("replay", "-", "--json", text=box.export()))
    assert (state.json["finished"], len(box.actions())) == (["blue"], 6)
    assert "name: red Guest\n" in box.export()


def test_each_released_verb_is_understood(box):
    track = ["oil", "mater"] * 20 + ["guido"]
    start = {"game": "race-champions", "players": ["red", "blue"], "drivers": {"blue": "hard"}, "track": track}
    assert box.client.act("start", **start).status == 200
    assert box.client.request("/api/state").json["track"] == track
    assert [box.client.act(verb).status for verb in ("drive", "stop", "undo", "dance")] == [409, 409, 409, 400]
    assert box.client.act("play", action="pop 6").status == 409
    assert box.client.act("rematch").status == 200
    assert "drivers: blue=hard\n" in box.export()


def test_each_released_route_answers(box):
    client, stranger = box.client, Client(box.client.port)
    assert client.act("start", game="trouble", players=["red", "blue"]).status == 200
    assert client.act("pop").status == 200
    number = client.request("/api/games").json["games"][0]["number"]
    paths = ["/api/state", "/api/set-up", "/api/games", f"/api/games/{number}/record", f"/api/games/{number}/steps/1"]
    assert [client.request(path).status for path in paths] == [200] * len(paths)
    assert [stranger.request(path).status for path in paths] == [401] * len(paths)
    assert [stranger.request(path).status for path in ("/", "/123456")] == [200, 200]
    assert stranger.request("/api/pair", {"code": "not it"}).status == 403
    assert len(client.request("/api/deal", {}).json["track"]) == 41
    assert client.request("/api/hint", {"track": ["oil"] * 41}).json["hint"]
