"""Pushes news to the open pages. Each gets only the latest, so a stalled page costs the others nothing."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from firmware.web import limits
from firmware.wording import words

_KEYS = ("pop", "next", "undo", "menu")  # of the desktop's modelled box
FORGOTTEN, FULL = 4401, 4503  # close codes


class Live:
    def __init__(self, press: Callable[[str, bool], None] | None) -> None:
        self._press = press
        self._makers: dict[str, Callable[[], Any]] = {}
        self._texts: dict[str, str] = {}
        self._pages: dict[web.WebSocketResponse, asyncio.Event] = {}

    def announce(self, kind: str, make: Callable[[], Any]) -> None:
        """`make` is called once, and only if a page is open."""
        self._makers[kind] = make
        self._texts.pop(kind, None)
        for news in self._pages.values():
            news.set()

    def dismiss_all(self) -> None:
        pages, self._pages = self._pages, {}
        for news in pages.values():
            news.set()

    async def attend(self, request: web.Request, allowed: Callable[[], bool]) -> web.WebSocketResponse:
        page = web.WebSocketResponse(
            compress=False, max_msg_size=limits.BODY_BYTES, heartbeat=2 * limits.HEARTBEAT_SECONDS
        )
        await page.prepare(request)
        if len(self._pages) >= limits.LIVE_PAGES:  # a browser can read a close code, but not an HTTP status
            await page.close(code=FULL, message=words("refusal.pages", count=limits.LIVE_PAGES).encode())
            return page
        news = asyncio.Event()
        if allowed():
            self._pages[page] = news
        telling = asyncio.create_task(self._tell(page, news, request))
        try:
            await self._listen(page)
        finally:
            if self._pages.pop(page, None):
                telling.cancel()
        await asyncio.wait([telling])
        return page

    def _text(self, kind: str) -> str:
        if kind not in self._texts:
            self._texts[kind] = json.dumps({kind: self._makers[kind]()}, separators=(",", ":"))
        return self._texts[kind]

    async def _tell(self, page: web.WebSocketResponse, news: asyncio.Event, request: web.Request) -> None:
        told: dict[str, str] = {}
        try:
            while page in self._pages:
                news.clear()
                latest = {kind: self._text(kind) for kind in self._makers}
                async with asyncio.timeout(limits.TRANSFER_SECONDS):
                    for text in [text for kind, text in latest.items() if told.get(kind) != text] or ["{}"]:
                        await page.send_str(text)
                told = latest
                with suppress(TimeoutError):
                    async with asyncio.timeout(limits.HEARTBEAT_SECONDS):
                        await news.wait()
            async with asyncio.timeout(limits.TRANSFER_SECONDS):
                await page.close(code=FORGOTTEN, message=b"the box has forgotten this browser")
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()

    async def _listen(self, page: web.WebSocketResponse) -> None:
        """Takes `down pop`, `up pop` and the like, and lets go of whatever a page that leaves was holding."""
        held: set[str] = set()
        try:
            async for message in page:
                way, _, button = message.data.partition(" ") if message.type == WSMsgType.TEXT else ("", "", "")
                known = way in ("down", "up") and button in _KEYS
                if self._press and known and page in self._pages and (way == "down") != (button in held):
                    held ^= {button}
                    self._press(button, way == "down")
        finally:
            if self._press:
                for button in held:
                    self._press(button, False)
