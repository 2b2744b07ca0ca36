"""The ordinary questions: a list to pick from, a yes or no, and a notice. Whatever they show is also spoken."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from firmware.controller.question import Animation, Question, T
from firmware.message import Message, message
from firmware.pace import PAGE_SECONDS
from firmware.scene.scene import Choice, Scene, Speech
from firmware.scene.views import Item, Name, Notice
from firmware.symbols import Symbol


class Entry(NamedTuple):
    """One line of a list to pick from."""

    value: Hashable
    icon: Symbol
    label: Message
    note: Name | None = None
    row: tuple[Symbol, ...] = ()
    speech: Speech = ()  # if none is given, the label and the note are read out

    def as_choice(self, title: Message, colour: str | None = None) -> Choice:
        read_out = (self.label, self.note) if isinstance(self.note, Message) else (self.label,)
        view = Item(title, self.icon, self.label, self.note, self.row, colour)
        return Choice(self.value, view, self.speech or read_out)


BACK = Entry(None, "undo", message("answer.go-back"))


def as_choices(title: Message, entries: Iterable[Entry], colour: str | None = None) -> tuple[Choice, ...]:
    return tuple(entry.as_choice(title, colour) for entry in entries)


def pick(name: str, title: Message, entries: Iterable[Entry], colour: str | None = None) -> Question:
    return Question(Scene(name, as_choices(title, entries, colour), (title,), seat=colour))


def confirm(name: str, title: Message, icon: Symbol, label: Message, colour: str | None = None) -> Question:
    return pick(name, title, [Entry(False, "no", message("answer.no")), Entry(True, icon, label)], colour)


def notice(name: str, heading: Message, words: Message) -> Question:
    scene = Scene(name, (Choice(None, Notice(heading, words)),), (heading, words))
    return Question(scene, animation=Animation((PAGE_SECONDS,)))


def with_first(value: T, values: Iterable[T]) -> list[T]:
    """The values with that one in front."""
    return [value, *(other for other in values if other != value)]
