"""What this box is fitted with, and how its settings say to use it."""

from collections.abc import Callable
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


class Equipment(NamedTuple):
    settings: Settings
    languages: tuple[str, ...]
    speaker_fault: Callable[[], str | None]  # why the last sentence was silent: "clips", "aplay" or "card"
    page: Page | None

    def pace(self, preferences: Preferences) -> Pace:
        return PACES[preferences.pace or self.settings.table.pace]

    def has_one_button(self, preferences: Preferences) -> bool:
        """Unless the settings say, a box has one button until NEXT or UNDO is first pressed."""
        buttons = self.settings.table.buttons
        return buttons == 1 if buttons else not preferences.three_buttons
