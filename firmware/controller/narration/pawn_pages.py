"""The pages about one player's pieces: where a pawn stands or must be put, and what else the player holds.

Places are always named, never counted from the last one, so following a page twice does no harm.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.board import Pieces
from engine.events import Move
from engine.layouts import WAITING
from firmware import symbols
from firmware.controller.narration.arrangement import Arrangement, moves_to_make
from firmware.controller.narration.pages import Page, Part, one_to_a_part, say_first
from firmware.match.history import Car
from firmware.message import Message, message
from firmware.places import Way, say_place
from firmware.scene.scene import Speech
from firmware.scene.views import Consequence, PawnMove
from firmware.symbols import Symbol

_GUIDO = symbols.sign("guido")
_MOST_CARS_DRAWN = 3  # more would be too small to make out, so the place alone then stands for all of them


class Reason(NamedTuple):
    """Why a pawn is shown."""

    symbol: Symbol | None
    caption: Message


UNDONE = Reason("undo", message("story.undo"))
FIXED = Reason("yes", message("story.fixed"))
RECALLED = Reason("query", message("story.done"))
CHECKED = Reason("lens", message("story.check"))
LINED_UP = Reason(None, message("story.line-up"))


def moving_page(now: Arrangement, pawn: PawnMove, reason: Reason) -> Page:
    """A car is known by its sticker, or else by where it comes from. On a ring each colour has only one."""
    colour, start, end = pawn.move
    which = _say_number(pawn.number)
    if not which and now.board.shape != "ring":
        which = _say_place("from", now, colour, start)
    speech = (message("say.name", colour=colour), *which, *_say_place("to", now, colour, end))
    return Page(pawn._replace(reason=reason.symbol, caption=reason.caption), speech)


def standing_page(now: Arrangement, colour: str, place: int, number: int | None, reason: Reason) -> Page:
    pawn = PawnMove(Move(colour, place, place), reason.symbol, number, caption=reason.caption)
    return Page(pawn, (*_say_number(number), *_say_place("on", now, colour, place)))


def asking_page(now: Arrangement, car: Car, caption: Message) -> Page:
    """A car where it stands, as something that may be picked."""
    picture, speech = standing_page(now, car.colour, car.place, now.sticker(car), Reason("query", caption))
    assert isinstance(picture, PawnMove)
    return Page(picture._replace(asking=True), speech)


def parts_between(was: Arrangement, now: Arrangement, reason: Reason) -> list[Part]:
    """A part for each pawn that stands otherwise than it did, in the order in which they can be moved."""
    parts, repairs = [], {page.picture.colour: page for page in repair_pages(was.pieces, now.pieces)}
    for pawn in moves_to_make(was, now):
        beside = (repairs.pop(pawn.colour),) if pawn.colour in repairs else ()
        parts.append((moving_page(now, pawn, reason), *beside))
    return parts + one_to_a_part(repairs.values())


def colour_part(now: Arrangement, colour: str) -> Part:
    """All that one colour has on the board, from the front. The cars that share a place are counted."""
    mine = sorted((car for car in now.cars if car.colour == colour), key=lambda car: -car.place)
    in_lane = [car for car in mine if now.board.is_anywhere_in_lane(car.place) and not now.numbered]
    waiting = [car for car in mine if car.place == WAITING]
    pages = [_counted_page(colour, symbols.repeated("car", len(in_lane)), "lane", "cars-in-lane")] if in_lane else []
    for car in mine:
        if car not in (*in_lane, *waiting):
            pages.append(standing_page(now, colour, car.place, now.sticker(car), CHECKED))
    if waiting:
        cars: list[Symbol] = [symbols.car(car.number) if now.numbered else "car" for car in waiting]
        pages.append(_counted_page(colour, cars, "garage", "cars-waiting"))
    if colour in now.pieces.repairing:
        pages.append(Page(_beside_the_sign(colour), (message("say.on.beside"),)))
    if count := now.pieces.tokens.count(colour):
        pages.append(Page(_tokens_held(colour, count), (message("say.tokens", count=count),)))
    return say_first(tuple(pages), message("say.cars", colour=colour))


def repair_pages(was: Pieces, now: Pieces) -> Part:
    """The cars that must be stood beside Guido's sign, or back on it."""
    pages = []
    for colour in now.colours:
        has_moved, name = was.places(colour) != now.places(colour), message("say.name", colour=colour)
        if colour in now.repairing and (has_moved or colour not in was.repairing):
            pages.append(Page(_beside_the_sign(colour), (name, message("say.beside"))))
        elif colour in was.repairing and colour not in now.repairing and not has_moved:
            onto_the_sign = Consequence(colour, (_GUIDO, "undo"), message("story.put-it-back"))
            pages.append(Page(onto_the_sign, (name, message("say.on-sign"))))
    return tuple(pages)


def token_pages(was: Pieces, now: Pieces) -> Part:
    """Each player who holds more tokens than before, or fewer."""
    counts = {colour: now.tokens.count(colour) for colour in now.colours}
    return tuple(
        Page(_tokens_held(colour, count), (message(f"say.holds-{count}", colour=colour),))
        for colour, count in counts.items()
        if count != was.tokens.count(colour)
    )


def joining_page(colour: str) -> Page:
    joins = Consequence(colour, ("new", "car"), message("story.joins"))
    return Page(joins, (message("say.joins", colour=colour),))


def leaving_page(colour: str) -> Page:
    leaves = Consequence(colour, ("car", "leave"), message("story.left.cars-off"))
    return Page(leaves, (message("say.dropped", colour=colour),))


def _beside_the_sign(colour: str) -> Consequence:
    return Consequence(colour, (_GUIDO, "leave"), message("story.beside-sign"))


def _tokens_held(colour: str, count: int) -> Consequence:
    return Consequence(colour, symbols.repeated("cup", count) or ("cup", "no"), message(f"fix.tokens.{count}"))


def _counted_page(colour: str, cars: Sequence[Symbol], place: Symbol, key: str) -> Page:
    shown = (*cars, place) if len(cars) <= _MOST_CARS_DRAWN else (place,)
    picture = Consequence(colour, shown, message(f"story.{key}", count=len(cars)))
    return Page(picture, (message(f"say.{key}", count=len(cars)),))


def _say_number(number: int | None) -> Speech:
    return (message(f"say.car-{number}"),) if number else ()


def _say_place(way: Way, now: Arrangement, colour: str, place: int) -> Speech:
    return say_place(way, now.board, colour, place, now.pieces.signs)
