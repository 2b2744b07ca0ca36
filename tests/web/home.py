"""A whole box in real time, with its page on a free loopback port."""

import threading
from contextlib import ExitStack
from random import Random

from engine.drivers import choose
from firmware.desktop.desk import Desk
from firmware.settings.model import WebSettings
from firmware.storage.store import Store
from firmware.table import commands
from firmware.table.dialog import Command
from firmware.table.match import Step
from firmware.table.saved import Answers, Saved, with_settings
from firmware.web.link import Link
from firmware.web.mirror import DeskMirror
from tests.rig import settings
from tests.web.client import CODE, until


def started(game="cars-trouble", players="red green", saved=None, rules=None, **more):
    """A save with a new game in it."""
    answers = Answers(game, tuple(players.split()), rules={game: rules or {}}, **more)
    return commands.apply(saved or with_settings(Saved(), settings()), Command("start", answers), None, Random(0))


def played(saved, *actions, then=()):
    """After those actions, with the faces that the die will give next."""
    match = saved.match
    for action in actions:
        match = match.played(action)
    return saved._replace(match=match._replace(queued=tuple(map(str, then))))


def played_on(saved, seed, done=lambda match: match.over):
    """After seeded play, for as long as it takes."""
    chance, match = Random(seed), saved.match
    while not done(match):
        if not match.position.options:
            match = match.played(f"pop {chance.choice(match.game.faces)}")
        else:
            match = match.played(choose("normal", match.game, match.position, chance))
    return saved._replace(match=match)


def store(folder, saved, ended=()):
    keeper = Store(folder)
    keeper.write(saved, ended)
    keeper.close()


class Home:
    """Use it in a `with`, on the main thread. With `code=None`, only the menu's code pairs."""

    def __init__(self, folder, given=None, code=CODE, mirror=False):
        self.folder, self.settings, self.port = folder, given or settings(), 0
        self._code, self._mirror = code, mirror

    def __enter__(self):
        self.desk = Desk(self.settings)
        mirror = DeskMirror(self.desk) if self._mirror else None
        self.link = Link(WebSettings(True, "127.0.0.1", self.port), self.folder, self._code, mirror)
        self.port, self.url = self.link.port, f"http://127.0.0.1:{self.link.port}"
        self._stack = ExitStack()
        self.box = self._stack.enter_context(self.desk.opened(self.folder, page=self.link))
        game = self._game = threading.Thread(target=self.box.run, name="game", daemon=True)
        game.start()
        self._stack.callback(game.join)
        self._stack.callback(self.box.stop)
        return self

    def __exit__(self, *error):
        self._stack.close()

    def on_game_thread(self, job):
        results = []
        self.box.post(lambda now: results.append(job(now)))
        until(lambda: results or not self._game.is_alive())
        assert results, "the game's thread has died"
        return results[0]

    def at_rest(self):
        until(lambda: self.on_game_thread(lambda now: not self.box.table.busy))

    def load(self, saved):
        """Puts a prepared game on the running box, as the next game."""
        table = self.box.table

        def job(now):
            number = table.saved.match.number + 1 if table.saved.match else 1
            match, verb = saved.match._replace(number=number), "stop"
            if not match.over:  # undoing an empty step saves and shows the rest
                match, verb = match._replace(steps=(*match.steps, Step("turn red", match.position, ()))), "undo"
            table.saved = saved._replace(match=match)
            table.remote(Command(verb), table.stamp, now)

        self.at_rest()
        self.on_game_thread(job)
        self.at_rest()

    def press(self, button="pop"):
        """Through the mock pin."""
        self.desk.set(button, True)
        self.desk.set(button, False)
        until(lambda: self.on_game_thread(lambda now: button not in self.box._gestures._down))
        self.at_rest()

    def take(self, label):
        for _ in self.box.table.prompt.question.choices:
            if self.showing.get("label") == label:
                return self.press()
            self.press("next")
        raise AssertionError(f"{self.screen} does not offer {label!r}")

    def menu(self, *labels):
        self.on_game_thread(lambda now: self.box.table.remote(Command("menu"), self.box.table.stamp, now))
        for label in labels:
            self.take(label)

    def shown_code(self):
        self.menu("Pair a phone")
        return until(lambda: self.showing.get("code"))

    @property
    def showing(self):
        return getattr(self.box.table.prompt.choice.picture, "keywords", {})

    @property
    def screen(self):
        return self.box.table.prompt.question.name

    @property
    def match(self):
        return self.box.table.saved.match

    @property
    def actions(self):
        return [step.action for step in self.match.steps]
