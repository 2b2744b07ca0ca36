"""Sends the game and its sound to the web page, and starts and stops a page that the menu switches."""

import threading
from collections.abc import Callable
from functools import partial
from math import inf
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from firmware.controller.frame import Frame
from firmware.match.saved import Snapshot
from firmware.message import Message, message
from firmware.outputs.output import Output
from firmware.scene.cue import Cue
from firmware.scene.sounds import WITH_EFFECTS
from firmware.scene.views import Notice
from firmware.settings.model import Settings, WebSettings

if TYPE_CHECKING:
    from firmware.web.channel import GameLoop
    from firmware.web.link import Link

_EVERY_NETWORK = "0.0.0.0"


class PageOutput(Output):
    _sent: Snapshot | None = None

    def show(self, frame: Frame, now: float) -> float:
        page = self.devices.page
        if page and frame.snapshot is not self._sent:
            self._sent = frame.snapshot
            page.publish(frame.snapshot)
        for cue in frame.cues:
            if page and page.has_listener and (cue.interrupts or WITH_EFFECTS.intersection(cue.sounds)):
                page.sound(cue, frame.preferences.language)
        return inf


def opened_to_phones(web: WebSettings) -> WebSettings:
    """Where the page listens when the menu has turned it on. No phone could reach the default host."""
    return web._replace(host=_EVERY_NETWORK) if web.host == WebSettings().host else web


def no_page_notice(problem: Message) -> Notice:
    return Notice(message("no-page.title"), message("no-page.plays-on", problem=problem))


class SwitchedPage:
    """A page that is on while the family's preferences say so.

    Until it is first on, it has no thread and imports nothing. After that, its thread makes every call on the `Link`
    in turn, because importing one and stopping its server are too slow for the game's thread.
    """

    is_always_on = False

    def __init__(self, settings: Settings, state: Path) -> None:
        self._settings, self._state = settings._replace(web=opened_to_phones(settings.web)), state
        self._jobs: SimpleQueue[Callable[[Link], None] | None] = SimpleQueue()
        self._is_on = False
        self._game: GameLoop | None = None
        self._link: Link | None = None
        self._thread: threading.Thread | None = None

    @property
    def problem(self) -> Message | None:
        return self._link.problem if self._link else None

    @property
    def has_listener(self) -> bool:
        return bool(self._link and self._link.has_listener)

    def serve(self, game: "GameLoop") -> None:
        """If the page was left on, it starts once the game's loop is running."""
        self._game = game
        if self._is_on:
            self._jobs.put(partial(_report_problem, game))
            game.post(lambda now: self._start(game))

    def publish(self, snapshot: Snapshot) -> None:
        was_on, self._is_on = self._is_on, snapshot.saved.preferences.page
        if self._is_on:
            self._jobs.put(lambda link: link.publish(snapshot))
        if self._is_on == was_on or not self._game:
            return
        if not self._is_on:
            self._jobs.put(lambda link: link.close())
        elif self._thread:
            self._jobs.put(lambda link: link.reopen())
        else:
            self._start(self._game)

    def sound(self, cue: Cue, language: str) -> None:
        self._jobs.put(lambda link: link.sound(cue, language))

    def invite(self) -> None:
        self._jobs.put(lambda link: link.invite())

    def forget(self) -> None:
        self._jobs.put(lambda link: link.forget())

    def close(self) -> None:
        if self._thread:
            self._jobs.put(None)
            self._thread.join()

    def _start(self, game: "GameLoop") -> None:
        self._thread = threading.Thread(target=self._work, args=(game,), name="page-switch", daemon=True)
        self._thread.start()

    def _work(self, game: "GameLoop") -> None:
        from firmware.web.link import Link

        link = self._link = Link(self._settings, self._state)
        link.serve(game)
        while job := self._jobs.get():
            job(link)
        link.close()


def _report_problem(game: "GameLoop", link: "Link") -> None:
    if link.problem:
        game.post(partial(game.show_notice, no_page_notice(link.problem)))
