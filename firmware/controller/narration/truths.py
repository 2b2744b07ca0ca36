"""Shows and says, as a question, what may really have happened on the board."""

from engine.events import find
from firmware.controller.narration.arrangement import Arrangement, differences
from firmware.controller.narration.lap import pawn_move, say_what_it_would_do
from firmware.controller.narration.pages import Page, Part, say_first
from firmware.controller.narration.pawn_pages import Reason, asking_page, moving_page, standing_page
from firmware.match.history import Car
from firmware.match.slips import Slip
from firmware.match.truths import Truth
from firmware.message import message
from firmware.places import say_place
from firmware.scene.views import PawnMove
from firmware.symbols import Symbol

_DENIED: dict[str, tuple[Symbol, ...]] = {"no-bump": ("no", "bump"), "before-lane": ("no", "lane")}


def truth_page(now: Arrangement, truth: Truth) -> Page:
    """The die is left out, since the way that the pawn went is not what the die showed."""
    colour, _, end = truth.move
    reason, asked = Reason("query", message(f"story.truth.{truth.kind}")), message(f"say.truth.{truth.kind}")
    if now.board.shape == "ring":
        picture = PawnMove(truth.move, extras=("cup",) if find(truth.events, "token") else ())
        speech = say_place("on", now.board, colour, end, now.pieces.signs) if end in now.board.places else ()
        speech += (message("say.land.finish"),) if picture.extras else ()
    elif find(truth.events, "moved", "lane", "entered"):
        picture = pawn_move(now.board, "", truth.events, (), truth.number)
        speech = (*say_place("on", now.board, colour, end, ()), *say_what_it_would_do(truth.events))
    else:
        picture = PawnMove(truth.move, number=truth.number)
        speech = (message("say.name", colour=colour), *standing_page(now, colour, end, truth.number, reason).speech)
    extras = _DENIED.get(truth.kind, picture.extras)
    symbol = None if truth.kind in _DENIED else reason.symbol
    return Page(picture._replace(reason=symbol, caption=reason.caption, extras=extras, asking=True), (asked, *speech))


def shared_pawn_page(now: Arrangement, car: Car) -> Page:
    """Asks only whether a pawn stands there. How it got there is asked next."""
    picture, speech = asking_page(now, car, message("fix.car.here"))
    assert isinstance(picture, PawnMove)
    leads_on = picture._replace(extras=("list",))  # or it could look like a 1 that was counted one short
    return Page(leads_on, (message("say.name", colour=car.colour), *speech, message("say.here")))


def slip_part(recorded: Arrangement, slip: Slip, agreed: Car | None) -> Part:
    """Each pawn that would stand elsewhere, from where the box has it.

    The one that was really moved comes first, and one whose place has been agreed comes last.
    """

    def order(pawn: PawnMove) -> tuple[bool, ...]:
        colour, start, end = pawn.move
        return agreed == (colour, pawn.number or 0, end), colour != slip.colour, end < start

    now, reason = recorded._replace(cars=slip.cars), Reason("query", message(f"story.truth.{slip.kind}"))
    pawns = sorted(differences(recorded, now), key=order)
    pages = tuple(moving_page(now, pawn._replace(asking=True), reason) for pawn in pawns)
    if slip.kind == "other-car":
        return say_first(pages, message("say.other-car", colour=slip.colour))
    return say_first(pages, message(f"say.truth.{slip.kind}"))
