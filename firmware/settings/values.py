"""The kinds of value that a setting takes. Each reader returns the value as understood, or raises Unfit."""

from collections.abc import Callable, Iterable
from typing import Any

from firmware import wording
from firmware.settings.syntax import QUOTES, folded, trimmed

Reader = Callable[[Any], Any]

FIRST_PIN, LAST_PIN = 2, 27
_YES, NO = ("true", "on", "yes"), ("false", "off", "no")


class Unfit(Exception):
    """The value is not one that its key takes. The message says what is."""


def spelled(value: Any) -> str:
    """A value as one lower-case text, with commas between a list's items."""
    if isinstance(value, list):
        return ",".join(map(spelled, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, dict):
        return "{...}"
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to write such a number in decimal
        return hex(value)
    return folded(str(value))


def words(value: Any) -> tuple[str, ...]:
    """A list of words, or one string of them with commas or spaces between, and perhaps curled quotes around each."""
    return tuple(filter(None, (word.strip(QUOTES) for word in spelled(value).replace(",", " ").split())))


def either(choices: Iterable[str]) -> str:
    *first, last = choices
    return f"{', '.join(first)} or {last}" if first else last


def one_of(*choices: str | int) -> Reader:
    by_text = {str(choice): choice for choice in choices}

    def read(value: Any) -> str | int:
        if spelled(value) not in by_text:
            raise Unfit(either(by_text))
        return by_text[spelled(value)]

    return read


def some_of(*choices: str) -> Reader:
    def read(value: Any) -> tuple[str, ...]:
        if not set(words(value)) <= set(choices):
            raise Unfit(f"a list of any of {either(choices)}")
        return tuple(choice for choice in choices if choice in words(value))

    return read


def switch(value: Any) -> bool:
    if spelled(value) not in (*_YES, *NO, "1", "0"):
        raise Unfit("true or false")
    return spelled(value) in (*_YES, "1")


def whole(low: int, high: int) -> Reader:
    def read(value: Any) -> int:
        number = _whole(spelled(value))
        if number is None or not low <= number <= high:
            raise Unfit(f"a whole number from {low} to {high}")
        return number

    return read


def _whole(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def seconds(low: float, high: float) -> Reader:
    def read(value: Any) -> float:
        text = spelled(value)
        if not (text.replace(".", "", 1).isdecimal() and low <= float(text) <= high):
            raise Unfit(f"a number of seconds from {low:g} to {high:g}, written like 2.5")
        return float(text)

    return read


def buttons(value: Any) -> int | None:
    choice = one_of(1, 3, "auto")(value)
    return None if choice == "auto" else int(choice)


def language(value: Any) -> str | None:
    """Takes a code, a locale such as de_AT.UTF-8, or the language's name in itself or in English."""
    typed = spelled(value)
    if typed == "auto":
        return None
    for code in wording.languages():
        if typed == code.lower():
            return code
    for code in wording.languages():
        with wording.in_language(code):
            names = [_unaccented(wording.words(key)) for key in ("language.name", "language.in-english")]
        if _unaccented(typed) in names or typed.startswith((f"{code}-", f"{code}_")):
            return code
    raise Unfit(either([*wording.languages(), "auto"]))


def _unaccented(text: str) -> str:
    from unicodedata import combining, normalize

    return "".join(char for char in normalize("NFD", folded(text)) if not combining(char))


def address(value: Any) -> int:
    """Takes 3c as i2cdetect prints it. Panels are often marked with twice their address."""
    text = spelled(value)
    for number in (0x3C, 0x3D):
        if text in (str(number), f"{number:x}", hex(number)):
            return number
        if text in (str(2 * number), f"{2 * number:x}", hex(2 * number)):
            raise Unfit(f"0x{number:X} for a panel marked 0x{2 * number:X}")
    raise Unfit("0x3C or 0x3D")


def required_pin(reason: str) -> Reader:
    return lambda value: _pin(value, reason)


def pin(value: Any) -> int | None:
    return None if spelled(value) in (*NO, "none") else _pin(value, "or false if it is not fitted")


def _pin(value: Any, remark: str) -> int:
    number = _whole(spelled(value).removeprefix("gpio").removeprefix("bcm").strip())
    if number is None or not FIRST_PIN <= number <= LAST_PIN:
        raise Unfit(f"a GPIO (BCM) number from {FIRST_PIN} to {LAST_PIN}, {remark}")
    return number


def device(value: Any) -> str:
    """ALSA's own names are lower case, but a card's name after the colon keeps its capitals."""
    if not (isinstance(value, str) and trimmed(value) and trimmed(value).isprintable()):
        raise Unfit('an ALSA device such as "default" or "plughw:1,0"')
    kind, colon, card = trimmed(value).partition(":")
    is_alsas = kind.lower() in ("default", "sysdefault", "hw", "plughw", "dmix")
    return (kind.lower() if is_alsas else kind) + colon + card


def folder(value: Any) -> str:
    """A service has no working directory that a parent could know."""
    if not (isinstance(value, str) and trimmed(value)[:1] in ("", "/") and all(c >= " " for c in trimmed(value))):
        raise Unfit("a folder's full path, starting with /")
    return trimmed(value)


def host(value: Any) -> str:
    text = spelled(value)
    if not (isinstance(value, str) and (_is_host_name(text) or _is_ip_address(text))):
        raise Unfit('an address such as "127.0.0.1" or "0.0.0.0", without a port')
    return text


def _is_host_name(text: str) -> bool:
    labels = text.split(".")
    fit = all(label.replace("-", "").isalnum() and len(label) < 64 for label in labels)
    return fit and text.isascii() and labels[-1][0].isalpha()


def _is_ip_address(text: str) -> bool:
    from ipaddress import ip_address

    try:
        ip_address(text)
    except ValueError:
        return False
    return True
