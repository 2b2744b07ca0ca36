"""How children move a car. Every share and time here is an assumption: no child has been measured."""

from math import log

from engine.events import legs
from engine.layouts import WAITING
from firmware.sensing.spaces import space_at
from tests.tools.sensing.cars import BESIDE, GARAGE, HAND

STYLES = ("tap", "tap", "slide", "carry")
RESTS, REST = 0.15, (1.5, 0.6)  # the share of moves with a rest on the way, and its median and log-normal spread
VICTIMS = ("before", "before", "after", "after", "swap")  # when the bumped car is lifted


class Hands:
    def __init__(self, box, cars, chance):
        self._box, self._cars, self._chance = box, cars, chance

    def pause(self, least, most):
        self._box.wait(self._chance.uniform(least, most))

    def rest(self):
        self._box.wait(self._chance.lognormvariate(log(REST[0]), REST[1]))

    def carry(self, car, to):
        """A car counts as in its garage from when it is lifted to go there."""
        self._cars.put(car, GARAGE if to == GARAGE else HAND)
        self.pause(0.3, 0.9)
        self._cars.put(car, to)

    def play(self, events):
        """Moves every car that the events move."""
        for index, (car, way, to) in enumerate(self.drives(events)):
            if index:
                self.pause(0.3, 1.5)
            self.drive(car, way, to)
            self.clear_the_warp(events, way)

    def clear_the_warp(self, events, way):
        """A car on the Warp that was counted to is bumped as well."""
        if any(event.kind == "warped" for event in events) and (victim := self._cars.on(way[-1])):
            self.pause(0.3, 1.5)
            self._cars.put(victim, GARAGE)

    def drives(self, events):
        """Each is a car, the spaces on its way, and where it ends. A victim is dealt with on arrival."""
        to_make = [move for move in legs(events) if move.end != WAITING]
        is_warp = any(event.kind == "warped" for event in events)
        if is_warp:
            to_make = [to_make[0]._replace(end=to_make[1].end)]
        for colour, start, end in to_make:
            counted_to = legs(events)[0].end + 1 if is_warp else end
            if self._cars.is_any_lane_space(end):
                counted_to = len(self._cars.board.track)
            places = range(start + 1, counted_to) if start != WAITING else ()
            way = [space_at(self._cars.board, colour, place) for place in places]
            yield self._cars.find(colour, start), way, self._cars.space_for(colour, end)

    def drive(self, car, way, to):
        victim, when = self._cars.on(to), self._chance.choice(VICTIMS)
        if victim and when == "before":
            self._cars.put(victim, GARAGE)
            self.pause(0.4, 1.5)
        self.travel(car, way)
        if victim and when == "after":
            self._cars.put(car, BESIDE)
            self.pause(0.2, 1.0)
            self._cars.put(victim, GARAGE)
            self.pause(0.15, 0.6)
        elif victim and when == "swap":  # the one car pushes the other off
            self._cars.put(car, HAND)
            self._cars.put(victim, GARAGE)
            self.pause(0, 0.15)
        self._cars.put(car, to)

    def travel(self, car, way):
        """Ends with the car in the hand, or sliding on to the next space."""
        style, free = self._chance.choice(STYLES), [space for space in way if not self._cars.on(space)]
        rests_on = self._chance.choice(free) if free and self._chance.random() < RESTS else None
        for space in way:
            if style == "slide" and space in free:
                self._cars.put(car, space, overlap=self._chance.uniform(0.02, 0.12))
                self.pause(0.05, 0.25)
            else:
                self._cars.put(car, HAND)
                self.pause(0.1, 0.3)
                if space == rests_on or (style == "tap" and space in free):
                    self._cars.put(car, space)
                    self.pause(0.05, 0.35)
            if space == rests_on:
                self.rest()
        if style != "slide" or not way:
            self._cars.put(car, HAND)
            self.pause(0.15, 0.5)

    def lift_both(self, car, other):
        """Picks two up, and sets both down again where they were."""
        homes = car.at, other.at
        for each in (car, other):
            self._cars.put(each, HAND)
            self.pause(0.1, 0.5)
        self.rest()
        for each, home in zip((car, other), homes, strict=True):
            self._cars.put(each, home)
            self.pause(0.1, 0.5)

    def take_back(self, places):
        """Returns each car that has moved to where it was: the mover first, to make room for its victim."""
        moved = [car for car in self._cars.all if car.at != places[car]]
        for car in sorted(moved, key=lambda car: car.at == GARAGE):
            self.carry(car, places[car])
            self.pause(0.2, 0.6)
