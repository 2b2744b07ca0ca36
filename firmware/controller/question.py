"""A question is a scene that waits for a press, and a dialog is a run of questions.

A dialog is a generator that yields questions, is sent the chosen values, and returns what should be done. It must
have no side effects, because UNDO steps back through one by running it again with one answer fewer.
"""

from collections.abc import Callable, Generator, Hashable
from enum import Enum, auto
from math import inf
from typing import Any, Literal, NamedTuple, TypeVar

from firmware.controller.context import Context
from firmware.controller.equipment import SdCardJob
from firmware.match.commands import Command
from firmware.message import Colours
from firmware.scene.scene import Choice, Scene

T = TypeVar("T")
NEXT = "next"  # the answer when NEXT is pressed at a question that takes it
UNDO = "undo"  # the answer when UNDO is pressed at a question that takes it
GO_BACK = "go-back"  # the value of a choice that does what UNDO does
LANGUAGES = "languages"  # the value of a choice that opens the list of languages, and then returns to its question


class Purpose(Enum):
    """The questions that the controller treats specially."""

    OTHER = auto()
    CHOOSE_MOVE = auto()  # the POP lamp winks, and the box reminds the player what to press
    CHOOSE_TRUTH = auto()  # it holds up the game too, so there is the same reminder
    CONFIRM_MENU = auto()  # another long press asks it again, rather than opening a second copy
    JOIN_HOTSPOT = auto()  # it comes before PAIR_PHONE and is treated alike, but shows how to join the hotspot
    PAIR_PHONE = auto()  # it shows the page's pairing code, and stays open while the game goes on
    PODIUM = auto()  # once it has shown, a restart does not repeat the winning move
    PUT_BACK = auto()  # if another undo follows too soon, that one shows these pawns as well
    RESUME = auto()  # until it is answered, the board may be out of step after a restart, or part way through a report
    WAIT = auto()  # it closes when the outcome of the job that it waits for is shown


class OnUndo(Enum):
    """What the UNDO button does at a question."""

    PREVIOUS_QUESTION = auto()  # or LEAVE, at a dialog's first question
    LEAVE = auto()  # closes a menu; in the game, takes back the last action
    ANSWER = auto()  # the dialog is sent UNDO


class Speaking(Enum):
    USUAL = auto()
    ONCE = auto()  # the speech may order a move, so a reminder repeats only its last phrase
    NEVER_AGAIN = auto()  # the speech ends with a roll or an award, so a reminder says only the choice
    AS_A_SAMPLE = auto()  # of a volume: even on a muted box, and with the scene's sounds again at every choice
    AS_A_CHECK = auto()  # of a part: even on a muted box, and with the buzzer at its loudest


class Timeout(NamedTuple):
    """What happens to a question that nobody answers."""

    seconds: float = inf
    then: Literal["take the default", "close the dialog"] = "take the default"


class Animation(NamedTuple):
    page_seconds: tuple[float, ...] = (inf,)  # how long each page shows; they repeat unless the last stays for ever
    blink_seconds: float = 0  # how long the picture goes on blinking


class Question(NamedTuple):
    scene: Scene
    wait: float = 0  # seconds before POP counts
    timeout: Timeout = Timeout()
    animation: Animation = Animation()
    speaking: Speaking = Speaking.USUAL
    purpose: Purpose = Purpose.OTHER
    rolls_the_die: bool = False  # POP will
    takes_next: bool = False  # NEXT is an answer, rather than a step to the next choice
    on_undo: OnUndo = OnUndo.PREVIOUS_QUESTION
    waits_under_menu: bool = False  # opening the menu keeps this dialog, which holds answers or has yet to be read
    scan_seconds: float | None = None  # its choices step by themselves at this pace, whatever the settings say
    back_choice: Choice | None = None  # is added to the choices on a box that has no UNDO button


class Request(Enum):
    """What a dialog may ask of the box itself. A command, by contrast, changes what is saved."""

    OPEN_MENU = auto()
    BACK_TO_GAME = auto()
    TURN_PAGE_ON = auto()
    FORGET_PHONES = auto()
    POWER_OFF = auto()


Dialog = Generator[Question, Any, T]
Outcome = Command | Request | SdCardJob | None
MakeDialog = Callable[[Context], Dialog[Outcome]]


def ask(question: Question) -> Dialog[Any]:
    return (yield question)


def change_questions(dialog: Dialog[T], change: Callable[[Question], Question], answer: Hashable = None) -> Dialog[T]:
    """The same dialog, with that change made to each of its questions. One that has begun needs its `answer`."""
    while True:
        try:
            question = dialog.send(answer)
        except StopIteration as end:
            outcome: T = end.value
            return outcome
        answer = yield change(question)


def go_on(dialog: Dialog[T], answer: Hashable) -> Dialog[T]:
    """The rest of a dialog whose first question has been asked on its behalf."""
    return change_questions(dialog, lambda asked: asked, answer)


def close_after(seconds: float, dialog: Dialog[T]) -> Dialog[T]:
    """The dialog closes when it is left alone for so long. A question that already has such a time keeps it."""
    timeout = Timeout(seconds, "close the dialog")
    return change_questions(
        dialog, lambda asked: asked if asked.timeout.then == timeout.then else asked._replace(timeout=timeout)
    )


def keep_under_menu(dialog: Dialog[T]) -> Dialog[T]:
    return change_questions(dialog, lambda asked: asked._replace(waits_under_menu=True))


def in_colours(colours: Colours, dialog: Dialog[T]) -> Dialog[T]:
    """For a dialog whose seats have other colours than those of the game in play."""
    return change_questions(dialog, lambda asked: asked._replace(scene=asked.scene._replace(colours=colours)))
