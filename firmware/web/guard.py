"""The checks on every connection and request, and readers for the fields of a request's body."""

import asyncio
import json
import re
import socket
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address
from typing import Any, cast

from aiohttp import web

from firmware.web import limits
from firmware.web.limits import Refusal
from firmware.wording import in_language, words

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {live}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal")  # nobody outside can own a name in these


def headers_for(request: web.Request) -> dict[str, str]:
    """Safari 15 does not count a WebSocket as 'self', so the policy names it. A policy cannot name an IPv6 address."""
    host = request.headers.get("Host", "")
    live = f"ws://{host}" if re.fullmatch(r"[A-Za-z0-9.-]+(:[0-9]+)?", host) else "ws:"
    return _HEADERS | {"Content-Security-Policy": _POLICY.format(live=live)}


def check_site(request: web.Request, configured_host: str) -> None:
    """Refuses a foreign Host header (DNS rebinding), and any request that another site's page makes."""
    host = request.headers.get("Host", "").lower()
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not _is_ours(name.removesuffix("."), configured_host, request.get_extra_info("sockname", ("",))[0]):
        raise Refusal(403, words("refusal.wrong-name"))
    follows_link = request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document"
    same_site = follows_link or request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if not same_site or request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        raise Refusal(403, words("refusal.other-site"))


def _is_ours(name: str, configured_host: str, reached_at: str) -> bool:
    try:
        address, own = ip_address(name), ip_address(reached_at)
    except ValueError:
        machine = socket.gethostname().lower().partition(".")[0]
        return name in ("localhost", configured_host, *(machine + domain for domain in _HOME_DOMAINS))
    return address.is_loopback or address in (own, isinstance(own, IPv6Address) and own.ipv4_mapped)


def address_reached(request: web.Request) -> str:
    """The address that this request came to. It is the only one that tells a stranger nothing new."""
    host, port, *_ = request.get_extra_info("sockname", ("127.0.0.1", 0))  # there is none once the caller has gone
    address = ip_address(host)
    if isinstance(address, IPv6Address):
        host = address.ipv4_mapped or f"[{address}]"
    return f"http://{host}:{port}/"


async def read_object(request: web.Request) -> dict[str, Any]:
    """Requires application/json, which a form on another site cannot send."""
    if request.content_type != "application/json":
        raise Refusal(415, "the body must be application/json")
    try:
        async with asyncio.timeout(limits.TRANSFER_SECONDS):
            body = json.loads(await request.read())
    except web.HTTPRequestEntityTooLarge:
        raise Refusal(413, words("refusal.too-large", count=limits.BODY_BYTES)) from None
    except (TimeoutError, ConnectionError):
        raise Refusal(408, words("refusal.too-slow", count=round(limits.TRANSFER_SECONDS))) from None
    except (ValueError, RecursionError, web.RequestPayloadError):
        raise Refusal(400, "the body is not JSON") from None
    if not isinstance(body, dict):
        raise Refusal(400, "the body must be a JSON object")
    return body


def read_text(body: dict[str, Any], key: str) -> str:
    if not isinstance(value := body.get(key), str):
        raise Refusal(400, f"{key} must be text")
    return value


def read_yes_or_no(body: dict[str, Any], key: str, default: bool) -> bool:
    if not isinstance(value := body.get(key, default), bool):
        raise Refusal(400, f"{key} must be true or false")
    return value


def read_text_list(body: dict[str, Any], key: str) -> tuple[str, ...]:
    if not (isinstance(value := body.get(key, []), list) and all(isinstance(item, str) for item in value)):
        raise Refusal(400, f"{key} must be a list of texts")
    return tuple(value)


def read_text_map(body: dict[str, Any], key: str) -> dict[str, str]:
    if not (isinstance(value := body.get(key, {}), dict) and all(isinstance(item, str) for item in value.values())):
        raise Refusal(400, f"{key} must be an object of texts")
    return value


class Connections:
    """Limits the open connections, and hangs up on one that never sends a request. aiohttp does neither."""

    def __init__(self, language: Callable[[], str]) -> None:
        self._language = language
        self._open: dict[asyncio.BaseTransport, asyncio.TimerHandle] = {}

    async def open(self, listener: socket.socket, handler: Callable[[], asyncio.Protocol]) -> asyncio.Server:
        admit = self._admit

        class Gate(asyncio.Protocol):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                admit(cast(asyncio.Transport, transport), handler)

        return await asyncio.get_running_loop().create_server(Gate, sock=listener)

    def note_request(self, request: web.Request) -> None:
        if request.transport and (timer := self._open.get(request.transport)):
            timer.cancel()

    def _admit(self, transport: asyncio.Transport, handler: Callable[[], asyncio.Protocol]) -> None:
        loop = asyncio.get_running_loop()
        self._open = {other: timer for other, timer in self._open.items() if not other.is_closing()}
        if len(self._open) >= limits.CONNECTIONS:
            with in_language(self._language()):
                body = json.dumps({"error": words("refusal.connections", count=limits.CONNECTIONS)})
            head = f"HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
            transport.write(f"{head}\r\nConnection: close\r\n\r\n{body}".encode())
            loop.call_later(1, transport.abort)  # closing at once could lose the answer
            return
        self._open[transport] = loop.call_later(limits.TRANSFER_SECONDS, transport.abort)
        protocol = handler()
        transport.set_protocol(protocol)
        protocol.connection_made(transport)
