"""The web server and its routes. It runs until the box closes the link."""

import asyncio
import json
import logging
import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from engine.errors import GameError
from firmware.errors import BoxError
from firmware.match.refusals import reason_for
from firmware.match.saved import Snapshot
from firmware.scene.game_state import game_state_of
from firmware.web import files, fixes, guard, limits, presenter, set_up, wire
from firmware.web.board_picture import board_picture
from firmware.web.boards import drawing_of
from firmware.web.history import History
from firmware.web.invitation import make_invitation
from firmware.web.limits import Refusal
from firmware.web.link_client import LinkClient
from firmware.web.live import LivePages
from firmware.web.pairing import Pairing
from firmware.web.sound import PageSound
from firmware.web.verbs import read_command
from firmware.wording import in_language, text, with_colours, words

COOKIE = "victory-lane"
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit renews it
_PAIRING_FILES = ("start.js", "pair.js", "api.js", "words.js", "catalogue.js", "constants.js", "base.css", "icon.svg")
_NO_GAME: dict[str, Any] = {"game": None, "turn": None, "options": [], "finished": [], "dropped": [], "players": {}}
_LONGEST_PACKET = 2**28  # bytes; the box's first packet holds the whole game
_Result = TypeVar("_Result")


async def serve(connection: socket.socket, listener: socket.socket) -> None:
    reader, writer = await asyncio.open_connection(sock=connection, limit=_LONGEST_PACKET)
    hello, first = await reader.readline(), await reader.readline()
    if not first.endswith(b"\n"):
        return
    link = LinkClient(reader, writer, json.loads(first))
    site = Site(link, json.loads(hello), listener.getsockname()[1])
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    runner = web.AppRunner(site.application(), access_log=None, keepalive_timeout=limits.TRANSFER_SECONDS)
    await runner.setup()
    assert runner.server
    await site.connections.open(listener, runner.server)
    async for packet in link.packets():
        site.handle_packet(packet)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Keeps malformed requests from filling the SD card with tracebacks."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError))


class Site:
    def __init__(self, link: LinkClient, hello: wire.Packet, port: int) -> None:
        state = Path(hello["state"])
        self.connections = guard.Connections(lambda: self._language)
        self._link, self._host, self._port = link, hello["host"], port
        self._pairing = Pairing(state / wire.BROWSERS, hello["code"], mark=hello.get("mark"))
        self._history = History(state)
        self._live = LivePages(self._press if hello["mirror"] else None, self._tell_of_listeners)
        self._sound = PageSound(Path(hello["clips"]))
        self._language = ""
        self._files: dict[str, str] = {}
        self._layout_key: object = None  # the board, rotation and language of the last layout
        self.handle_packet({"kind": "snapshot"})

    def handle_packet(self, packet: wire.Packet) -> None:
        match packet["kind"]:
            case "snapshot":
                self._show_snapshot(self._link.snapshot)
            case "mirror":
                self._live.publish("mirror", lambda: packet)
            case "cue" | "added-cue":
                cue = self._sound.add(wire.unpack_cue(packet), packet["language"])
                self._live.publish(packet["kind"], lambda: cue)
            case "invite":
                self._link.send(make_invitation(self._host, self._port, self._pairing.invite()))
            case "forget":
                self._pairing.forget(packet["mark"])
                self._live.disconnect_all()

    def _show_snapshot(self, snapshot: Snapshot) -> None:
        match, preferences = snapshot.saved.match, snapshot.saved.preferences
        if preferences.language != self._language:
            self._language = preferences.language
            self._files = _call_in_language(self._language, files.build_files)
        board = match and (match.number, match.players, match.picture_spaces, match.pieces.signs)
        if (layout_key := (board, preferences.turns, self._language)) != self._layout_key:
            self._layout_key = layout_key
            self._publish("layout", partial(presenter.layout, snapshot))
        self._publish("game", partial(presenter.live_game, snapshot, self._link.previous))
        self._publish("activity", partial(presenter.activity, snapshot))
        self._publish("language", partial(words, "language"))

    def _publish(self, topic: str, make: Callable[[], Any]) -> None:
        """`make` runs later in a page's own task, whose language may be out of date, so it is given the current one."""
        self._live.publish(topic, partial(_call_in_language, self._language, make))

    def application(self) -> web.Application:
        @web.middleware
        async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
            with in_language(self._language):
                return await self._guarded(request, handler)

        async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(guard.headers_for(request))

        app = web.Application(middlewares=[guarded], client_max_size=limits.BODY_BYTES)
        app.on_response_prepare.append(add_headers)
        game = "/api/games/{number:[0-9]{1,9}}"
        app.add_routes(
            [
                web.get("/", self._page, name="page"),
                web.get("/{code:[0-9]{6}}", self._pairing_page, name="invitation"),
                web.get("/static/{file}", self._static),
                web.post("/api/pair", self._pair, name="pair"),
                web.get("/api/state", self._state),
                web.get("/api/live", self._connect_live),
                web.post("/api/act", self._act),
                web.get("/api/sound/{number:[0-9]{1,18}}", self._cue_as_wav),
                web.get("/api/slips", self._slips),
                web.post("/api/draft-spots", self._draft_spots),
                web.get("/api/set-up", self._form),
                web.post("/api/check-set-up", self._check_form),
                web.post("/api/board-picture", self._board_picture),
                web.post("/api/deal", self._deal),
                web.post("/api/advice", self._advice),
                web.post("/api/hint", self._hint),
                web.get("/api/games", self._games),
                web.get(game + "/record", self._record),
                web.get(game + "/steps/{step:[0-9]{1,9}}", self._step),
            ]
        )
        return app

    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Every route needs pairing, except those with a name and the pairing page's files."""
        self.connections.note_request(request)
        try:
            guard.check_site(request, self._host)
            if not (request.match_info.route.name or request.match_info.get("file") in _PAIRING_FILES):
                self._check_paired(request)
            return await handler(request)
        except Refusal as refusal:
            return self._refuse(request, refusal)
        except GameError as error:
            return self._refuse(request, Refusal(400, text(reason_for(error))))
        except BoxError as error:
            return self._refuse(request, Refusal(500, words("refusal.unreadable", detail=str(error))))
        except web.HTTPClientError as error:
            return self._refuse(request, Refusal(error.status, error.reason.lower()))

    def _refuse(self, request: web.Request, refusal: Refusal) -> web.Response:
        """A person who has opened an address gets a page, and a script gets JSON."""
        if "text/html" in request.headers.get("Accept", "") and not request.path.startswith("/api/"):
            page = files.refusal_page(self._files, str(refusal), guard.address_reached(request))
            return web.Response(text=page, content_type="text/html", status=refusal.status)
        headers = {"Retry-After": str(refusal.retry_after)} if refusal.retry_after else None
        return web.json_response({"error": str(refusal)}, status=refusal.status, headers=headers)

    def _is_paired(self, request: web.Request) -> bool:
        return self._pairing.knows(request.cookies.get(COOKIE, ""))

    def _check_paired(self, request: web.Request) -> None:
        if not self._is_paired(request):
            raise Refusal(401, words("refusal.not-paired"))

    def _press(self, button: str, is_down: bool) -> None:
        self._link.send({"kind": "button", "button": button, "down": is_down})

    def _tell_of_listeners(self, anybody: bool) -> None:
        self._link.send({"kind": "listening", "anybody": anybody})

    def _file(self, name: str) -> web.Response:
        if name not in self._files:
            raise web.HTTPNotFound
        headers = {"Content-Language": words("language")}
        return web.Response(text=self._files[name], content_type=files.TYPES[Path(name).suffix], headers=headers)

    async def _page(self, request: web.Request) -> web.Response:
        if not self._is_paired(request):
            return self._file("pair.html")
        return _with_cookie(self._file("index.html"), request.cookies[COOKIE])

    async def _pairing_page(self, request: web.Request) -> web.Response:
        return self._file("pair.html")

    async def _static(self, request: web.Request) -> web.Response:
        return self._file(request.match_info["file"])

    async def _pair(self, request: web.Request) -> web.Response:
        code = guard.read_text(await guard.read_object(request), "code")
        return _with_cookie(web.json_response({}), self._pairing.pair(code, request.remote or ""))

    async def _state(self, request: web.Request) -> web.Response:
        stamp, match = self._link.snapshot.stamp, self._link.snapshot.saved.in_play
        state = match.game.describe(match.position) if match else _NO_GAME
        return web.json_response(state, headers={"Stamp": stamp})

    async def _connect_live(self, request: web.Request) -> web.StreamResponse:
        return await self._live.serve(request, partial(self._is_paired, request))

    async def _act(self, request: web.Request) -> web.Response:
        body = await guard.read_object(request)
        self._check_paired(request)  # it may have been forgotten while the body was on its way
        await self._link.carry_out(read_command(body, self._link.snapshot), guard.read_text(body, "stamp"))
        return web.json_response({"stamp": self._link.snapshot.stamp})

    async def _cue_as_wav(self, request: web.Request) -> web.Response:
        if not (rendered := await self._sound.rendered(int(request.match_info["number"]))):
            return web.Response(status=204)
        headers = {"Lacks-Voice": "yes"} if rendered.lacks_voice else None
        return web.Response(body=rendered.wav, content_type="audio/wav", headers=headers)

    async def _slips(self, request: web.Request) -> web.Response:
        with with_colours(self._link.snapshot.saved.colours):
            return web.json_response(fixes.likely_slips(self._link.snapshot))

    async def _draft_spots(self, request: web.Request) -> web.Response:
        return web.json_response(fixes.draft_spots(await guard.read_object(request), self._link.snapshot))

    async def _form(self, request: web.Request) -> web.Response:
        saved = self._link.snapshot.saved
        games = {"inPlay": set_up.game_in_play(saved), "unfinished": set_up.unfinished_game(saved)}
        return web.json_response(set_up.form(saved.answers, saved.pop_seconds) | games)

    async def _check_form(self, request: web.Request) -> web.Response:
        """Refuses what `start` would refuse, and starts nothing."""
        set_up.answers(await guard.read_object(request), self._link.snapshot.saved.answers)
        return web.json_response({})

    async def _board_picture(self, request: web.Request) -> web.Response:
        return web.json_response(board_picture(await guard.read_object(request), self._link.snapshot.saved))

    async def _deal(self, request: web.Request) -> web.Response:
        return web.json_response(set_up.deal_track(await guard.read_object(request)))

    async def _advice(self, request: web.Request) -> web.Response:
        return web.json_response(set_up.advice(await guard.read_object(request), self._link.snapshot.saved))

    async def _hint(self, request: web.Request) -> web.Response:
        return web.json_response(set_up.hint(await guard.read_object(request)))

    async def _games(self, request: web.Request) -> web.Response:
        return web.json_response(await self._history.overview(self._link.snapshot))

    async def _record(self, request: web.Request) -> web.Response:
        number = int(request.match_info["number"])
        game = await self._history.game(self._link.snapshot, number)
        download = f'attachment; filename="{game.record.game.name}-{number}.txt"'
        return web.Response(text=game.export(), headers={"Content-Disposition": download})

    async def _step(self, request: web.Request) -> web.Response:
        """`from` names the step that the page is showing, for the cars to drive from.

        A step past the end gives the end, because undo may have shortened the game meanwhile.
        """
        snapshot, number, step = self._link.snapshot, int(request.match_info["number"]), int(request.match_info["step"])
        match = await self._history.match(snapshot, number)
        shown = request.query.get("from", "")
        seen = match.steps[: int(shown) if shown.isdecimal() and len(shown) < 10 else step]
        so_far = match._replace(steps=match.steps[:step], rewind=None, last_rounds_from=None)
        game_state = game_state_of(snapshot.saved._replace(match=so_far, just_pop=None))
        assert game_state
        drawing = drawing_of(game_state, snapshot.saved.preferences.turns)
        with with_colours(match.colours):
            scene = presenter.scene(game_state, drawing, so_far, seen)
        return web.json_response({"steps": len(match.steps), "layout": drawing.layout(), "scene": scene})


def _call_in_language(language: str, make: Callable[[], _Result]) -> _Result:
    with in_language(language):
        return make()


def _with_cookie(response: web.Response, token: str) -> web.Response:
    response.set_cookie(COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Strict")
    return response
