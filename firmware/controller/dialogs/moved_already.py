"""Children move first and tell the box afterwards. If something comes between the two, the box has to ask."""

from engine.events import moves
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import reporting
from firmware.controller.dialogs.waiting import wait_for_pop
from firmware.controller.narration import narrator_for
from firmware.controller.narration.arrangement import arrangement_of
from firmware.controller.narration.narrator import LAST_MOVE, Report, say_roll
from firmware.controller.narration.pawn_pages import Reason, colour_part, moving_page
from firmware.controller.question import Animation, Dialog, OnUndo, Purpose, Question
from firmware.match.commands import AlreadyMoved
from firmware.match.history import Match
from firmware.match.numbers import number_at
from firmware.match.offers import moves_on_offer
from firmware.message import message
from firmware.pace import PAGE_SECONDS
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import PawnMove, Series

_HAS_MOVED = Reason("yes", message("story.has-moved"))


def ask_if_moved(context: Context, match: Match, first: Report | None) -> Dialog[AlreadyMoved | None]:
    """Shows a report, and then asks about the match's open choice. None means that no car has been moved."""
    if first:
        yield from reporting.earlier_parts(context, first)
        yield from wait_for_pop(context, reporting.until_done(context, first)._replace(purpose=Purpose.RESUME))
    action = yield _moved_already(match)
    return AlreadyMoved(action) if action else None


def _moved_already(match: Match) -> Question:
    """Each choice is to be held against the board. The first has the cars where they stood when the die was popped."""
    now = arrangement_of(match)
    colour, die = match.position.turn, symbols.face(match.position.face)
    not_moved, choices = [], []
    for action, events in moves_on_offer(match):
        move = moves(events)[0]
        number = number_at(now.cars, colour, move.start) if now.numbered else None
        pawn = PawnMove(move, number=number, extras=(die,), asking=True)
        page = moving_page(now, pawn, _HAS_MOVED)
        choices.append(Choice(action, page.picture, (message("say.has-moved"), *page.speech)))
        stands = move._replace(end=move.start)
        not_moved.append(pawn._replace(move=stands, reason="no", caption=message("story.not-moved")))
    where = (phrase for page in colour_part(now, colour) for phrase in page.speech)
    choices.insert(0, Choice(None, Series(tuple(not_moved)), (message("say.not-moved"), *where)))
    speech = (LAST_MOVE, *say_roll(*narrator_for(match).last_pop()), message("say.moved-already"))
    scene = Scene("moved-already", tuple(choices), speech, seat=colour)
    return Question(scene, animation=Animation((PAGE_SECONDS,)), purpose=Purpose.RESUME, on_undo=OnUndo.LEAVE)
