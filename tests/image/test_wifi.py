"""Wi-Fi from the menu to NetworkManager's keyfile. `make image-test` runs the real NetworkManager."""

import configparser
import json
import re

import pytest

from firmware.commands.cli import main
from firmware.image.system import Finished
from firmware.match.commands import Pop
from firmware.scene.views import Invitation
from firmware.settings.model import WifiSettings
from firmware.settings.reader import check_text, parse_settings
from firmware.settings.review import LAST_GOOD
from firmware.settings.startup import load
from firmware.wording import text
from tests.image.image_rig import image_settings
from tests.tools.image.reading import scan_qr_code

HOME = WifiSettings("Our house", "hunter2-secret", "DE")
AWKWARD = [
    'Tom\'s "café" 🏁',
    "  spaces  ",
    "a\\nb\\s;c#d",
    "$(reboot) `id`",
    "[wifi]=1;2;3",
    "--ask; %s {0}",
    "00123456",
]


def keyfile_path(card):
    return card.system.path("/run/NetworkManager/system-connections/victory-lane.nmconnection")


def connection(card):
    """The name, the password and the mode, read as GLib and NetworkManager would."""
    keys = configparser.ConfigParser(interpolation=None, comment_prefixes=("#",))
    keys.read(keyfile_path(card), encoding="utf-8")
    escaped = keys.get("wifi-security", "psk", fallback="")
    password = re.sub(r"\\(.)", lambda code: {"s": " ", "n": "\n", "\\": "\\"}[code[1]], escaped)
    return bytes(map(int, keys["wifi"]["ssid"].split(";")[:-1])).decode(), password, keys["wifi"].get("mode")


def playing(flash, **more):
    return flash(image_settings(**more)).answer_the_first_questions().start()


@pytest.mark.parametrize("wifi", [WifiSettings(), HOME])
def test_there_is_no_network_until_a_grown_up_asks_and_none_after_the_page_is_off(flash, wifi):
    rig = playing(flash, wifi=wifi)
    rig.pop("3", "4")
    assert not [command for command in rig.card.commands if command[0] in ("nmcli", "systemctl")]
    rig.turn_the_page_on()
    rig.undo()
    rig.restart()
    assert keyfile_path(rig.card).stat().st_mode & 0o777 == 0o600
    rig.menu("Turn off the web page", True)
    assert not keyfile_path(rig.card).exists()
    assert rig.card.commands[-1][:3] == ["systemctl", "stop", "NetworkManager.service"]


def test_the_first_qr_code_joins_the_hotspot_and_the_second_pairs(flash):
    rig = playing(flash)
    rig.is_helper_busy = True
    rig.turn_the_page_on()
    rig.wait(50)
    assert (text(rig.view.label), rig.page.invitations) == ("One moment", 0)
    rig.is_helper_busy = False
    rig.wait(1)
    name, password, mode = connection(rig.card)
    assert (scan_qr_code(rig.model.bitmap()), mode) == (f"WIFI:T:WPA;S:{name};P:{password};;", "ap")
    assert sum("up" in command for command in rig.card.commands) == 1

    rig.box.show_invitation(pairing := Invitation("123456", "10.42.0.1:8080", ("#",)), rig.now)
    rig.remote(Pop())
    rig.wait(1)
    assert rig.view.code == password
    asked = rig.page.invitations
    rig.pop()
    assert (rig.screen, rig.page.invitations) == ("pairing", asked + 1)
    rig.box.show_invitation(pairing, rig.now)
    rig.wait(1)
    assert rig.view == pairing


def test_each_box_has_a_password_of_its_own_until_it_forgets_its_phones(flash):
    rig, other = playing(flash), playing(flash)
    for each in (rig, other):
        each.turn_the_page_on()
    first = connection(rig.card)
    rig.restart()
    assert first == connection(rig.card)
    rig.menu("Forget phones", True)
    assert len({first[1], connection(rig.card)[1], connection(other.card)[1]}) == 3


def test_with_wifi_in_the_settings_it_joins_and_goes_straight_to_pairing(flash):
    rig = playing(flash, wifi=HOME)
    rig.turn_the_page_on()
    assert (rig.screen, rig.page.invitations, connection(rig.card)) == ("pairing", 1, (*HOME[:2], None))
    assert ["iw", "reg", "set", "DE"] in rig.card.commands


@pytest.mark.parametrize(
    ("nmcli", "said"),
    [
        ("Secrets were required, but not provided", "The password for Our house is wrong."),
        ("The Wi-Fi network could not be found", "No network called Our house was found."),
        ("IP configuration could not be reserved (no available address, timeout, etc.)", "Our house let the box in"),
        ("Timeout expired", "The Wi-Fi could not be started."),
        (None, "The Wi-Fi of this Pi does not start"),
    ],
)
def test_a_failure_is_said_plainly_and_pairing_tries_again(flash, nmcli, said):
    rig = playing(flash, wifi=HOME)
    rig.card.nmcli, rig.card.has_radio = Finished(4, f"Error: Connection activation failed: {nmcli}"), bool(nmcli)
    rig.turn_the_page_on()
    assert text(rig.view.words).startswith(said)
    assert said in rig.voice.saying
    rig.pop()
    assert rig.screen not in ("pairing", "notice")
    rig.restart()
    assert text(rig.view.words).startswith(said)
    rig.pop()
    rig.card.nmcli, rig.card.has_radio = Finished(0, ""), True
    rig.menu("Pair a phone")
    assert (rig.screen, rig.page.invitations) == ("pairing", 1)
    assert HOME.password not in f"{rig.card.commands} {rig.card.log.getvalue()} {rig.voice.said}"


@pytest.mark.parametrize("typed", AWKWARD)
def test_any_name_or_password_stays_text(card, typed):
    quoted = json.dumps(typed, ensure_ascii=False)
    wifi = parse_settings(f"[wifi]\nname = {quoted}\npassword = {quoted}\n").wifi
    assert card.ask("wifi-on", **wifi._asdict(), is_hotspot=False).problem is None
    assert connection(card) == (typed, typed, None)
    assert not any(typed in word for command in card.commands for word in command)


def test_the_helper_does_not_trust_the_game_either(card):
    card.ask("wifi-on", name="x\n[ipv4]", password="x\n[ipv4]\nmethod=manual", country="--help", is_hotspot=False)
    assert "\nmethod=manual" not in keyfile_path(card).read_text()
    assert "iw" not in [command[0] for command in card.commands]


@pytest.mark.parametrize(
    ("line", "password"),
    [
        *((f"password = {bare}", bare) for bare in ("00123456", "1_000_000", "0x1F2E3D4C", "TRUE true", "it's [mine]")),
        ("password = 48291047563829104756", "48291047563829104756"),
        ("Password = \u201cCurly One\u201d  # ours", "Curly One"),
        ("password = 'back\\new\"slash'", 'back\\new"slash'),
    ],
)
def test_a_password_reads_as_it_was_typed(line, password):
    assert parse_settings(f"[WiFi]\nname = 5G\n{line}\ncountry = uk\n").wifi == ("5G", password, "GB")


@pytest.mark.parametrize(
    "lines",
    [
        *(
            f"[wifi]\nname = 'x'\n{line}"
            for line in (
                *("password: hunter2", "password hunter2", "hunter2", "pasword = 'hunter2'", "password: hunter2=1"),
                *("password = 'hunter2'", 'password = "hunter2\\word"', 'password = "hunter2\\new"', "[hunter2 = 1]"),
                *('password = "hunter2"x"', "password = hunter2#1234", 'password = "hunter2', "country = 'hunter2'"),
            )
        ),
        "[wifi]\npassword = 'hunter2-secret'",
        "[web]\npassword: hunter2",
        "[wlan]\nkennwort: hunter2",
        "[wifi\nkey hunter2",
        "wifi = {name = 'x', password = ['hunter2']}",
        "[wifi password hunter2]",
    ],
)
def test_no_mistake_repeats_the_password(lines):
    mistakes = check_text(lines).mistakes
    assert mistakes
    assert all(mistake.line and "hunter2" not in str(mistake).lower() for mistake in mistakes)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_check_config_shows_only_that_there_is_a_password(tmp_path, capsys, options):
    (path := tmp_path / "settings.toml").write_text("[wifi]\nname = 'Our house'\npassword = 'hunter2-secret'\n")
    assert main(["check-config", str(path), *options]) == 0
    printed = "".join(capsys.readouterr())
    assert ("Our house" in printed, "(not shown)" in printed, "hunter2" in printed) == (True, True, False)


def test_the_last_good_copy_of_a_password_is_private(tmp_path):
    (path := tmp_path / "settings.toml").write_text("[wifi]\nname = 'Our house'\npassword = 'hunter2-secret'\n")
    load(path, tmp_path)
    assert (tmp_path / LAST_GOOD).stat().st_mode & 0o077 == 0
