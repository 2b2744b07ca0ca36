"""What may really have come of the latest pop on a square board."""

from collections.abc import Iterator, Sequence

from engine.errors import IllegalAction
from engine.events import Event, Events, Move, find, legs, moves
from engine.lap import LapGame
from engine.layouts import WAITING
from firmware.match.fixes import cars_to_place, place_action
from firmware.match.history import Match, Step
from firmware.match.miscounts import MISCOUNTS, miscounted
from firmware.match.numbers import Cars, after_moves, after_step, cars_of, number_at
from firmware.match.truth_candidate import Candidate, TruthKind, before_the_pop

# A pawn's place is doubted once for each time that it has been counted on. These come between once and never.
_PUT_BY_HAND = 0.75  # a rival that has left its Start, although the box knows of no count
_NO_BUMP_CHANGES = 0.5  # a miscount that the family can as easily mend by moving the pawn


class LapPop:
    def __init__(self, match: Match, game: LapGame) -> None:
        self._match, self._game, self._before = match, game, before_the_pop(match)
        self._steps, self._events = match.steps[match.last_pop() :], match.events_since(match.last_pop())
        self._face, self._cars = self._steps[0].face or "", cars_of(self._before)

    def truths(self) -> list[Candidate]:
        """What would change a bump comes first, beginning with the pawn that has been counted on most often."""
        drive = next(iter(legs(self._events)), None)
        if drive is None:
            return []
        colour, _, end = moves(self._events)[0]
        counted = _times_counted(self._match.steps, colour, end)
        bumps = moves(event for event in self._events if event.kind == "bumped")
        doubts: list[tuple[float, Candidate]] = []
        for truth in self._off_by_one(drive):
            changes_a_bump = bumps or find(truth.events, "bumped")
            doubts.append((counted if changes_a_bump else _NO_BUMP_CHANGES, truth))
        doubts += [*self._no_bumps(bumps), *self._missed_bumps()]
        ranked = [truth for _, truth in sorted(doubts, key=lambda each: -each[0])]
        return [*ranked, *(self._about_the_lane(drive) if find(self._events, "lane") else ())]

    def _off_by_one(self, drive: Move) -> Iterator[Candidate]:
        for kind, by in MISCOUNTS if drive.start != WAITING else ():
            yield from self._counted(kind, drive, by)

    def _counted(self, kind: TruthKind, drive: Move, by: int) -> Iterator[Candidate]:
        if after := miscounted(self._game, self._before.position, drive.start, self._face, by):
            position, events = after
            cars = after_step(self._cars, Step("", position, events))[0]
            move = next(iter(legs(events)), drive._replace(end=drive.start))
            yield Candidate(kind, move, self._number(drive), events, self._ending_with(cars, position.turn))

    def _ending_with(self, cars: Cars, turn: str | None) -> Match:
        """If more than one step is needed, they replace the pop's steps, so that one undo takes them all back."""
        if not self._match.over:
            placed = _place(self._match, cars)
            if placed.position.turn == turn:
                return placed
        placed = _place(self._before if self._match.over else self._played_again(self._before), cars)
        return placed if placed.position.turn == turn else placed.play(f"turn {turn}")

    def _no_bumps(self, bumps: Sequence[Move]) -> Iterator[tuple[float, Candidate]]:
        for bump in bumps:
            colour, stood, _ = bump
            for place in (stood - 1, stood + 1):
                if match := self._if_it_stood(Move(colour, stood, place)):
                    truth = Candidate("no-bump", Move(colour, place, place), self._number(bump), (), match)
                    yield _times_counted(self._before.steps, colour, stood), truth

    def _missed_bumps(self) -> Iterator[tuple[float, Candidate]]:
        for colour, onto_the_landing in self._rivals_beside_landings():
            rival, stood, really = onto_the_landing
            if not (match := self._if_it_stood(onto_the_landing)):
                continue
            events = _events_of(colour, match.events_since(match.last_pop()))
            if Event("bumped", rival, really, WAITING, colour) in events:
                drive = legs(events)[0]
                doubt = _times_counted(self._before.steps, rival, stood) or (_PUT_BY_HAND if stood else 0)
                yield doubt, Candidate("missed-bump", drive, self._number(drive), events, match)

    def _rivals_beside_landings(self) -> Iterator[tuple[str, Move]]:
        """Whose landing it is, and the rival's one step onto it."""
        game = self._game
        for colour, _, end in legs(self._events):
            for side in (-1, 1) if 0 <= end < game.lap else ():
                beside = game.occupant(self._before.position.cars, game.index[colour], end + side)
                if beside and (rival := game.indexed[beside[0]]) != colour:
                    yield colour, Move(rival, beside[1], beside[1] - side)

    def _about_the_lane(self, drive: Move) -> Iterator[Candidate]:
        colour, start, _ = drive
        last = self._game.lap - 1
        yield from self._counted("before-lane", drive, last - start - int(self._face))
        if start == last and (match := self._if_it_stood(Move(colour, start, last + 1))):
            yield Candidate("in-lane", Move(colour, last + 1, last + 1), self._number(drive), (), match)

    def _if_it_stood(self, elsewhere: Move) -> Match | None:
        """The game if that pawn stood elsewhere before the pop. None if it cannot have, or nobody would have popped."""
        if elsewhere.end == WAITING or not number_at(self._cars, elsewhere.colour, elsewhere.start):
            return None
        try:
            placed = _place(self._before, after_moves(self._cars, [elsewhere]))
        except IllegalAction:
            return None
        return self._played_again(placed) if placed.position.turn == self._before.position.turn else None

    def _played_again(self, match: Match) -> Match:
        """The pop, and those of its picks that are still open."""
        for step in self._steps:
            if step.face or step.action in match.position.options:
                match = match.play(step.action)
        return match

    def _number(self, move: Move) -> int | None:
        return number_at(self._cars, move.colour, move.start) if self._match.numbered else None


def _place(match: Match, cars: Cars) -> Match:
    differing = cars_to_place(cars_of(match), cars, match.numbered)
    return match.play(place_action(match, differing)) if differing else match


def _events_of(colour: str, events: Sequence[Event]) -> Events:
    """One player's move, from a pop that may bring out several cars."""
    own = (event for event in events if colour == (event.detail if event.kind == "bumped" else event.colour))
    return tuple(event for event in own if event.kind != "popped")


def _times_counted(steps: Sequence[Step], colour: str, place: int) -> int:
    """How often the pawn on that place has been counted on since it came out or was put right."""
    count = 0
    for event in (event for step in reversed(steps) for event in step.events):
        if (event.colour, event.end) == (colour, place) and event.start is not None:
            if event.kind not in ("moved", "lane"):
                break
            count, place = count + 1, event.start
    return count
