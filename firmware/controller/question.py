"""Every scene that waits for a press is a question, and a run of them is a dialog.

A dialog is a generator that yields questions, is sent the chosen values, and returns what should be done. It must
have no side effects, because UNDO steps back through one by running it again with one answer fewer.
"""

from collections.abc import Callable, Generator, Hashable, Iterable
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple, TypeVar

from firmware.controller.outlets import Wiring
from firmware.controller.pace import PACES, PAGE_SECONDS, Pace
from firmware.match.commands import Command
from firmware.match.history import Match
from firmware.match.offers import Offers
from firmware.match.saved import Saved
from firmware.message import Colours, Message, message
from firmware.scene.game_state import GameState
from firmware.scene.scene import Choice, Scene, Speech
from firmware.scene.views import Item, Name, Notice
from firmware.symbols import Symbol

T = TypeVar("T")
NEXT = "next"  # the answer when NEXT is pressed at a question that takes it
UNDO = "undo"  # and when UNDO is
REWIND = "rewind"  # the value of a question's way back
LANGUAGES = "languages"  # the value of a choice that asks for the language, while its own question waits


class Question(NamedTuple):
    """A scene, and how it takes presses."""

    scene: Scene
    wait: float = 0  # before POP counts
    timeout: float | None = None  # after which the default is taken unasked
    closes: bool = False  # at the timeout the whole dialog closes instead, and nothing is done
    blinks: float = 0  # for how long
    pages: tuple[float, ...] = (inf,)  # how long each shows; they go round unless the last stays for ever
    choosing: bool = False  # a move is being picked: the POP lamp winks
    takes_next: bool = False
    takes_undo: bool = False
    rewinds: bool = True  # UNDO takes back the previous answer; otherwise it closes a menu, or undoes an action
    way_back: Choice | None = None  # does the same, on a box without UNDO
    lamps: tuple[str, ...] | None = None  # for a check: just these are lit
    is_never_muted: bool = False
    is_told_once: bool = False  # its speech may order a move, so only the last phrase is ever repeated


class Request(Enum):
    """What a dialog may ask of the box itself, where a command would change what it remembers."""

    OPEN_MENU = auto()
    FORGET_PHONES = auto()
    POWER_OFF = auto()


class Context(NamedTuple):
    """What a dialog may know."""

    saved: Saved
    game_state: GameState | None
    pace_name: str
    seed: int  # for dealing, so that running a dialog again deals the same
    step_seconds: float
    scans: bool
    one_button: bool
    can_speak: bool
    has_page: bool
    page_problem: Message | None
    wiring: Wiring
    languages: tuple[str, ...]

    @property
    def pace(self) -> Pace:
        return PACES[self.pace_name]

    @property
    def match(self) -> Match:
        """For the dialogs that come only during or after a game."""
        assert self.saved.in_play
        return self.saved.in_play

    @property
    def offers(self) -> Offers:
        return self.game_state.offers if self.game_state else Offers()


Dialog = Generator[Question, Any, T]
Outcome = Command | Request | None
Script = Callable[[Context], Dialog[Outcome]]


class Entry(NamedTuple):
    """One line of a list to pick from."""

    value: Hashable
    icon: Symbol
    label: Message
    note: Name | None = None
    row: tuple[Symbol, ...] = ()
    speech: Speech = ()  # if none is given, the label and the note are read out

    def choice(self, title: Message, colour: str | None = None) -> Choice:
        read_out = (self.label, self.note) if isinstance(self.note, Message) else (self.label,)
        view = Item(title, self.icon, self.label, self.note, self.row, colour)
        return Choice(self.value, view, self.speech or read_out)


BACK = Entry(None, "undo", message("answer.go-back"))


def listed(title: Message, entries: Iterable[Entry], colour: str | None = None) -> tuple[Choice, ...]:
    return tuple(entry.choice(title, colour) for entry in entries)


def pick(name: str, title: Message, entries: Iterable[Entry], colour: str | None = None) -> Question:
    return Question(Scene(name, listed(title, entries, colour), (title,), seat=colour))


def confirm(name: str, title: Message, icon: Symbol, label: Message, colour: str | None = None) -> Question:
    return pick(name, title, [Entry(False, "no", message("answer.no")), Entry(True, icon, label)], colour)


def notice(name: str, heading: Message, words: Message) -> Question:
    return Question(Scene(name, (Choice(None, Notice(heading, words)),), (heading, words)), pages=(PAGE_SECONDS,))


def ask(question: Question) -> Dialog[Any]:
    return (yield question)


def each_question(dialog: Dialog[T], change: Callable[[Question], Question]) -> Dialog[T]:
    answer = None
    while True:
        try:
            question = dialog.send(answer)
        except StopIteration as end:
            outcome: T = end.value
            return outcome
        answer = yield change(question)


def closing(dialog: Dialog[T], after: float | None) -> Dialog[T]:
    """The dialog closes when left alone for so long, or never. A question that has its own time keeps it."""
    return each_question(dialog, lambda asked: asked if asked.closes else asked._replace(closes=True, timeout=after))


def in_colours(colours: Colours, dialog: Dialog[T]) -> Dialog[T]:
    """For a dialog that is not about the seats of the game in play."""
    return each_question(dialog, lambda asked: asked._replace(scene=asked.scene._replace(colours=colours)))


def with_first(value: T, values: Iterable[T]) -> list[T]:
    """The values with that one in front."""
    return [value, *(other for other in values if other != value)]
