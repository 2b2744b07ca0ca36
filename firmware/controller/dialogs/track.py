"""The questions about Race Champions' track. The box can learn it during play, deal it, or be given it."""

from functools import partial
from random import Random
from typing import NamedTuple

from engine.deck import CARDS, OUR_DECK, UNKNOWN, deal
from engine.die import Die
from engine.errors import BadSetup
from engine.events import find
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.lists import Entry, notice, pick
from firmware.controller.narration.narrator import THEN_PRESS_POP
from firmware.controller.narration.signs import spoken_card, which_sign
from firmware.controller.question import Dialog, OnUndo, Question
from firmware.match.commands import JustPop, LayTrack
from firmware.match.refusals import reason_for
from firmware.match.saved import Answers
from firmware.match.track import BLANK, Track, cards_known, hint, is_as_given, own_deck
from firmware.match.unknown_cards import highest_rolls
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Item, SignCards

_PER_PAGE = 4
TITLE = message("track.title")
_SHOW_THE_CARDS = Entry(True, "cards", message("track.show-cards"))
_JUST_POP = Entry("just-pop", symbols.game(Die.name), message("menu.just-pop"), message("track.just-pop.note"))


class Chosen(NamedTuple):
    track: Track
    deck: Track  # the family's, as far as it is known
    dealt: bool = False
    just_pop: bool = False  # the family reads the signs itself


def choose_track(context: Context, answers: Answers, on_undo: OnUndo) -> Dialog[Chosen]:
    """For a new game."""
    way = yield pick("track", TITLE, ways(context, answers))._replace(on_undo=on_undo)
    return (yield from follow_way(context, answers, way))


def ways(context: Context, answers: Answers) -> list[Entry]:
    """A new game's cards have been laid afresh, so POP alone keeps only a track that the settings give."""
    return _ways(answers, cards_known(answers.track), is_as_given(answers.track, context.settings.game.track))


def follow_way(context: Context, answers: Answers, way: str) -> Dialog[Chosen]:
    """Asks whatever else that answer to the track's question needs."""
    track = answers.track or BLANK
    deck = own_deck(track, answers.deck)
    if way == "just-pop":
        return Chosen(track, deck, just_pop=True)
    if way == "learn":
        return Chosen(BLANK, deck)
    if way == "show":
        yield from _show_cards(TITLE, track)
    if way == "enter":
        track = deck = yield from _ask_unknown_cards(track)
    dealt = way in ("own", "enter", "ours")
    if dealt:
        try:
            track = deal(OUR_DECK if way == "ours" else deck, Random(context.seed))
        except BadSetup as error:
            words = message("track.cannot-deal.why", refusal=reason_for(error))
            yield notice("cannot-deal", message("track.cannot-deal"), words)
            return Chosen(track, deck)
    if doubt := hint(track, answers.every_rule()):
        yield notice("track-hint", message("track.hint"), doubt)
    return Chosen(track, deck, dealt)


def change_track(context: Context, on_undo: OnUndo) -> Dialog[LayTrack | JustPop | None]:
    """During a game, before a race's first roll."""
    game, laid, partly_known = context.match.game, context.match.pieces.signs, highest_rolls(context.match)
    answers = context.saved.answers._replace(game=game.name, rules={game.name: game.rules}, track=laid)
    entries = _ways(answers, cards_known(laid) + len(partly_known), keep_first=not _may_be_out_of_date(context))
    way = yield pick("track", TITLE, entries)._replace(on_undo=on_undo)
    chosen = yield from follow_way(context, answers, way)
    if chosen.just_pop:
        return JustPop()
    is_new = chosen.track != laid or (way == "learn" and partly_known)
    return LayTrack(chosen.track, chosen.dealt) if is_new else None


def lay_the_cards(context: Context) -> Dialog[None]:
    """A dealt track is shown only once it is saved, so that a power cut cannot deal another."""
    return _show_cards(message("track.lay-these"), context.match.pieces.signs)


def lay_the_old_cards(context: Context) -> Dialog[None]:
    """After a change of the track has been undone."""
    if cards_known(context.match.pieces.signs):
        yield from _show_cards(message("track.as-before"), context.match.pieces.signs)


def check_the_cards(context: Context) -> Dialog[LayTrack | JustPop | None]:
    """After power-on. The power may have gone while the cards were being laid, or they may have been packed away."""
    match, laid, fixes = context.match, context.match.pieces.signs, context.offers.fixes
    last_change = match.rewind.steps[-1].events if match.rewind else match.last_events
    if find(last_change, "track") and UNKNOWN not in laid:
        entries = [_SHOW_THE_CARDS, Entry(False, "yes", message("track.all-laid"))]
        if (yield pick("check-cards", TITLE, entries)._replace(on_undo=OnUndo.LEAVE)):
            yield from _show_cards(TITLE, laid)
    elif fixes and fixes.track and _may_be_out_of_date(context) and not match.race_just_won:
        return (yield from change_track(context, OnUndo.LEAVE))  # after a token, the turn's own dialog asks
    return None


def offer_the_cards(context: Context) -> Dialog[None]:
    """At the end of Show board."""
    laid = context.match.pieces.signs
    entries = [Entry(False, "yes", message("track.done")), _SHOW_THE_CARDS]
    if cards_known(laid) and (yield pick("board-cards", TITLE, entries)._replace(on_undo=OnUndo.ANSWER)) is True:
        yield from _show_cards(TITLE, laid)


def _may_be_out_of_date(context: Context) -> bool:
    """Whether what the box knows of the cards may come from another evening."""
    laid = context.match.pieces.signs
    knows_cards = cards_known(laid) or highest_rolls(context.match)
    return bool(context.has_just_woken and knows_cards) and not is_as_given(laid, context.settings.game.track)


def _ask_card(card: int) -> Dialog[str]:
    scene = Scene("sign", (), (message("say.card", number=card), message("say.ask-sign")))
    return which_sign(Question(scene), partial(Item, message("track.card-is", card=card)))


def _ask_unknown_cards(track: Track) -> Dialog[Track]:
    signs = []
    for card, sign in enumerate(track, 1):
        signs.append((yield from _ask_card(card)) if sign == UNKNOWN else sign)
    return tuple(signs)


def _show_cards(title: Message, track: Track) -> Dialog[None]:
    for start in range(0, CARDS, _PER_PAGE):
        view = SignCards(title, start + 1, track[start : start + _PER_PAGE])
        cards = (said for card, sign in enumerate(view.signs, view.first) for said in spoken_card(card, sign))
        speech = (*cards, THEN_PRESS_POP) if start else (title, *cards, THEN_PRESS_POP)
        yield Question(Scene("cards", (Choice(None, view),), speech), takes_next=True)


def _ways(answers: Answers, cards_to_keep: int, keep_first: bool) -> list[Entry]:
    track = answers.track or BLANK
    entries = [Entry("learn", symbols.sign(UNKNOWN), message("track.learn"), message("track.learn.note"))]
    if cards_to_keep:
        keep = Entry("keep", "yes", message("track.keep"), message("track.keep.note", count=cards_to_keep))
        entries.insert(0 if keep_first else 1, keep)
    if own_deck(track, answers.deck):
        entries.append(Entry("own", "again", message("track.own"), message("track.own.note")))
    if unknown := track.count(UNKNOWN):
        entries.append(Entry("enter", "list", message("track.enter"), message("track.enter.note", count=unknown)))
    entries.append(Entry("ours", "printer", message("track.printed"), message("track.printed.note")))
    if cards_known(track):
        entries.append(Entry("show", "board", message("track.show"), message("track.show.note")))
    return [*entries, _JUST_POP]
