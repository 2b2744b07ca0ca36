"""The real pawns, each with its magnet over a reed switch that bounces."""

from collections import Counter, deque
from dataclasses import dataclass

from engine.layouts import LANE_SPACES, WAITING
from firmware.sensing.spaces import place_on, space_at

GARAGE, HAND, BESIDE = "garage", "hand", "beside"  # where a car is when it is on no switch
BOUNCES, BOUNCE_SECONDS = (0, 0, 1, 2), (0.001, 0.015)
_UNSEEN_SECONDS = 0.15


@dataclass(eq=False)
class Car:
    colour: str
    at: int | str = GARAGE


class Cars:
    def __init__(self, box, board, colours, chance):
        self.board, self._box, self._chance = board, box, chance
        self.all = [Car(colour) for colour in colours for _ in range(board.pawns_each)]
        self.moved_at = box.now
        self._earlier = deque(maxlen=8)  # where the cars were, each until a time

    def on(self, space):
        return next((car for car in self.all if car.at == space), None)

    def find(self, colour, place):
        wanted = GARAGE if place == WAITING else space_at(self.board, colour, place)
        found = [car for car in self.all if (car.colour, car.at) == (colour, wanted)]
        if not found and self.is_any_lane_space(place):
            found = [car for car in self.all if car.colour == colour and car.at in self._lane(colour)]
        return found[0]

    def space_for(self, colour, place):
        if place == WAITING:
            return GARAGE
        if self.is_any_lane_space(place):
            return self._chance.choice([space for space in self._lane(colour) if not self.on(space)])
        return space_at(self.board, colour, place)

    def is_any_lane_space(self, place):
        return self.board.any_lane_space and isinstance(place, int) and place >= len(self.board.track)

    def put(self, car, at, overlap=0):
        """A car that slides closes the next switch for a while before its own opens."""
        if (car.at, at) == (GARAGE, HAND):  # it has made no move until it is set down
            return
        assert isinstance(at, str) or self.on(at) in (None, car)
        self._earlier.append((self._box.now, [Car(each.colour, each.at) for each in self.all]))
        before, car.at = self._box.chip.magnets, at
        after = frozenset(each.at for each in self.all if isinstance(each.at, int))
        self.moved_at = self._box.now
        if overlap:
            self._change(before, before | after)
            self._box.wait(overlap)
            before |= after
        self._change(before, after)

    def stand_as(self, pawns):
        return not self.out_of_place(pawns)

    def have_just_stood_as(self, pawns):
        """A hand may have begun something else, too lately for two scans to have seen it."""
        lately = [cars for until, cars in self._earlier if until > self._box.now - _UNSEEN_SECONDS]
        return any(not self.out_of_place(pawns, cars) for cars in (self.all, *lately))

    def out_of_place(self, pawns, cars=None):
        wanted, found = Counter(self._named(*pawn) for pawn in pawns), []
        for car in cars or self.all:
            named = self._named(car.colour, self.place_of(car))
            wanted[named] -= 1
            found += [car] * (wanted[named] < 0)
        return found

    def unfilled(self, pawns):
        """The pawns that no car stands for."""
        real = Counter(self._named(car.colour, self.place_of(car)) for car in self.all)
        found = []
        for pawn in pawns:
            real[self._named(*pawn)] -= 1
            found += [pawn] * (real[self._named(*pawn)] < 0)
        return found

    def place_of(self, car):
        if isinstance(car.at, str):
            return WAITING if car.at == GARAGE else None
        return place_on(self.board, car.colour, car.at)

    def _named(self, colour, place):
        return colour, "lane" if self.is_any_lane_space(place) else place

    def _lane(self, colour):
        first = space_at(self.board, colour, len(self.board.track))
        return range(first, first + LANE_SPACES)

    def _change(self, before, after):
        for magnets in (after, before) * self._chance.choice(BOUNCES) * (before != after):
            self._box.chip.magnets = magnets
            self._box.wait(self._chance.uniform(*BOUNCE_SECONDS))
        self._box.chip.magnets = after
