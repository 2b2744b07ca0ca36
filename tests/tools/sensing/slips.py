"""The mistakes that modelled children make. Each makes one in place of a move, or says that it cannot."""

from engine.events import moves
from engine.layouts import LANE_SPACES, WAITING
from firmware.sensing.spaces import space_at
from tests.tools.sensing.cars import BESIDE, GARAGE


class Slips:
    def __init__(self, cars, hands, chance):
        self._cars, self._hands, self._chance = cars, hands, chance
        self.unseen = 0  # slips that no switch can show, and that are not followed further
        self._lap = len(cars.board.track)

    def make(self, events):
        """Gives the name of the slip that was made, if any could be. The rarer chances are taken first."""
        drive = next(self._hands.drives(events))
        usual = self._chance.sample([self.miscount, self.wrong_colour, self.out_of_turn], 3)
        rare = [self.forgotten_bump, self.wrong_lane] * (self._chance.random() < 0.8)
        for slip in (*rare, *usual):
            if slip(events, *drive):
                return slip.__name__.replace("_", " ")
        return None

    def miscount(self, events, car, way, to):
        place = self._cars.place_of(car)
        if car.at == GARAGE or not way or to >= self._lap or way[-1] != (to - 1) % self._lap:
            return False
        end = place + len(way) + 1 + self._chance.choice((-1, -1, 1, 1, -2, 2))
        if not place < end < self._lap or self._cars.on(space := space_at(self._cars.board, car.colour, end)):
            return False
        self._hands.drive(car, way[: end - place - 1], space)
        return True

    def wrong_colour(self, events, car, way, to):
        return self._drive_another(car, len(way) + 1)

    def out_of_turn(self, events, car, way, to):
        """The move is made, and then somebody else moves without a pop."""
        if not any(each.colour != car.colour and each.at in range(self._lap) for each in self._cars.all):
            return False
        self._hands.play(events)
        self._hands.pause(0.2, 1.5)
        any(self._drive_another(car, steps) for steps in self._chance.sample(range(1, 7), 6))
        return True

    def forgotten_bump(self, events, car, way, to):
        """The two cars share the space. If the mover has the switch, its victim reads just as if it had gone back."""
        if not (victim := self._cars.on(to)) or sum(move.end != WAITING for move in moves(events)) > 1:
            return False
        self._hands.travel(car, way)
        if self._chance.random() < 0.5:
            self._cars.put(car, BESIDE)
        else:
            self._cars.put(victim, GARAGE)
            self.unseen += 1
            self._hands.pause(0, 0.15)
            self._cars.put(car, to)
        return True

    def wrong_lane(self, events, car, way, to):
        wrong = self._lap + (to - self._lap + LANE_SPACES * self._chance.randint(1, 3)) % (4 * LANE_SPACES)
        if to < self._lap or self._cars.on(wrong):
            return False
        self._hands.drive(car, way, wrong)
        return True

    def _drive_another(self, car, steps):
        on_track = [each for each in self._cars.all if each.colour != car.colour and each.at in range(self._lap)]
        free = [each for each in on_track if not self._cars.on((each.at + steps) % self._lap)]
        if free:
            other = self._chance.choice(free)
            *way, to = ((other.at + step) % self._lap for step in range(1, steps + 1))
            self._hands.drive(other, way, to)
        return bool(free)
