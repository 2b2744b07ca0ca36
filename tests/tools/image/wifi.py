"""Wi-Fi between two of the kernel's simulated radios. The box has one. The other, in a network namespace of its own,
is a phone or a router. Nothing leaves the guest."""

import base64
import gzip
import hashlib
import json
import re

from tests.tools.image import card_files
from tests.tools.image.family import Family
from tests.tools.image.first_boot import open_ports
from tests.tools.image.pi import EmulatedPi
from tests.tools.image.reading import scan_qr_code
from tests.tools.image.trial import PiTrial
from tests.tools.vm.box import SETTINGS
from tests.tools.vm.failure import expect

_NAME, _PASSWORD = 'Tom\'s "café"; $(id) #1', " p\\n'ss=\"w;rd # $HOME "
_OUTSIDE = 'nsenter --net --target "$(systemctl show --value --property MainPID outside)"'
_TAKE_ADDRESS = '#!/bin/sh\n[ "$1" != bound ] || busybox ip address add "$ip/24" dev wlan1\n'
_PAIR = """
import http.cookiejar, json, sys, urllib.request
site, code = sys.argv[1].lower().rsplit('/', 1)
browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar()))
body = json.dumps({'code': code}).encode()
browser.open(urllib.request.Request(site + '/api/pair', body, {'Content-Type': 'application/json'}))
for route in ('/', '/api/state', '/api/set-up'):
    print(browser.open(site + route).read().decode())
"""


def _put(machine: EmulatedPi, path: str, text: str) -> None:
    machine.run(f"echo {base64.b64encode(text.encode()).decode()} | base64 -d >{path}; chmod +x {path}")


def _add_radios(machine: EmulatedPi) -> None:
    machine.run("modprobe mac80211_hwsim radios=2; systemd-run --unit=outside unshare --net sleep infinity; sleep 2")
    machine.run('iw phy phy1 set netns "$(systemctl show --value --property MainPID outside)"')


def _start_outside_radio(machine: EmulatedPi, name: str, password: str, more: str = "") -> None:
    key = hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32).hex()
    _put(machine, "/run/outside.conf", f"network={{\nssid={name.encode().hex()}\npsk={key}\n{more}}}\n")
    machine.run(f"{_OUTSIDE} wpa_supplicant -B -P /run/outside.pid -i wlan1 -c /run/outside.conf")


def _scans(family: Family, start: str) -> str:
    family.watch(lambda bitmap: (scan_qr_code(bitmap) or "").startswith(start), f"a QR code for {start}", 120)
    return scan_qr_code(family.bitmap)


def _pairs(machine: EmulatedPi, link: str) -> str:
    """Returns what the page then gives."""
    _put(machine, "/run/pair.py", _PAIR)
    page = machine.run(f"{_OUTSIDE} python3 /run/pair.py {link}")
    expect("cars-trouble" in page, f"the page has no game: {page[:300]}")
    return page


def _asks_for_phones(family: Family) -> None:
    family.opens_the_menu("web page", "grown-up")
    family.does_the_sums()


def _keeps_secret(machine: EmulatedPi, password: str, page: str) -> None:
    places = {
        "the log": machine.run("journalctl --boot --all --output export | gzip | base64 -w0"),
        "check-config": machine.run(
            f"victory-lane check-config {SETTINGS}; victory-lane check-config --json {SETTINGS}"
        ),
        "the page": page,
    }
    places["the log"] = gzip.decompress(base64.b64decode(places["the log"])).decode(errors="replace")
    for place, text in places.items():
        expect(password not in text, f"the password is in {place}")


def a_hotspot(trial: PiTrial) -> None:
    faces = trial.take_played_card()
    with trial.boot(trial.card) as (machine, family):
        faces = family.plays_on(faces)
        _asks_for_phones(family)
        family.accepts("does not start", 120)
        trial.report(True, "says that it has no radio", "and plays on")
        _add_radios(machine)
        family.opens_the_menu("Phones", "Pair a phone")
        name, password = re.fullmatch("WIFI:T:WPA;S:(.*);P:(.*);;", _scans(family, "WIFI:")).groups()
        _start_outside_radio(machine, name, password)
        _put(machine, "/dev/shm/take-address", _TAKE_ADDRESS)
        machine.run(f"{_OUTSIDE} busybox udhcpc -i wlan1 -q -n -t 30 -s /dev/shm/take-address")
        family.press()
        link = _scans(family, "HTTP:")
        _keeps_secret(machine, password, _pairs(machine, link))
        trial.report(True, "opens a hotspot", f"a phone joined {name} and paired at {link}, by the two QR codes alone")
        family.press()
        ports = open_ports(machine)
        family.opens_the_menu("Phones", "Turn off", "Yes")
        machine.run("while systemctl is-active --quiet NetworkManager wpa_supplicant; do sleep 1; done")
        is_shut = not open_ports(machine) and "type AP" not in machine.run("iw dev")
        trial.report(is_shut, "closes it with the page", f"ports {ports} were open, and {open_ports(machine)} are")


def the_familys_network(trial: PiTrial) -> None:
    faces = trial.take_played_card()
    quoted = [json.dumps(text, ensure_ascii=False) for text in (_NAME, _PASSWORD)]
    card_files.write_file(
        trial.card, "victory-lane.toml", '[wifi]\nname = {}\npassword = {}\ncountry = "de"\n'.format(*quoted)
    )
    access_point = "mode=2\nfrequency=2412\nproto=RSN\npairwise=CCMP\n"
    with trial.boot(trial.card) as (machine, family):
        faces = family.plays_on(faces)
        _add_radios(machine)
        _asks_for_phones(family)
        family.accepts("No network called", 120)
        trial.report(True, "says when the name is wrong", "as no network has it")

        _start_outside_radio(machine, _NAME, "another password", access_point)
        family.opens_the_menu("Phones", "Pair a phone")
        family.accepts("password wrong", 120)
        trial.report(True, "says when the password is wrong", "as the router has another")

        machine.run("kill $(cat /run/outside.pid); sleep 2")
        _start_outside_radio(machine, _NAME, _PASSWORD, access_point)
        machine.run(f"{_OUTSIDE} busybox ip address add 192.0.2.1/24 dev wlan1")
        serves_addresses = "--port=0 --interface=wlan1 --dhcp-range=192.0.2.50,192.0.2.60 --dhcp-leasefile=/run/leases"
        machine.run(f"{_OUTSIDE} dnsmasq --conf-file=/dev/null --pid-file=/run/router.pid {serves_addresses}")
        family.opens_the_menu("Phones", "Pair a phone")
        link = _scans(family, "HTTP://192.0.2.")
        _keeps_secret(machine, "w;rd", _pairs(machine, link))
        expect("country DE" in machine.run("iw reg get"), "the radio has another country")
        trial.report(True, "joins the family's network", f"{_NAME!r}, with a password as awkward; paired at {link}")
