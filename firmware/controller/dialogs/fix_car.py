"""Asks where a car really stands. The answer is every car with that one moved, or None for going back."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.board import Board, Pawn, Pieces
from engine.events import Move
from engine.layouts import WAITING
from firmware import symbols
from firmware.controller.lists import BACK, Entry, as_choices, pick
from firmware.controller.narration.narrator import car_numbers, place_name
from firmware.controller.narration.places import spoken_place, where_they_stand
from firmware.controller.narration.signs import spoken_sign
from firmware.controller.question import Dialog, Question
from firmware.match.fixes import park_cars
from firmware.match.history import Car, Match
from firmware.match.numbers import Cars, cars_of
from firmware.message import message
from firmware.scene.scene import Choice, Scene, Speech
from firmware.scene.views import MapQuestion, Story

_WHERE = message("fix.car.where")


class Draft(NamedTuple):
    """The cars as the family has placed them so far. They need not be a legal position."""

    board: Board
    recorded_pieces: Pieces
    recorded_cars: Cars
    cars: Cars
    numbered: bool

    def map_question(self, story: Story) -> MapQuestion:
        pieces = self.recorded_pieces._replace(pawns=tuple(Pawn(car.colour, car.place) for car in self.cars))
        return MapQuestion(story._replace(numbers=car_numbers(self.cars) if self.numbered else ()), pieces)

    def moved(self) -> tuple[Pawn, ...]:
        """The pawns that stand where the box does not have them."""
        if self.numbered:
            return tuple(Pawn(car.colour, car.place) for car in self.cars if car not in self.recorded_cars)
        return tuple(Counter(Pawn(car.colour, car.place) for car in self.cars) - Counter(self.recorded_pieces.pawns))

    def cars_to_place(self) -> Cars:
        """A fix places whole colours, so these are all the cars of each colour in which a car has moved."""
        colours = {pawn.colour for pawn in self.moved()}
        return tuple(car for car in self.cars if car.colour in colours)

    def spoken(self) -> Speech:
        """Says where those cars stand."""
        return where_they_stand(self.board, self.cars_to_place(), self.numbered)

    def cars_sharing_a_space(self) -> list[Car]:
        """Cars that share a space which holds only one."""
        out = [car for car in self.cars if car.place != WAITING and not self.recorded_pieces.signs]
        points = [self.board.space(car.colour, car.place).point for car in out]
        return [car for car, point in zip(out, points, strict=True) if points.count(point) > 1]


def draft_of(match: Match) -> Draft:
    cars = cars_of(match)
    return Draft(match.game.board, match.pieces, cars, cars, match.numbered)


def fix_car(draft: Draft, colour: str) -> Dialog[Cars | None]:
    car = yield from _which_car(draft, colour)
    return (yield from where_is(draft, car))


def where_is(draft: Draft, car: Car, bumped: bool = False) -> Dialog[Cars | None]:
    ways = [way for way in _directions(draft, car) if way.value]
    if bumped:
        ways.sort(key=lambda way: way.icon != "garage")
    ends = yield pick("fix-way", _WHERE, [*ways, BACK], car.colour)
    end = (yield from _which_place(draft, car, ends)) if ends else None
    if end is None:
        return None
    return park_cars(draft.board, tuple(car._replace(place=end) if each == car else each for each in draft.cars))


def _which_car(draft: Draft, colour: str) -> Dialog[Car]:
    """Plain pawns that cannot be told apart, such as two that are waiting, are offered only once."""
    choices = {}
    for car in sorted((car for car in draft.cars if car.colour == colour), key=lambda car: -car.place):
        lines = (place_name(draft.board, colour, car.place),)
        story = Story(message("fix.car.which"), colour, icon="car", lines=lines, lit=(Pawn(colour, car.place),))
        speech: Speech = (spoken_place(draft.board, colour, car.place, "on"),)
        if draft.numbered:
            story = story._replace(icon=symbols.car(car.number), lines=(message(f"story.car.{car.number}"), *lines))
            speech = (message(f"say.car-{car.number}"), *speech)
        choices[story.lines] = Choice(car, draft.map_question(story), speech)
    if len(choices) == 1:
        return car
    chosen: Car = yield Question(Scene("fix-which", tuple(choices.values()), (message("say.which-car"),), seat=colour))
    return chosen


def _directions(draft: Draft, car: Car) -> Iterator[Entry]:
    """Each entry's value lists the places in that direction, with the likeliest first."""
    board, start = draft.board, car.place
    onward = range(start + 1, board.distinct_places.stop)
    backward = range(board.distinct_place(start) - 1, -1, -1)
    waiting = tuple(board.places_of(car.colour, "waiting"))
    lane = tuple(place for place in reversed(board.lane) if place in board.distinct_places)
    yield Entry(onward, "move", message("fix.car.further-on"))
    yield Entry(backward, "back", message("fix.car.further-back"))
    if start not in waiting:
        yield Entry(waiting, "garage", message("fix.car.waiting"))
    if start not in board.lane:
        yield Entry(lane, "lane", message("fix.car.in-lane"))


def _which_place(draft: Draft, car: Car, ends: range | tuple[int, ...]) -> Dialog[int | None]:
    if len(ends) == 1 and not draft.recorded_pieces.signs:  # a sign card is always shown, to be compared
        return ends[0]
    choices = tuple(_place_choice(draft, car, end) for end in ends)
    end: int | None = yield Question(
        Scene("fix-where", choices + as_choices(_WHERE, [BACK]), (_WHERE,), seat=car.colour)
    )
    return end


def _place_choice(draft: Draft, car: Car, end: int) -> Choice:
    board, signs, (colour, _, start) = draft.board, draft.recorded_pieces.signs, car
    lines, speech = [place_name(board, colour, end)], [spoken_place(board, colour, end, "on")]
    can_count = not any(place == WAITING or board.is_anywhere_in_lane(place) for place in (start, end))
    if can_count and not signs:
        way, count = "on" if end > start else "back", abs(end - start)
        lines.append(message(f"fix.car.spaces-{way}", count=count))
        speech.insert(0, message(f"say.spaces-{way}", count=count))
    if signs and end:
        speech.append(spoken_sign(signs[end - 1]))
    centre = symbols.sign(signs[end - 1]) if signs and end else None
    others = tuple(each for each in draft.cars if each != car)
    move = Move(colour, start, park_cars(board, (*others, car._replace(place=end)))[-1].place)
    story = Story(message("fix.car.here"), colour, icon="fix", lines=tuple(lines), moves=(move,), centre=centre)
    return Choice(end, draft.map_question(story), tuple(speech))
