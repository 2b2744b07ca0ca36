"""A whole box in real time, with its page on a free loopback port."""

import threading
from contextlib import ExitStack
from functools import partial
from math import inf
from random import Random

from engine.drivers import choose
from firmware.desktop.desk import Desk
from firmware.desktop.mirror import DeskMirror
from firmware.match.commands import JustPop, Play, Pop, Prefer, Start, Undo
from firmware.match.history import Step
from firmware.match.perform import perform
from firmware.match.saved import Answers, Saved
from firmware.settings.answers import with_settings
from firmware.settings.model import WebSettings
from firmware.storage.store import Store
from firmware.web.link import Link
from tests.rig import is_called, settings
from tests.web.client import CODE, until


def started(game="cars-trouble", players="red green", saved=None, rules=None, **more):
    """A save with a new game in it."""
    answers = Answers(game, tuple(players.split()), rules={game: rules or {}}, **more)
    return perform(saved or with_settings(Saved(), settings()), Start(answers), None, Random(0))


def played(saved, *actions, then=()):
    """After those actions, with the faces that the die will give next."""
    match = saved.match
    for action in actions:
        match = match.play(action)
    return saved._replace(match=match._replace(queued=tuple(map(str, then))))


def played_on(saved, seed, done=lambda match: match.over):
    """After seeded play, for as long as it takes."""
    chance, match = Random(seed), saved.match
    while not done(match):
        if not match.position.options:
            match = match.play(f"pop {chance.choice(match.game.faces)}")
        else:
            match = match.play(choose("normal", match.game, match.position, chance))
    return saved._replace(match=match)


def store(folder, saved, ended=()):
    Store(folder).write(saved, ended)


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
        until(lambda: self.on_game_thread(lambda now: not self.box.table.pending))

    def load(self, saved):
        """Puts a prepared game on the running box, as the next game."""
        table, match, then = self.box.table, saved.match, []
        if saved.just_pop:
            then = [JustPop()]
        elif match.over:
            last, match = match.steps[-1], match.undo()
            then = [Pop() if last.face else Play(last.action)]

        def put_in(now):
            number = table.keeper.saved.match.number + 1 if table.keeper.saved.match else 1
            longer = match._replace(number=number, steps=(*match.steps, Step("stay", match.position, ())))
            table.keeper.saved = saved._replace(match=longer, just_pop=None)

        self.at_rest()
        self.on_game_thread(put_in)
        for command in (Undo(unseen_steps=1), *then):  # undoing the empty step saves and shows the rest
            self.on_game_thread(partial(table.remote, command, table.keeper.stamp))
            self.at_rest()

    def prefer(self, **preferences):
        self.on_game_thread(lambda now: self.box.table.keeper.prefer(Prefer(**preferences)))

    def press(self, button="pop"):
        """Through the mock pin."""
        self.desk.set(button, True)
        self.desk.set(button, False)
        until(lambda: self.on_game_thread(lambda now: self.box.gestures.deadline == inf))
        self.at_rest()

    def take(self, label):
        for _ in self.box.table.stage.prompt.scene.choices:
            if is_called(self.box.table.stage.prompt.choice, label):
                return self.press()
            self.press("next")
        raise AssertionError(f"{self.screen} does not offer {label!r}")

    def menu(self, *labels):
        self.on_game_thread(self.box.table.ask_for_menu)
        for label in (True, *labels):
            self.take(label)

    def shown_code(self):
        self.menu("Pair a phone")
        return until(lambda: getattr(self.view, "code", None))

    @property
    def view(self):
        return self.box.table.stage.prompt.choice.view

    @property
    def screen(self):
        return self.box.table.stage.prompt.scene.name

    @property
    def saved(self):
        return self.box.table.keeper.saved

    @property
    def stamp(self):
        return self.box.table.keeper.stamp

    @property
    def match(self):
        return self.saved.match

    @property
    def actions(self):
        return list(self.match.actions)
