"""What the table asks of the world. None of it may block."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from firmware.match.saved import Saved, Snapshot
from firmware.message import Message
from firmware.scene.scene import Sounds, Speech


class Page(Protocol):
    problem: Message | None  # why there is no page

    def invite(self) -> None:
        """Answered later through `Stage.invited`."""

    def forget(self) -> None: ...


class Outlets(NamedTuple):
    save: Callable[[int, Saved], None]  # answered later through `Keeper.save_ended`
    publish: Callable[[Snapshot], None]
    sound: Callable[[Sounds, Speech | None], None]  # speech cuts off what is being said; None lets it finish
    can_speak: bool = False
    page: Page | None = None
