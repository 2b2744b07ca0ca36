"""Fix board and Drop out: telling the box how things really stand."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

from engine.board import Pawn
from engine.deck import CARDS, UNKNOWN
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import track
from firmware.controller.dialogs.fix_car import Draft, draft_of, fix_car, where_is
from firmware.controller.dialogs.likely_slips import likely_slips
from firmware.controller.lists import BACK, Entry, as_choices, confirm, notice, pick
from firmware.controller.narration.signs import spoken_card
from firmware.controller.question import Dialog, OnUndo, Question, T, ask, close_after
from firmware.match.commands import FixBoard, JustPop, LayTrack, Play
from firmware.match.history import Car, Match
from firmware.match.offers import AllowedFixes
from firmware.match.perform import find_refusal
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import MapQuestion, Story

_RECENT_CARDS = 4
_TITLE = message("fix.title")
_LEAVE_IT = Entry(None, "no", message("fix.cancel"))


def fix_board(context: Context, fixes: AllowedFixes) -> Dialog[FixBoard | LayTrack | JustPop | None]:
    """Collects changes, and applies none until Done. During Just pop, Done makes the box follow the cars again."""
    match, follows_again = context.saved.match, bool(context.saved.just_pop)
    assert match
    draft, changes, refused = draft_of(match), FixBoard(), False
    while True:
        fix = replace(changes, cars=draft.cars if follows_again else draft.cars_to_place())
        question = _first_question(match, fixes) if fix == FixBoard() else _done_question(draft, fixes, refused)
        edited, refused = bool(draft.moved()) or changes != FixBoard(), False
        match (yield from _stay_open_if(edited, ask(question))):
            case None:
                return None
            case FixBoard() as slip:
                return slip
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
    entries = _entries(fixes)
    if fixes.track:
        entries.append(Entry("track", "cards", message("fix.track")))
    return Question(Scene("fix", likely_slips(match) + as_choices(_TITLE, [*entries, BACK]), (_TITLE,)))


def _done_question(draft: Draft, fixes: AllowedFixes, refused: bool) -> Question:
    """After a refusal, the first choice is the car that is in the way, which has most likely been bumped."""
    story = Story(message("fix.done"), icon="yes", lines=(message("map.like-yours"),), lit=draft.moved())
    choices = [Choice("done", draft.map_question(story), (*draft.spoken(), message("say.fix-done")))]
    if refused and (crowded := draft.cars_sharing_a_space()):
        car = max(crowded, key=draft.recorded_cars.__contains__)
        story = Story(message("fix.in-the-way"), car.colour, icon="car", lit=(Pawn(car.colour, car.place),))
        story = story._replace(lines=(message("fix.in-the-way.move"),))
        choices.insert(0, Choice(car, draft.map_question(story), (message("say.in-the-way", colour=car.colour),)))
    return Question(Scene("fix", (*choices, *as_choices(message("fix.more"), [*_entries(fixes), _LEAVE_IT]))))


def _entries(fixes: AllowedFixes) -> list[Entry]:
    entries = [Entry("car", "car", message("fix.car")), Entry("turn", "pop", message("fix.turn"))]
    return [*entries, Entry("sign", symbols.sign(UNKNOWN), message("fix.sign"))] if fixes.signs else entries


def _edit(
    context: Context, fixes: AllowedFixes, draft: Draft, changes: FixBoard, what: str | Car
) -> Dialog[tuple[Draft, FixBoard]]:
    cars = None
    if isinstance(what, Car):
        cars = yield from where_is(draft, what, bumped=True)
    elif what == "car":
        if colour := (yield pick("fix-colour", message("fix.car.whose"), _colours(fixes.cars))):
            cars = yield from fix_car(draft, colour)
    elif what == "turn":
        colours = (*fixes.turn, context.match.position.turn) if changes.turn else fixes.turn
        if colour := (yield pick("fix-turn", message("fix.turn.whose"), _colours(colours))):
            changes = replace(changes, turn=colour if colour in fixes.turn else None)
    elif card := (yield from _which_card(context)):
        changes = replace(changes, cards=(*changes.cards, (card, (yield from track.ask_card(card)))))
    return draft._replace(cars=cars or draft.cars), changes


def _colours(colours: Iterable[str]) -> list[Entry]:
    return [*(Entry(colour, symbols.seat(colour), message(f"colour.{colour}")) for colour in colours), BACK]


def _which_card(context: Context) -> Dialog[int | None]:
    """Offers the cards that were met last first, as those are the likeliest to be wrong."""
    pieces, events = context.match.pieces, context.match.events_since(0)
    met = dict.fromkeys(event.end for event in reversed(events) if event.kind in ("learned", "sign") and event.end)
    choices = []
    for card in dict.fromkeys([*list(met)[:_RECENT_CARDS], *range(1, CARDS + 1)]):
        name, sign = message("story.place.card", number=card), symbols.sign(pieces.signs[card - 1])
        story = Story(message("fix.sign.wrong"), icon="cards", lines=(name,), centre=sign)
        choices.append(Choice(card, MapQuestion(story, pieces), spoken_card(card, pieces.signs[card - 1])))
    title = message("fix.sign.which")
    chosen: int | None = yield Question(Scene("fix-card", (*choices, *as_choices(title, [BACK])), (title,)))
    return chosen
