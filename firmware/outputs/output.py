"""What every output has in common."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple, Protocol

from firmware.controller.equipment import Page, SdCard
from firmware.controller.frame import Frame
from firmware.devices.controls import Controls
from firmware.devices.display import Display
from firmware.match.saved import Snapshot
from firmware.scene.cue import Cue
from firmware.scene.scene import Speech
from firmware.scene.sounds import Sounds
from firmware.settings.model import Settings


class Voice(Protocol):
    """The speaker, or whatever stands in for it."""

    @property
    def fault(self) -> str | None: ...

    @property
    def plays_effects(self) -> bool:
        """Whether they are known to reach a loudspeaker."""

    def set_volume(self, level: int) -> None: ...

    def say(self, speech: Speech) -> None:
        """Speaks in the language that `in_language` has set."""

    def play(self, sounds: Sounds) -> None:
        """Adds their effects to whatever is playing."""

    def hush(self) -> None:
        """Stops the speech and the effects."""

    def rest(self) -> None: ...

    def close(self) -> None: ...


class PageLink(Page, Protocol):
    def publish(self, snapshot: Snapshot) -> None: ...

    def sound(self, cue: Cue, language: str) -> None:
        """For a page that has a listener."""


class Devices(NamedTuple):
    """What an output may use. One with pins of its own opens them with the pin factory."""

    settings: Settings
    pin_factory: Any
    controls: Controls
    display: Display
    voice: Voice | None
    page: PageLink | None
    sd_card: SdCard | None = None


class Output(ABC):
    """Something that presents frames. It runs on the game's thread, so it must never block.

    class SeatPrinter(Output):
        def show(self, frame: Frame, now: float) -> float:
            print(frame.seat, frame.moves)
            return inf
    """

    def __init__(self, devices: Devices) -> None:
        self.devices = devices

    @abstractmethod
    def show(self, frame: Frame, now: float) -> float:
        """Returns when it must be called again even if nothing else happens, or `math.inf`."""

    def close(self) -> None:  # noqa: B027 - most outputs own nothing that needs closing
        """Is called when the box stops."""
