"""The box, as the server sees it from the far end of the link."""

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


class RemoteBox:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, first: wire.Packet) -> None:
        self.snapshot = wire.unpack_snapshot(first, None)
        self.previous: Snapshot | None = None  # the position before this one
        self._reader, self._writer = reader, writer
        self._numbers = count(monotonic_ns())  # so that an answer to an earlier server matches nothing
        self._answer: wire.Packet = {}
        self._heard = asyncio.Condition()
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0

    async def packets(self) -> AsyncIterator[wire.Packet]:
        """Everything the box says, until it has gone. From now on the box also expects a pulse."""
        self._pulse()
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
                async with self._heard:
                    self._heard.notify_all()

    def _pulse(self) -> None:
        self.tell({"kind": "pulse"})
        asyncio.get_running_loop().call_later(limits.PULSE_SECONDS, self._pulse)

    def tell(self, packet: wire.Packet) -> None:
        self._writer.write(wire.line(packet))

    async def ask(self, command: wire.PageCommand, stamp: str) -> None:
        """Returns once the box shows the result. However many pages ask, its queue gets one command at a time."""
        if self._waiting >= limits.WAITING_ACTIONS:
            raise Refusal(429, words("refusal.busy", count=limits.WAITING_ACTIONS), 1)
        self._waiting += 1
        try:
            async with asyncio.timeout(2 * limits.PATIENCE_SECONDS), self._one_at_a_time, self._heard:
                await self._carry_out(command, stamp)
        except TimeoutError:
            raise Refusal(504, words("refusal.no-answer")) from None
        finally:
            self._waiting -= 1

    async def _carry_out(self, command: wire.PageCommand, stamp: str) -> None:
        if stamp != self.snapshot.stamp:
            raise _conflict(words("refusal.moved-on"), too_late=True)
        number = next(self._numbers)
        self.tell(wire.pack_command(command, stamp, number))
        await self._heard.wait_for(lambda: self._answer.get("number") == number)
        if self._answer["refusal"]:
            raise _conflict(self._answer["refusal"], self._answer["too_late"])
        await self._heard.wait_for(lambda: self.snapshot.stamp != stamp)


def _conflict(reason: str, too_late: bool) -> Refusal:
    """`Retry-After` marks an action that was only too late, and might be taken with a fresh stamp."""
    return Refusal(409, reason, 1 if too_late else None)
