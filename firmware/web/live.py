"""Pushes updates to the open pages. Each gets only the latest, so a stalled page costs the others nothing.

An update is one JSON object, with a member for each topic that has changed. An empty one is the heartbeat.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from firmware.web import limits
from firmware.wording import words

FORGOTTEN, FULL = 4401, 4503  # close codes
_BUTTONS = ("pop", "next", "undo", "menu")  # of the desktop's modelled box


class LivePages:
    def __init__(self, press: Callable[[str, bool], None] | None, tell_of_listeners: Callable[[bool], None]) -> None:
        self._press, self._tell_of_listeners = press, tell_of_listeners
        self._listeners: set[web.WebSocketResponse] = set()  # the pages that play the box's sound
        self._makers: dict[str, Callable[[], Any]] = {}  # by topic
        self._encoded: dict[str, str] = {}
        self._pages: dict[web.WebSocketResponse, asyncio.Event] = {}  # the event wakes that page's sender

    def publish(self, topic: str, make: Callable[[], Any]) -> None:
        """`make` gives the topic's new value. It is called once, and only if a page is open."""
        self._makers[topic] = make
        self._encoded.pop(topic, None)
        for changed in self._pages.values():
            changed.set()

    def disconnect_all(self) -> None:
        pages, self._pages = self._pages, {}
        for changed in pages.values():
            changed.set()

    async def serve(self, request: web.Request, is_paired: Callable[[], bool]) -> web.WebSocketResponse:
        ping_seconds = 2 * limits.HEARTBEAT_SECONDS
        page = web.WebSocketResponse(compress=False, max_msg_size=limits.BODY_BYTES, heartbeat=ping_seconds)
        await page.prepare(request)
        if len(self._pages) >= limits.LIVE_PAGES:  # a browser can read a close code, but not an HTTP status
            await page.close(code=FULL, message=words("refusal.pages", count=limits.LIVE_PAGES).encode())
            return page
        changed = asyncio.Event()
        if is_paired():
            self._pages[page] = changed
        sender = asyncio.create_task(self._send_updates(page, changed, request))
        try:
            await self._read_messages(page)
        finally:
            self._set_listening(page, False)
            if self._pages.pop(page, None):
                sender.cancel()
        await asyncio.wait([sender])
        return page

    def _encode(self, topic: str) -> str:
        """The topic as one member of a JSON object. Every page shares the result."""
        if topic not in self._encoded:
            self._encoded[topic] = f'"{topic}":' + json.dumps(self._makers[topic](), separators=(",", ":"))
        return self._encoded[topic]

    async def _send_updates(self, page: web.WebSocketResponse, changed: asyncio.Event, request: web.Request) -> None:
        sent: set[str] = set()
        try:
            while page in self._pages:
                changed.clear()
                latest = set(map(self._encode, self._makers))
                async with asyncio.timeout(limits.TRANSFER_SECONDS):
                    await page.send_str("{" + ",".join(latest - sent) + "}")
                sent = latest
                with suppress(TimeoutError):
                    async with asyncio.timeout(limits.HEARTBEAT_SECONDS):
                        await changed.wait()
            async with asyncio.timeout(limits.TRANSFER_SECONDS):
                await page.close(code=FORGOTTEN, message=b"the box has forgotten this browser")
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()

    def _set_listening(self, page: web.WebSocketResponse, listens: bool) -> None:
        if listens != (page in self._listeners):
            self._listeners ^= {page}
            self._tell_of_listeners(bool(self._listeners))

    async def _read_messages(self, page: web.WebSocketResponse) -> None:
        """Takes `listen on`, `down pop`, `up pop` and the like. When the page closes, its buttons are released."""
        held: set[str] = set()
        try:
            async for message in page:
                verb, _, what = message.data.partition(" ") if message.type == WSMsgType.TEXT else ("", "", "")
                if verb == "listen":
                    self._set_listening(page, what == "on" and page in self._pages)
                is_valid, is_down = verb in ("down", "up") and what in _BUTTONS, verb == "down"
                if self._press and is_valid and page in self._pages and is_down != (what in held):
                    held ^= {what}
                    self._press(what, is_down)
        finally:
            if self._press:
                for button in held:
                    self._press(button, False)
