"""Fix board and Drop out: telling the box how things really stand."""

from collections.abc import Iterable
from dataclasses import replace

from engine.board import Pawn
from engine.deck import CARDS, UNKNOWN
from firmware.match.commands import JustPop, Lay, Mend, Play
from firmware.match.mending import of_changed_colours
from firmware.match.numbers import Car, Cars, cars_of
from firmware.match.offers import Mends
from firmware.match.perform import why_not
from firmware.match.slips import Slip, slips
from firmware.message import message
from firmware.scene import symbols
from firmware.scene.scene import Choice, Scene
from firmware.scene.symbols import Symbol
from firmware.scene.views import Asking, Story
from firmware.table.dialogs import track
from firmware.table.dialogs.fix_car import Sketch, fix_car, where_is
from firmware.table.question import (
    BACK,
    Context,
    Dialog,
    Entry,
    Question,
    T,
    ask,
    closing,
    confirm,
    listed,
    notice,
    pick,
)

_RECENT_CARDS = 4
_TITLE = message("fix.title")
_LEAVE_IT = Entry(None, "no", message("fix.cancel"))


def fix_board(context: Context, mends: Mends) -> Dialog[Mend | Lay | JustPop | None]:
    """Stays open until Done, and changes nothing before. While the box just pops, Done has it follow the cars again."""
    match, follows_again = context.saved.match, bool(context.saved.just_pop)
    assert match
    were = cars_of(match)
    sketch, told = Sketch(match.game.board, match.pieces, were, match.numbered), Mend()
    refused = False
    while True:
        mend = replace(told, cars=sketch.cars if follows_again else of_changed_colours(sketch.cars, were))
        question = _first_offers(sketch, slips(match), mends) if mend == Mend() else _done(sketch, were, mends, refused)
        edited, refused = (sketch.cars, told) != (were, Mend()), False
        match (yield from _open_if(edited, ask(question))):
            case None:
                return None
            case Slip(cars=cars):
                return Mend(of_changed_colours(cars, were), guessed=True)
            case "track":
                return (yield from track.change_track(context, rewinds=True))
            case "done":
                if not (reason := why_not(context.saved, mend)):
                    return mend
                why = notice("refused", message("fix.refused"), message("fix.refused.why", refusal=reason))
                yield from _open_if(edited, ask(why))
                refused = True
            case what:
                sketch, told = yield from _open_if(edited, _edit(context, mends, sketch, told, what))


def drop_out(mends: Mends) -> Dialog[Play | None]:
    colour = yield pick("drop-out", message("drop.title"), _colours(mends.drop))
    if not colour:
        return None
    sure = yield confirm("drop-sure", message("drop.sure", colour=colour), "leave", message("drop.yes"), colour)
    return Play(f"drop {colour}") if sure else None


def _open_if(edited: bool, dialog: Dialog[T]) -> Dialog[T]:
    """What the family has said is not lost by waiting."""
    return closing(dialog, after=None) if edited else dialog


def _first_offers(sketch: Sketch, likely: Iterable[Slip], mends: Mends) -> Question:
    entries = _entries(mends)
    if mends.track:
        entries.append(Entry("track", "cards", message("fix.track")))
    guesses = tuple(_slip(sketch, slip) for slip in likely)
    return Question(Scene("fix", guesses + listed(_TITLE, [*entries, BACK])))


def _slip(sketch: Sketch, slip: Slip) -> Choice:
    """The map has the cars as they would stand, with those that the box has elsewhere pointed out."""
    icon: Symbol = symbols.car(slip.number) if sketch.numbered else "car"
    heading, lines = message(f"colour.{slip.colour}"), (message("fix.other-car"),)
    story = Story(heading, slip.colour, slip.face, icon, lines=lines, lit=_moved(slip.cars, sketch.cars))
    speech = (message("say.other-car", colour=slip.colour),)
    return Choice(slip, sketch._replace(cars=slip.cars).asking(story), speech)


def _done(sketch: Sketch, were: Cars, mends: Mends, refused: bool) -> Question:
    """After a refusal, the first choice is the car that is in the way, which has most likely been bumped."""
    story = Story(message("fix.done"), icon="yes", lines=(message("map.like-yours"),), lit=_moved(sketch.cars, were))
    choices = [Choice("done", sketch.asking(story), (message("say.fix-done"),))]
    if refused and (crowded := sketch.on_one_space()):
        car = max(crowded, key=were.__contains__)
        story = Story(message("fix.in-the-way"), car.colour, icon="car", lit=(Pawn(car.colour, car.place),))
        choices.insert(0, Choice(car, sketch.asking(story._replace(lines=(message("fix.in-the-way.move"),)))))
    return Question(Scene("fix", (*choices, *listed(message("fix.more"), [*_entries(mends), _LEAVE_IT]))))


def _entries(mends: Mends) -> list[Entry]:
    entries = [Entry("car", "car", message("fix.car")), Entry("turn", "pop", message("fix.turn"))]
    return [*entries, Entry("sign", symbols.sign(UNKNOWN), message("fix.sign"))] if mends.signs else entries


def _edit(context: Context, mends: Mends, sketch: Sketch, told: Mend, what: str | Car) -> Dialog[tuple[Sketch, Mend]]:
    cars = None
    if isinstance(what, Car):
        cars = yield from where_is(sketch, what, bumped=True)
    elif what == "car":
        if colour := (yield pick("fix-colour", message("fix.car.whose"), _colours(mends.cars))):
            cars = yield from fix_car(sketch, colour)
    elif what == "turn":
        colours = (*mends.turn, context.match.position.turn) if told.turn else mends.turn
        if colour := (yield pick("fix-turn", message("fix.turn.whose"), _colours(colours))):
            told = replace(told, turn=colour if colour in mends.turn else None)
    elif card := (yield from _which_card(context)):
        told = replace(told, cards=(*told.cards, (card, (yield from track.ask_card(card)))))
    return sketch._replace(cars=cars or sketch.cars), told


def _moved(cars: Cars, were: Cars) -> tuple[Pawn, ...]:
    return tuple(Pawn(car.colour, car.place) for car in cars if car not in were)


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
        choices.append(Choice(card, Asking(story, pieces)))
    chosen: int | None = yield Question(Scene("fix-card", (*choices, *listed(message("fix.sign.which"), [BACK]))))
    return chosen
