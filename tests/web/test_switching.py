"""The menu turns the real page on and off, in a box that keeps running."""

import socket
import threading
from contextlib import ExitStack

import pytest

from firmware.outputs.page import opened_to_phones
from firmware.settings.model import WebSettings
from firmware.web import link, wire
from firmware.wording import text
from tests.menu_paths import menu_items
from tests.playing.test_turning_the_page_on import turn_on
from tests.rig import settings
from tests.web.client import Client, free_port, until
from tests.web.home import Home, started, store
from tests.web.test_forget_phones import FORGET, refuse_to_unlink

TURN_OFF = ("Turn off the web page", True)


class PlainHome(Home):
    """The box as `run` and `play` open it, with the page that its settings give it."""

    def __init__(self, folder, **web):
        self.port = free_port()
        self.folder, self.settings = folder, settings(web=WebSettings(port=self.port, **web))

    def _open_link(self):
        return None

    def is_closed(self):
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", self.port)) != 0

    def pair(self):
        return Client(self.port).pair(until(lambda: getattr(self.view, "code", None)))


@pytest.fixture(autouse=True)
def hosts(monkeypatch):
    """Where the box asks to listen. Whatever it asks for, it gets loopback."""
    asked, create_server = [], socket.create_server

    def on_loopback(address, **options):
        if address[1]:
            asked.append(address[0])
        return create_server(("127.0.0.1", address[1]))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    return asked


@pytest.fixture
def home(tmp_path):
    store(tmp_path, started())
    return PlainHome(tmp_path)


def test_no_port_is_open_until_a_grown_up_says_so_and_then_only_a_paired_phone_gets_in(home, hosts):
    with home:
        home.menu("Turn on the web page", True, 7)
        assert (hosts, home.is_closed()) == ([], True)
        turn_on(home)
        phone = home.pair()
        assert hosts == ["0.0.0.0"]
        assert (phone.stamp(), Client(home.port).request("/api/state").status) == (home.stamp, 401)
        home.menu(*TURN_OFF)
        until(home.is_closed)


@pytest.mark.sweep
def test_it_stays_on_or_off_after_a_restart_and_phones_stay_paired_meanwhile(home):
    with home:
        turn_on(home)
        phone = home.pair()
    assert home.is_closed()
    with home:
        until(lambda: not home.is_closed())
        assert phone.stamp() == home.stamp
        home.menu(*TURN_OFF)
        until(home.is_closed)
        until(lambda: home.press() or home.actions)
        turn_on(home)
        home.pair()
        assert phone.stamp() == home.stamp
        home.menu(*TURN_OFF)
    with home:
        home.press()
        assert home.is_closed()
        assert not [thread.name for thread in threading.enumerate() if thread.name.startswith("page")]


@pytest.mark.sweep
def test_turning_it_off_and_on_does_not_bring_back_phones_that_a_read_only_card_still_lists(home, monkeypatch):
    with home:
        turn_on(home)
        phone = home.pair()
        (home.folder / f".{wire.BROWSERS}.new").mkdir()
        refuse_to_unlink(monkeypatch)
        home.menu(*FORGET)
        until(lambda: home.screen == "notice")
        home.menu(*TURN_OFF)
        turn_on(home)
        until(lambda: getattr(home.view, "code", None))
        assert phone.request("/api/state").status == 401


@pytest.mark.sweep
@pytest.mark.parametrize(("fault", "words"), [("port", "is taken by another"), ("extra", "needs aiohttp and segno")])
def test_a_page_that_cannot_start_says_why_at_once_and_at_power_on_and_can_be_tried_again(home, fault, words):
    with ExitStack() as faults:
        if fault == "port":
            faults.enter_context(socket.create_server(("127.0.0.1", home.port)))
        else:
            faults.enter_context(pytest.MonkeyPatch.context()).setattr(link, "find_spec", lambda name: None)
        with home:
            turn_on(home)
            assert words in text(until(lambda: getattr(home.view, "words", None), seconds=10))
        with home:
            assert words in text(until(lambda: home.screen == "notice" and home.view.words))
            faults.close()
            home.menu(*TURN_OFF)
            turn_on(home)
            assert home.pair().stamp() == home.stamp


@pytest.mark.sweep
@pytest.mark.parametrize("step", ["serve", "close"])
def test_the_game_goes_on_however_long_the_page_takes_to_start_or_stop(home, monkeypatch, step):
    is_stuck, may_go_on, usual = threading.Event(), threading.Event(), getattr(link.Link, step)
    monkeypatch.setattr(link.Link, step, lambda *args: (is_stuck.set(), may_go_on.wait(), usual(*args)))
    with home, ExitStack() as stack:
        stack.callback(may_go_on.set)
        turn_on(home)
        home.menu(*TURN_OFF)
        until(is_stuck.is_set)
        until(lambda: home.press() or home.actions)


@pytest.mark.sweep
def test_a_page_that_the_settings_turn_on_keeps_their_host_and_the_menu_cannot_turn_it_off(tmp_path, hosts):
    with PlainHome(tmp_path, enabled=True) as home:
        home.menu("Pair a phone")
        assert (home.pair().stamp(), hosts) == (home.stamp, ["127.0.0.1"])
        with pytest.raises(AssertionError, match="does not offer"):
            home.menu(*TURN_OFF)


@pytest.mark.sweep
def test_the_page_of_play_web_is_always_on_and_is_told_how_loud_each_note_is(tmp_path):
    store(tmp_path, started())
    with Home(tmp_path, mirror=True) as home:
        page = Client(home.port).pair().live()
        assert {"page-on", "pair", "page-off"} & set(menu_items(home.box.controller)) == {"pair"}
        home.menu("Buzzer volume", "Quiet")
        until(lambda: any(hertz and 0 < duty < 0.05 for _, hertz, duty in page.next("mirror")["notes"]))
        page.close()


@pytest.mark.parametrize("host", ["localhost", "::", "192.168.1.20"])
def test_the_menu_keeps_to_a_host_that_the_settings_have_changed(host):
    assert opened_to_phones(WebSettings(host=host, port=81)) == WebSettings(host=host, port=81)
