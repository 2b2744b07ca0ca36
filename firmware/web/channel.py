"""Carries packets between the game's thread and the server's process, without ever making the game wait."""

import json
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from time import sleep
from typing import Protocol

from firmware.match.refusals import Refused
from firmware.match.saved import Saved, Snapshot
from firmware.scene.views import Invitation, Notice
from firmware.web import limits, wire
from firmware.wording import in_language, text, with_colours

_SEND_DELAY_SECONDS = 0.02  # so that the panel is drawn first, with the processor to itself


class GameLoop(Protocol):
    """What the page needs of the box."""

    def post(self, job: Callable[[float], None]) -> None:
        """Runs the job on the game's thread, which is the only one that may call the other methods."""

    def carry_out(self, command: wire.PageCommand, stamp: str, now: float) -> None: ...

    def show_invitation(self, invitation: Invitation, now: float) -> None: ...

    def show_notice(self, notice: Notice, now: float) -> None: ...


class Mirror(Protocol):
    """The modelled hardware of a desktop, shown on the page."""

    def watch(self, changed: Callable[[], None]) -> None: ...

    def state(self) -> wire.Packet: ...

    def press(self, button: str, is_down: bool) -> None: ...


class Channel:
    """Only the latest packet of each kind waits to be sent, so nothing piles up while the server is stuck or down."""

    def __init__(self, hello: wire.Packet, mirror: Mirror | None) -> None:
        self._hello, self._mirror = hello, mirror
        self._snapshot: Snapshot | None = None
        self._outbox: dict[str, wire.Packet] = {}  # by kind, oldest first
        self._changed = threading.Event()
        self.has_listener = False
        if mirror:
            mirror.watch(self._changed.set)

    def publish(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._changed.set()

    def send(self, packet: wire.Packet) -> None:
        self._outbox.pop(packet["kind"], None)
        self._outbox[packet["kind"]] = packet
        self._changed.set()

    def forget_browsers(self) -> None:
        """Tells this server and every later one. The mark lets them tell a list from before now from a later one."""
        mark = secrets.token_hex(8)
        self._hello = self._hello | {"mark": mark}
        self.send({"kind": "forget", "mark": mark})

    def talk(self, game: GameLoop, connection: socket.socket) -> None:
        """Returns when the server has gone. Raises TimeoutError if it falls silent."""
        connection.settimeout(limits.START_SECONDS)
        ended = threading.Event()
        writer = threading.Thread(target=self._write, args=(connection, ended), name="page-writer", daemon=True)
        writer.start()
        try:
            self._read(game, connection)
        finally:
            self.has_listener = False
            ended.set()
            self._changed.set()
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)  # frees a writer that is waiting for a stuck server
            writer.join()

    def _write(self, connection: socket.socket, ended: threading.Event) -> None:
        sent_snapshot, sent_mirror = None, None
        with suppress(OSError), ExitStack() as stack:
            stack.callback(connection.shutdown, socket.SHUT_RDWR)  # a server that gets no updates must not stay up
            connection.sendall(wire.encode(self._hello))
            while True:
                self._changed.clear()
                if ended.is_set():
                    return
                if (snapshot := self._snapshot) and snapshot is not sent_snapshot:
                    connection.sendall(wire.encode(wire.pack_snapshot(snapshot, sent_snapshot)))
                    sent_snapshot = snapshot
                for kind in list(self._outbox):
                    if packet := self._outbox.pop(kind, None):
                        connection.sendall(wire.encode(packet))
                if self._mirror and (state := self._mirror.state()) != sent_mirror:
                    connection.sendall(wire.encode({"kind": "mirror", **state}))
                    sent_mirror = state
                self._changed.wait()
                sleep(_SEND_DELAY_SECONDS)

    def _read(self, game: GameLoop, connection: socket.socket) -> None:
        with suppress(ConnectionError), connection.makefile("rb") as lines:
            for packet in map(json.loads, lines):
                if packet["kind"] == "pulse":
                    connection.settimeout(limits.HUNG_SECONDS)
                elif packet["kind"] == "command":
                    command = wire.unpack_command(packet)
                    game.post(partial(self._carry_out, game, command, packet["stamp"], packet["number"]))
                elif packet["kind"] == "invitation":
                    game.post(
                        partial(
                            game.show_invitation, Invitation(packet["code"], packet["address"], tuple(packet["qr"]))
                        )
                    )
                elif packet["kind"] == "listening":
                    self.has_listener = packet["anybody"]
                elif packet["kind"] == "button" and self._mirror:
                    self._mirror.press(packet["button"], packet["down"])

    def _carry_out(self, game: GameLoop, command: wire.PageCommand, stamp: str, number: int, now: float) -> None:
        """Runs on the game's thread."""
        refusal, too_late = "", False
        try:
            game.carry_out(command, stamp, now)
        except Refused as refused:
            saved = self._snapshot.saved if self._snapshot else Saved()
            with in_language(saved.preferences.language), with_colours(saved.colours):
                refusal, too_late = text(refused.reason), refused.reason.key == "refusal.moved-on"
        self.send({"kind": "answer", "number": number, "refusal": refusal, "too_late": too_late})
