"""Everything that a dialog may know. It is fixed when the dialog opens, so that running it again asks the same."""

from random import Random
from typing import NamedTuple

from firmware.controller.equipment import Equipment, SdCardContents
from firmware.match.history import Match
from firmware.match.offers import Offers
from firmware.match.preferences import Preferences
from firmware.match.saved import Saved
from firmware.message import Message
from firmware.pace import Pace
from firmware.scene.game_state import GameState, game_state_of
from firmware.settings.model import Settings


class Context(NamedTuple):
    saved: Saved
    game_state: GameState | None
    equipment: Equipment
    page_problem: Message | None
    seed: int  # for dealing sign cards
    has_just_woken: bool = False  # so the game was played on another evening, and its cards have been put away
    has_listener: bool = False  # a browser is playing the box's sound
    sd_card: SdCardContents | None = None  # on the card image

    @property
    def settings(self) -> Settings:
        return self.equipment.settings

    @property
    def preferences(self) -> Preferences:
        """Those in force: if the family has chosen no pace, it is the one in the settings."""
        chosen = self.saved.preferences
        return chosen._replace(pace=chosen.pace or self.settings.table.pace)

    @property
    def pace(self) -> Pace:
        return self.equipment.pace(self.saved.preferences)

    @property
    def one_button(self) -> bool:
        return self.equipment.has_one_button(self.saved.preferences)

    @property
    def has_speaker(self) -> bool:
        return self.settings.speech.enabled

    @property
    def may_lack_speaker(self) -> bool:
        """The card image has speech on for everybody, and an amplifier takes sound whether or not it is there."""
        return self.has_speaker and self.sd_card is not None

    @property
    def can_speak(self) -> bool:
        return self.has_speaker or self.has_listener

    @property
    def is_heard(self) -> bool:
        """Whether its speech is worth waiting for."""
        return self.has_listener or (self.has_speaker and self.preferences.hears_speaker is not False)

    @property
    def match(self) -> Match:
        """For the dialogs that come only during or after a game."""
        assert self.saved.in_play
        return self.saved.in_play

    @property
    def offers(self) -> Offers:
        return self.game_state.offers if self.game_state else Offers()

    def with_preferences(self, preferences: Preferences) -> "Context":
        """Nothing else may change, or the answers so far could lead to other questions."""
        saved = self.saved._replace(preferences=preferences)
        return self._replace(saved=saved, game_state=game_state_of(saved))


def make_context(saved: Saved, equipment: Equipment, chance: Random) -> Context:
    page, sd_card = equipment.page, equipment.sd_card
    context = Context(saved, game_state_of(saved), equipment, page.problem if page else None, chance.getrandbits(64))
    return context._replace(
        has_listener=bool(page and page.has_listener), sd_card=sd_card.contents if sd_card else None
    )
