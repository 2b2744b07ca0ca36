"""Turns a match's events into pictures, speech and sounds: the parts of that which all games share."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import NamedTuple

from engine.events import Event, Move
from firmware.controller.context import Context
from firmware.controller.names import shown_name
from firmware.controller.question import Dialog, OnUndo, Purpose, Question, Speaking
from firmware.match.history import Match
from firmware.match.numbers import numbers_of
from firmware.message import message
from firmware.scene.scene import Choice, Scene, Speech
from firmware.scene.sounds import Sounds
from firmware.scene.views import Consequence, Instruction, LastMove, PawnMove, Wave, Winner

CHECK_THE_BOARD = message("say.check")
LAST_MOVE = message("say.last-move")
THEN_PRESS_POP = message("say.then-pop")

ReportPicture = PawnMove | Instruction | Wave | Consequence | Winner


class ReportKind(Enum):
    MOVE = auto()  # the box orders a move
    PICKED_MOVE = auto()  # a person chose the move, so it is not ordered again
    TOLD_BY_QUESTION = auto()  # the question that follows shows and says all of it
    CORRECTION = auto()  # pawns have to be checked, or put where the pictures show
    UNDO = auto()  # a correction that the next press of UNDO may cut short
    LINE_UP = auto()


class Report(NamedTuple):
    """What happened, as the players should see and hear it."""

    name: str
    pictures: tuple[ReportPicture, ...]
    speech: Speech = ()
    sounds: Sounds = ()
    pawns_to_move: int = 0
    moves: tuple[Move, ...] = ()
    kind: ReportKind = ReportKind.MOVE
    pops_again: bool = False
    for_robot: bool = False  # a person must move a robot's pawn, and then press POP
    page_speech: tuple[Speech, ...] = ()  # the share of the speech that goes with each picture, where that is known
    earlier: tuple["Report", ...] = ()  # the parts that come before this one, each of which waits for POP
    remark: Speech = ()

    @property
    def may_take_long(self) -> bool:
        """If so, a robot waits for a press before it pops."""
        return self.kind in (ReportKind.CORRECTION, ReportKind.UNDO, ReportKind.LINE_UP)


class Narrator(ABC):
    def __init__(self, match: Match) -> None:
        self.match = match
        self.board = match.board
        self.pieces = match.pieces
        self.numbers = numbers_of(match)

    @abstractmethod
    def report_pop(self, since: int) -> Report:
        """What the steps from `since` on have made of the latest pop."""

    @abstractmethod
    def last_move(self) -> LastMove:
        """The latest pop in brief."""

    @abstractmethod
    def choose(self, context: Context, tells_move: bool) -> Dialog[str]:
        """Asks for one of the position's options, and may order the move that led to the question."""

    def other_cars(self, taken: str) -> tuple[Choice, ...]:
        """The cars that might have been moved in place of the one taken."""
        return ()

    def report_pick(self, since: int) -> Report:
        """What came of a person's own choice."""
        return self.report_pop(since)._replace(kind=ReportKind.PICKED_MOVE)

    def last_pop(self) -> tuple[str, str]:
        """Who popped last, and the face."""
        index = self.match.last_pop()
        return self.match.before(index).turn, self.match.steps[index].face_shown or ""

    def winner(self, colour: str) -> Winner:
        return Winner(colour, shown_name(colour, self.match.names))

    def events_to_tell(self, since: int) -> list[Event]:
        """Leaves out the events of a fix, which has its own report."""
        return [event for event in self.match.events_since(since) if event.kind not in ("fixed", "removed")]

    def move_question(
        self,
        name: str,
        choices: tuple[Choice, ...],
        speech: Speech = (),
        counted: Sounds = (),
        moved: tuple[Move, ...] = (),
    ) -> Question:
        scene = Scene(name, choices, speech, (*counted, "choose"), self.match.position.turn, moved)
        return Question(scene, purpose=Purpose.CHOOSE_MOVE, on_undo=OnUndo.LEAVE, speaking=Speaking.ONCE)


def say_roll(colour: str, face: str) -> Speech:
    """Who popped, and what."""
    return message("say.name", colour=colour), message(f"say.face-{face}")


def tick_sounds(spaces: int) -> Sounds:
    return tuple("tick" for _ in range(spaces))
