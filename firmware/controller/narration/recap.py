"""After power-on, the box cannot know whether its last change was made on the board. So it shows that change again."""

from engine.events import find
from engine.layouts import WAITING
from firmware import symbols
from firmware.controller.narration import changes
from firmware.controller.narration.arrangement import arrangement_before, arrangement_of
from firmware.controller.narration.head_starts import head_start_pages
from firmware.controller.narration.narrator import LAST_MOVE, Narrator, Report, say_roll
from firmware.controller.narration.pages import Page, Part, one_to_a_part, report_in_parts, say_last
from firmware.controller.narration.pawn_pages import (
    RECALLED,
    colour_part,
    joining_page,
    leaving_page,
    parts_between,
    token_pages,
)
from firmware.match.history import Match
from firmware.match.just_pop import has_just_ended
from firmware.message import message
from firmware.scene.views import Consequence, PawnMove


def recap(narrator: Narrator) -> Report:
    match = narrator.match
    if match.checking_board:
        return report_in_parts("recap", changes.checking_parts(match))
    if match.rewind:
        kept, steps = match.rewind
        report = changes.put_back(narrator, steps[0]) if kept == len(match.steps) else changes.steps_replaced(narrator)
        return changes.add_board_check(narrator, report._replace(sounds=()))
    if not match.can_undo:
        return changes.line_up(narrator)
    if has_just_ended(match):
        return changes.following_again(narrator)
    if any(step.is_fix for step in match.without_next_head_starts().steps[match.last_pop() :]):
        return _recall_fix(match)
    return recall_pop(narrator)


def _recall_fix(match: Match) -> Report:
    """The board has been out of step, and the box cannot tell how far the players got. So every pawn is checked."""
    was, now = arrangement_before(match, match.last_pop()), arrangement_of(match)
    events = match.events_since(match.last_pop())
    came_or_went = dict.fromkeys(event.colour for event in events if event.kind in ("joined", "dropped"))
    seats = ((joining_page if colour in now.pieces.colours else leaving_page)(colour) for colour in came_or_went)
    lost_tokens = (page for page in token_pages(was.pieces, now.pieces) if page.picture.colour not in now.pieces.tokens)
    return report_in_parts("recap", [*one_to_a_part((*seats, *lost_tokens)), *changes.checking_parts(match)])


def recall_pop(narrator: Narrator) -> Report:
    """The latest pop's moves, told so that it does no harm if they have been made."""
    was, now = arrangement_before(narrator.match, narrator.match.last_pop()), arrangement_of(narrator.match)
    colour, face = narrator.last_pop()
    events, opening = narrator.match.events_since(narrator.match.last_pop()), (LAST_MOVE, *say_roll(colour, face))
    roll = Page(Consequence(colour, (symbols.face(face), "query"), message("story.done.last-move")))
    if find(events, "token"):
        ahead = () if narrator.match.over else head_start_pages(narrator.match)
        parts = [(roll, *_race_won(colour, goes_on=bool(find(events, "returned"))), *ahead)]
    else:
        parts = [tuple(_with_die(page, colour, face) for page in part) for part in parts_between(was, now, RECALLED)]
        if was.pieces.places(colour) == now.pieces.places(colour) and find(events, "detour"):
            parts.insert(0, colour_part(now, colour))  # road works have sent the car back to where it set out
    if not parts:
        return report_in_parts("recap", [(roll,)], opening, has_work=False)
    return report_in_parts("recap", [*parts[:-1], say_last(parts[-1], message("say.was-made"))], opening)


def _race_won(colour: str, goes_on: bool) -> Part:
    token = Page(Consequence(colour, ("cup",), message("story.take-token")), (message("say.race", colour=colour),))
    to_the_line = Consequence(None, ("lane", "back", "car"), message("story.go-to-start"))
    return (token, Page(to_the_line, (message("say.to-start"),))) if goes_on else (token,)


def _with_die(page: Page, popper: str, face: str) -> Page:
    """The die is shown only beside the pawn of the player who popped it."""
    pawn = page.picture
    if isinstance(pawn, PawnMove) and pawn.colour == popper and pawn.move.end != WAITING:
        return page._replace(picture=pawn._replace(extras=(symbols.face(face),)))
    return page
