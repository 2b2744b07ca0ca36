"""Turns a match's events into stories, speech and sounds: the parts of that which all games share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.board import Board, Pawn
from engine.events import Event, Move, find, moves, moves_back
from engine.layouts import WAITING
from firmware.match.history import Match, Step
from firmware.match.numbers import Movers, after_step, numbers_of
from firmware.message import Message, message
from firmware.scene import symbols
from firmware.scene.scene import Choice, Scene, Sounds, Speech
from firmware.scene.views import Asking, Consequence, Instruction, LastMove, Story, Wave
from firmware.table.question import Context, Dialog, Question

CHECK_THE_BOARD = message("say.check")


Told = Instruction | Wave | Consequence | Story


class Report(NamedTuple):
    """What happened, as the table should see and hear it."""

    name: str
    pictures: tuple[Told, ...]
    before: Any = None  # the position that a story's pawns came from
    speech: Speech = ()
    sounds: Sounds = ()
    pawns_to_move: int = 0
    pops_again: bool = False
    for_robot: bool = False  # a person must move a robot's pawn, and say so
    open_ended: bool = False  # the family may take any time over it, so no robot pops unasked
    told_by_question: bool = False  # the question that follows tells all of this itself
    picked: bool = False  # the move was a person's own pick, and is not ordered again


class Narrator(ABC):
    def __init__(self, match: Match) -> None:
        self.match = match
        self.board = match.game.board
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

    @abstractmethod
    def put_back_stories(self, back: tuple[Move, ...]) -> tuple[Story, ...]: ...

    @abstractmethod
    def whereabouts(self, colour: str) -> Story:
        """Where one colour's pawns stand."""

    def other_cars(self, taken: str) -> tuple[Choice, ...]:
        """The cars that might have been moved in place of the one taken."""
        return ()

    def report_pick(self, since: int) -> Report:
        """What came of a person's own choice."""
        return self.report_pop(since)._replace(picked=True)

    def report(self, since: int) -> Report:
        """What came of the steps from `since` on, which the table has not seen."""
        step = self.match.steps[since]
        if not step.is_mend:
            return self.report_pop(since)
        mend = _mended(step, self.numbers.movers[since])._replace(before=self.match.before(since), open_ended=True)
        if not find(self.match.events_since(since), "moved", "entered", "lane", "sign", "missed"):
            return mend
        played = self.report_pop(since)  # the mend left the pop in hand only one way to go
        return played._replace(
            pictures=mend.pictures + played.pictures,
            speech=mend.speech + played.speech,
            pawns_to_move=mend.pawns_to_move + played.pawns_to_move,
            open_ended=True,
        )

    def moved_already(self, since: int, not_moved: Sequence[Event]) -> Report:
        """For a car that hands moved in place of another: it is pointed out, and only the rest is ordered."""
        match = self.match
        moved = moves(match.events_since(since))
        others = moved[1:] if match.steps[since].events[0].moves_pawn else moved
        out = tuple(move.colour for move in others if move.end != WAITING)
        back = tuple(move.colour for move in others if move.end == WAITING)
        story = Story(
            message("story.fixed"),
            match.before(since).turn,
            icon="yes",
            caption=message("story.fixed.check"),
            groups=(("out", out), ("garage", back)) if others else (),
            moves=moved,
            lit=tuple(Pawn(move.colour, move.start) for move in moves(not_moved)),
            numbers=_stickers(self.numbers.movers_in(since)),
        )
        speech = (
            message("say.fixed"),
            *(message("say.out", colour=colour) for colour in out),
            *(message("say.back", colour=colour) for colour in back),
            CHECK_THE_BOARD,
        )
        return Report("fixed", (story,), match.before(since), speech, pawns_to_move=len(moved), open_ended=True)

    def recap(self) -> Report:
        """The power may have gone before the last move was made, or after: it is shown as a question."""
        match = self.match
        if not match.can_undo:
            icon = symbols.game(match.game.name)
            story = Story(message("story.line-up"), icon=icon, caption=message("story.line-up.as-shown"))
            speech: Speech = (message("say.line-up"),)
            if any(car.place != WAITING for car in self.numbers.cars):
                story = story._replace(icon=symbols.car(1), caption=message("story.line-up.on-start"))
                speech += (message("say.one-on-start"),)
            return Report("line-up", (story,), speech=speech, open_ended=True)
        popped_at = match.last_pop()
        moved = moves(event for event in match.events_since(popped_at) if event.kind != "returned")
        if not moved or any(step.is_mend for step in match.steps[popped_at:]):
            lit = tuple(Pawn(move.colour, move.end) for move in moves(match.last_events))
            story = Story(message("story.check"), icon="board", caption=message("story.check.board"), lit=lit)
            story = story._replace(numbers=_stickers(self.numbers.movers[-1]))
            return Report("recap", (story,), speech=(CHECK_THE_BOARD,), pawns_to_move=len(lit), open_ended=True)
        colour, face = self.last_pop()
        caption = message("story.done.last-move")
        story = Story(message("story.done"), colour, face, "board", caption=caption, moves=moved)
        story, named = _by_number(story, self.numbers.movers_in(popped_at))
        speech = (*calling(colour, face), *named, message("say.was-made"), CHECK_THE_BOARD)
        return Report("recap", (story,), match.before(popped_at), speech, pawns_to_move=len(moved), open_ended=True)

    def put_back(self, undone: Step) -> Report:
        back = moves_back(undone.events)
        if back:
            first, *more = self.put_back_stories(back)
            first, named = _by_number(first, after_step(self.numbers.cars, undone)[1])
            stories, speech = (first, *more), (message("say.put-back"), *named)
        else:
            stories = (Story(message("story.undo"), face=undone.face, icon="undo", caption=message("story.no-move")),)
            speech = (message("say.undone"),)
        return Report("put-back", stories, undone.position, speech, ("undo",), len(back))

    def last_pop(self) -> tuple[str, str]:
        """Who popped last, and the face."""
        index = self.match.last_pop()
        return self.match.before(index).turn, self.match.steps[index].face or ""

    def events_to_tell(self, since: int) -> list[Event]:
        """Leaves out what a mend has told already."""
        return [event for event in self.match.events_since(since) if event.kind not in ("fixed", "removed")]

    def choosing(self, name: str, choices: tuple[Choice, ...], speech: Speech = (), counted: Sounds = ()) -> Question:
        scene = Scene(name, choices, speech, (*counted, "choose"), self.match.position.turn)
        return Question(scene, choosing=True, rewinds=False)

    def asking(self, story: Story) -> Asking:
        return Asking(story, self.pieces)


def calling(colour: str, face: str) -> Speech:
    """Who popped, and what."""
    return message("say.name", colour=colour), message(f"say.face-{face}")


def counting(spaces: int) -> Sounds:
    return tuple("tick" for _ in range(spaces))


def place_name(board: Board, colour: str, place: int) -> Message:
    space = board.space(colour, place)
    return message(f"story.place.{space.kind}", number=space.number)


def _stickers(movers: Movers) -> tuple[tuple[Pawn, int], ...]:
    """Each moved car's number, at both ends of its move."""
    return tuple(
        (Pawn(move.colour, place), number)
        for event, number in movers.items()
        for move in moves([event])
        for place in (move.start, move.end)
    )


def _by_number(story: Story, movers: Movers) -> tuple[Story, Speech]:
    """Names the cars of a story about the whole map, if they have numbers."""
    if not movers:
        return story, ()
    named = tuple(
        said
        for event, number in movers.items()
        for said in (message("say.name", colour=event.colour), message(f"say.car-{number}"))
    )
    story = story._replace(numbers=_stickers(movers))
    if len(movers) > 1:
        return story, named
    [number] = movers.values()
    return story._replace(caption=message(f"story.car.{number}")), (message(f"say.car-{number}"),)


def _mended(step: Step, movers: Movers) -> Report:
    event = step.events[0]
    if event.kind == "dropped":
        story = Story(message("story.left"), event.colour, icon="leave", caption=message("story.left.cars-off"))
        return Report("dropped", (story,), speech=(message("say.dropped", colour=event.colour),), pawns_to_move=1)
    if event.kind == "track":
        story = Story(message("story.track"), icon="cards", caption=message("story.track.ready"))
        return Report("new-track", (story,), speech=(message("say.line-up"),))
    colour = None if event.kind == "learned" else event.colour
    thanks = message("story.fixed.thanks")
    story = Story(message("story.fixed"), colour, icon="yes", caption=thanks, moves=moves([event]))
    story = story._replace(numbers=_stickers(movers))
    return Report("fixed", (story,), speech=(message("say.fixed"),))
