"""One game on the sensing board. The family pops when the box says whose turn it is, and obeys its pictures."""

from random import Random
from typing import NamedTuple

from engine.events import moves
from engine.layouts import WAITING
from firmware.match.commands import Start
from firmware.sensing.verdict import Reading
from firmware.settings.model import BoardSettings
from tests.rig import Rig, settings
from tests.tools.sensing.bare import BareBox
from tests.tools.sensing.cars import GARAGE, HAND, Cars
from tests.tools.sensing.hands import Hands
from tests.tools.sensing.referee import Referee
from tests.tools.sensing.slips import Slips

SLIPS = 1 / 20
TWO_CARS, SECOND_THOUGHTS, REGRETS = 0.08, 0.05, 0.05  # of choices: lifts two, turns back midway, or once it is made
IMPATIENT = 1 / 3  # after a slip, somebody presses POP before the box has said anything
LONGEST_TURN = 120


class Game(NamedTuple):
    edition: str
    players: str
    seed: int
    drivers: tuple = ()
    rules: tuple = ()
    most_pops: int = 10_000


def play(game, folder=None):
    """With a folder, it is the whole box, with its panel, its save, smbus2 and the modelled chip."""
    given = settings(game.edition, game.players, "relaxed", rules=dict(game.rules), drivers=dict(game.drivers))
    given = given._replace(board=BoardSettings("mcp23017"))
    box = Rig(folder, given, game.seed) if folder else BareBox(given, game.seed)
    try:
        return Family(box, game).play()
    except AssertionError as error:
        raise AssertionError(f"{game}: {error}") from error
    finally:
        box.close()


class Family:
    def __init__(self, box, game):
        self._box, self._table, self._game, self._chance = box, box.table, game, Random(game.seed)
        box.table.play(Start(box.table.keeper.saved.answers), box.now)
        self._cars = Cars(box, self._match.game.board, self._match.pieces.colours, self._chance)
        self._hands = Hands(box, self._cars, self._chance)
        self._slips = Slips(self._cars, self._hands, self._chance)
        self._referee = Referee(box, self._cars, game)
        self._counts = self._referee.tally.counts
        self._played = ()  # the steps that hands have dealt with
        self._meant = self._match.pieces.pawns  # how the cars should stand, as anybody at the table can work out

    @property
    def _match(self):
        return self._table.keeper.saved.match

    def play(self):
        self._box.wait(1)
        self._put_right()
        match, played_at = self._match, self._box.now
        while self._table.stage.prompt.scene.name not in ("podium", "first-winner"):
            if self._counts["pops"] >= self._game.most_pops or self._referee.tally.wrongs:
                break
            self._act()
            if self._match is not match:
                match, played_at = self._match, self._box.now
            assert self._box.now < played_at + LONGEST_TURN, f"stuck at {self._table.stage.prompt.scene.name}"
            self._box.wait(0.2)
        self._counts.update({"games": 1, "slips unseen": self._slips.unseen})
        return self._referee.tally

    def _act(self):
        table, match = self._table, self._match
        if table.pending or table.stage.covers_game:
            return
        if table.stage.aside:
            if self._ordered(match):
                self._meant = match.pieces.pawns
            self._heed(table.stage.aside)
        elif events := self._ordered(match):
            self._hands.pause(0.5, 2)
            self._move(events, match.pieces.pawns)
        elif not self._cars.stand_as(match.pieces.pawns):
            return
        elif table.stage.prompt.question.choosing:
            self._choose(match)
        elif table.stage.prompt.question.sensing == "watches" and not match.robot_level(match.position.turn):
            self._hands.pause(0.3, 1.5)
            self._press(table.stage.prompt)

    def _ordered(self, match):
        """The moves of the steps that the box has played by itself, once a choice that hands made has been taken."""
        actions, known = match.actions, len(self._played)
        if actions[:known] != self._played:
            return ()
        self._played = actions
        new = match.steps[len(match.steps) - (len(actions) - known) :]
        return tuple(event for step in new for event in step.events) if moves(e for s in new for e in s.events) else ()

    def _choose(self, match):
        self._hands.pause(0.5, 2.5)
        game, position = match.game, match.position
        options = [action for action in position.options if action != "stay"]
        action, *others = self._chance.sample(options, len(options))
        after, events = game.play(position, action)
        if others:
            self._waver(events, game.play(position, others[0])[1])
        self._played = (*match.actions, action)
        self._move(events, game.pieces(after).pawns)

    def _waver(self, events, others_events):
        (car, _, _), (other, way, _) = (next(self._hands.drives(each)) for each in (events, others_events))
        habit, places = self._chance.random(), {each: each.at for each in self._cars.all}
        if habit < TWO_CARS:
            self._hands.lift_both(car, other)
        elif habit < TWO_CARS + SECOND_THOUGHTS:
            self._hands.travel(other, way[: self._chance.randint(0, len(way))])
            self._hands.take_back(places)
        elif habit < TWO_CARS + SECOND_THOUGHTS + REGRETS:
            self._hands.play(others_events)
            self._hands.pause(0.3, 2)
            self._hands.take_back(places)

    def _move(self, events, meant):
        self._meant = meant
        self._counts["moves"] += 1
        self._referee.has_slipped = self._chance.random() < SLIPS
        slip = self._slips.make(events) if self._referee.has_slipped else None
        if not slip:
            self._hands.play(events)
        self._referee.has_slipped = not self._cars.stand_as(meant)
        if slip and self._referee.has_slipped:
            self._referee.tally.slips[slip] += 1
            if self._chance.random() < IMPATIENT:
                shown = self._table.stage.prompt
                self._hands.pause(1, 3)
                if not self._table.stage.aside:
                    self._press(shown)

    def _press(self, prompt):
        """Unless the screen has changed meanwhile."""
        self._box.ready()
        if self._table.stage.prompt is prompt:
            self._counts["presses"] += 1
            self._referee.is_pressing = True
            self._box.press()
            self._referee.is_pressing = False

    def _heed(self, aside):
        self._hands.pause(1, 3)
        if self._table.stage.aside is not aside:
            return
        if aside.scene.name == "objection":
            self._obey(aside.scene.choices[0].view)
        elif (true := self._true_choice(aside)) is not None:
            for _ in range(true):
                self._counts["presses"] += 1
                self._box.press("next")
            self._press(aside)
        elif self._table.stage.game_prompt.question.choosing and self._played == self._match.actions:
            self._put_right()
            self._choose(self._match)
        else:
            self._put_right()
        self._box.wait(1)

    def _true_choice(self, aside):
        for index, choice in enumerate(aside.scene.choices):
            if isinstance(choice.value, Reading) and self._cars.stand_as(choice.value.fit.pawns):
                return index
        return None

    def _obey(self, view):
        """By the picture alone, if it is about a car that is really out of place."""
        astray = self._cars.out_of_place(self._meant)
        named = [car for car in self._cars.all if view.colour in (None, car.colour) and car.at != GARAGE]
        car = next((car for car in named if car.at == view.stands), None)
        car = car or next((car for car in astray if car.colour == view.colour), None)
        self._counts["objections"] += 1
        if not car or (view.belongs is not None and self._cars.on(view.belongs)):
            self._counts["objections that cannot be obeyed"] += bool(astray)
            return self._put_right()
        self._hands.carry(car, GARAGE if view.belongs is None else view.belongs)
        if self._cars.out_of_place(self._meant) and self._is_silent():
            self._put_right()
        return None

    def _is_silent(self):
        """Whether the box has gone back to showing the move."""
        self._box.wait(1)
        return not self._table.stage.aside

    def _put_right(self):
        astray = self._cars.out_of_place(self._meant)
        for pawn in sorted(self._cars.unfilled(self._meant), key=lambda pawn: pawn.place != WAITING):
            astray.remove(car := next(car for car in astray if car.colour == pawn.colour))
            space = self._cars.space_for(*pawn)
            if space != GARAGE and (other := self._cars.on(space)):
                self._cars.put(other, HAND)
            self._hands.carry(car, space)
            self._hands.pause(0.2, 0.6)
