"""Gives each car an id for the page to refer to it by, and a spot to be drawn on."""

from collections.abc import Mapping

from engine.board import Pawn, Pieces
from firmware.match.fixes import number_cars
from firmware.match.history import Car
from firmware.scene.game_state import GameState
from firmware.web.boards import Drawing, Spot


def cars_by_id(game_state: GameState) -> dict[str, Car]:
    """Each colour's cars, from the front. A car keeps its id until the game moves it."""
    pieces, cars = game_state.pieces, {}
    every_car = game_state.cars or number_cars({colour: pieces.places(colour)[::-1] for colour in pieces.colours})
    for colour in pieces.colours:
        own = [car for car in every_car if car.colour == colour]
        for car in sorted(own, key=lambda car: -car.place):
            # A plain pawn's number changes when another passes it, so count only the pawns that share its place.
            later_here = sum(other.place == car.place and other.number > car.number for other in own)
            cars[f"{colour} {car.place} {car.number if game_state.cars else later_here}"] = car
    return cars


def spots_by_id(drawing: Drawing, cars: Mapping[str, Car]) -> dict[str, Spot]:
    from_the_back = sorted(cars, key=lambda car_id: (cars[car_id].place, -cars[car_id].number))
    pieces = Pieces(tuple(Pawn(cars[car_id].colour, cars[car_id].place) for car_id in from_the_back))
    spots = {colour: iter(drawing.cars(pieces, colour)) for colour in pieces.colours}
    return {car_id: next(spots[cars[car_id].colour])[1] for car_id in from_the_back}
