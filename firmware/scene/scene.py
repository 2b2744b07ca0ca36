"""A scene: all that the box shows and says between two presses."""

from collections.abc import Hashable
from typing import NamedTuple

from engine.events import Move
from firmware.message import Colours, Message
from firmware.scene.game_state import GameState
from firmware.scene.moment import Moment
from firmware.scene.sounds import Sounds
from firmware.scene.views import Picture, Series, View

Speech = tuple[Message, ...]


class Choice(NamedTuple):
    value: Hashable  # what taking it answers
    view: View
    speech: Speech = ()
    by_hand: bool = False  # scanning skips it, so that a slow press cannot land on it
    moves: tuple[Move, ...] = ()  # what taking it would move


class Scene(NamedTuple):
    name: str  # for tests and tools; nothing in the firmware depends on it
    choices: tuple[Choice, ...]  # the first is the default, and always leads towards the end of a game
    speech: Speech = ()
    sounds: Sounds = ()
    seat: str | None = None  # whose lamp is lit
    moves: tuple[Move, ...] = ()  # what it tells the players to move
    lamps: tuple[str, ...] | None = None  # for a check of the lamps: just these are lit
    game_state: GameState | None = None  # the controller adds that of the game in play, unless the dialog gives one
    colours: Colours | None = None  # it adds those of the game in play, unless the dialog gives others
    reminder: Picture | None = None  # and this, to a choice that holds up the game
    remark: Speech = ()  # the commentator's, which follows every instruction and is never said again

    def picture_at(self, moment: Moment) -> Picture:
        if moment.reminds and self.reminder:
            return self.reminder
        view = self.choices[moment.cursor].view
        return view.pictures[moment.page % len(view.pictures)] if isinstance(view, Series) else view
