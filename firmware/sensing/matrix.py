"""The rows and columns that the switches are wired in."""

from collections.abc import Sequence

ROWS, COLUMNS = 8, 7
SWITCHES = ROWS * COLUMNS


def row_and_column(switch: int) -> tuple[int, int]:
    return divmod(switch, COLUMNS)


def under_spaces(learned: Sequence[int], spaces: int) -> Sequence[int] | None:
    """The switch under each of so many spaces, or None if the sensing board cannot have that many."""
    if learned:
        return learned if len(learned) == spaces else None
    return range(spaces) if 0 < spaces <= SWITCHES else None
