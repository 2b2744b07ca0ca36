"""The dialogs in progress. The game's own is at the bottom, a menu or a notice lies on it, and the top one shows."""

from math import inf

from firmware.controller.announcer import Announcer
from firmware.controller.question import Purpose
from firmware.controller.running_dialog import RunningDialog
from firmware.scene.views import Invitation

_INVITE_SECONDS = 20.0  # asking again keeps the pairing code valid, or gets a new one if the server has restarted
_PAIRING = (Purpose.JOIN_HOTSPOT, Purpose.PAIR_PHONE)


class DialogStack:
    """Whenever another question comes to the top, it is announced."""

    def __init__(self, dialogs: list[RunningDialog], announcer: Announcer) -> None:
        self._dialogs, self._announcer = dialogs, announcer
        self.announce()

    @property
    def top(self) -> RunningDialog:
        return self._dialogs[-1]

    @property
    def game_dialog(self) -> RunningDialog:
        return self._dialogs[0]

    @property
    def covers_game(self) -> bool:
        return len(self._dialogs) > 1

    @property
    def is_pairing(self) -> bool:
        return self.top.question.purpose in _PAIRING

    def announce(self) -> None:
        self._announcer.announce(self.top)
        self._invited_at = -inf

    def replace_game_dialog(self, dialog: RunningDialog) -> None:
        """The game has moved on, so every other dialog closes too, except for pairing a phone."""
        pairing = [self.top] if self.is_pairing else []
        self._dialogs = [dialog]
        self.announce()
        self._dialogs += pairing

    def restart_game_dialog(self, dialog: RunningDialog) -> None:
        """The game has not moved on, so a notice that lies on it has still to be read."""
        self._dialogs[0] = dialog

    def open(self, dialog: RunningDialog) -> None:
        self._dialogs.append(dialog)
        self.announce()

    def open_menu(self, menu: RunningDialog) -> None:
        """It takes the place of whatever lay on the game's dialog, unless something would be lost with that."""
        self._dialogs[1:] = [dialog for dialog in self._dialogs[1:] if dialog.question.waits_under_menu]
        self.open(menu)

    def close_all_but_top(self) -> None:
        del self._dialogs[1:-1]

    def close_waiting(self) -> None:
        """Those that wait for a job or a QR code. A notice must follow, since nothing is announced."""
        waiting = (Purpose.WAIT, *_PAIRING)
        self._dialogs[1:] = [dialog for dialog in self._dialogs[1:] if dialog.question.purpose not in waiting]

    def close_top(self, now: float) -> None:
        self._dialogs.pop()
        self.top.reset_cursor(now, wait=0)
        self._announcer.remind(self.top)

    def step(self, now: float, by_hand: bool) -> None:
        self.top.step(now, by_hand)
        self._announcer.announce_choice(self.top, by_hand)

    def needs_invitation_at(self) -> float:
        return self._invited_at + _INVITE_SECONDS if self.is_pairing else inf

    def note_invitation_asked(self, now: float) -> None:
        self._invited_at = now

    def show_invitation(self, invitation: Invitation) -> None:
        purpose = Purpose.JOIN_HOTSPOT if invitation.joins_hotspot else Purpose.PAIR_PHONE
        for dialog in self._dialogs:
            if dialog.question.purpose is purpose:
                dialog.replace_view(invitation)
