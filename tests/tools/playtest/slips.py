"""A child miscounts or moves the wrong car, play goes on for a few pops, and a grown-up fixes it by the box's offers.

The grown-up knows the table's board and which of its pawns the box has elsewhere, and sees and hears each offer.
"""

from collections import Counter
from copy import copy, deepcopy
from itertools import chain, product
from random import Random
from typing import NamedTuple

from firmware.message import message
from firmware.scene.views import Item, PawnMove
from firmware.wording import text
from tests.tools.playtest.boards import WAITING
from tests.tools.playtest.children import BOARDS, Evening, lay_the_table, opened

LATEST = 5  # pops after the slip
MOST_PRESSES, MOST_QUICK_PRESSES = 8, 4
LAP_BOARDS = [name for name in BOARDS if name != "race-champions"]
KINDS = {"forgetful": "Wrong picks", "miscounter": "Miscounts"}
_NOTICED = (0.9, 0.8, 0.65, 0.5)  # by the spaces from the landing to a Start


class TimedFix(NamedTuple):
    pops_late: int
    presses: int | None  # None if no offer was the table's board


def timed_fixes(evening):
    """One game with three buttons. Its slips are noticed 0 to LATEST pops late in turn."""
    with opened(evening._replace(habit="obedient")) as rig:
        return list(Family(rig, evening).fixes())


class Family:
    """The children play on as before, and may slip again, although the box has some cars in the wrong place."""

    def __init__(self, rig, evening):
        self.rig, self.evening, self.chance = rig, evening, Random(f"slips {evening.seed}")
        self.board = lay_the_table(rig.match)
        self.grown_up = GrownUp(rig, self.board, evening.numbered)
        self.pops = self.slips = 0

    def fixes(self):
        """One for each slip, even if one offer mends two of them or one of them takes two offers."""
        late = self.evening.seed
        while True:
            late, self.slips = (late + 1) % (LATEST + 1), 0
            while not self.grown_up.misplaced():
                if not self._pop():
                    return
            if not all(self._pop() for _ in range(late)) or self._ended():
                return
            presses = []
            while self.grown_up.misplaced():
                presses.append(self.grown_up.fix())
            if presses:
                slips = max(self.slips, 1)
                last = None if None in presses else sum(presses[min(slips, len(presses)) - 1 :])
                each = presses[:-1][: slips - 1]
                yield from (TimedFix(late, count) for count in each + [last] * (slips - len(each)))

    def _ended(self):
        return bool(self.rig.match.winner) or any(min(cars) >= self.board.lap for cars in self.board.cars.values())

    def _pop(self):
        rig = self.rig
        if self._ended() or self.pops >= self.evening.most_pops:
            return False
        self.pops += 1
        steps = len(rig.match.steps)
        rig.play_until(lambda: len(rig.match.steps) > steps, limit=9)
        popped = rig.scene.game_state.last_pop
        if popped.face.isdigit():
            self._drive(popped.colour, int(popped.face))
        else:
            self._bring_cars_out(popped.colour, popped.face)
        return True

    def _bring_cars_out(self, popper, face):
        order = self.rig.match.game.clockwise_from(self.rig.match.position, popper)
        for colour in order if face == "flag" else order[1:]:
            mine = self.board.cars[colour]
            if WAITING in mine and 0 not in mine:
                self.board.drive(colour, mine.index(WAITING), 0)

    def _drive(self, colour, face):
        """What the child's own board allows comes first. A car that the box does not have is told as the likest."""
        rig, movable = self.rig, self.board.movable(colour, face)
        if rig.screen != "choose":
            if movable:
                self._count(colour, min(movable, key=lambda car: self._unlikeness(rig.pictures[0], colour, car)), face)
            return
        if movable:
            car = self.chance.choice(movable)
            unlike = [self._unlikeness(choice.view, colour, car) for choice in rig.scene.choices]
            steps = unlike.index(min(unlike))
            if self.evening.habit == "forgetful" and self.chance.random() < 0.1:
                self.slips, steps = self.slips + bool(steps), 0
            for _ in range(steps):
                rig.step()
            self._count(colour, car, face)
        rig.pop()

    def _unlikeness(self, picture, colour, car):
        if not isinstance(picture, PawnMove):
            return 0
        if picture.number:
            return int(picture.number != car + 1)
        place, shown = self.board.cars[colour][car], picture.move.start
        return abs(place - shown) + 99 * ((place == WAITING) != (shown == WAITING))

    def _count(self, colour, car, face):
        """The Miscounter ends one space off in one move of ten, and may notice that by the landing that was shown."""
        board, place = self.board, self.board.cars[colour][car]
        if self.evening.habit == "miscounter" and place != WAITING and self.chance.random() < 0.1:
            counted, side = face + self.chance.choice((-1, 1)), board.lap // 4
            from_a_start = 0 if place + face >= board.lap else min((place + face) % side, -(place + face) % side)
            notices = from_a_start < len(_NOTICED) and self.chance.random() < _NOTICED[from_a_start]
            if not notices and (counted == 0 or car in board.movable(colour, counted)):
                rightly = copy(board)
                rightly.cars = deepcopy(board.cars)
                rightly.drive(colour, car, face)
                if counted:
                    board.drive(colour, car, counted)
                self.slips += board.cars != rightly.cars
                return
        board.drive(colour, car, face)


class GrownUp:
    def __init__(self, rig, board, numbered):
        self.rig, self.board, self.numbered = rig, board, numbered

    def misplaced(self):
        """The table's pawns that the box has elsewhere."""
        state = self.rig.scene.game_state
        if self.numbered:
            recorded = [self._pawn(*car) for car in state.cars]
        else:
            recorded = [self._pawn(colour, None, place) for colour, place in state.pieces.pawns]
        return self._on_the_table() - Counter(recorded)

    def fix(self, by_next=False):
        """By NEXT if the car that is wrong belongs to whoever has just moved, and otherwise by holding NEXT.

        Returns the presses, the hold among them. Failing an offer, the cars are placed as the page would place them.
        """
        rig, wrong = self.rig, self.misplaced()
        rig.ready()
        popper = rig.scene.game_state.last_pop.colour
        by_next |= rig.screen != "fixed" and any(colour == popper for colour, *_ in wrong)
        rig.press("next") if by_next else rig.press("next", rig.settings.table.hold_seconds + 0.1)
        presses, stamp = 1, rig.stamp
        while rig.stamp == stamp:
            wanted = [index for index, choice in enumerate(rig.scene.choices) if self._wants(choice, wrong)]
            if not wanted:
                break
            for _ in range(wanted[0]):
                rig.step()
            rig.pop()
            presses += wanted[0] + 1
        if rig.stamp != stamp and self.misplaced() < wrong:
            return presses
        if self.misplaced() and not rig.match.over:
            rig.place(self.board.cars)
        return None

    def _wants(self, choice, wrong):
        """An offer that puts right every pawn of the colours that it shows, or a question that may lead to one."""
        view = choice.view
        if isinstance(view, Item):
            return text(view.label).lower() in ("fix board", *(colour for colour, *_ in wrong))
        pictures = getattr(view, "pictures", (view,))
        if not all(isinstance(picture, PawnMove) and picture.face is None for picture in pictures):
            return False
        shown = Counter(map(self._pawn_shown, pictures))
        if choice.speech[-1] == message("say.here"):
            return shown <= wrong
        colours = {colour for colour, *_ in shown}
        left_wrong = {pawn for pawn in wrong - shown if pawn[0] in colours}
        victims = {picture.victim for picture in pictures} - {None}
        bumped = {colour for colour, _, place in wrong if place == WAITING}
        return shown <= self._on_the_table() and not left_wrong and victims <= bumped and bool(shown & wrong or victims)

    def _pawn_shown(self, picture):
        colour, _, end = picture.move
        if "warp" in picture.extras:
            end = (end + self.board.lap // 2) % self.board.lap
        return self._pawn(colour, picture.number, end)

    def _on_the_table(self):
        cars = self.board.cars.items()
        return Counter(self._pawn(colour, *each) for colour, mine in cars for each in enumerate(mine, 1))

    def _pawn(self, colour, number, place):
        """In Cars Trouble any space of the lane will do."""
        return colour, number if self.numbered else None, self.rig.match.board.distinct_place(place)


class Mishap(NamedTuple):
    """Red moves four spaces. Both numbers count from red's landing, as the box orders it."""

    red_ends: int
    rival_in_the_box: int | None = None
    rival_on_the_table: int | None = None


MISHAPS = {
    "Presses to put a pawn one space right": [Mishap(-1), Mishap(1)],
    "Presses to refuse a false bump, or claim a missed one": [
        *(Mishap(by, 0, 0) for by in (-1, 1)),
        *(Mishap(by, by, by) for by in (-1, 1)),
        *(Mishap(0, by, 0) for by in (-1, 1)),
    ],
}
# Four presses reach only two truths, and these come after the two that are likelier.
RARER_MISHAPS = {
    "Presses to put a pawn one space right, if one space the other way would bump": [
        Mishap(-by, by, by) for by in (-1, 1)
    ],
    "Presses to refuse a false bump, if the victim is the one that stands elsewhere": [
        Mishap(0, 0, by) for by in (-1, 1)
    ],
}


def quick_presses(game, mishap, numbered=False):
    """From the move's own screen, until the box has the table's board. None if no offer leads there."""
    with opened(Evening(game, 3, numbered=numbered)) as rig:
        board = lay_the_table(rig.match)
        rival, side = rig.match.game.clockwise_from(rig.match.position, "red")[1], board.lap // 4
        landing = side + 4  # with Warp, one short is a Double Trouble space
        for colour, mine in board.cars.items():
            mine[0] = landing - 4 if colour == "red" else WAITING

        def stand_rival(offset):
            board.cars[rival][0] = WAITING if offset is None else landing + offset - side

        stand_rival(mishap.rival_in_the_box)
        rig.place(board.cars)
        rig.rolls.append("4")
        rig.play_until(lambda: rig.match.steps[-1].face, limit=9)
        stand_rival(mishap.rival_on_the_table)
        board.drive("red", 0, 4 + mishap.red_ends)
        grown_up = GrownUp(rig, board, numbered)
        presses = grown_up.fix(by_next=True)
        return None if grown_up.misplaced() else presses


def evenings(games, most_pops):
    """Even seeds use numbered cars. Half of the Miscounters are little drivers, and the others pick their cars."""
    for game, habit, seed in product(LAP_BOARDS, KINDS, range(1, games + 1)):
        little = habit == "miscounter" and seed % 4 < 2
        yield Evening(game, 3, habit, little=little, numbered=seed % 2 == 0, seed=seed, most_pops=most_pops)


def rows(each_of, games, most_pops):
    """Each is what was measured, the figure, the target, and whether that is met or None if there is none."""
    for (what, mishaps), game in product(MISHAPS.items(), LAP_BOARDS):
        yield _quick_row(f"{what}: {BOARDS[game].title}", [game], mishaps)
    for what, mishaps in RARER_MISHAPS.items():
        yield _quick_row(what, LAP_BOARDS, mishaps)
    planned = list(evenings(games, most_pops))
    fixed = list(zip(planned, each_of(timed_fixes, planned), strict=True))
    for (habit, kind), game in product(KINDS.items(), LAP_BOARDS):
        some = [fix for evening, each in fixed for fix in each if (evening.game, evening.habit) == (game, habit)]
        figure, met = _share(some)
        what = f"{kind} mended in {MOST_PRESSES} presses or fewer, 0 to {LATEST} pops late"
        yield f"{what}: {BOARDS[game].title}", figure, "90%", met
    for little, who in ((True, "little drivers"), (False, "children who pick their cars")):
        theirs = [each for evening, each in fixed if (evening.habit, evening.little) == ("miscounter", little)]
        yield f"Miscounts by {who} mended in {MOST_PRESSES} presses", _share(list(chain(*theirs)))[0], "", None
    latest = [fix for _, each in fixed for fix in each if fix.pops_late == LATEST]
    yield f"Slips of both kinds mended in {MOST_PRESSES} presses, {LATEST} pops late", _share(latest)[0], "", None


def _quick_row(what, games, mishaps):
    counts = [quick_presses(game, mishap) for game in games for mishap in mishaps]
    figure = "no offer" if None in counts else str(max(counts))
    return what, figure, str(MOST_QUICK_PRESSES), None not in counts and max(counts) <= MOST_QUICK_PRESSES


def _share(fixes):
    quick = sum(fix.presses is not None and fix.presses <= MOST_PRESSES for fix in fixes)
    return f"{quick / len(fixes):.1%} of {len(fixes):,}" if fixes else "no slip", quick >= 0.9 * len(fixes) > 0
