"""What this box is fitted with, and how its settings say to use it."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, Protocol

from firmware.match.preferences import Preferences
from firmware.message import Message
from firmware.pace import PACES, Pace
from firmware.settings.model import Settings


class Page(Protocol):
    """The web page's server. Neither method may block."""

    is_always_on: bool  # by the settings or the command line; if not, it follows the family's preference

    @property
    def problem(self) -> Message | None:
        """Why there is no page, although it is on."""

    @property
    def has_listener(self) -> bool:
        """Whether a browser is playing the box's sound."""

    def invite(self) -> None:
        """Asks for a pairing code, which comes back through `Controller.show_invitation`."""

    def forget(self) -> None:
        """Unpairs every browser."""


class SdCardJob(Enum):
    """By their names in requests to root's helper."""

    BACK_UP = "back-up"
    RESTORE = "restore"
    UPDATE = "update"
    FACTORY = "factory"
    WIPE = "wipe"
    REPORT = "report"


class SdCardContents(NamedTuple):
    version: str  # of the release that is running
    is_factory: bool
    saves_are_damaged: bool
    backup: str | None = None  # the name of the newest
    was_restored: bool = False  # just before this start
    update: str | None = None  # the version of an update file that has been checked


class SdCard(Protocol):
    """Only the card image has this."""

    contents: SdCardContents

    def start(self, job: SdCardJob) -> None:
        """Does not block. The job ends with a restart of the game, or with `Controller.end_wait`."""

    def note_working(self) -> None:
        """The box has taken a press and drawn what follows."""


class Equipment(NamedTuple):
    settings: Settings
    languages: tuple[str, ...]
    speaker_fault: Callable[[], str | None]  # why the last sentence was silent: "clips", "aplay" or "card"
    page: Page | None
    sd_card: SdCard | None = None

    @property
    def opens_hotspot(self) -> bool:
        return self.sd_card is not None and not self.settings.wifi.name

    def pace(self, preferences: Preferences) -> Pace:
        return PACES[preferences.pace or self.settings.table.pace]

    def has_one_button(self, preferences: Preferences) -> bool:
        """Unless the settings say, a box has one button until NEXT or UNDO is first pressed."""
        buttons = self.settings.table.buttons
        return buttons == 1 if buttons else not preferences.three_buttons
