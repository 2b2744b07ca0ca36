"""The server's end of the link: it holds the latest snapshot, and sends commands to the box."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import count
from time import monotonic_ns

from firmware.match.saved import Snapshot
from firmware.web import limits, wire
from firmware.web.limits import Refusal
from firmware.wording import words


class LinkClient:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, first: wire.Packet) -> None:
        self.snapshot = wire.unpack_snapshot(first, None)
        self.previous: Snapshot | None = None  # the position before this one
        self._reader, self._writer = reader, writer
        self._numbers = count(monotonic_ns())  # a late answer to an earlier server must not match ours
        self._answer: wire.Packet = {}
        self._received = asyncio.Condition()
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0

    async def packets(self) -> AsyncIterator[wire.Packet]:
        """Yields each packet from the box until the link closes. It also starts the pulse that shows we are alive."""
        self._send_pulse()
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            while True:
                packet = json.loads(await self._reader.readuntil())
                if packet["kind"] == "snapshot":
                    before, self.snapshot = self.snapshot, wire.unpack_snapshot(packet, self.snapshot)
                    if before.stamp != self.snapshot.stamp:
                        self.previous = before
                elif packet["kind"] == "answer":
                    self._answer = packet
                yield packet
                async with self._received:
                    self._received.notify_all()

    def _send_pulse(self) -> None:
        self.send({"kind": "pulse"})
        asyncio.get_running_loop().call_later(limits.PULSE_SECONDS, self._send_pulse)

    def send(self, packet: wire.Packet) -> None:
        self._writer.write(wire.encode(packet))

    async def carry_out(self, command: wire.PageCommand, stamp: str) -> None:
        """Returns once the box shows the result. The box is sent one command at a time, however many pages ask."""
        if self._waiting >= limits.WAITING_ACTIONS:
            raise Refusal(429, words("refusal.busy", count=limits.WAITING_ACTIONS), 1)
        self._waiting += 1
        try:
            async with asyncio.timeout(limits.ANSWER_SECONDS), self._one_at_a_time, self._received:
                await self._exchange(command, stamp)
        except TimeoutError:
            raise Refusal(504, words("refusal.no-answer")) from None
        finally:
            self._waiting -= 1

    async def _exchange(self, command: wire.PageCommand, stamp: str) -> None:
        if stamp != self.snapshot.stamp:
            raise _conflict(words("refusal.moved-on"), too_late=True)
        number = next(self._numbers)
        self.send(wire.pack_command(command, stamp, number))
        await self._received.wait_for(lambda: self._answer.get("number") == number)
        if self._answer["refusal"]:
            raise _conflict(self._answer["refusal"], self._answer["too_late"])
        await self._received.wait_for(lambda: self.snapshot.stamp != stamp)


def _conflict(reason: str, too_late: bool) -> Refusal:
    """`Retry-After` marks an action that was only too late, and might be taken with a fresh stamp."""
    return Refusal(409, reason, 1 if too_late else None)
