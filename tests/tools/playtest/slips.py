"""The forgetful child slips, play goes on for a few pops, and then a grown-up fixes it by the box's offers."""

import tempfile
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from firmware.scene.views import Instruction, MapQuestion, Podium
from tests.tools.playtest.boards import WAITING
from tests.tools.playtest.children import Children, opened

LATEST = 5  # pops after the slip
MOST_PRESSES = 8


class TimedFix(NamedTuple):
    pops_late: int
    presses: int | None  # None if no offer was the table's board


def timed_fixes(evening):
    """One game with three buttons. Its slips are noticed 0 to LATEST pops late in turn."""
    with tempfile.TemporaryDirectory() as folder, opened(evening, Path(folder)) as rig:
        return list(Family(rig, evening).slips())


class Family(Children):
    """The children play on as before, and may slip again, although the box has some cars in the wrong place."""

    def slips(self):
        for late in cycle(range(self.evening.seed, self.evening.seed + LATEST + 1)):
            while self._agrees():
                if not self._pop():
                    return
            if not all(self._pop() for _ in range(late % (LATEST + 1))) or self._ended():
                return
            while not self._agrees():
                yield TimedFix(late % (LATEST + 1), self._fix())

    def _ended(self):
        return bool(self.rig.match.winner) or any(min(cars) >= self.board.lap for cars in self.board.cars.values())

    def _pop(self):
        if self._ended() or isinstance(self.rig.picture, Podium) or self.tally.pops >= self.evening.most_pops:
            return False
        self.tally.pops += 1
        self.rig.pop()
        self._take_the_turn(self.rig.picture)
        return True

    def _take_the_turn(self, picture):
        """What the child's own board allows comes first."""
        face = self.rig.scene.game_state.last_pop
        if not face.face.isdigit():
            order = self.rig.match.game.players
            from_the_popper = (*order, *order)[order.index(face.colour) :][: len(order)]
            for colour in from_the_popper if face.face == "flag" else from_the_popper[1:]:
                mine = self.board.cars[colour]
                if WAITING in mine and 0 not in mine:
                    self.board.drive(colour, mine.index(WAITING), 0)
            return
        movable = self.board.movable(face.colour, int(face.face))
        asking = isinstance(picture, Instruction) and picture.asking
        if movable and asking:
            self._choose(picture)
        elif asking:
            self.rig.pop()
        elif movable:
            car = self._nearest(face.colour, movable, picture)
            self.board.drive(face.colour, car, int(face.face))

    def _step_to(self, wanted):
        """A car that the box does not have is told as the one that looks most like it."""
        offered = [self._identity_shown(choice.view) for choice in self.rig.scene.choices]
        super()._step_to(min(offered, key=lambda shown: _distance(shown, wanted)))

    def _nearest(self, colour, movable, picture):
        shown = self._identity_shown(picture)
        return min(movable, key=lambda car: _distance(shown, self._identity(colour, car)))

    def _fix(self):
        """Each press counts, the hold too. Failing an offer, the cars are placed as the page would place them."""
        rig = self.rig
        rig.press("next", rig.settings.table.hold_seconds + 0.1)
        if any(map(self._puts_right, rig.scene.choices)):
            return 1 + self._take(self._puts_right)
        rig.press("undo")
        rig.place(self.board.cars)
        return None

    def _take(self, wanted):
        steps = 0
        while not wanted(self.rig.choice):
            self.rig.step()
            steps += 1
        self.rig.pop()
        return steps + 1

    def _puts_right(self, choice):
        """Whether every colour that the offer's map points out is as it is on the table."""
        if not isinstance(view := choice.view, MapQuestion):
            return False
        for colour in {pawn.colour for pawn in view.story.lit}:
            mine = self.board.cars[colour]
            numbers = [(number, pawn.place) for pawn, number in view.story.numbers if pawn.colour == colour]
            if sorted(mine) != sorted(view.pieces.places(colour)) or any(mine[n - 1] != at for n, at in numbers):
                return False
        return True


def _distance(shown, wanted):
    if isinstance(shown, int) and isinstance(wanted, int):
        return abs(shown - wanted)
    return 0 if shown == wanted else 99
