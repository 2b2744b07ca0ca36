"""Fix board and Drop out: telling the box how things really stand."""

from collections.abc import Iterable

from engine.deck import CARDS, UNKNOWN
from engine.errors import IllegalAction
from firmware.match.commands import Lay, Play
from firmware.match.offers import Mends
from firmware.match.refusals import reason_for
from firmware.message import message
from firmware.scene import symbols
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Asking, Story
from firmware.table.dialogs import track
from firmware.table.dialogs.fix_car import fix_car
from firmware.table.question import BACK, Context, Dialog, Entry, Question, confirm, listed, notice, pick

_RECENT_CARDS = 4


def fix_board(context: Context, mends: Mends) -> Dialog[Play | Lay | None]:
    entries = [Entry("car", "car", message("fix.car")), Entry("turn", "pop", message("fix.turn"))]
    if mends.signs:
        entries.append(Entry("sign", symbols.sign(UNKNOWN), message("fix.sign")))
    if mends.track:
        entries.append(Entry("track", "cards", message("fix.track")))
    action = None
    match (yield pick("fix", message("fix.title"), [*entries, BACK])):
        case "car":
            if colour := (yield pick("fix-colour", message("fix.car.whose"), _colours(mends.cars))):
                action = yield from fix_car(context.match, colour)
        case "turn":
            if colour := (yield pick("fix-turn", message("fix.turn.whose"), _colours(mends.turn))):
                action = f"turn {colour}"
        case "sign":
            action = yield from _fix_sign(context)
        case "track":
            return (yield from track.change_track(context, rewinds=True))
    return (yield from _if_possible(context, action)) if action else None


def drop_out(mends: Mends) -> Dialog[Play | None]:
    colour = yield pick("drop-out", message("drop.title"), _colours(mends.drop))
    if not colour:
        return None
    sure = yield confirm("drop-sure", message("drop.sure", colour=colour), "leave", message("drop.yes"), colour)
    return Play(f"drop {colour}") if sure else None


def _colours(colours: Iterable[str]) -> list[Entry]:
    return [*(Entry(colour, symbols.seat(colour), message(f"colour.{colour}")) for colour in colours), BACK]


def _if_possible(context: Context, action: str) -> Dialog[Play | None]:
    try:
        context.match.played(action)
    except IllegalAction as error:
        yield notice("refused", message("fix.refused"), message("fix.refused.why", refusal=reason_for(error)))
        return None
    return Play(action)


def _fix_sign(context: Context) -> Dialog[str | None]:
    """Offers the cards that were learned last first, as those are the likeliest to be wrong."""
    pieces = context.match.pieces
    learned = [event.end for event in reversed(context.match.events_since(0)) if event.kind == "learned" and event.end]
    choices = []
    for card in dict.fromkeys([*learned[:_RECENT_CARDS], *range(1, CARDS + 1)]):
        name, sign = message("story.place.card", number=card), symbols.sign(pieces.signs[card - 1])
        story = Story(message("fix.sign.wrong"), icon="cards", lines=(name,), centre=sign)
        choices.append(Choice(card, Asking(story, pieces)))
    card = yield Question(Scene("fix-card", (*choices, *listed(message("fix.sign.which"), [BACK]))))
    if not card:
        return None
    sign_name = yield from track.ask_card(card)
    return f"card {card} {sign_name}"
