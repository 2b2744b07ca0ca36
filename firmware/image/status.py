"""What root found before it started the game. The game reads it, and tells the family."""

import json
from typing import Literal, NamedTuple

from firmware.image.system import System

News = Literal["updated", "rolled-back", "restored", "wiped"]


class Status(NamedTuple):
    version: str = ""  # of the release that runs
    made: int = 0
    is_factory: bool = True
    is_on_trial: bool = False  # it is rolled back unless it says that it has started
    set_aside: tuple[str, ...] = ()  # the checksums of updates that were rolled back, and are not offered unasked
    saves_are_damaged: bool = False
    news: tuple[News, ...] = ()  # since the game last started


def write_status(system: System, status: Status) -> None:
    (system.runtime / "status.json").write_text(json.dumps(status._asdict()))


def read_status(system: System) -> Status:
    try:
        fields = json.loads((system.runtime / "status.json").read_text())
    except (OSError, ValueError):  # root's preparation broke off, and has logged why
        return Status()
    return Status(**fields)._replace(set_aside=tuple(fields["set_aside"]), news=tuple(fields["news"]))
