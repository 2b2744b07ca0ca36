"""Every word that a player meets. They stand in `en/messages.po`, and `make words` compiles that for gettext."""

from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from string import Formatter
from typing import Any

from firmware.message import Argument, Message, message

COMPILED = Path(__file__).parent / "en/messages.mo"
# `colour="red"` is put into words as the key `colour.red`, and so is `rival="red"`.
_IDS = {name: name for name in ("colour", "face", "sign", "level", "button")} | {"rival": "colour"}


class Catalogue(GNUTranslations):
    _catalog: dict[str | tuple[str, int], str]  # filled by gettext; a plural's key comes with the form's number

    def keys(self) -> list[str]:
        """Leaves out plurals, and the header, whose key is empty."""
        return [key for key in self._catalog if key and isinstance(key, str)]


class _Filler(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        """`{colour!c}` begins with a capital."""
        return capitalised(value) if conversion == "c" else value


@cache
def catalogue() -> Catalogue:
    with COMPILED.open("rb") as file:
        return Catalogue(file)


def text(said: Message | str) -> str:
    """A message in words. Plain text, such as a player's name, stays as it is."""
    if isinstance(said, str):
        return said
    key, arguments = said.key, dict(said.arguments)
    count = arguments.get("count")
    pattern = catalogue().ngettext(key, key, count) if isinstance(count, int) else catalogue().gettext(key)
    return _Filler().format(pattern, **{name: _worded(name, value) for name, value in arguments.items()})


def words(key: str, **arguments: Argument) -> str:
    return text(message(key, **arguments))


def patterns(*prefixes: str) -> dict[str, str]:
    """The messages whose keys begin so, not yet filled in."""
    keys = catalogue().keys()
    return {key: catalogue().gettext(key) for key in keys if key.startswith(prefixes)}


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def _worded(name: str, value: Argument) -> str | int:
    if isinstance(value, int):
        return value
    if isinstance(value, str):
        return words(f"{_IDS[name]}.{value}") if name in _IDS else value
    if isinstance(value, Message):
        return text(value)
    return words("list.separator").join(map(text, value))
