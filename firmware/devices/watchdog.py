"""Tells systemd that the box is ready, and keeps telling it that the main loop is running."""

import os
import socket
from contextlib import suppress
from math import inf


class Watchdog:
    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self._interval = int(microseconds) / 3e6 if microseconds.isdecimal() and int(microseconds) else inf
        self.deadline = inf

    def ready(self, now: float) -> None:
        self._send(b"READY=1")
        self.deadline = now + self._interval

    def tick(self, now: float) -> None:
        if now >= self.deadline:
            self._send(b"WATCHDOG=1")
            self.deadline = now + self._interval

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        address = "\0" + self._address[1:] if self._address.startswith("@") else self._address
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.sendto(message, socket.MSG_DONTWAIT, address)
