"""Chooses a remark's line. Some are held back for later games, so that the commentator does not wear out in one."""

from firmware.match.remarks import Remark, Remarks
from firmware.message import Message, message

# How many lines each catalogue has for each kind, under `say.remark.KIND.LINE`. The most remarkable kind comes first.
LINES = {
    "best": 6,
    "close-finish": 6,
    "win": 6,
    "start": 6,
    "one-to-go": 6,
    "one-race-to-go": 6,
    "comeback": 6,
    "revenge": 10,
    "bump": 10,
    "leader": 10,
    "bad-luck": 10,
    "home": 10,
    "hold-up": 10,
    "lucky": 10,
    "near-miss": 10,
}
HELD_BACK = 4  # of each kind, in a box's first game; each later game lets one more be said


def has_new_line(remarks: Remarks, kind: str) -> bool:
    return remarks.lines_used.get(kind, 0) < LINES[kind] - max(HELD_BACK - remarks.earlier_games, 0)


def with_remark(remarks: Remarks, kind: str, colour: str | None) -> Remarks:
    """Takes a line that has never been said, or else the next in turn."""
    used = remarks.lines_used.get(kind, 0)
    line = used + 1 if has_new_line(remarks, kind) else remarks.last_lines.get(kind, 0) % min(used, LINES[kind]) + 1
    return remarks._replace(
        current=Remark(kind, line, colour),
        lines_used={**remarks.lines_used, kind: max(used, line)},
        last_lines={**remarks.last_lines, kind: line},
    )


def line_of(remark: Remark) -> Message:
    """If the remark is for one player, this follows their name."""
    return message(f"say.remark.{remark.kind}.{remark.line}")
