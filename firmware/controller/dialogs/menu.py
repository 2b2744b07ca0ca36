"""The menu. Its first choice leads back to the game, and its groups put every item within eight presses.

Each place further along a list costs a press, so a list that comes later has room for fewer items.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from engine.die import Die
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import bedtime, checks, joining, phones, preferences, reporting
from firmware.controller.dialogs.board import show_board
from firmware.controller.dialogs.fix_board import drop_out, fix_board
from firmware.controller.dialogs.last_move import last_move_in_menu
from firmware.controller.dialogs.menu_items import LONG_PATIENCE, PATIENCE, Group, MenuItem, at_once
from firmware.controller.dialogs.more import picture_spaces
from firmware.controller.dialogs.new_game import new_game
from firmware.controller.lists import BACK, Entry, as_choices, confirm
from firmware.controller.names import spoken_name
from firmware.controller.question import (
    GO_BACK,
    Dialog,
    Outcome,
    Question,
    Request,
    Timeout,
    close_after,
    keep_under_menu,
)
from firmware.match.commands import JustPop, Undo
from firmware.match.preferences import IN_MENU
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Tally
from firmware.symbols import Icon

_TITLE = message("menu.title")
_DIE = symbols.game(Die.name)
_BACK_TO_GAME = MenuItem(Entry(None, "pop", message("menu.back")), partial(at_once, Request.BACK_TO_GAME))
_ICONS_SHOWN = 4  # of a group's contents


def menu(context: Context) -> Dialog[Outcome]:
    chosen = yield from _pick(_TITLE, message("say.menu"), contents(context), None)
    while isinstance(chosen, Group):
        title = chosen.entry.label
        chosen = yield from _pick(title, title, chosen.contents, BACK._replace(value=GO_BACK).as_choice(title))
    opened = close_after(chosen.patience, chosen.open())
    return (yield from keep_under_menu(opened) if chosen.has_answers else opened)


def contents(context: Context) -> tuple[MenuItem | Group, ...]:
    new = Entry("new", "new", message("menu.new-game"))
    check = Entry("check", "lens", message("menu.check"))
    return (
        _BACK_TO_GAME,
        *_group("game", "car", _game_items(context)),
        *_group("bedtime", "moon", _bedtime_items(context)),
        *_group("settings", "list", _settings_items(context)),
        *_group("phones", "phone", phones.items(context)),
        *_group("board", "board", _board_items(context)),
        *([MenuItem(new, partial(new_game, context), LONG_PATIENCE, has_answers=True)] if context.saved.match else ()),
        MenuItem(check, partial(checks.check_the_box, context), LONG_PATIENCE),
    )


def _pick(
    title: Message, spoken: Message, offered: Sequence[MenuItem | Group], back: Choice | None
) -> Dialog[MenuItem | Group]:
    scene = Scene("menu", as_choices(title, (each.entry for each in offered)), (spoken,))
    answer = yield Question(scene, timeout=Timeout(PATIENCE, "close the dialog"), back_choice=back)
    return next(each for each in offered if each.entry.value == answer)


def _group(name: str, icon: Icon, items: Iterable[MenuItem | Group]) -> tuple[MenuItem | Group, ...]:
    """A single item needs no group. A group shows the pictures of what it holds."""
    held = tuple(items)
    if len(held) < 2:
        return held
    row = tuple(each.entry.icon for each in held[:_ICONS_SHOWN])
    return (Group(Entry(f"group-{name}", icon, message(f"menu.group.{name}"), row=row), held),)


def _game_items(context: Context) -> Iterator[MenuItem | Group]:
    if context.saved.match is None:
        return
    offers, follows_pawns = context.offers, context.match.follows_pawns
    if offers.fixes and (follows_pawns or context.saved.just_pop):
        fix = Entry("fix", "fix", message("menu.fix-board"))
        entry = fix if follows_pawns else Entry("follow", "board", message("menu.follow"))
        yield MenuItem(entry, partial(fix_board, context, offers.fixes), LONG_PATIENCE, has_answers=True)
    if offers.can_undo:
        yield MenuItem(Entry("undo", "undo", message("menu.undo")), partial(at_once, Undo()))
    yield from _group("players", "person", _player_items(context))
    if follows_pawns:
        entry = Entry("board", "board", message("menu.show-board"))
        yield MenuItem(entry, partial(show_board, context), LONG_PATIENCE)
    if offers.can_just_pop:
        yield MenuItem(Entry("just-pop", _DIE, message("menu.just-pop"), message("menu.just-pop.note")), _just_pop)
    if follows_pawns and context.one_button and reporting.last_move(context):
        entry = Entry("last-move", "car", message("menu.last-move"))
        yield MenuItem(entry, partial(last_move_in_menu, context), LONG_PATIENCE)


def _player_items(context: Context) -> Iterator[MenuItem]:
    yield from joining.items(context)
    if (fixes := context.offers.fixes) and fixes.drop:
        yield MenuItem(Entry("drop", "leave", message("menu.drop-out")), partial(drop_out, fixes))


def _bedtime_items(context: Context) -> Iterator[MenuItem]:
    yield from bedtime.items(context)
    yield MenuItem(Entry("winners", "cup", message("menu.winners")), partial(_winners, context))
    yield MenuItem(Entry("power-off", "power", message("menu.power-off")), _power_off)


def _settings_items(context: Context) -> Iterator[MenuItem | Group]:
    yield from _group("sound", "sound", _preference_items(context, "sound"))
    yield from _group("play", "clock", _preference_items(context, "play"))
    yield from _preference_items(context, None)
    entry = Entry("language", "globe", message("menu.language"))
    yield MenuItem(entry, partial(preferences.choose_language, context))


def _preference_items(context: Context, group: str | None) -> Iterator[MenuItem]:
    for name, declared in IN_MENU.items():
        if declared.group == group and not declared.listed_with and preferences.values_offered(context, name):
            entry = Entry(name, declared.icon, message(f"menu.{name}"))
            yield MenuItem(entry, partial(preferences.choose_preference, context, name))


def _board_items(context: Context) -> Iterator[MenuItem]:
    if context.offers.can_set_pictures:
        entry = Entry("spaces", symbols.space(symbols.SPACE_PICTURES[0]), message("menu.picture-spaces"))
        yield MenuItem(entry, partial(picture_spaces, context))
    if context.saved.match and context.match.follows_pawns:
        yield MenuItem(Entry("turn-map", "again", message("menu.turn-map")), partial(preferences.turn_map, context))


def _just_pop() -> Dialog[JustPop | None]:
    sure = yield confirm("just-pop-sure", message("menu.just-pop.sure"), _DIE, message("menu.just-pop.yes"))
    return JustPop() if sure else None


def _winners(context: Context) -> Dialog[None]:
    saved, title, choices = context.saved.archive_match(), message("menu.winners"), []
    for result in saved.results:
        colour = result.called or result.winner
        name = result.name or message(f"colour.{colour}")
        tally = Tally(message("winners.won", name=name), result.winner, tuple(result.faces.items()), result.called)
        winner = spoken_name(colour, {colour: result.name})
        choices.append(Choice(None, tally, (message("say.game", number=result.number), winner)))
    if saved.faces:
        every_pop = message("winners.every-pop")
        choices.append(Choice(None, Tally(every_pop, None, tuple(sorted(saved.faces.items()))), (every_pop,)))
    none_yet = as_choices(title, [Entry(None, "cup", message("winners.none"))])
    yield Question(Scene("winners", tuple(choices) or none_yet, (title,), colours=()))


def _power_off() -> Dialog[Request | None]:
    sure = yield confirm("power-off", message("menu.power-off.sure"), "power", message("menu.power-off.yes"))
    return Request.POWER_OFF if sure else None
