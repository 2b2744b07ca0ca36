"""The page on the card image, which has Wi-Fi only while the page is on: the family's network, or else a hotspot."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, Protocol

from firmware.image.requests import AskHelper
from firmware.match.saved import Snapshot
from firmware.message import Message, message
from firmware.outputs.hotspot import Hotspot, make_hotspot, read_hotspot
from firmware.outputs.output import PageLink
from firmware.outputs.worker import InBackground
from firmware.scene.cue import Cue
from firmware.scene.views import Invitation, Notice
from firmware.settings.model import WifiSettings

_PROBLEMS = ("wrong-password", "not-found", "no-radio", "no-address")


class GameLoop(Protocol):
    """Only `post` is for other threads."""

    def post(self, job: Callable[[float], None]) -> None: ...

    def show_invitation(self, invitation: Invitation, now: float) -> None: ...

    def end_wait(self, outcome: Notice, now: float) -> None: ...


class PageOverWifi:
    """Its state belongs to the game's thread. The worker waits for root's helper, and posts what came of it."""

    def __init__(
        self, page: PageLink, wifi: WifiSettings, state: Path, ask_helper: AskHelper, in_background: InBackground
    ) -> None:
        self._page, self._wifi, self._state = page, wifi, state
        self._ask_helper, self._in_background = ask_helper, in_background
        self.is_always_on = page.is_always_on
        self._game: GameLoop | None = None
        self._is_wanted = self._is_inviting = False
        self._link: Literal["down", "connecting", "up"] = "down"
        self._attempt = 0  # counts up whenever the latest one no longer matters
        self._hotspot: Hotspot | None = None  # the worker's
        self._joining: Invitation | None = None

    @property
    def problem(self) -> Message | None:
        return self._page.problem

    @property
    def has_listener(self) -> bool:
        return self._page.has_listener

    def serve(self, game: GameLoop) -> None:
        """If the page was left on, it connects once the game's loop is running."""
        self._game = game
        game.post(lambda now: self._connect())

    def publish(self, snapshot: Snapshot) -> None:
        self._page.publish(snapshot)
        was_wanted, self._is_wanted = self._is_wanted, self.is_always_on or snapshot.saved.preferences.page
        if self._is_wanted and not was_wanted:
            self._connect()
        elif was_wanted and not self._is_wanted:
            self._drop_link()
            self._in_background(partial(self._ask_helper, "wifi-off"))

    def sound(self, cue: Cue, language: str) -> None:
        self._page.sound(cue, language)

    def invite(self) -> None:
        """A pairing code names the box's address, so it must wait for the network. One that failed is tried again."""
        if self._link == "up":
            self._send_invitations()
        else:
            self._is_inviting = True
            self._connect()

    def forget(self) -> None:
        """A forgotten phone loses the hotspot too."""
        self._page.forget()
        if not self._wifi.name:
            self._in_background(self._renew_hotspot)
            self._drop_link()
            self._connect()

    def _drop_link(self) -> None:
        self._link, self._attempt, self._is_inviting = "down", self._attempt + 1, False

    def _connect(self) -> None:
        if self._game and self._is_wanted and self._link == "down":
            self._link = "connecting"
            self._in_background(partial(self._ask_to_connect, self._game, self._attempt))

    def _renew_hotspot(self) -> None:
        self._hotspot = make_hotspot(self._state)

    def _ask_to_connect(self, game: GameLoop, attempt: int) -> None:
        (name, password, country), joining = self._wifi, None
        if not name:
            self._hotspot = self._hotspot or read_hotspot(self._state) or make_hotspot(self._state)
            (name, password), joining = self._hotspot, self._hotspot.invitation()
        answer = self._ask_helper("wifi-on", name=name, password=password, country=country, is_hotspot=bool(joining))
        game.post(partial(self._finish, game, attempt, answer.problem, joining))

    def _finish(
        self, game: GameLoop, attempt: int, problem: str | None, joining: Invitation | None, now: float
    ) -> None:
        if attempt != self._attempt:
            return
        if problem:
            self._drop_link()
            is_known = problem == "no-radio" if joining else problem in _PROBLEMS
            why = message(f"wifi.{problem if is_known else 'failed'}", network=self._wifi.name)
            game.end_wait(Notice(message("wifi.title"), why), now)
            return
        self._link, self._joining = "up", joining
        if self._is_inviting:
            self._send_invitations()

    def _send_invitations(self) -> None:
        if self._game and self._joining:
            self._game.post(partial(self._game.show_invitation, self._joining))
        self._page.invite()
