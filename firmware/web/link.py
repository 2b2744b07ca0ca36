"""The box's end of the page: it keeps the server's process alive, and never makes the game wait for it."""

import errno
import json
import logging
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING, Protocol

from firmware.match.refusals import Refused
from firmware.match.saved import Saved, Snapshot
from firmware.message import Message, message
from firmware.scene.views import Invitation
from firmware.settings.model import WebSettings
from firmware.storage.codec import MALFORMED
from firmware.web import limits, wire
from firmware.wording import in_language, text, with_colours

if TYPE_CHECKING:
    from subprocess import Popen

SERVER = "firmware.web"  # the module that is run
NICENESS = 10
_FIRST_WAIT = 0.15  # before the server starts; it doubles after each failure
_TRIES = 11  # about five minutes of them
_STEADY_SECONDS = 60.0  # a server that lasts this long has its failures forgiven
_PANEL_FIRST = 0.02  # news waits this long, so that the panel's bitmap has the processor to itself
_log = logging.getLogger(__name__)


class Box(Protocol):
    """What the page needs of the box."""

    def post(self, job: Callable[[float], None]) -> None:
        """Runs the job on the game's thread, which is the only one that may call the rest."""

    def carry_out(self, command: wire.PageCommand, stamp: str, now: float) -> None: ...

    def invited(self, invitation: Invitation, now: float) -> None: ...


class Mirror(Protocol):
    """The modelled hardware of a desktop, shown on the page."""

    def watch(self, changed: Callable[[], None]) -> None: ...

    def state(self) -> wire.Packet: ...

    def press(self, button: str, is_down: bool) -> None: ...


class Link:
    """Holds the port from the start, so a browser that comes early or during a restart waits and is not refused.

    A `code` pairs for as long as the box runs. Without one, a code works only after the menu has shown it.
    """

    def __init__(self, web: WebSettings, state: Path, code: str | None = None, mirror: Mirror | None = None) -> None:
        self.problem: Message | None = None  # why there is no page
        self.port = web.port
        self.server: Popen[bytes] | None = None
        self._host, self._state, self._code, self._mirror = web.host, state.absolute(), code, mirror
        self._listener: socket.socket | None = None
        self._snapshot: Snapshot | None = None
        self._outbox: dict[str, wire.Packet] = {}  # the latest of each kind, oldest first
        self._news, self._closing = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None
        if not (find_spec("aiohttp") and find_spec("segno")):
            self._fail(message("no-page.not-installed"))
        elif ":" in web.host or web.host[-1].isdigit():  # looking up a name could hold up the boot
            self._listen()
        if mirror:
            mirror.watch(self._news.set)

    def publish(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._news.set()

    def serve(self, box: Box) -> None:
        """Starts the server once the box's loop is turning."""
        if self.problem:
            _log.warning("no page: %s", text(self.problem))
            return
        thread = self._thread = threading.Thread(target=self._supervise, args=(box,), name="page", daemon=True)
        box.post(lambda now: thread.start())

    def close(self) -> None:
        self._closing.set()
        if server := self.server:
            server.kill()
        if self._thread and self._thread.is_alive():
            self._thread.join(2)
        if self._listener:
            self._listener.close()

    def _fail(self, problem: Message) -> None:
        if self._thread and problem != self.problem:
            _log.warning("no page: %s", text(problem))
        self.problem = problem

    def _listen(self) -> None:
        family = socket.AF_INET6 if ":" in self._host else socket.AF_INET
        try:
            address = (self._host, self.port)
            self._listener = socket.create_server(address, family=family, dualstack_ipv6=self._host == "::")
            self.port, self.problem = self._listener.getsockname()[1], None
        except (OSError, ValueError) as error:
            number = getattr(error, "errno", None) or 0
            if number == errno.EADDRINUSE:
                self._fail(message("no-page.port-taken", port=self.port))
            elif number == errno.EACCES:
                self._fail(message("no-page.port-forbidden", port=self.port))
            elif self._thread:  # at boot the network may not be up yet, which is no fault
                self._fail(message("no-page.wrong-host", host=self._host))

    def _send(self, packet: wire.Packet) -> None:
        self._outbox.pop(packet["kind"], None)
        self._outbox[packet["kind"]] = packet
        self._news.set()

    def invite(self) -> None:
        """The server gives the same code for as long as it is good."""
        self._send({"kind": "invite"})

    def forget(self) -> None:
        """Removes the file here too, so that browsers are forgotten even while the server is down."""

        def remove() -> None:
            with suppress(OSError):
                (self._state / wire.BROWSERS).unlink()

        threading.Thread(target=remove, name="forget").start()
        self._send({"kind": "forget"})

    # On the link's own threads

    def _supervise(self, box: Box) -> None:
        failures = 0
        while failures < _TRIES:
            if self._closing.wait(_FIRST_WAIT * 2**failures):
                return
            began = monotonic()
            if not self._listener:
                self._listen()
            if self._listener:
                try:
                    self._run_server(box, self._listener)
                except (OSError, *MALFORMED) as error:
                    _log.warning("the page's server failed: %s", error)
            failures = 1 if monotonic() - began > _STEADY_SECONDS else failures + 1
        if self._listener:
            self._listener.close()
            self._fail(message("no-page.keeps-stopping"))

    def _run_server(self, box: Box, listener: socket.socket) -> None:
        ours, theirs = socket.socketpair()
        with ours:
            ours.settimeout(limits.START_SECONDS)
            with theirs:
                server = self.server = _spawn(theirs, listener)
            ended = threading.Event()
            writer = threading.Thread(target=self._write, args=(ours, ended), name="page-news", daemon=True)
            writer.start()
            try:
                if not self._closing.is_set():
                    self._read(box, ours)
            except TimeoutError:
                _log.warning("the page's server no longer answers")
            finally:
                server.kill()
                status = server.wait()
                ended.set()
                self._news.set()
                writer.join()
        if not self._closing.is_set():
            _log.warning("the page's server stopped (status %s), and will be started again", status)

    def _write(self, link: socket.socket, ended: threading.Event) -> None:
        """The only thread that a stuck server can hold up. Meanwhile newer news replaces older."""
        hello = {"state": str(self._state), "host": self._host, "code": self._code, "mirror": bool(self._mirror)}
        sent, mirrored = None, None
        with suppress(OSError), ExitStack() as stack:
            stack.callback(link.shutdown, socket.SHUT_RDWR)  # a server that hears no more must not stay up
            link.sendall(wire.line({"kind": "hello", **hello}))
            while True:
                self._news.clear()
                if ended.is_set():
                    return
                if (snapshot := self._snapshot) and snapshot is not sent:
                    link.sendall(wire.line(wire.pack_snapshot(snapshot, sent)))
                    sent = snapshot
                for kind in list(self._outbox):
                    if packet := self._outbox.pop(kind, None):
                        link.sendall(wire.line(packet))
                if self._mirror and (state := self._mirror.state()) != mirrored:
                    link.sendall(wire.line({"kind": "mirror", **state}))
                    mirrored = state
                self._news.wait()
                sleep(_PANEL_FIRST)

    def _read(self, box: Box, link: socket.socket) -> None:
        """Returns when the server has gone. Raises TimeoutError if it falls silent."""
        with suppress(ConnectionError), link.makefile("rb") as lines:
            for packet in map(json.loads, lines):
                if packet["kind"] == "pulse":
                    link.settimeout(limits.HUNG_SECONDS)
                elif packet["kind"] == "command":
                    command = wire.unpack_command(packet)
                    box.post(partial(self._carry_out, box, command, packet["stamp"], packet["number"]))
                elif packet["kind"] == "invitation":
                    box.post(partial(box.invited, Invitation(packet["code"], packet["address"], tuple(packet["qr"]))))
                elif packet["kind"] == "button" and self._mirror:
                    self._mirror.press(packet["button"], packet["down"])

    # On the game's thread

    def _carry_out(self, box: Box, command: wire.PageCommand, stamp: str, number: int, now: float) -> None:
        refusal, too_late = "", False
        try:
            box.carry_out(command, stamp, now)
        except Refused as refused:
            saved = self._snapshot.saved if self._snapshot else Saved()
            with in_language(saved.preferences.language), with_colours(saved.colours):
                refusal, too_late = text(refused.reason), refused.reason.key == "refusal.moved-on"
        self._send({"kind": "answer", "number": number, "refusal": refusal, "too_late": too_late})


def _spawn(link: socket.socket, listener: socket.socket) -> "Popen[bytes]":
    from subprocess import DEVNULL, Popen

    handles = link.fileno(), listener.fileno()
    server = Popen(
        [sys.executable, "-m", SERVER, *map(str, handles)],
        stdin=DEVNULL,
        stdout=DEVNULL,
        pass_fds=handles,
        cwd=Path(__file__).parents[2],
        process_group=0,  # Ctrl-C is for the box, which then stops the server
    )
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, server.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
        if sys.platform == "linux":  # a batch process that wakes up never takes the processor from another
            os.sched_setscheduler(server.pid, os.SCHED_BATCH, os.sched_param(0))
    return server
