"""Four children with one habit and one pair of hands. They know only the panel's pixels, and their own board.

Every time here is an assumption: no child has been timed.
"""

from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from engine.deck import OUR_DECK, deal
from engine.editions import editions
from engine.lap import LapGame
from firmware.devices import bitmaps
from firmware.scene.views import Podium
from firmware.screens import marks
from tests.rig import FOUR, ROLLING, settings
from tests.tools.playtest.boards import WAITING, LapBoard, RaceBoard
from tests.tools.playtest.quick_rig import QuickRig
from tests.tools.playtest.reader import read_lap, read_race
from tests.tools.playtest.understanding import cars_meant, shows_the_landing

HABITS = ("obedient", "grabber", "chooser", "forgetful", "masher", "dawdler")
TAP, TELLING, DOME = 0.08, 0.5, 0.7  # a press's length, each press that tells which car, and reading the dome's die
LETTING_GO = 0.1  # of a held button, once the right car shows

BOARDS = {name: edition for name, edition in editions().items() if edition.kind.needs_players}
LAP_BOARDS = [name for name, edition in BOARDS.items() if issubclass(edition.kind, LapGame)]


class Hands(NamedTuple):
    car: float
    space: float
    extra: float  # for each bump, entry or jump through a Warp


HANDS = {"quick": Hands(0.6, 0.3, 1), "slow": Hands(1.2, 0.6, 2)}


class Evening(NamedTuple):
    game: str
    buttons: int
    habit: str = "obedient"
    hands: str = "quick"
    little: bool = False
    numbered: bool = False
    seed: int = 1
    most_pops: int = 10_000
    pictures: bool = False  # the board has the picture stickers


@dataclass
class Tally:
    pops: int = 0
    presses: int = 0  # that were meant, of any button
    first_presses: int = 0
    ignored: int = 0
    box_seconds: float = 0
    dome_seconds: float = 0
    differed_at: int | None = None  # the first pop after which the box's board was not the table's
    result_seconds: float = 0  # the longest from a press to its instruction
    landings: int = 0  # that were looked at
    wrong_landings: int = 0  # the panel did not show where the count ends on the table, or who stands there
    moves_shown: set = field(default_factory=set)  # each move's scene


def play(evening):
    """One four-player game at the default pace, to its first winner or until the boards differ."""
    with opened(evening) as rig:
        return Children(rig, evening).play()


def opened(evening, players=FOUR, rules=None):
    drivers = dict.fromkeys(players.split(), "little") if evening.little else {}
    track = deal(OUR_DECK, Random(evening.seed))
    more = {"numbered": evening.numbered, "picture_spaces": evening.pictures, "drivers": drivers}
    given = settings(evening.game, players, "relaxed", evening.buttons, track, rules, **more)
    return closing(QuickRig(given, evening.seed).start())


def lay_the_table(match):
    """The board as it lies before the first pop."""
    game = match.game
    if isinstance(game, LapGame):
        return LapBoard(game.name, game.players, game.rules, match.board.pictures)
    return RaceBoard(game.players, match.pieces.signs)


class Children:
    def __init__(self, rig, evening):
        self.rig, self.evening, self.tally = rig, evening, Tally()
        self.chance, self.hands = Random(f"hands {evening.seed}"), HANDS[evening.hands]
        self.board = lay_the_table(rig.match)
        self._released_at = None

    def play(self):
        rig, tally = self.rig, self.tally
        rig.wait(5)
        began = rig.now
        while not self._is_over():
            gap = self._about(self.chance.uniform(0.7, 1.5))
            self._wait_from_last_press(gap)
            pressed_at = self._press_until_it_counts()
            if not self._rolling():
                self._mash()
                continue
            tally.pops += 1
            shown = self._mash() or self._watch_the_die()
            if self.evening.habit != "masher":
                tally.result_seconds = max(tally.result_seconds, rig.now - pressed_at)
            tally.moves_shown.add(rig.scene)
            tally.dome_seconds += gap + DOME
            self._take_the_turn(shown)
            if not self._agrees():
                tally.differed_at = tally.pops
                break
        tally.box_seconds = rig.now - began
        return tally

    def _is_over(self):
        return isinstance(self.rig.picture, Podium) or self.tally.pops >= self.evening.most_pops

    def _agrees(self):
        """The judge may look, and not they."""
        return self.board.agrees_with(self.rig.state, self.rig.scene.game_state.cars)

    def _take_the_turn(self, bitmap):
        if self.evening.habit == "dawdler":
            self.rig.wait(self.chance.uniform(4, 20))
        if isinstance(self.board, RaceBoard):
            self._race(read_race(bitmap))
            return
        seen = read_lap(bitmap)
        for colour, number in seen.entrants:
            self._move(colour, number - 1 if number else self.board.cars[colour].index(WAITING), 0)
        if seen.asking:
            self._choose(seen)
        elif seen.stands:
            grabs = self.evening.habit == "grabber" and not self.evening.little and seen.spaces
            car = self.board.movable(seen.colour, seen.spaces)[0] if grabs else self._car_shown(self.board, seen)
            self._move(seen.colour, car, seen.spaces)

    def _choose(self, seen):
        colour, face, habit = seen.colour, seen.spaces, self.evening.habit
        before, movable = self.board.copy(), self.board.movable(colour, face)
        if habit in ("chooser", "forgetful"):
            car = self.chance.choice(movable)
        else:
            car = movable[0] if habit == "grabber" else self._car_shown(before, seen)
        tells_first = habit in ("chooser", "forgetful") and self.chance.random() < 0.5
        if not tells_first:
            self._move(colour, car, face)
        if habit == "chooser" or (habit == "forgetful" and self.chance.random() >= 0.1):
            self._step_until(lambda: self._car_shown(before, read_lap(self.rig.bitmap())) == car)
        self._wait_from_last_press(self._about(TELLING))
        self._press_until_it_counts()
        self._mash()
        if tells_first:
            self._move(colour, car, face)

    def _step_until(self, is_shown):
        """A press of NEXT for each car, or one hold of POP through them all. If its car never shows, it gives up."""
        rig, is_holding = self.rig, False
        for _ in rig.scene.choices[1:]:
            if is_shown():
                break
            if not is_holding:
                self._wait_from_last_press(self._about(TELLING))
                self.tally.presses += 1
            if rig.one_button:
                self._hold_for_a_step(is_holding)
                is_holding = True
            else:
                rig.press("next")
                self._released_at = rig.now
        if is_holding:
            self._let_go()

    def _hold_for_a_step(self, is_holding):
        rig, cursor = self.rig, self.rig.frame.moment.cursor
        if not is_holding:
            rig.down()
        while rig.frame.moment.cursor == cursor:
            rig.wait(rig.frame.until - rig.now)
        rig.wait(LETTING_GO)

    def _car_shown(self, board, seen):
        """If the picture fits several cars it guesses, and so it does if the picture fits none."""
        car = self.chance.choice(cars_meant(board, seen) or range(len(board.cars[seen.colour])))
        self.tally.landings += 1
        self.tally.wrong_landings += not shows_the_landing(board, seen, car)
        return car

    def _move(self, colour, car, face):
        spaces, extras = self.board.drive(colour, car, face)
        self._use_hands(bool(spaces), spaces, extras)

    def _race(self, seen):
        board, face, besides = self.board, int(seen.face), seen.besides
        if seen.wins:
            board.line_up()
            besides = len(board.cars)
        else:
            card = board.cars[seen.colour] + face
            self.tally.landings += 1
            self.tally.wrong_landings += board.signs[card - 1 : card] != (seen.landing,)
            board.cars[seen.colour] = card - seen.back
        self._use_hands(1, face + seen.back, besides)

    def _use_hands(self, cars, spaces, extras):
        seconds = self._about(self.hands.car * cars + self.hands.space * spaces + self.hands.extra * extras)
        self.tally.dome_seconds += seconds
        self._wait_from_last_press(seconds)

    def _about(self, seconds):
        return seconds * self.chance.uniform(0.7, 1.3)

    def _wait_from_last_press(self, seconds):
        """A tap's own length is part of the time that is allowed for each press, so it is not counted twice."""
        already = TAP if self.rig.now == self._released_at else 0
        self.rig.wait(seconds - already)

    def _press_until_it_counts(self):
        """Again each second if nothing happened. Returns when the press was."""
        self.tally.first_presses += 1
        pressed_at = self.rig.now
        counted = self._tap()
        self.tally.ignored += not counted
        while not counted:
            self.rig.wait(1 - TAP)
            pressed_at, counted = self.rig.now, self._tap()
        return pressed_at

    def _mash(self):
        """Returns the first picture that came after the die, if one came meanwhile. A masher watches all the while."""
        shown = None
        if self.evening.habit == "masher" and self.chance.random() < 0.3:
            for _ in range(self.chance.randint(3, 15)):
                self.rig.wait(self.chance.uniform(0.1, 0.3) - TAP)
                self._tap()
                shown = shown or (None if self._rolling() else self.rig.after_the_die)
        return shown

    def _tap(self):
        """Whether the corner of the panel says that it counted."""
        self.tally.presses += 1
        self.rig.down()
        counted = self.rig.bitmap()[bitmaps.CORNER] in marks.COUNTED
        self.rig.wait(TAP - 0.03)
        self._let_go()
        return counted

    def _let_go(self):
        self.rig.up()
        self.rig.wait(0.03)  # until the box believes the release
        self._released_at = self.rig.now

    def _rolling(self):
        return self.rig.frame.scene.name in ROLLING

    def _watch_the_die(self):
        """Returns the picture that follows it."""
        while self._rolling():
            self.rig.wait(self.rig.frame.until - self.rig.now)
        return self.rig.bitmap()
