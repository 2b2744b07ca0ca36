"""What the save keeps for the commentator."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Remark(NamedTuple):
    kind: str
    line: int  # from 1
    colour: str | None  # whom it is said to, if not to everybody


class Remarks(NamedTuple):
    """An undo changes none of this but `current`, so that no remark is made twice."""

    current: Remark | None = None  # on the latest command
    game: int = 0  # the number of the game in which the latest remark was made
    pops: int = 0  # and how many pops that game had had
    earlier_games: int = 0  # that had a commentary
    lines_used: Mapping[str, int] = MappingProxyType({})  # of each kind: so many of its first lines have been said
    last_lines: Mapping[str, int] = MappingProxyType({})


class PersonalBest(NamedTuple):
    contest: str  # stands for one player with one set-up
    pops: int  # the fewest of their own in which they have won
