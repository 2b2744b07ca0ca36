"""What the table asks of the world. None of it may block."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from firmware.match.saved import Preferences, Saved, Snapshot
from firmware.message import Message
from firmware.scene.scene import Sounds, Speech
from firmware.settings.model import PanelSettings, Pins


class Page(Protocol):
    problem: Message | None  # why there is no page

    def invite(self) -> None:
        """Answered later through `Stage.invited`."""

    def forget(self) -> None: ...


class Wiring(NamedTuple):
    """What the menu's checks must know of the box."""

    pins: Pins
    panel: PanelSettings
    speaker_fault: Callable[[], str | None]  # why the last sentence was silent: "clips", "aplay" or "card"


class Outlets(NamedTuple):
    save: Callable[[int, Saved], None]  # answered later through `Keeper.save_ended`
    publish: Callable[[Snapshot], None]
    sound: Callable[[Sounds, Speech | None, Preferences], None]  # speech cuts off what is said; None does not
    wiring: Wiring
    languages: tuple[str, ...]
    can_speak: bool = False
    page: Page | None = None
