"""Every word that a player meets. Each language is one `messages.po`, which `make words` compiles for gettext."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from string import Formatter
from typing import Any

from firmware.message import ENGLISH, Argument, Colours, Message, message, recoloured

FOLDER = Path(__file__).parent
# `colour="red"` is put into words as the key `colour.red`, and so is `rival="red"`.
_IDS = {name: name for name in ("colour", "face", "sign", "level", "button", "picture")} | {"rival": "colour"}
_IDS |= {f"{way}_picture": f"picture.{way}" for way in ("on", "from", "to")}  # `to_picture="fish"`: to the fish
_language = ContextVar("language", default=ENGLISH)
_colours = ContextVar[Colours]("colours", default=())


class Catalogue(GNUTranslations):
    _catalog: dict[str | tuple[str, int], str]  # filled by gettext; a plural's key comes with the form's number

    def keys(self) -> list[str]:
        """Leaves out plurals, and the header, whose key is empty."""
        return [key for key in self._catalog if key and isinstance(key, str)]


class _Filler(Formatter):
    def vformat(self, format_string: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
        pieces = []
        for before, field, _, conversion in self.parse(format_string):
            value = str(self.convert_field(self.get_field(field, args, kwargs)[0], conversion)) if field else ""
            pieces += [_elided(before, value), value]
        return "".join(pieces)

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[str | int, str]:
        """`{colour.adjective}` is another form of the word, such as the key `adjective.red`."""
        name, _, form = field_name.partition(".")
        return words(f"{form}.{kwargs[name]}") if form else _worded(name, kwargs[name]), name

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        """`{colour!c}` begins with a capital."""
        return capitalised(value) if conversion == "c" else value


@cache
def languages() -> tuple[str, ...]:
    """The codes of those that have a catalogue, with English first."""
    codes = {path.parent.name for path in FOLDER.glob("*/messages.mo")}
    return (ENGLISH, *sorted(codes - {ENGLISH}))


def language() -> str:
    return _language.get()


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Words are English except within this, on one thread. A save may name a language that has since been removed."""
    token = _language.set(code if code == ENGLISH or code in languages() else ENGLISH)
    try:
        yield
    finally:
        _language.reset(token)


@contextmanager
def with_colours(colours: Colours) -> Iterator[None]:
    """Seats are called by their ids' colours except within this, on one thread."""
    token = _colours.set(colours)
    try:
        yield
    finally:
        _colours.reset(token)


def colour_of(seat: str) -> str:
    return dict(_colours.get()).get(seat, seat)


def catalogue() -> Catalogue:
    return _loaded(language())


@cache
def _loaded(code: str) -> Catalogue:
    """English fills the gaps of a catalogue that is not finished."""
    with (FOLDER / code / "messages.mo").open("rb") as file:
        loaded = Catalogue(file)
    if code != ENGLISH:
        loaded.add_fallback(_loaded(ENGLISH))
    return loaded


def text(said: Message | str) -> str:
    """A message in words. Plain text, such as a player's name, stays as it is."""
    if isinstance(said, str):
        return said
    said = recoloured(said, _colours.get())
    key, arguments = said.key, dict(said.arguments)
    count = arguments.get("count")
    pattern = catalogue().ngettext(key, key, count) if isinstance(count, int) else catalogue().gettext(key)
    return _Filler().format(pattern, **arguments)


def words(key: str, **arguments: Argument) -> str:
    return text(message(key, **arguments))


def patterns(*prefixes: str) -> dict[str, str]:
    """The messages whose keys begin so, not yet filled in."""
    keys = _loaded(ENGLISH).keys()
    return {key: catalogue().gettext(key) for key in keys if key.startswith(prefixes)}


def argument_names(pattern: str) -> list[str]:
    """Each once, in the order of the pattern."""
    fields = (field for _, field, _, _ in Formatter().parse(pattern) if field)
    return list(dict.fromkeys(field.partition(".")[0] for field in fields))


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def _elided(before: str, value: str) -> str:
    """The text before an argument, with its last word in the form that the argument needs: an orange car, d'Orange."""
    if not (value and before.endswith(" ")):
        return before
    start, space, word = before[:-1].rpartition(" ")
    letter = unicodedata.normalize("NFD", value[0])[0].lower()
    form = _elisions(catalogue().gettext("language.elisions")).get((word.lower(), letter))
    if form is None:
        return before
    return start + space + (capitalised(form) if word.istitle() else form) + (" " if form.isalpha() else "")


@cache
def _elisions(rules: str) -> dict[tuple[str, str], str]:
    """The form of a word before a letter."""
    found = re.findall(r"(\w+)\+(\w+)=([^\s,]+)", rules)
    return {(word, letter): form for word, letters, form in found for letter in letters}


def _worded(name: str, value: Argument) -> str | int:
    if isinstance(value, int):
        return value
    if isinstance(value, str):
        return words(f"{_IDS[name]}.{value}") if name in _IDS else value
    if isinstance(value, Message):
        return text(value)
    return words("list.separator").join(map(text, value))
