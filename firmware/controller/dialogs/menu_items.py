"""What the menu is made of: items that open a dialog, and groups of them."""

from collections.abc import Callable
from typing import NamedTuple

from firmware.controller.lists import Entry
from firmware.controller.question import Dialog, Outcome

PATIENCE = 60.0  # a question that is left alone this long closes
LONG_PATIENCE = 300.0  # or this long, where people may be busy with pawns, cards, a phone or wires


class MenuItem(NamedTuple):
    entry: Entry
    open: Callable[[], Dialog[Outcome]]
    patience: float = PATIENCE
    has_answers: bool = False  # that are kept if the menu is opened again over it


class Group(NamedTuple):
    entry: Entry
    contents: tuple["MenuItem | Group", ...]


def at_once(outcome: Outcome) -> Dialog[Outcome]:
    """The dialog of an item that asks nothing."""
    yield from ()
    return outcome
