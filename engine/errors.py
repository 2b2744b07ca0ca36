"""What the engine raises. Every message is one plain line that names the cause."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches


class GameError(ValueError):
    """The base of every engine error.

    One that players can cause during a game also has a `why` and its `facts`: the key and arguments of a translation.
    """

    def __init__(self, *args: object, why: str = "", **facts: str | int) -> None:
        super().__init__(*args)
        self.why = why
        self.facts = facts


class BadSetup(GameError):
    """A game, a list of players, a rule or a deck that cannot be played."""


class IllegalAction(GameError):
    """An action that the position does not allow."""


class BadRecord(GameError):
    """A record that cannot be read or replayed."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line
        self.reason = reason


def quoted(text: str) -> str:
    """Somebody's text, made short and printable enough to stand in a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def either(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} or {last}" if first else last


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Says that a word is not known, and offers the nearest one or else all of them."""
    known = list(known)
    guess = nearest(word, known)
    return f"unknown {kind} {quoted(word)}: " + (f"did you mean {guess}?" if guess else f"use {either(known)}")


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is a typo for. Having some letters in common is not enough."""
    word = word[:40]
    return next((guess for guess in get_close_matches(word, list(known)) if _is_typo(word, guess)), None)


def _is_typo(word: str, meant: str) -> bool:
    """A letter wrong or out of place, or two in a long word; a part of it; another ending; or a word added to it."""
    longest = max(len(word), len(meant))
    wrong = longest - sum(block.size for block in SequenceMatcher(None, word, meant).get_matching_blocks())
    has_its_stem = len(word) > 5 and meant.startswith(word[:-1])
    ending = word.removeprefix(meant)
    has_an_ending = word.startswith(meant) and (len(ending) <= 3 or not ending[0].isalpha())
    is_part = word in meant or meant in word.split("_")
    return wrong <= (1 if longest < 7 else 2) or is_part or has_its_stem or has_an_ending
