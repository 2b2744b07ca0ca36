"""Browsers and a box that stall, with the server's timeouts shortened."""

import asyncio
import io
import socket

import pytest
from aiohttp import web

from firmware.match.commands import Pop
from firmware.match.saved import Saved, Snapshot
from firmware.web import guard, limits, wire
from firmware.web.limits import Refusal
from firmware.web.link_client import LinkClient
from firmware.web.live import LivePages
from tests.web.client import PATIENCE, LivePage


def run_server(visitor, handler):
    async def main():
        connections = guard.Connections(lambda: "en")

        async def handle(request):
            connections.note_request(request)
            return await handler(request)

        listener = socket.create_server(("127.0.0.1", 0))
        async with await connections.open(listener, web.Server(handle)):
            await asyncio.wait_for(visitor(listener.getsockname()[1]), PATIENCE)

    asyncio.run(main())


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost: loc"])
def test_a_connection_that_asks_for_nothing_is_hung_up(monkeypatch, sent):
    monkeypatch.setattr(limits, "TRANSFER_SECONDS", 0.1)

    async def visitor(port):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(sent)
        assert await reader.read() == b""
        writer.close()

    run_server(visitor, None)


def test_a_body_that_never_comes_is_refused(monkeypatch):
    async def handler(request):
        monkeypatch.setattr(limits, "TRANSFER_SECONDS", 0.1)
        with pytest.raises(Refusal) as refusal:
            await guard.read_object(request)
        return web.Response(status=refusal.value.status)

    async def visitor(port):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"POST / HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{")
        assert b" 408 " in await reader.readline()
        writer.close()

    run_server(visitor, handler)


def test_a_silent_box_is_sent_one_action_and_the_rest_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 0.1)
    sent = io.BytesIO()

    async def main():
        link = LinkClient(None, sent, wire.pack_snapshot(Snapshot("now", Saved(), True), None))
        asks = [link.carry_out(Pop(), "now") for _ in range(limits.WAITING_ACTIONS + 1)]
        answers = asyncio.gather(*asks, return_exceptions=True)
        await asyncio.sleep(0)
        assert sent.getvalue().count(b"\n") == 1
        return [refusal.status for refusal in await answers]

    assert asyncio.run(main()) == [504] * limits.WAITING_ACTIONS + [429]


@pytest.mark.sweep
def test_a_stalled_page_is_dropped_while_another_gets_every_update(monkeypatch):
    monkeypatch.setattr(limits, "TRANSFER_SECONDS", 1)
    live, left = LivePages(None, print), []

    async def handler(request):
        page = await live.serve(request, lambda: True)
        left.append(page)
        return page

    async def visitor(port):
        stalled = await asyncio.to_thread(LivePage, port, "", 1024)
        healthy = await asyncio.to_thread(LivePage, port, "")
        count = 0
        while not left:
            count += 1
            live.publish("game", lambda count=count: [count, "x" * 200_000])
            assert (await asyncio.to_thread(healthy.next, "game"))[0] == count
        live.publish("game", lambda: "still here")
        assert await asyncio.to_thread(healthy.next, "game") == "still here"
        stalled.close()
        healthy.close()

    run_server(visitor, handler)
