"""Reports a latecomer's line-up, and a seat that has changed hands."""

from engine.rules import LEVELS, LITTLE
from firmware import symbols
from firmware.controller.narration.arrangement import arrangement_before, arrangement_of, differences
from firmware.controller.narration.pages import Page, Part, say_last
from firmware.controller.narration.pawn_pages import LINED_UP, joining_page, moving_page, standing_page, token_pages
from firmware.match.history import Match
from firmware.match.set_up import PERSON, sitter_name
from firmware.message import message
from firmware.scene.views import Consequence
from firmware.symbols import Symbol


def line_up_parts(match: Match, since: int, others_in_place: bool) -> list[Part]:
    """For the join at that step. All of the cars go into the starting area, and then each goes to its place."""
    colour, was, now = match.steps[since].events[0].colour, arrangement_before(match, since), arrangement_of(match)
    pages = [moving_page(now, pawn, LINED_UP) for pawn in differences(was, now)]
    welcome = (joining_page(colour),)
    if now.board.shape != "ring":
        garage = Consequence(colour, ("car", "garage"), message("story.all-cars"))
        return [(*welcome, Page(garage, (message("say.cars-on"),)), *pages[:1]), *((page,) for page in pages[1:])]
    [card] = now.pieces.places(colour)
    car = (*pages,) or (standing_page(now, colour, card, None, LINED_UP),)
    if card and others_in_place:  # on an unknown track, this is much easier than a count from the line
        last = next(pawn.colour for pawn in now.pieces.pawns if pawn.place == card + 1)
        car = say_last(car, message("say.card-count", count=1), message("say.before.car", colour=last))
    return [welcome + car + token_pages(was.pieces, now.pieces)]


def sitter_page(colour: str, driver: str | None) -> Page:
    """Who plays that colour."""
    kind = driver or PERSON
    if kind not in LEVELS:
        picture = Consequence(colour, ("child" if kind == LITTLE else "person",), sitter_name(kind))
        return Page(picture, (message(f"say.seat.{kind}", colour=colour),))
    shown: tuple[Symbol, ...] = ("robot", *symbols.repeated("bolt", LEVELS.index(kind) + 1))
    picture = Consequence(colour, shown, sitter_name(kind))
    return Page(picture, (message("say.seat.robot", colour=colour), sitter_name(kind)))
