"""The kinds of value that a setting can take: how each is read, described and written."""

import json
import re
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any, NamedTuple

from firmware.settings.spelling import join_with_or, normalise, split_words, trim

YES, NO = ("true", "on", "yes"), ("false", "off", "no")
_FIRST_PIN, _LAST_PIN = 2, 27
_LONGEST_WIFI_NAME = 32  # bytes
_IN_QUOTES = "in quotes (single ones if it has a backslash or a double quote)"


class BadValue(Exception):
    """A value that its setting cannot take. A message, if given, says what to use in place of the kind's `takes`."""


def write_toml(value: Any) -> str:
    return "false" if value is None else json.dumps(value, ensure_ascii=False)


def write_toml_or_auto(value: Any) -> str:
    return write_toml("auto" if value is None else value)


class Kind(NamedTuple):
    takes: str  # the valid values, worded to follow "use" in a message
    read: Callable[[Any], Any]  # from the value in the file to the value in Settings; raises BadValue
    write: Callable[[Any], str] = write_toml
    is_pin: bool = False  # no two parts may have the same one


def one_of(*choices: str | int) -> Kind:
    """The choice "auto" is read as None."""
    by_text = {str(choice): None if choice == "auto" else choice for choice in choices}

    def read(value: Any) -> str | int | None:
        if normalise(value) not in by_text:
            raise BadValue
        return by_text[normalise(value)]

    return Kind(join_with_or(by_text), read, write_toml_or_auto)


def some_of(*choices: str) -> Kind:
    def read(value: Any) -> tuple[str, ...]:
        chosen = set(split_words(value))
        if not chosen <= set(choices):
            raise BadValue
        return tuple(choice for choice in choices if choice in chosen)

    return Kind(f"a list of any of {join_with_or(choices)}", read)


def whole_number(low: int, high: int) -> Kind:
    return Kind(f"a whole number from {low} to {high}", lambda value: _read_whole(normalise(value), low, high))


def _read_whole(text: str, low: int, high: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and low <= int(text) <= high):
        raise BadValue
    return int(text)


def seconds(low: float, high: float) -> Kind:
    def read(value: Any) -> float:
        text = normalise(value)
        if not (text.replace(".", "", 1).isdecimal() and low <= float(text) <= high):
            raise BadValue(f"a number of seconds from {low:g} to {high:g}, written like 2.5")
        return float(text)

    return Kind(f"{low:g} to {high:g}", read)


def _read_boolean(value: Any) -> bool:
    if normalise(value) not in (*YES, *NO, "1", "0"):
        raise BadValue
    return normalise(value) in (*YES, "1")


def _read_pin(value: Any) -> int:
    return _read_whole(normalise(value).removeprefix("gpio").removeprefix("bcm").strip(), _FIRST_PIN, _LAST_PIN)


def _read_optional_pin(value: Any) -> int | None:
    return None if normalise(value) in (*NO, "none") else _read_pin(value)


def _read_panel_address(value: Any) -> int:
    """Also takes 3c, as i2cdetect prints it. Panels are often marked with twice their address."""
    text = normalise(value)
    for address in (0x3C, 0x3D):
        if text in (str(address), f"{address:x}", hex(address)):
            return address
        if text in (str(2 * address), f"{2 * address:x}", hex(2 * address)):
            raise BadValue(f"0x{address:X} for a panel marked 0x{2 * address:X}")
    raise BadValue


def _read_alsa_device(value: Any) -> str:
    """ALSA's own names are lower case, but the sound card's name after the colon keeps its capitals."""
    if not (isinstance(value, str) and trim(value) and trim(value).isprintable()):
        raise BadValue
    plugin, colon, sound_card = trim(value).partition(":")
    is_built_in = plugin.lower() in ("default", "sysdefault", "hw", "plughw", "dmix")
    return (plugin.lower() if is_built_in else plugin) + colon + sound_card


def _read_folder(value: Any) -> str:
    """A relative path is refused, because nobody would know the service's working directory."""
    if not (isinstance(value, str) and trim(value)[:1] in ("", "/") and _has_no_control_codes(trim(value))):
        raise BadValue
    return trim(value)


def _read_host(value: Any) -> str:
    text = normalise(value)
    if not (isinstance(value, str) and (_is_host_name(text) or _is_ip_address(text))):
        raise BadValue('an address such as "127.0.0.1" or "0.0.0.0", without a port')
    return text


def _is_host_name(text: str) -> bool:
    labels = text.split(".")
    are_valid = all(label.replace("-", "").isalnum() and len(label) < 64 for label in labels)
    return are_valid and text.isascii() and labels[-1][0].isalpha()


def _is_ip_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _read_wifi_name(value: Any) -> str:
    """Nothing is trimmed or changed, since a space or a capital makes it another network."""
    if not (isinstance(value, str) and len(value.encode()) <= _LONGEST_WIFI_NAME and _has_no_control_codes(value)):
        raise BadValue
    return value


def _read_wifi_password(value: Any) -> str:
    if not (isinstance(value, str) and _has_no_control_codes(value)):
        raise BadValue
    if value and not (8 <= len(value.encode()) <= 63 or re.fullmatch("[0-9a-fA-F]{64}", value)):
        raise BadValue
    return value


def _has_no_control_codes(text: str) -> bool:
    """Between double quotes, a backslash and a letter can make one."""
    return all(char >= " " for char in text)


def _read_country(value: Any) -> str:
    code = normalise(value).upper()
    if not re.fullmatch("([A-Z]{2})?", code):
        raise BadValue
    return "GB" if code == "UK" else code


BOOLEAN = Kind("true or false", _read_boolean)
PIN = Kind(f"a GPIO (BCM) number from {_FIRST_PIN} to {_LAST_PIN}", _read_pin, is_pin=True)
OPTIONAL_PIN = Kind(f"{PIN.takes}, or false if it is not fitted", _read_optional_pin, is_pin=True)
PANEL_ADDRESS = Kind("0x3C or 0x3D", _read_panel_address, "0x{:02X}".format)
ALSA_DEVICE = Kind('an ALSA device such as "plughw:1,0"', _read_alsa_device)
FOLDER = Kind("a full path, starting with /", _read_folder)
HOST = Kind("an address without a port", _read_host)
WIFI_NAME = Kind(f"up to {_LONGEST_WIFI_NAME} characters, {_IN_QUOTES}", _read_wifi_name)
WIFI_PASSWORD = Kind(f"8 to 63 characters, {_IN_QUOTES}", _read_wifi_password)
COUNTRY = Kind('two letters, such as "DE" or "US"', _read_country)
