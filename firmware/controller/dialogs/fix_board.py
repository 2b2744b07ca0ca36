"""Fix board and Drop out: telling the box how things really stand."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

from engine.board import Board
from engine.deck import UNKNOWN
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import track
from firmware.controller.dialogs.fix_car import Draft, fix_car, where_is
from firmware.controller.dialogs.fix_race import fix_sign, fix_tokens, with_signs_and_tokens
from firmware.controller.dialogs.likely_slips import TURNING_PAGES, Fix, LikelySlips, MoreSlips
from firmware.controller.lists import BACK, Entry, as_choices, confirm, notice, pick
from firmware.controller.narration.arrangement import arrangement_of, differences
from firmware.controller.narration.pawn_pages import Reason, moving_page
from firmware.controller.narration.signs import say_sign_on_card, short_name, three_signs
from firmware.controller.question import Dialog, OnUndo, Question, T, ask, close_after
from firmware.match.commands import AcceptTruth, FixBoard, JustPop, LayTrack, Play
from firmware.match.history import Car, Match
from firmware.match.offers import AllowedFixes
from firmware.match.perform import find_refusal
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Series

_TITLE = message("fix.title")
_DONE = message("fix.done")
_LEAVE_IT = Entry(None, "no", message("fix.cancel"))


def fix_board(
    context: Context, fixes: AllowedFixes, until_edited: Question | None = None
) -> Dialog[Fix | LayTrack | JustPop | None]:
    """Collects changes, and applies none until Done. During Just pop, Done makes the box follow the cars again.

    The question `until_edited` is asked in place of the usual one for as long as nothing has been changed.
    """
    match, follows_again = context.saved.match, bool(context.saved.just_pop)
    assert match
    recorded = arrangement_of(match)
    draft, changes, refused = Draft(recorded, recorded.cars), FixBoard(), False
    while True:
        fix = replace(changes, cars=draft.cars if follows_again else draft.cars_to_place())
        question = _first_question(match, fixes) if fix == FixBoard() else _done_question(draft, fix, fixes, refused)
        edited, refused = bool(draft.cars_to_place()) or changes != FixBoard(), False
        match (yield from _stay_open_if(edited, ask(question if edited else until_edited or question))):
            case None:
                return None
            case FixBoard() | AcceptTruth() as slip:
                return slip
            case MoreSlips() as more:
                if chosen := (yield from more.ask()):
                    return chosen
            case "track":
                return (yield from track.change_track(context, on_undo=OnUndo.PREVIOUS_QUESTION))
            case "done":
                if not (reason := find_refusal(context.saved, fix)):
                    return fix
                why = notice("refused", message("fix.refused"), message("fix.refused.why", refusal=reason))
                yield from _stay_open_if(edited, ask(why))
                refused = True
            case what:
                draft, changes = yield from _stay_open_if(edited, _edit(context, fixes, draft, changes, what))


def drop_out(fixes: AllowedFixes) -> Dialog[Play | None]:
    colour = yield pick("drop-out", message("drop.title"), _colours(fixes.drop))
    if not colour:
        return None
    sure = yield confirm("drop-sure", message("drop.sure", colour=colour), "leave", message("drop.yes"), colour)
    return Play(f"drop {colour}") if sure else None


def _stay_open_if(edited: bool, dialog: Dialog[T]) -> Dialog[T]:
    """Once something has been edited the dialog never times out, so that the edits are not lost."""
    return close_after(inf, dialog) if edited else dialog


def _first_question(match: Match, fixes: AllowedFixes) -> Question:
    entries = _entries(match.game.board, fixes)
    if fixes.track:
        entries.append(Entry("track", "cards", message("fix.track")))
    choices = LikelySlips(match).by_colour() + as_choices(_TITLE, [*entries, BACK])
    return Question(Scene("fix", choices, (_TITLE,)), animation=TURNING_PAGES)


def _done_question(draft: Draft, fix: FixBoard, fixes: AllowedFixes, refused: bool) -> Question:
    """After a refusal, the first choice is the car that is in the way, which has most likely been bumped."""
    choices = [_done_choice(draft, fix)]
    if refused and (crowded := draft.cars_sharing_a_space()):
        car = max(crowded, key=draft.recorded.cars.__contains__)
        choices.insert(0, draft.point_out(car, message("fix.in-the-way"), message("say.in-the-way", colour=car.colour)))
    more = as_choices(message("fix.more"), [*_entries(draft.recorded.board, fixes), _LEAVE_IT])
    return Question(Scene("fix", (*choices, *more)), animation=TURNING_PAGES)


def _done_choice(draft: Draft, fix: FixBoard) -> Choice:
    """Shows and says every change, each on a page of its own."""
    was = draft.recorded
    now = was._replace(cars=draft.cars, pieces=with_signs_and_tokens(was.pieces, fix))
    pawns = (moving_page(now, pawn._replace(asking=True), Reason("yes", _DONE)) for pawn in differences(was, now))
    choices = [Choice(None, *page) for page in pawns]
    signs = now.pieces.signs
    entries = [
        Entry(None, "cards", short_name(sign), row=three_signs(signs, card), speech=say_sign_on_card(signs, card))
        for card, sign in fix.cards
    ]
    for colour, count in fix.tokens:
        label, said = message(f"fix.tokens.{count}"), message(f"say.holds-{count}", colour=colour)
        entries.append(Entry(None, symbols.seat(colour), label, row=symbols.repeated("cup", count), speech=(said,)))
    if fix.turn:
        label, said = message("story.board.next", colour=fix.turn), message("say.turn", colour=fix.turn)
        entries.append(Entry(None, symbols.seat(fix.turn), label, row=("pop",), speech=(said,)))
    if not (choices or entries):
        entries.append(Entry(None, "yes", message("menu.follow")))
    choices += as_choices(_DONE, entries)
    pictures = tuple(choice.view for choice in choices if not isinstance(choice.view, Series))
    speech = (*(said for choice in choices for said in choice.speech), message("say.fix-done"))
    return Choice("done", Series(pictures) if pictures[1:] else pictures[0], speech)


def _entries(board: Board, fixes: AllowedFixes) -> list[Entry]:
    entries = [Entry("car", "car", message("fix.car"))]
    if fixes.turn:
        entries.append(Entry("turn", "pop", message("fix.turn")))
    if fixes.signs:
        entries.append(Entry("sign", symbols.sign(UNKNOWN), message("fix.sign")))
    if board.tokens_to_win:
        entries.append(Entry("tokens", "cup", message("fix.tokens")))
    return entries


def _edit(
    context: Context, fixes: AllowedFixes, draft: Draft, changes: FixBoard, what: str | Car
) -> Dialog[tuple[Draft, FixBoard]]:
    match, cars = context.saved.match, None
    assert match
    if isinstance(what, Car):
        cars = yield from where_is(draft, what, bumped=True)
    elif what == "car":
        if colour := (yield pick("fix-colour", message("fix.car.whose"), _colours(fixes.cars))):
            cars = yield from fix_car(draft, colour)
    elif what == "turn":
        colours = (*fixes.turn, context.match.position.turn) if changes.turn else fixes.turn
        if colour := (yield pick("fix-turn", message("fix.turn.whose"), _colours(colours))):
            changes = replace(changes, turn=colour if colour in fixes.turn else None)
    elif what == "sign":
        changes = yield from fix_sign(match, changes)
    else:
        racing = context.match.game.racing(context.match.position)
        if colour := (yield pick("fix-holder", message("fix.tokens.whose"), _colours(racing))):
            changes = yield from fix_tokens(match, changes, colour)
    return draft._replace(cars=cars or draft.cars), changes


def _colours(colours: Iterable[str]) -> list[Entry]:
    return [*(Entry(colour, symbols.seat(colour), message(f"colour.{colour}")) for colour in colours), BACK]
