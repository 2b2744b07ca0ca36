"""What doctor and check-config say of the page, whether the settings or the menu turned it on."""

import socket

import pytest

from firmware.commands.cli import main
from firmware.match.preferences import Preferences
from firmware.match.saved import Saved
from firmware.storage.store import Store
from firmware.web import link


@pytest.fixture
def other_program():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


def set_page(box, port, turned_on_by=None):
    enabled = "true" if turned_on_by == "settings" else "false"
    box.put("settings.toml", f"[web]\nenabled = {enabled}\nport = {port}".encode())
    Store(box.state).write(Saved(preferences=Preferences(page=turned_on_by == "menu")), ())


def test_a_page_that_is_off_needs_no_port(box, other_program):
    set_page(box, other_program.getsockname()[1])
    assert str(box.finding("Web page")) == "ok    Web page: off; a grown-up can turn it on in the menu"


@pytest.mark.parametrize("who", ["settings", "menu"])
def test_a_page_that_is_on_needs_its_port_and_its_packages(box, other_program, monkeypatch, who):
    monkeypatch.setattr("firmware.outputs.page._EVERY_NETWORK", "127.0.0.1")
    set_page(box, port := other_program.getsockname()[1], who)
    assert f"Port {port} is taken" in box.faults()["Web page"].advice
    other_program.close()
    assert str(box.finding("Web page")) == f"ok    Web page: on by the {who}, at 127.0.0.1, port {port}"
    monkeypatch.setattr(link, "find_spec", lambda name: None)
    assert "needs aiohttp and segno" in box.faults()["Web page"].advice


def test_a_port_that_only_root_may_open_is_a_fault_even_for_root(box):
    set_page(box, 80, "menu")
    assert "Port 80 is not allowed" in box.faults()["Web page"].advice


@pytest.mark.parametrize("who", ["settings", "menu", None])
def test_check_config_says_when_the_page_is_on_although_the_file_says_not(box, capsys, who):
    set_page(box, 8081, who)
    assert main(["check-config", str(box.root / "settings.toml"), "--state-dir", str(box.state)]) == 0
    assert ("the box's menu has turned the page on" in capsys.readouterr().err) == (who == "menu")
