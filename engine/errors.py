"""What the engine raises. Every message is one plain line that names the cause."""

from collections.abc import Iterable


class GameError(ValueError):
    """The base of every engine error.

    One that a player can meet at the table also has a `why` and its `facts`, to be put into the player's words.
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
    from difflib import get_close_matches

    known = list(known)
    nearest = get_close_matches(word[:40], known, n=1)
    advice = f"did you mean {nearest[0]}?" if nearest else f"use {either(known)}"
    return f"unknown {kind} {quoted(word)}: {advice}"
