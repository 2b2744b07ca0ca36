"""The box's side of the page. It joins the listening socket, the server's process and the channel to that process."""

import logging
import threading
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from socket import socket

from firmware.durable import remove_file
from firmware.match.saved import Snapshot
from firmware.message import Message, message
from firmware.scene.cue import Cue
from firmware.scene.views import Notice
from firmware.settings.model import Settings
from firmware.speech.clips import clips_folder
from firmware.web import wire
from firmware.web.channel import Channel, GameLoop, Mirror
from firmware.web.listener import Listener
from firmware.web.supervisor import Supervisor
from firmware.wording import text

SERVER = "firmware.web"  # the module that the server's process runs
_log = logging.getLogger(__name__)


class Link:
    """A `code` pairs browsers for as long as the box runs. Without one, only a code that the menu shows will."""

    is_always_on = True

    def __init__(self, settings: Settings, state: Path, code: str | None = None, mirror: Mirror | None = None) -> None:
        self._state, web = state.absolute(), settings.web
        hello = {"kind": "hello", "state": str(self._state), "host": web.host, "code": code, "mirror": bool(mirror)}
        self._channel = Channel(hello | {"clips": str(clips_folder(settings.speech, state).absolute())}, mirror)
        self._listener = Listener(web.host, web.port)
        self._game: GameLoop | None = None
        self._thread: threading.Thread | None = None
        self.problem: Message | None = None
        self._open()

    @property
    def port(self) -> int:
        return self._listener.port

    @property
    def has_listener(self) -> bool:
        return self._channel.has_listener

    def publish(self, snapshot: Snapshot) -> None:
        self._channel.publish(snapshot)

    def sound(self, cue: Cue, language: str) -> None:
        self._channel.send(wire.pack_cue(cue, language))

    def serve(self, game: GameLoop) -> None:
        """Starts the server once the game's loop is running."""
        self._game = game
        if self.problem:
            self._report(self.problem)
            return
        supervise = partial(self._supervise, self.supervisor, game)
        thread = self._thread = threading.Thread(target=supervise, name="page", daemon=True)
        game.post(lambda now: thread.start())

    def invite(self) -> None:
        """Asks the server for a pairing code, which arrives at the game's `show_invitation`."""
        self._channel.send({"kind": "invite"})

    def forget(self) -> None:
        """Unpairs every browser. Whether that will outlast a restart arrives at the game's `show_notice`."""
        self._channel.forget_browsers()
        threading.Thread(target=self._remove_browsers, args=(self._game,), name="forget").start()

    def close(self) -> None:
        self.supervisor.stop()
        if self._thread and self._thread.is_alive():
            self._thread.join(2)
        self._listener.close()
        self.problem = None

    def reopen(self) -> None:
        """Serves again after `close`. Browsers that were forgotten stay so, even if that could not be saved."""
        assert self._game
        self._open()
        self.serve(self._game)

    def _open(self) -> None:
        self.supervisor = Supervisor(SERVER)
        is_installed = find_spec("aiohttp") and find_spec("segno")
        self.problem = self._listener.open_at_boot() if is_installed else message("no-page.not-installed")

    def _remove_browsers(self, game: GameLoop) -> None:
        """The box removes the file itself, because the server may be down."""
        path, outcome = self._state / wire.BROWSERS, message("forget.done")
        try:
            remove_file(path)
        except OSError as error:
            _log.warning("%s cannot be removed (%s): its browsers are forgotten only until a restart", path, error)
            outcome = message("forget.until-restart")
        game.post(partial(game.show_notice, Notice(message("menu.forget"), outcome)))

    def _supervise(self, supervisor: Supervisor, game: GameLoop) -> None:
        supervisor.keep_running(self._listen, partial(self._channel.talk, game))
        if self._listener.socket and not supervisor.stopped.is_set():
            self._listener.close()
            self._set_problem(message("no-page.keeps-stopping"))

    def _listen(self) -> socket | None:
        if not self._listener.socket:
            self._set_problem(self._listener.open())
        return self._listener.socket

    def _set_problem(self, problem: Message | None) -> None:
        earlier, self.problem = self.problem, problem
        if problem and problem != earlier:
            self._report(problem)

    def _report(self, problem: Message) -> None:
        """Wakes the game, in case it is waiting for a pairing code."""
        _log.warning("no page: %s", text(problem))
        if self._game:
            self._game.post(lambda now: None)
