"""The menu. Every default leads back to the game."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.die import Die
from firmware import symbols
from firmware.controller.dialogs import checks, phones, preferences, reporting
from firmware.controller.dialogs.board import show_board
from firmware.controller.dialogs.fix_board import drop_out, fix_board
from firmware.controller.dialogs.set_up import new_game
from firmware.controller.names import called
from firmware.controller.question import (
    Context,
    Dialog,
    Entry,
    Outcome,
    Question,
    Request,
    ask,
    closing,
    confirm,
    listed,
)
from firmware.match.commands import JustPop, Undo
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Tally

_TITLE = message("menu.title")
_DIE = symbols.game(Die.name)
_PATIENCE = 60.0  # a question that is left alone this long closes
_PATIENCE_FOR_HANDS = 300.0  # or this long, where hands may be busy with the pawns, the cards, a phone or wires
_BUSY_HANDS = ("fix", "follow", "board", "new", "pair", "check")

_Item = tuple[Entry, Callable[[], Dialog[Outcome]]]  # and the dialog that it opens


def menu(context: Context) -> Dialog[Outcome]:
    items = [*_game_items(context), *_box_items(context)]
    choices = listed(_TITLE, [Entry(None, "pop", message("menu.back")), *(entry for entry, _ in items)])
    answer = yield Question(Scene("menu", choices, (message("say.menu"),)), timeout=_PATIENCE, closes=True)
    for entry, dialog in items:
        if answer == entry.value:
            return (yield from closing(dialog(), _PATIENCE_FOR_HANDS if answer in _BUSY_HANDS else _PATIENCE))
    return None


def _game_items(context: Context) -> Iterator[_Item]:
    if context.saved.match is None:
        return
    offers, follows_pawns = context.offers, context.match.follows_pawns
    if offers.fixes and follows_pawns:
        yield Entry("fix", "fix", message("menu.fix-board")), partial(fix_board, context, offers.fixes)
    elif offers.fixes and context.saved.just_pop:
        yield Entry("follow", "board", message("menu.follow")), partial(fix_board, context, offers.fixes)
    if offers.can_undo:
        yield Entry("undo", "undo", message("menu.undo")), _undo
    if follows_pawns and context.one_button and (question := reporting.last_move(context)):
        yield Entry("last-move", "car", message("menu.last-move")), partial(ask, question)
    if follows_pawns:
        yield Entry("board", "board", message("menu.show-board")), partial(show_board, context)
    if offers.can_just_pop:
        yield Entry("just-pop", _DIE, message("menu.just-pop"), message("menu.just-pop.note")), _just_pop
    if offers.fixes and offers.fixes.drop:
        yield Entry("drop", "leave", message("menu.drop-out")), partial(drop_out, offers.fixes)
    yield Entry("new", "new", message("menu.new-game")), partial(new_game, context)
    if follows_pawns:
        yield Entry("turn-map", "again", message("menu.turn-map")), partial(preferences.turn_map, context)


def _box_items(context: Context) -> Iterator[_Item]:
    yield Entry("sound", "sound", message("menu.sound")), partial(preferences.sound, context)
    if context.can_speak:
        yield Entry("volume", "sound", message("menu.volume")), partial(preferences.volume, context)
    yield Entry("pace", "clock", message("menu.pace")), partial(preferences.pace, context)
    yield Entry("hints", "bulb", message("menu.hints")), partial(preferences.hints, context)
    yield Entry("brightness", "sun", message("menu.brightness")), partial(preferences.brightness, context)
    yield Entry("language", "globe", message("menu.language")), partial(preferences.language, context)
    yield Entry("winners", "cup", message("menu.winners")), partial(_winners, context)
    if context.has_page:
        yield Entry("pair", "phone", message("menu.pair")), partial(phones.pair, context)
        yield Entry("forget", "no", message("menu.forget")), phones.forget
    yield Entry("check", "lens", message("menu.check")), partial(checks.check_the_box, context)
    yield Entry("power-off", "power", message("menu.power-off")), _power_off


def _undo() -> Dialog[Undo]:
    """It asks nothing."""
    yield from ()
    return Undo()


def _just_pop() -> Dialog[JustPop | None]:
    sure = yield confirm("just-pop-sure", message("menu.just-pop.sure"), _DIE, message("menu.just-pop.yes"))
    return JustPop() if sure else None


def _winners(context: Context) -> Dialog[None]:
    saved, title, choices = context.saved.closed(), message("menu.winners"), []
    for result in saved.results:
        colour = result.called or result.winner
        name = result.name or message(f"colour.{colour}")
        tally = Tally(message("winners.won", name=name), result.winner, tuple(result.faces.items()), result.called)
        winner = called(colour, {colour: result.name})
        choices.append(Choice(None, tally, (message("say.game", number=result.number), winner)))
    if saved.faces:
        every_pop = message("winners.every-pop")
        choices.append(Choice(None, Tally(every_pop, None, tuple(sorted(saved.faces.items()))), (every_pop,)))
    none_yet = listed(title, [Entry(None, "cup", message("winners.none"))])
    yield Question(Scene("winners", tuple(choices) or none_yet, (title,), colours=()))


def _power_off() -> Dialog[Request | None]:
    sure = yield confirm("power-off", message("menu.power-off.sure"), "power", message("menu.power-off.yes"))
    return Request.POWER_OFF if sure else None
