"""The menu. Every default leads back to the game."""

from collections.abc import Callable, Iterator
from functools import partial

from firmware.match.commands import MovedInstead, Undo
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Tally
from firmware.table.dialogs import phones, preferences, reporting
from firmware.table.dialogs.board import show_board
from firmware.table.dialogs.mending import drop_out, fix_board
from firmware.table.dialogs.set_up import new_game
from firmware.table.games import narrator_for
from firmware.table.question import Context, Dialog, Entry, Outcome, Question, Request, confirm, listed

_TITLE = message("menu.title")

_Item = tuple[Entry, Callable[[], Dialog[Outcome]]]  # and the dialog that it opens


def menu(context: Context) -> Dialog[Outcome]:
    items = [*_game_items(context), *_box_items(context)]
    choices = listed(_TITLE, [Entry(None, "pop", message("menu.back"))])
    if context.offers.can_undo:
        choices += _other_cars(context) + listed(_TITLE, [Entry(Undo(), "undo", message("menu.undo"))])
    choices += listed(_TITLE, [entry for entry, _ in items])
    timeout = max(60, 2 * len(choices) * context.step_seconds)
    answer = yield Question(Scene("menu", choices, (message("say.menu"),)), timeout=timeout)
    for entry, dialog in items:
        if answer == entry.value:
            return (yield from dialog())
    command: MovedInstead | Undo | None = answer
    return command


def _other_cars(context: Context) -> tuple[Choice, ...]:
    """When the last action picked a car: each car that might have been moved instead."""
    match = context.match
    choices = narrator_for(match.undone()).other_cars(match.steps[-1].action)
    return tuple(choice._replace(value=MovedInstead(str(choice.value))) for choice in choices)


def _game_items(context: Context) -> Iterator[_Item]:
    if context.saved.match is None:
        return
    if context.one_button and (question := reporting.last_move(context)):
        yield Entry("last-move", "car", message("menu.last-move")), partial(_show, question)
    yield Entry("board", "board", message("menu.show-board")), partial(show_board, context)
    if mends := context.offers.mends:
        yield Entry("fix", "fix", message("menu.fix-board")), partial(fix_board, context, mends)
        yield Entry("drop", "leave", message("menu.drop-out")), partial(drop_out, mends)
    yield Entry("new", "new", message("menu.new-game")), partial(new_game, context)
    yield Entry("turn-map", "again", message("menu.turn-map")), partial(preferences.turn_map, context)


def _box_items(context: Context) -> Iterator[_Item]:
    yield Entry("sound", "sound", message("menu.sound")), partial(preferences.sound, context)
    yield Entry("pace", "clock", message("menu.pace")), partial(preferences.pace, context)
    yield Entry("hints", "bulb", message("menu.hints")), partial(preferences.hints, context)
    yield Entry("brightness", "sun", message("menu.brightness")), partial(preferences.brightness, context)
    yield Entry("winners", "cup", message("menu.winners")), partial(_winners, context)
    if context.has_page:
        yield Entry("pair", "phone", message("menu.pair")), partial(phones.pair, context)
        yield Entry("forget", "no", message("menu.forget")), phones.forget
    yield Entry("power-off", "power", message("menu.power-off")), _power_off


def _show(question: Question) -> Dialog[None]:
    yield question


def _winners(context: Context) -> Dialog[None]:
    saved, tallies = context.saved.closed(), []
    for result in saved.results:
        name = result.name or message(f"colour.{result.winner}")
        tallies.append(Tally(message("winners.won", name=name), result.winner, tuple(result.faces.items())))
    if saved.faces:
        tallies.append(Tally(message("winners.every-pop"), None, tuple(sorted(saved.faces.items()))))
    none_yet = listed(message("menu.winners"), [Entry(None, "cup", message("winners.none"))])
    yield Question(Scene("winners", tuple(Choice(None, tally) for tally in tallies) or none_yet))


def _power_off() -> Dialog[Request | None]:
    sure = yield confirm("power-off", message("menu.power-off.sure"), "power", message("menu.power-off.yes"))
    return Request.POWER_OFF if sure else None
