"""Forget phones says whether it will last, and no fault of the server brings a phone back."""

import errno
import signal
import threading
from pathlib import Path

import pytest

from firmware.match.commands import Pop
from firmware.message import message
from firmware.scene.views import Notice
from firmware.settings.model import Settings, WebSettings
from firmware.web import link, wire
from firmware.web.pairing import Pairing
from firmware.wording import text
from tests.web.client import CODE, Client, until
from tests.web.home import Home, started, store

FORGET = ("Forget phones", "Yes, all browsers")


def refuse_to_unlink(monkeypatch):
    """As a read-only card does, whether or not the file is there."""

    def refuse(path, missing_ok=False):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "unlink", refuse)


@pytest.mark.parametrize(
    ("is_paired", "is_read_only", "words"),
    [
        (True, False, "All phones are forgotten"),
        (True, True, "After a restart the phones can get in again"),
        (False, True, "All phones are forgotten"),
    ],
)
def test_the_box_shows_and_says_whether_it_will_last_even_with_no_server(
    boot, tmp_path, monkeypatch, is_paired, is_read_only, words
):
    path = tmp_path / wire.BROWSERS
    if is_paired:
        Pairing(path, CODE).pair(CODE, "")
    monkeypatch.setattr(link, "find_spec", lambda name: None)
    page = link.Link(Settings(web=WebSettings(True)), tmp_path)
    rig = boot(parts={"page": page}).start()
    page.serve(rig.box)
    if is_read_only:
        refuse_to_unlink(monkeypatch)
    rig.menu(*FORGET)
    until(lambda: "forget" not in [thread.name for thread in threading.enumerate()])
    rig.settle()
    assert words in text(rig.view.words)
    assert words in rig.voice.saying
    assert path.exists() == (is_paired and is_read_only)


def test_a_notice_that_comes_while_the_die_rolls_is_not_lost(boot):
    rig = boot(pace="relaxed").start()
    rig.remote(Pop())
    rig.box.show_notice(Notice(message("menu.forget"), message("forget.until-restart")), rig.now)
    rig.wait(10)
    assert (rig.screen, len(rig.actions)) == ("notice", 1)


@pytest.mark.sweep
@pytest.mark.parametrize("is_stuck", [False, True])
def test_a_new_server_does_not_take_forgotten_phones_from_a_read_only_card(tmp_path, monkeypatch, is_stuck):
    store(tmp_path, started())
    with Home(tmp_path) as home:
        phone, server = Client(home.port).pair(), home.link.supervisor.process
        (tmp_path / f".{wire.BROWSERS}.new").mkdir()  # where the server's draft would go, so that it cannot write
        refuse_to_unlink(monkeypatch)
        if is_stuck:
            server.send_signal(signal.SIGSTOP)
        home.menu(*FORGET)
        until(lambda: home.screen == "notice")
        until(lambda: is_stuck or phone.request("/api/state").status == 401)
        server.kill()
        until(lambda: home.link.supervisor.process is not server)
        assert phone.request("/api/state").status == 401
        assert Pairing(tmp_path / wire.BROWSERS).knows(phone.cookie.partition("=")[2]), "the card was not read-only"


@pytest.mark.sweep
def test_a_phone_that_pairs_afterwards_outlasts_a_new_server_and_a_restart(tmp_path):
    store(tmp_path, started())
    with Home(tmp_path) as home:
        old, server = Client(home.port).pair(), home.link.supervisor.process
        home.menu(*FORGET)
        until(lambda: home.screen == "notice" and old.request("/api/state").status == 401)
        phones = old, Client(home.port).pair()
        server.kill()
        until(lambda: home.link.supervisor.process is not server)
        assert [phone.request("/api/state").status for phone in phones] == [401, 200]
    with home:
        assert [phone.request("/api/state").status for phone in phones] == [401, 200]
