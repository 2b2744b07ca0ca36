"""What the positions of all games have in common."""

from collections.abc import Mapping
from typing import Any, Protocol, Self, TypeVar

T = TypeVar("T")


class Position(Protocol):
    """An immutable moment of a game: a named tuple of plain values."""

    @property
    def turn(self) -> str | None:
        """Who must act, or None at the end."""

    @property
    def options(self) -> tuple[str, ...]:
        """The actions open to them; empty when a pop is due."""

    @property
    def face(self) -> str | None:
        """The pop that the options are about."""

    @property
    def finished(self) -> tuple[str, ...]:
        """The finishing order so far."""

    @property
    def dropped(self) -> tuple[str, ...]:
        """Who has left the game."""

    @property
    def joined(self) -> tuple[str, ...]:
        """Who has joined the game without having been among those who began it."""

    def _asdict(self) -> dict[str, Any]: ...

    def _replace(
        self,
        *,
        turn: None = ...,
        options: tuple[()] = ...,
        face: None = ...,
        finished: tuple[str, ...] = ...,
        dropped: tuple[str, ...] = ...,
        joined: tuple[str, ...] = ...,
    ) -> Self: ...


def with_item(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """A copy of the tuple with one item replaced."""
    return (*values[:index], value, *values[index + 1 :])


def padded(values: tuple[T, ...], length: int, value: T) -> tuple[T, ...]:
    """A copy of the tuple that is filled up to that length."""
    return values + (value,) * (length - len(values))


def lists_to_tuples(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Undoes what JSON does to a position's fields, which hold plain values, tuples of them, or rows of those."""
    return {name: _to_tuple(value) if isinstance(value, list) else value for name, value in fields.items()}


def _to_tuple(values: list[Any]) -> tuple[Any, ...]:
    return tuple(map(tuple, values)) if values and isinstance(values[0], list) else tuple(values)
