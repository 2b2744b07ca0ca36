"""Something to be said to a player, before it is put into words."""

from typing import NamedTuple

ENGLISH = "en"


class Message(NamedTuple):
    key: str  # in the catalogue
    arguments: tuple[tuple[str, "Argument"], ...] = ()


Argument = int | str | Message | tuple[Message, ...]


def message(key: str, **arguments: Argument) -> Message:
    """Arguments named `colour`, `rival`, `face`, `sign`, `level` and `button` are ids. `count` chooses the plural."""
    return Message(key, tuple(arguments.items()))


Colours = tuple[tuple[str, str], ...]  # each seat that is called by another colour: its id, and that colour


def recoloured(said: Message, colours: Colours) -> Message:
    """With each seat called by its colour on the family's board."""
    if not colours:
        return said
    called = dict(colours)

    def changed(name: str, value: Argument) -> Argument:
        if isinstance(value, str) and name in ("colour", "rival"):
            return called.get(value, value)
        if isinstance(value, Message):
            return recoloured(value, colours)
        return tuple(recoloured(each, colours) for each in value) if isinstance(value, tuple) else value

    kind, _, seat = said.key.partition(".")
    key = f"colour.{called[seat]}" if kind == "colour" and seat in called else said.key
    return Message(key, tuple((name, changed(name, value)) for name, value in said.arguments))
