"""A whole box in real time, with its page on a free loopback port."""

import threading
from contextlib import ExitStack
from functools import partial
from math import inf
from random import Random

from engine.drivers import choose
from firmware.controller.buttons import Intent
from firmware.controller.controller import Controller
from firmware.controller.equipment import Equipment
from firmware.controller.narration.narrator import THEN_PRESS_POP
from firmware.desktop.desk import Desk
from firmware.desktop.mirror import DeskMirror
from firmware.match.commands import Finish, SetPreference, Start
from firmware.match.perform import perform
from firmware.match.saved import Answers, Saved
from firmware.settings.answers import with_settings
from firmware.settings.model import Settings, WebSettings
from firmware.storage.store import Store
from firmware.web.link import Link
from firmware.wording import languages
from tests.menu_paths import through_groups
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


def after(saved, *commands):
    for command in commands:
        chance = Random(0)
        saved = perform(saved, command, chance.choice, chance)
    return saved


def after_losses(**more):
    """At the end of the third game in a row that green has lost to red."""
    saved = None
    for _ in range(3):
        saved = after(played(started(saved=saved, **more), "pop 3"), Finish())
    return saved


def store(folder, saved, ended=()):
    Store(folder).write(saved, ended)


class Home:
    """Use it in a `with`, on the main thread. With `code=None`, only the menu's code pairs."""

    def __init__(self, folder, given=None, code=CODE, mirror=False):
        self.folder, self.settings, self.port = folder, given or settings(), 0
        self._code, self._mirror = code, mirror

    def __enter__(self):
        self.desk = Desk(self.settings)
        self.link = self._open_link()
        self._stack = ExitStack()
        self.box = self._stack.enter_context(self.desk.opened(self.folder, page=self.link))
        game = self._game = threading.Thread(target=self.box.run, name="game", daemon=True)
        game.start()
        self._stack.callback(game.join)
        self._stack.callback(self.box.stop)
        return self

    def _open_link(self):
        mirror = DeskMirror(self.desk) if self._mirror else None
        link = Link(Settings(web=WebSettings(True, "127.0.0.1", self.port)), self.folder, self._code, mirror)
        self.port, self.url = link.port, f"http://127.0.0.1:{link.port}"
        return link

    def __exit__(self, *error):
        self._stack.close()

    def on_game_thread(self, job):
        results = []

        def run(now):
            result = job(now)
            self.box.tick()  # so that the frame is up to date when the test looks at it
            results.append(result)

        self.box.post(run)
        until(lambda: results or not self._game.is_alive())
        assert results, "the game's thread has died"
        return results[0]

    def at_rest(self):
        until(lambda: self.on_game_thread(lambda now: self.box.frame.snapshot.stamp == self.stamp))

    def load(self, saved):
        """Gives the running box a new controller with that game as the next one, and resumes it."""
        saved = saved._replace(match=saved.match._replace(number=self.match.number + 1 if self.match else 1))
        equipment = Equipment(self.desk.settings, languages(), lambda: None, self.link)

        def replace_controller(now):
            chance = Random(0)
            self.box.controller = Controller(saved, equipment, (), self.box.saver.save, chance.choice, Random(), now)

        self.at_rest()
        self.on_game_thread(replace_controller)
        if self.screen == "resume":
            self.press()
            while self.box.frame.game.offers.due in ("choice", "sign") and not self.box.frame.is_choosing:
                self.press()
            while self.screen == "recap" and self.box.frame.scene.speech[-1] == THEN_PRESS_POP and self._persons_pop:
                self.press()

    @property
    def _persons_pop(self):
        return self.box.frame.game.offers.due == "pop" and not self.match.robot_level(self.match.position.turn)

    def prefer(self, **preferences):
        self.at_rest()
        for name, value in preferences.items():
            self.on_game_thread(partial(self.box.controller.command, SetPreference(name, value), self.stamp))

    def press(self, button="pop"):
        """Through the mock pin."""
        self.desk.set(button, True)
        self.desk.set(button, False)
        until(lambda: self.on_game_thread(lambda now: self.box.debouncer.deadline == inf))
        self.at_rest()

    def take(self, label):
        for _ in self.box.frame.scene.choices:
            if is_called(self.choice, label):
                return self.press()
            self.press("next")
        raise AssertionError(f"{self.screen} does not offer {label!r}")

    def menu(self, *labels):
        for kind in ("press", "hold", "release"):
            self.on_game_thread(partial(self.box.controller.press, Intent(kind, "next")))
        for label in (True, *through_groups(self.box.controller, labels)):
            self.take(label)

    def shown_code(self):
        self.menu("Pair a phone")
        return until(lambda: getattr(self.view, "code", None))

    @property
    def choice(self):
        frame = self.box.frame
        return frame.scene.choices[frame.moment.cursor]

    @property
    def view(self):
        return self.choice.view

    @property
    def screen(self):
        return self.box.frame.scene.name

    @property
    def saved(self):
        return self.box.controller.saved

    @property
    def stamp(self):
        return self.box.controller.stamp

    @property
    def match(self):
        return self.saved.match

    @property
    def actions(self):
        return list(self.match.actions)
