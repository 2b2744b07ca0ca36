"""The real `run` command as its own process on mock pins, and paired touch phones to use its page."""

import errno
import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from firmware.storage.reader import read_saved
from firmware.web.pairing import Pairing
from firmware.web.server import COOKIE
from firmware.web.wire import BROWSERS
from tests.web.client import CODE, PATIENCE, Client, free_port, until
from tests.web.home import store
from tests.web.pages import PHONE

ROOT = Path(__file__).parents[2]
MOCK_PINS = {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}
# What `started` assumes. Another [game] would overrule the answers in the save.
USUAL = {"game": {"name": "cars-trouble", "players": ["red", "green"]}, "table": {"pace": "instant", "buttons": 3}}


class Running:
    """Use it in a `with`. It boots from `saved`, with `ended` as its past games.

    Each further argument is a section of the settings, such as `table={"pace": "relaxed"}`.
    A script error or a breach of the page's policy on any of its phones fails the test.
    """

    def __init__(self, folder, saved=None, ended=(), **sections):
        self.state, self.port = folder / "state", free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.state.mkdir()
        if saved:
            store(self.state, saved, ended)
        self._settings = folder / "settings.toml"
        self._settings.write_text(_toml(USUAL, sections, {"web": {"enabled": True, "port": self.port}}))
        self._token = Pairing(self.state / BROWSERS, CODE).pair(CODE, "")
        self.client = Client(self.port)
        self.client.cookie = f"{COOKIE}={self._token}"
        self._phones, self._faults = ExitStack(), []

    def __enter__(self):
        self.switch_on()
        return self

    def __exit__(self, *error):
        try:
            self._phones.close()
        finally:
            self.pull_the_plug()
        assert not self._faults, self._faults

    def switch_on(self):
        """Returns once the page is served, and so presses are heard."""
        command = [sys.executable, "-m", "tests.released.on_mock_pins", "run"]
        command += ["--config", self._settings, "--state-dir", self.state]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, cwd=ROOT, env=os.environ | MOCK_PINS, text=True, **pipes)
        try:
            until(self._answers)
        except BaseException:
            self.pull_the_plug()
            raise

    def _answers(self):
        assert self.process.poll() is None, "the box has stopped"
        try:
            return self.client.stamp()
        except ConnectionError:
            return None

    def pull_the_plug(self):
        """Returns once the port is free."""
        with self.process:
            self.process.kill()
        until(self._is_off)

    def _is_off(self):
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", self.port)) == errno.ECONNREFUSED

    def restart(self):
        self.pull_the_plug()
        self.switch_on()

    def tap(self, times=1):
        """POP, 30 ms down and 60 ms up. It does not wait for what comes of it."""
        print(times, file=self.process.stdin, flush=True)
        assert self.process.stdout.readline() == "tapped\n"

    @property
    def saved(self):
        """What is on the SD card. While the die tumbles, that is ahead of what is shown."""
        return read_saved(self.state)

    @property
    def match(self):
        return self.saved.match

    @property
    def actions(self):
        return list(self.match.actions)

    def phone(self, browser, view="play", **options):
        """A new paired phone that shows the box's position. The options are those of a Playwright context."""
        usual = PHONE | {"is_mobile": True, "reduced_motion": "reduce"}
        context = self._phones.enter_context(browser.new_context(**usual | options))
        context.add_cookies([{"name": COOKIE, "value": self._token, "url": self.url}])
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda fault: self._faults.append(str(fault.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and self._faults.append(line.text))
        page = context.new_page()
        page.goto(f"{self.url}/#{view}")
        self.wait_for_position(page)
        return page

    def wait_for_position(self, page):
        """Waits until the page has the position that the box is showing."""
        until(lambda: page.locator("#play").get_attribute("data-stamp") == self.client.stamp())


def _toml(*layers):
    sections = {}
    for layer in layers:
        for name, keys in layer.items():
            sections.setdefault(name, {}).update(keys)
    lines = []
    for name, keys in sections.items():
        lines += [f"[{name}]", *(f"{key} = {json.dumps(value)}" for key, value in keys.items())]
    return "\n".join(lines)
