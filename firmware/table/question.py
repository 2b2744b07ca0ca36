"""Every scene that waits for a press is a question, and a run of them is a dialog.

A dialog is a generator that yields questions, is sent the chosen values, and returns what should be done. It must
have no side effects, because UNDO steps back through one by running it again with one answer fewer.
"""

from collections.abc import Callable, Generator, Hashable, Iterable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from firmware.match.commands import Command
from firmware.match.history import Match
from firmware.match.offers import Offers
from firmware.match.saved import Saved
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene
from firmware.scene.symbols import Symbol
from firmware.scene.tabletop import Tabletop
from firmware.scene.views import Item, Name, Notice
from firmware.table.pace import Pace

T = TypeVar("T")
NEXT = "next"  # the answer when NEXT is pressed at a question that takes it


class Question(NamedTuple):
    """A scene, and how it takes presses."""

    scene: Scene
    wait: float = 0  # before POP counts; any wait also guards against mashing
    timeout: float | None = None  # after which the default is taken unasked
    blinks: float = 0  # for how long
    turns_pages: bool = False
    choosing: bool = False  # a move is being picked: the POP lamp winks
    steps_itself: bool = False  # even on a box with NEXT
    takes_next: bool = False
    rewinds: bool = True  # UNDO takes back the previous answer; otherwise it undoes an action


class Request(Enum):
    """What a dialog may ask of the box itself, where a command would change what it remembers."""

    OPEN_MENU = auto()
    FORGET_PHONES = auto()
    POWER_OFF = auto()


class Context(NamedTuple):
    """What a dialog may know."""

    saved: Saved
    tabletop: Tabletop | None
    pace: Pace
    seed: int  # for dealing, so that running a dialog again deals the same
    step_seconds: float
    one_button: bool
    can_speak: bool
    has_page: bool
    page_problem: Message | None

    @property
    def match(self) -> Match:
        """For the dialogs that come only during or after a game."""
        assert self.saved.match
        return self.saved.match

    @property
    def offers(self) -> Offers:
        return self.tabletop.offers if self.tabletop else Offers()


Dialog = Generator[Question, Any, T]
Outcome = Command | Request | None
Script = Callable[[Context], Dialog[Outcome]]


class Entry(NamedTuple):
    """One line of a list to pick from."""

    value: Hashable
    icon: Symbol
    label: Message
    note: Name | None = None


BACK = Entry(None, "undo", message("answer.go-back"))


def listed(title: Message, entries: Iterable[Entry], colour: str | None = None) -> tuple[Choice, ...]:
    return tuple(Choice(value, Item(title, icon, label, note, colour)) for value, icon, label, note in entries)


def pick(name: str, title: Message, entries: Iterable[Entry], colour: str | None = None) -> Question:
    return Question(Scene(name, listed(title, entries, colour), seat=colour))


def confirm(name: str, title: Message, icon: Symbol, label: Message, colour: str | None = None) -> Question:
    return pick(name, title, [Entry(False, "no", message("answer.no")), Entry(True, icon, label)], colour)


def notice(name: str, heading: Message, words: Message) -> Question:
    return Question(Scene(name, (Choice(None, Notice(heading, words)),)), turns_pages=True)


def with_first(value: T, values: Iterable[T]) -> list[T]:
    """The values with that one in front."""
    return [value, *(other for other in values if other != value)]
