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
