"""The routes and their guards, over HTTP."""

import socket
import threading
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from engine.deck import OUR_DECK, equal_neighbours
from engine.record import read_record
from firmware.match.commands import Pop
from firmware.web import guard, limits
from tests.rig import settings
from tests.web.client import CODE, PATIENCE, Client, until
from tests.web.home import Home, played, played_on, started, store

START = {"game": "trouble", "players": ["red", "blue"]}


@pytest.mark.parametrize(
    "path",
    [
        *("/api/state", "/api/live", "/api/set-up", "/api/games", "/api/games/1/record", "/api/games/1/steps/0"),
        "/api/sound/1",
        *("/static/index.html", "/static/main.js", "/static/pictures.js", "/nothing"),
    ],
)
def test_a_stranger_is_refused(home, path):
    response = Client(home.port).request(path, Cookie="victory-lane=made-up")
    assert (response.status, response.json) == (401, {"error": "this browser has not paired with the box"})


def test_a_stranger_sees_the_pairing_page_and_cannot_act(home, client):
    home.load(started())
    stranger = Client(home.port)
    assert "The code on the box" in stranger.request("/").text
    assert "The code on the box" not in client.request("/").text
    for path in ("/api/act", "/api/deal", "/api/hint", "/api/advice", "/api/board-picture", "/api/draft-spots"):
        assert stranger.request(path, {"verb": "pop", "stamp": client.stamp()}).status == 401
    assert home.actions == []


def test_the_cookie_and_the_page_are_closed_to_other_sites(home):
    response = Client(home.port).request("/api/pair", {"code": CODE})
    assert {"HttpOnly", "SameSite=Strict"} <= set(response.headers["Set-Cookie"].split("; "))
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Host": "localhost.example.invalid"},
        {"Host": f"{socket.gethostname()}.example.invalid"},
        {"Host": "192.0.2.1:8080"},
        {"Host": ""},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_a_foreign_host_or_site_is_refused_even_when_paired(home, client, headers):
    home.load(started())
    for path in ("/", "/api/state", "/api/live"):
        assert client.request(path, **headers).status == 403
    assert client.request("/api/act", {"verb": "pop", "stamp": client.stamp()}, **headers).status == 403
    assert home.actions == []


@pytest.mark.parametrize("path", ["/", f"/{CODE}", "/static/base.css"])
def test_a_person_who_uses_a_wrong_name_is_given_the_address_and_nothing_else(home, client, path):
    response = client.request(path, Host="<b>box</b>.invalid", Accept="text/html,*/*;q=0.8")
    page = BeautifulSoup(response.text, "html.parser")
    assert (response.status, response.json, page.a["href"]) == (403, None, f"{home.url}/")
    assert list(page.body.stripped_strings) == [
        *("Victory Lane", "The box does not answer to that name: use its address."),
        *("The page is here:", f"{home.url}/"),
    ]
    assert "invalid" not in response.text + str(response.headers)


def test_any_refused_address_gives_a_page_but_the_routes_for_scripts_give_json(home):
    page, route = (Client(home.port).request(path, Accept="text/html") for path in ("/12345", "/api/state"))
    assert (page.status, f'href="{home.url}/"' in page.text) == (401, True)
    assert (route.status, list(route.json)) == (401, ["error"])


@pytest.mark.parametrize(
    ("host", "address"),
    [("192.0.2.7", "192.0.2.7"), ("::ffff:192.0.2.7", "192.0.2.7"), ("2001:db8::7", "[2001:db8::7]")],
)
def test_the_address_that_is_given_is_the_one_that_was_reached(host, address):
    request = SimpleNamespace(get_extra_info=lambda name, default: (host, 8080))
    assert guard.address_reached(request) == f"http://{address}:8080/"


@pytest.mark.parametrize(
    ("host", "allowed"),
    [("localhost:9000", "ws://localhost:9000"), ("[::1]:8080", "ws:"), ("localhost:1; script-src *", "ws:")],
)
def test_the_policy_names_the_websocket_for_safari_15(client, host, allowed):
    policy = client.request("/", Host=host).headers["Content-Security-Policy"]
    assert f"; connect-src 'self' {allowed}; base-uri " in policy


@pytest.mark.parametrize("host", ["localhost:9000", "[::1]:8080", f"{socket.gethostname().partition('.')[0]}.local"])
def test_the_boxs_own_names_are_served(client, host):
    assert client.request("/api/state", Host=host, Origin=f"http://{host}").status == 200


def test_a_link_from_another_site_opens_the_page_but_cannot_try_a_code(client):
    link = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}
    assert [client.request(path, **link).status for path in ("/", f"/{CODE}")] == [200, 403]


def test_state_is_what_replay_prints(home, client):
    home.load(played(started(), "pop 3", "pop flag", "pop 2", "pop 4"))
    until(lambda: client.stamp() == home.stamp)
    record = read_record(client.request(f"/api/games/{home.match.number}/record").text)
    state = client.request("/api/state").json
    assert state == record.game.describe(record.end())
    assert state["options"] == ["move 0", "move 3"]


def test_a_repeated_action_is_refused(home, client):
    home.load(started())
    until(lambda: client.stamp() == home.stamp)
    pop = {"verb": "pop", "stamp": client.stamp()}
    first, second = client.request("/api/act", pop), client.request("/api/act", pop)
    assert (first.json, second.status, len(home.actions)) == ({"stamp": home.stamp}, 409, 1)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"{", 400, "not JSON"),
        (b"\xff\xfe\xfd", 400, "not JSON"),
        (b"[" * 4000, 400, "not JSON"),
        (b"[]", 400, "a JSON object"),
        (b" " * (limits.BODY_BYTES + 1), 413, "at most 4096 bytes"),
        ({"verb": "power-off"}, 400, "unknown verb"),
        ({"verb": "pop", "stamp": 7}, 400, "stamp must be text"),
        ({"verb": "play"}, 400, "action must be text"),
        ({"verb": "play", "action": "pop 5"}, 409, "only the box pops the die"),
        ({"verb": "play", "action": "fix red 0 99"}, 409, "there is no space 99"),
        ({"verb": "play", "action": "\ud800"}, 409, "unknown action"),
        ({"verb": "undo"}, 409, "nothing to undo"),
        ({"verb": "drive"}, 409, "no robot has a move"),
        ({"verb": "stop"}, 409, "nobody has won"),
        ({"verb": "start", **START, "game": "chess"}, 400, "unknown game"),
        ({"verb": "start", **START, "players": ["red"]}, 400, "two to four players"),
        ({"verb": "start", **START, "players": "red"}, 400, "players must be a list"),
        ({"verb": "start", **START, "rules": {"cars": "9"}}, 400, "cars cannot be"),
        ({"verb": "start", **START, "rules": {"cars": 2}}, 400, "rules must be an object of texts"),
        ({"verb": "start", **START, "drivers": {"red": "best"}}, 400, "unknown driver"),
        ({"verb": "start", **START, "names": {"pink": "x"}}, 400, "unknown colour"),
        ({"verb": "start", **START, "names": {"red": "a\npop 6"}}, 400, "line break"),
        ({"verb": "start", **START, "picture_spaces": 1}, 400, "picture_spaces must be true or false"),
        ({"verb": "truth", "index": "0"}, 400, "index must be a whole number"),
        ({"verb": "truth", "index": -1}, 409, "the game has moved on"),
        ({"verb": "start", **START, "numbered_cars": "yes"}, 400, "numbered_cars must be true or false"),
        ({"verb": "start", **START, "track": ["oil"]}, 400, "41 signs, not 1"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_action_names_its_fault_and_changes_nothing(home, client, body, status, words):
    home.load(started())
    stamp = until(lambda: client.stamp() == home.stamp and client.stamp())
    response = client.request("/api/act", body if isinstance(body, bytes) else {"stamp": stamp} | body)
    assert response.status == status
    assert words in response.json["error"]
    assert home.stamp == stamp


def test_mend_sets_the_places_and_the_turn(home, client):
    home.load(started())
    until(lambda: client.stamp() == home.stamp)
    assert client.act("mend", places={"red": [5, -1, -1, -1]}, turn="green").status == 200
    assert home.actions == ["turn green", "place red -1 -1 -1 5"]


def test_a_form_post_is_refused(client):
    assert client.request("/api/act", {"verb": "pop"}, Content_Type="text/plain").status == 415


def test_a_missing_file_or_game_is_not_found(home, client):
    home.load(started())
    assert client.request("/static/..%2Fserver.py").status == 404
    assert client.request("/api/games/999999/record").json == {"error": "the box has no game 999999"}


def test_stopping_at_the_first_winner_ends_play_until_a_rematch(home, client):
    home.load(played_on(started(players="red green blue", rules={"cars": "1"}), 1, lambda match: match.winner))
    until(lambda: client.stamp() == home.stamp)
    number = home.match.number
    assert client.act("stop").status == 200
    assert client.act("pop").json == {"error": "the game is over"}
    assert client.act("rematch").status == 200
    assert (home.match.number, home.match.game.rules["cars"], home.actions) == (number + 1, "1", [])


@pytest.mark.parametrize("name", ["{0} %s # x", "\ufdfa" * 16, "\u0301", "\U0001f3c1 game: x"], ids=ascii)
def test_a_name_stays_text_on_the_panel_and_in_the_record(home, client, name):
    until(lambda: client.stamp() == home.stamp)
    assert client.act("start", **START, names={"red": name}).status == 200
    assert client.act("play", action="drop blue").status == 200
    home.press()
    assert (home.screen, home.view.pictures[0].name) == ("podium", name)
    assert read_record(client.request(f"/api/games/{home.match.number}/record").text).names == {"red": name}


def test_dealing_keeps_the_cards_and_separates_equal_ones(client):
    track = client.request("/api/deal", {}).json["track"]
    assert (sorted(track), equal_neighbours(track)) == (sorted(OUR_DECK), [])
    assert client.request("/api/hint", {"track": ["oil"] * 41}).json["card"] == 1
    assert "not known yet" in client.request("/api/deal", {"cards": ["?"] * 41}).json["error"]


def test_only_the_desktop_page_has_buttons(home, client):
    home.load(played(started(), then=[1]))
    page = client.live()
    page.send("down pop")
    page.close()
    until(lambda: client.stamp() == home.stamp)
    assert client.act("play", action="turn green").status == 200
    assert home.actions == ["turn green"]


@pytest.mark.sweep
def test_while_the_die_tumbles_the_page_learns_nothing_and_cannot_act(tmp_path):
    store(tmp_path, played(started(), then=[4]))
    with Home(tmp_path, settings(pace="relaxed")) as home:
        client = Client(home.port).pair()
        before, held = client.request("/api/state"), threading.Event()
        home.box.post(lambda now: (home.box.carry_out(Pop(), home.stamp, now), held.wait(PATIENCE)))
        until(lambda: home.stamp != before.headers["Stamp"])
        assert client.request("/api/state").json == before.json
        held.set()
        assert client.request("/api/act", {"verb": "pop", "stamp": before.headers["Stamp"]}).status == 409
        until(lambda: client.request("/api/state").json["turn"] == "green")
        assert home.actions == ["pop 4"]


@pytest.mark.sweep
def test_wrong_codes_pages_and_connections_have_limits(tmp_path):
    with Home(tmp_path) as home:
        client = Client(home.port).pair()
        assert client.request("/api/state").json["game"] is None
        tries = [client.request("/api/pair", {"code": code}) for code in ["0"] * limits.WRONG_CODES + [CODE]]
        assert [response.status for response in tries] == [403] * limits.WRONG_CODES + [429]
        assert 0 < int(tries[-1].headers["Retry-After"]) <= limits.WRONG_CODE_SECONDS

        pages = [client.live() for _ in range(limits.LIVE_PAGES + 1)]
        assert all(page.next("game") for page in pages[:-1])
        assert pages[-1].receive() == {"closed": (4503, "32 pages are open already: close one")}

        idle = [socket.create_connection(("127.0.0.1", home.port), PATIENCE) for _ in range(limits.CONNECTIONS)]
        assert b"200 connections open already" in idle[-1].recv(1000)
        for connection in (*idle, *pages):
            connection.close()
        until(lambda: client.request("/api/state").status == 200)
