"""The page's Fix: the likely slips for it to offer, and what it sends at Done."""

from typing import Any

from engine.events import moves_between
from engine.game import whole_number
from firmware.match.commands import FixBoard
from firmware.match.fixes import numbered
from firmware.match.history import Match
from firmware.match.numbers import cars_of
from firmware.match.saved import Snapshot
from firmware.match.slips import Slip, slips
from firmware.message import message
from firmware.scene.game_state import Player
from firmware.web import guard
from firmware.web.boards import Json, as_offered
from firmware.web.limits import Refusal
from firmware.web.words import place_name, who
from firmware.wording import words


def fix(body: dict[str, Any]) -> FixBoard:
    places = body.get("places", {})
    if not (isinstance(places, dict) and all(colour.isalpha() and _are_places(places[colour]) for colour in places)):
        raise Refusal(400, "places must give each colour a list of whole numbers")
    cards = tuple((whole_number(card), sign) for card, sign in guard.named_texts(body, "cards").items())
    turn = guard.text(body, "turn") if "turn" in body else ""
    return FixBoard(numbered(places), turn or None, cards)


def _are_places(value: object) -> bool:
    return isinstance(value, list) and all(type(place) is int for place in value)


def offers(snapshot: Snapshot) -> Json:
    match = snapshot.saved.in_play
    likely = [_offer(match, slip) for slip in slips(match)] if match and not match.over else []
    return {"stamp": snapshot.stamp, "offers": likely}


def _offer(match: Match, slip: Slip) -> Json:
    board, shifts = match.game.board, _shifts(match, slip)
    for shift in shifts:
        shift["to"] = as_offered(board, shift["to"])
    changes = tuple(
        message("page.slip.car", colour=shift["colour"], where=place_name(board, shift["colour"], shift["to"], "on"))
        for shift in shifts
    )
    name = who(Player(slip.colour, match.names.get(slip.colour), match.drivers.get(slip.colour)))
    return {"colour": slip.colour, "label": words("page.slip", name=name, changes=changes), "shifts": shifts}


def _shifts(match: Match, slip: Slip) -> list[Json]:
    """Each car that the box has elsewhere."""
    if match.numbered:
        pairs = zip(cars_of(match), slip.cars, strict=True)
        return [
            {"colour": was.colour, "number": was.number, "at": was.place, "to": now.place}
            for was, now in pairs
            if was != now
        ]
    pieces = match.pieces
    places = {colour: [car.place for car in slip.cars if car.colour == colour] for colour in pieces.colours}
    moved = [move for colour in places for move in moves_between(colour, pieces.places(colour), places[colour])]
    return [{"colour": colour, "at": start, "to": end} for colour, start, end in moved]
