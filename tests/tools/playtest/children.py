"""Four children with one habit and one pair of hands. They know only the large pictures, and their own board.

Every time here is an assumption: no child has been timed.
"""

from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from engine.deck import OUR_DECK, deal
from engine.editions import editions
from firmware.devices import bitmaps
from firmware.scene.views import Instruction, OwnCars, Podium, Wave
from firmware.screens import marks
from tests.rig import FOUR, Rig, settings
from tests.tools.playtest.boards import WAITING, LapBoard, RaceBoard

HABITS = ("obedient", "grabber", "chooser", "forgetful", "masher", "dawdler")
TAP, TELLING, DOME = 0.08, 0.5, 0.7  # a press's length, each press that tells which car, and reading the dome's die

BOARDS = {name: edition for name, edition in editions().items() if edition.kind.needs_players}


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
    moves_shown: set = field(default_factory=set)  # each move's scene


def play(evening, folder):
    """One four-player game at the default pace, to its first winner or until the boards differ."""
    with opened(evening, folder) as rig:
        return Children(rig, evening).play()


def opened(evening, folder):
    drivers = dict.fromkeys(FOUR.split(), "little") if evening.little else {}
    track = deal(OUR_DECK, Random(evening.seed))
    given = settings(evening.game, FOUR, "relaxed", evening.buttons, track, numbered=evening.numbered, drivers=drivers)
    return closing(Rig(folder, given, seed=evening.seed).start())


class Children:
    def __init__(self, rig, evening):
        self.rig, self.evening, self.tally = rig, evening, Tally()
        self.chance, self.hands = Random(f"hands {evening.seed}"), HANDS[evening.hands]
        self._released_at = None
        self.race = evening.game == "race-champions"
        game = rig.match.game
        self.board = RaceBoard(FOUR.split()) if self.race else LapBoard(game.name, FOUR.split(), game.rules)

    def play(self):
        rig, tally = self.rig, self.tally
        rig.wait(5)
        began = rig.now
        while not isinstance(rig.picture, Podium) and tally.pops < self.evening.most_pops:
            gap = self._about(self.chance.uniform(0.7, 1.5))
            self._wait_from_last_press(gap)
            pressed_at, rolls = self._press_until_it_counts()
            if not rolls:
                continue
            tally.pops += 1
            self._watch_the_die()
            if self.evening.habit != "masher":
                tally.result_seconds = max(tally.result_seconds, rig.now - pressed_at)
            tally.moves_shown.add(rig.scene)
            tally.dome_seconds += gap + DOME
            self._take_the_turn(rig.pictures[0] if self.evening.habit == "masher" else rig.picture)
            if not self._agrees():
                tally.differed_at = tally.pops
                break
        tally.box_seconds = rig.now - began
        return tally

    def _agrees(self):
        """The judge may look, and not they."""
        return self.board.agrees_with(self.rig.state, self.rig.scene.game_state.cars)

    def _take_the_turn(self, picture):
        if self.evening.habit == "dawdler":
            self.rig.wait(self.chance.uniform(4, 20))
        if isinstance(picture, Wave):
            for entrant in picture.entrants:
                self._move(entrant.colour, self._waiting(entrant.colour, entrant.number), 0)
        elif self.race:
            self._race(picture)
        elif picture.asking:
            self._choose(picture)
        elif picture.subject not in ("stop", "again"):
            self._obey(picture)

    def _obey(self, picture):
        face = int(picture.face) if picture.face.isdigit() else 0
        grabs = self.evening.habit == "grabber" and not self.evening.little and face
        car = self.board.movable(picture.colour, face)[0] if grabs else self._shown(picture)
        self._move(picture.colour, car, face)

    def _choose(self, picture):
        colour, face, habit = picture.colour, int(picture.face), self.evening.habit
        movable = self.board.movable(colour, face)
        if habit in ("chooser", "forgetful"):
            car = self.chance.choice(movable)
        else:
            car = movable[0] if habit == "grabber" else self._shown(picture)
        tells_first = habit in ("chooser", "forgetful") and self.chance.random() < 0.5
        shown_for = self._identity(colour, car)
        if not tells_first:
            self._move(colour, car, face)
        if habit == "chooser" or (habit == "forgetful" and self.chance.random() >= 0.1):
            self._step_to(shown_for)
        self._wait_from_last_press(self._about(TELLING))
        self._press_until_it_counts()
        if tells_first:
            self._move(colour, car, face)

    def _step_to(self, wanted):
        rig = self.rig
        for _ in range(5):
            if self._identity_shown(rig.picture) == wanted:
                return
            self._wait_from_last_press(self._about(TELLING))
            self.tally.presses += 1
            rig.step()
            self._released_at = rig.now
        raise AssertionError(f"the box never offered {wanted}")

    def _identity(self, colour, car):
        """How the panel would point a car out: by its sticker, or by where it stands."""
        place = self.board.cars[colour][car]
        if self.evening.numbered:
            return f"car-{car + 1}"
        return "out" if place == WAITING else place

    def _identity_shown(self, picture):
        return picture.subject.move.start if isinstance(picture.subject, OwnCars) else picture.subject

    def _shown(self, picture):
        cars = range(len(self.board.cars[picture.colour]))
        return next(car for car in cars if self._identity(picture.colour, car) == self._identity_shown(picture))

    def _waiting(self, colour, number):
        return number - 1 if number else self.board.cars[colour].index(WAITING)

    def _move(self, colour, car, face):
        spaces, extras = self.board.drive(colour, car, face)
        self._use_hands(bool(spaces), spaces, extras)

    def _race(self, picture):
        assert isinstance(picture, Instruction)
        back = int(picture.subject.removeprefix("back-")) if picture.subject.startswith("back-") else 0
        self.board.cars[picture.colour] += int(picture.face) - back
        besides = sum(symbol == "leave" or symbol.startswith("seat-") for symbol in picture.extras)
        if picture.subject == "lane":
            self.board.line_up()
            besides = len(self.board.cars)
        self._use_hands(1, int(picture.face) + back, besides)

    def _use_hands(self, cars, spaces, extras):
        seconds = self._about(self.hands.car * cars + self.hands.space * spaces + self.hands.extra * extras)
        self.tally.dome_seconds += seconds
        self.rig.wait(seconds)

    def _about(self, seconds):
        return seconds * self.chance.uniform(0.7, 1.3)

    def _wait_from_last_press(self, seconds):
        """A press's own length is part of the time between two presses."""
        already = TAP if self.rig.now == self._released_at else 0
        self.rig.wait(seconds - already)

    def _press_until_it_counts(self):
        """Again each second if nothing happened. Returns when the press was, and whether it rolled the die."""
        self.tally.first_presses += 1
        pressed_at = self.rig.now
        if not self._tap():
            self.tally.ignored += 1
            while True:
                self.rig.wait(1 - TAP)
                pressed_at = self.rig.now
                if self._tap():
                    break
        rolls = self._rolling()
        if self.evening.habit == "masher" and self.chance.random() < 0.3:
            for _ in range(self.chance.randint(3, 15)):
                self.rig.wait(self.chance.uniform(0.1, 0.3) - TAP)
                self._tap()
        return pressed_at, rolls

    def _tap(self):
        """Whether the corner of the panel says that it counted."""
        rig = self.rig
        self.tally.presses += 1
        rig.down()
        counted = rig.model.bitmap()[bitmaps.CORNER] in marks.COUNTED
        rig.wait(TAP - 0.03)
        rig.up()
        rig.wait(0.03)  # until the box believes the release
        self._released_at = rig.now
        return counted

    def _rolling(self):
        return self.rig.frame.scene.name in ("tumble", "landed")

    def _watch_the_die(self):
        while self._rolling():
            self.rig.wait(self.rig.frame.until - self.rig.now)
