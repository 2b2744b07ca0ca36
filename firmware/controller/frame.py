"""A frame: everything that the box shows and says at one instant. Each output is given the same one."""

from typing import Literal, NamedTuple

from engine.events import Move
from firmware.match.preferences import Preferences
from firmware.match.saved import Snapshot
from firmware.message import Message
from firmware.pace import Pace
from firmware.scene.cue import Cue
from firmware.scene.game_state import GameState
from firmware.scene.moment import Moment
from firmware.scene.scene import Scene
from firmware.scene.script import Script, script_of
from firmware.scene.views import Consequence, Instruction, PawnMove, Prize, Wave, WhoseTurn, Winner

Light = Literal["awake", "dim", "blank"]
_PICTURES_OF_ONE_COLOUR = (PawnMove, Instruction, Wave, Consequence, WhoseTurn, Winner, Prize)


class Touch(NamedTuple):
    """The first edge of a press, which is acknowledged before the press is believed."""

    number: int
    counts: bool  # whether the press will do anything
    at: float


class FaultWarning(NamedTuple):
    words: Message
    shows_words: bool  # most of the time only a small mark shows


class Frame(NamedTuple):
    scene: Scene
    moment: Moment
    until: float  # when any of this next changes by itself
    preferences: Preferences  # including one that is being tried in the menu
    pace: Pace
    game: GameState | None  # while the die rolls, this is still the game from before the pop
    snapshot: Snapshot  # the same, with its whole history
    touch: Touch | None  # the latest
    cues: tuple[Cue, ...]  # each is in one frame only
    is_busy: bool  # a result is waiting for the save, or for the die to land
    is_powering_off: bool
    light: Light = "awake"
    invites_pop: bool = False  # POP would count now, and its lamp is not in a wink
    is_choosing: bool = False  # a player is being asked for a move
    signal_lamps: tuple[str, ...] | None = None  # for a check or a fault, just these are lit
    warning: FaultWarning | None = None

    @property
    def is_asleep(self) -> bool:
        return self.light != "awake"

    @property
    def moves(self) -> tuple[Move, ...]:
        """How the pawns should be moved now, in order. During a choice, it is the move under the cursor."""
        return self.scene.moves + self.scene.choices[self.moment.cursor].moves

    @property
    def script(self) -> Script:
        """What the picture acts out, timed from `moment.shown_at`. A press that counts ends it with its touch."""
        shown_at, touch = self.moment.shown_at, self.touch
        if shown_at is None or self.is_busy or (touch and touch.counts and touch.at > shown_at):
            return ()
        return script_of(self.scene, self.moment)

    @property
    def seat(self) -> str | None:
        """The colour that must act on the picture that is showing."""
        if self.is_asleep:
            return None
        picture = self.scene.picture_at(self.moment)
        if isinstance(picture, _PICTURES_OF_ONE_COLOUR) and picture.colour:
            return picture.colour
        return self.scene.seat

    @property
    def lamps(self) -> tuple[str, ...]:
        """The lamps that are lit, named as in the settings. A celebration plays on these."""
        if self.signal_lamps is not None:
            return self.signal_lamps
        seats = (seat,) if (seat := self.seat) else ()
        return ("lamp", *seats) if self.invites_pop else seats
