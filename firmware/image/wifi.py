"""Root's side of Wi-Fi. NetworkManager runs only while phones are wanted, and its one connection is in memory."""

import re
from typing import NamedTuple

from firmware.durable import write_file
from firmware.image.system import System

_CONNECTION = "victory-lane"
_KEYFILE = "/run/NetworkManager/system-connections/victory-lane.nmconnection"
_RADIO_SECONDS, _CONNECT_SECONDS = 20, 75
_PROBLEMS = {  # by what nmcli says
    "Secrets were required": "wrong-password",
    "network could not be found": "not-found",
    "No suitable device": "no-radio",
    "IP configuration could not be reserved": "no-address",
}


class Network(NamedTuple):
    name: str
    password: str  # empty for an open network
    country: str
    is_hotspot: bool


def connect(system: System, network: Network) -> str | None:
    """Returns the problem, if there is one. The name and the password reach no command line."""
    keyfile, text = system.path(_KEYFILE), _keyfile_text(network)
    if keyfile.exists() and keyfile.read_text() == text and _is_connected(system):
        return None
    keyfile.parent.mkdir(parents=True, exist_ok=True)
    write_file(keyfile, text.encode(), private=True)
    system.run("systemctl", "start", "NetworkManager.service")
    if not _waits_for_radio(system):
        return "no-radio"
    if re.fullmatch("[A-Z]{2}", network.country):
        system.run("iw", "reg", "set", network.country)
    system.run("nmcli", "connection", "load", keyfile)
    status, output = system.attempt("nmcli", "--wait", str(_CONNECT_SECONDS), "connection", "up", _CONNECTION)
    if not status:
        return None
    print(output, flush=True)
    return next((problem for words, problem in _PROBLEMS.items() if words in output), "failed")


def disconnect(system: System) -> None:
    if not system.path(_KEYFILE).exists():
        return
    system.attempt("nmcli", "connection", "down", _CONNECTION)
    system.path(_KEYFILE).unlink()
    system.run("systemctl", "stop", "NetworkManager.service", "wpa_supplicant.service")


def _is_connected(system: System) -> bool:
    return system.attempt("nmcli", "--get-values", "GENERAL.STATE", "connection", "show", _CONNECTION) == (
        0,
        "activated",
    )


def _waits_for_radio(system: System) -> bool:
    """Soon after power-on, the radio's driver may still be loading."""
    for _ in range(_RADIO_SECONDS):
        if re.search("(?m)^wifi:(dis)?connect", system.attempt("nmcli", "--get-values", "TYPE,STATE", "device").output):
            return True
        system.attempt("sleep", "1")
    return False


def _keyfile_text(network: Network) -> str:
    """The name is written as a list of bytes, and the password with GLib's escapes, so both stay text."""
    lines = ["[connection]", f"id={_CONNECTION}", "type=wifi", "autoconnect-retries=0"]
    lines += ["[wifi]", f"ssid={''.join(f'{byte};' for byte in network.name.encode())}", "powersave=2"]  # 2 is off
    lines += ["mode=ap", "band=bg", "channel=6"] if network.is_hotspot else ["hidden=true"]
    if network.password:
        escapes = {"\\": r"\\", " ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
        lines += ["[wifi-security]", "key-mgmt=wpa-psk", f"psk={network.password.translate(str.maketrans(escapes))}"]
    if network.is_hotspot:  # WPA2 alone, which every phone and the Pi's radio both know; and no WPS
        lines += ["proto=rsn;", "pairwise=ccmp;", "group=ccmp;", "pmf=1", "wps-method=1"]
    lines += ["[ipv4]", f"method={'shared' if network.is_hotspot else 'auto'}", "[ipv6]", "method=disabled"]
    return "\n".join(lines) + "\n"
