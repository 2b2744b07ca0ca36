"""Reports whatever is not a move of the game: a fix, an undo, the line-up and a check of the board."""

from collections.abc import Sequence
from itertools import chain

from engine.board import Pieces
from engine.events import Event, find, moves
from engine.layouts import WAITING
from firmware import symbols
from firmware.controller.narration.arrangement import (
    Arrangement,
    arrangement_before,
    arrangement_of,
    differences,
    moves_to_make,
)
from firmware.controller.narration.head_starts import head_start_pages
from firmware.controller.narration.narrator import CHECK_THE_BOARD, Narrator, Report, ReportKind, ReportPicture
from firmware.controller.narration.pages import (
    Page,
    Part,
    one_to_a_part,
    parts_of,
    report_in_parts,
    say_first,
    say_last,
)
from firmware.controller.narration.pawn_pages import (
    FIXED,
    LINED_UP,
    UNDONE,
    colour_part,
    leaving_page,
    moving_page,
    parts_between,
    repair_pages,
    standing_page,
    token_pages,
)
from firmware.controller.narration.signs import say_sign_on_card, short_name, three_signs
from firmware.match.head_starts import line_up_next_race
from firmware.match.history import Match, Step
from firmware.match.numbers import after_moves
from firmware.message import message
from firmware.scene.scene import Speech
from firmware.scene.views import Consequence
from firmware.symbols import Symbol

_UNDONE_ICONS: dict[str, Symbol] = {"track": "cards", "turn": "pop", "placed": "fix", "stopped": "car"}


def fixed(narrator: Narrator, since: int, guessed: bool = False) -> Report:
    """For the steps from `since` on, of which the first is a fix. Unless it was guessed, the family placed each car."""
    match = narrator.match
    events, was = match.events_since(since), arrangement_before(match, since)
    if not find(events, "moved", "entered", "lane", "passed", "sign", "missed"):
        now = arrangement_of(match)
        return _report_fix(was, now, events, guessed, repair_pages(was.pieces, now.pieces))
    fix = _report_fix(was, _as_placed(narrator, since, was), events, guessed, ())
    played = narrator.report_pop(since)  # after the fix, the open roll had only one legal move
    sign = find(events, "sign")  # the fix has put a car on it, so there is no roll to say whose
    whose = (message("say.name", colour=sign.colour),) if sign and played.speech else ()
    return played._replace(
        earlier=fix.earlier,
        pictures=fix.pictures + played.pictures,
        speech=fix.speech + whose + played.speech,
        page_speech=fix.page_speech,
        pawns_to_move=fix.pawns_to_move + played.pawns_to_move,
        moves=fix.moves + played.moves,
        kind=ReportKind.CORRECTION,
    )


def steps_replaced(narrator: Narrator, is_undo: bool = False) -> Report:
    """For a fix that has played the latest pop again, with the true sign or the true landing; or for its undo."""
    match = narrator.match
    assert match.rewind
    was = arrangement_of(match._replace(steps=match.steps[: match.rewind.kept] + match.rewind.steps))
    now = arrangement_of(match)
    told = _sign_pages(was.pieces, now.pieces) + token_pages(was.pieces, now.pieces)
    if not is_undo:
        return _report_guess(was, now, repair_pages(was.pieces, now.pieces), told)
    first, *more = parts_between(was, now, UNDONE) or [()]
    nothing = (Page(Consequence(None, ("undo", "fix"), message("story.undone.placed"))),)
    report = report_in_parts("put-back", [told + first or nothing, *more], (message("say.put-back"),), bool(first))
    return report._replace(sounds=("undo",), kind=ReportKind.UNDO)


def moved_already(narrator: Narrator, since: int) -> Report:
    """The family has already moved another car than the box chose, but may not know what comes of that move."""
    return _report_guess(arrangement_before(narrator.match, since), arrangement_of(narrator.match), ())


def put_back(narrator: Narrator, undone: Step) -> Report:
    """A step that nobody has seen comes without its events, and leaves nothing to put back."""
    match = narrator.match
    now = arrangement_of(match)
    was = arrangement_of(line_up_next_race(match._replace(steps=(*match.steps, undone)))) if undone.events else now
    parts = parts_between(was, now, UNDONE)
    if token := find(undone.events, "token"):
        given_back = Consequence(token.colour, ("cup", "undo"), message("story.token-back"))
        parts.insert(0, (Page(given_back, (message("say.token-back"),)),))
    elif find(undone.events, "tokens"):
        parts += one_to_a_part(token_pages(was.pieces, now.pieces))
    elif joined := find(undone.events, "joined"):  # a player who had left with a token gets it back
        tokens = token_pages(was.pieces, now.pieces._replace(pawns=was.pieces.pawns))
        parts = [(leaving_page(joined.colour), *tokens)]
    has_work = bool(parts)
    if not parts or find(undone.events, "dropped"):
        parts[:1] = [(_what_was_undone(narrator, undone), *chain(*parts[:1]))]
    opening = message("say.put-back" if moves(undone.events) and not find(undone.events, "joined") else "say.undone")
    return report_in_parts("put-back", parts, (opening,), has_work)._replace(sounds=("undo",), kind=ReportKind.UNDO)


def line_up(narrator: Narrator) -> Report:
    """Every child sets out its own cars at once, so one part holds them all."""
    now = arrangement_of(narrator.match)
    brought_out = [pawn for pawn in differences(now._replace(cars=()), now) if pawn.move.end == 0]
    ahead = head_start_pages(narrator.match)
    pages: list[Page] = []
    for colour in now.pieces.colours:
        mine = [moving_page(now, pawn, LINED_UP) for pawn in brought_out if pawn.colour == colour]
        pages += mine if mine or colour in narrator.match.head_starts else colour_part(now, colour)
    speech: Speech = (message("say.line-up"),)
    if brought_out and now.numbered:
        speech += (message("say.one-on-start"),)
    elif now.board.first_out:
        speech += (message("say.each-on-start"),)
    speech += tuple(said for page in ahead for said in page.speech)
    return Report("line-up", tuple(page.picture for page in (*pages, *ahead)), speech, kind=ReportKind.LINE_UP)


def following_again(narrator: Narrator) -> Report:
    """If the tokens have ended the game, no car is left to check."""
    match = narrator.match
    if match.over and (tokens := token_pages(match.game.pieces(match.game.start), narrator.pieces)):
        return report_in_parts("following", [tokens], has_work=False)
    return report_in_parts("following", checking_parts(match), (message("say.following"),))


def add_board_check(narrator: Narrator, report: Report) -> Report:
    """Adds where every pawn stands, for when the players may have missed more than the latest change."""
    parts = parts_of(report) + checking_parts(narrator.match, report.pictures)
    if not report.pawns_to_move:
        parts[:2] = [parts[0] + parts[1]]
    checked = report_in_parts(report.name, parts)
    return checked._replace(sounds=report.sounds, pops_again=report.pops_again, kind=report.kind)


def checking_parts(match: Match, shown: Sequence[ReportPicture] = ()) -> list[Part]:
    """A part for each colour. The cars of a join that was undone come off first, unless that has just been `shown`."""
    now = arrangement_of(match)
    leaving = (leaving_page(colour) for colour in match.joins_undone if colour not in now.pieces.colours)
    first, *more = (colour_part(now, colour) for colour in now.pieces.colours)
    return [*((page,) for page in leaving if page.picture not in shown), say_first(first, CHECK_THE_BOARD), *more]


def _as_placed(narrator: Narrator, since: int, was: Arrangement) -> Arrangement:
    """As the fix left the cars, before the move that it has forced."""
    if was.numbered:
        movers = narrator.numbers.movers_in(since).items()
        placed = {(event.colour, number): moves([event])[0].end for event, number in movers if event.kind == "fixed"}
        cars = tuple(car._replace(place=placed.get((car.colour, car.number), car.place)) for car in was.cars)
    else:
        cars = after_moves(was.cars, moves(each for each in narrator.match.events_since(since) if each.kind == "fixed"))
    return was._replace(pieces=narrator.pieces, cars=cars)


def _report_fix(was: Arrangement, now: Arrangement, events: Sequence[Event], guessed: bool, repairs: Part) -> Report:
    if events[0].kind == "dropped":
        return report_in_parts("dropped", one_to_a_part((leaving_page(events[0].colour), *repairs)))
    if events[0].kind == "track":
        ready = Page(Consequence(None, ("cards", "yes"), message("story.track.ready")))
        return report_in_parts("new-track", [(ready,)], (message("say.line-up"),), has_work=False)
    if guessed:
        return _report_guess(was, now, repairs)
    placed = (standing_page(now, pawn.colour, pawn.move.end, pawn.number, FIXED) for pawn in differences(was, now))
    cars = tuple(Page(page.picture) for page in placed)  # the family has just heard where they stand
    signs = _sign_pages(was.pieces, now.pieces)
    corrected = {event.end for event in events if event.kind == "learned"}
    if signs and not find(events, "sign", "fixed", "returned") and any(car.place in corrected for car in was.cars):
        signs = say_last(signs, message("say.cars-stay"))
    return _thanks([cars + signs + token_pages(was.pieces, now.pieces) + repairs], has_work=bool(repairs))


def _report_guess(was: Arrangement, now: Arrangement, repairs: Part, first: Part = ()) -> Report:
    """The family has agreed to where the cars on a square track stand. Any other move may be news to them.

    So no part holds more than one of those.
    """
    parts, pawns, has_news = [first], moves_to_make(was, now), False
    for pawn in pawns:
        if now.board.shape == "ring" or WAITING in (pawn.move.start, pawn.move.end):
            parts += [()] if has_news else []
            has_news = True
        parts[-1] += (moving_page(now, pawn, FIXED),)
    parts[-1] += repairs
    return _thanks(parts, has_work=bool(pawns or repairs))


def _thanks(parts: Sequence[Part], has_work: bool) -> Report:
    """Says that the board is fixed, even if no page has anything to show of it."""
    shown = parts if parts[0] else [(Page(Consequence(None, ("yes",), message("story.fixed"))),)]
    return report_in_parts("fixed", shown, (message("say.fixed"),), has_work)


def _sign_pages(was: Pieces, now: Pieces) -> Part:
    return tuple(_sign_page(now, card) for card, sign in enumerate(now.signs, 1) if sign != was.signs[card - 1])


def _sign_page(pieces: Pieces, card: int) -> Page:
    picture = Consequence(None, three_signs(pieces.signs, card), short_name(pieces.signs[card - 1]))
    return Page(picture, say_sign_on_card(pieces.signs, card))


def _what_was_undone(narrator: Narrator, undone: Step) -> Page:
    """What a step did, other than to move pawns."""
    event = find(undone.events, "learned", "track", "turn", "dropped", "placed", "stopped")
    if event is None:
        die = (symbols.face(undone.face_shown),) if undone.face_shown else ()
        return Page(Consequence(narrator.match.position.turn, ("undo", *die), message("story.no-move")))
    if event.kind == "learned" and event.end:
        return _sign_page(narrator.pieces, event.end)._replace(speech=(message("say.undone-sign"),))
    caption = message(f"story.undone.{event.kind}")
    if event.kind == "dropped":
        plays_again = message("say.plays-again", colour=event.colour)
        return Page(Consequence(event.colour, ("undo", "person"), caption), (plays_again,))
    speech = (message("say.undone-track"),) if event.kind == "track" else ()
    return Page(Consequence(None, ("undo", _UNDONE_ICONS[event.kind]), caption), speech)
