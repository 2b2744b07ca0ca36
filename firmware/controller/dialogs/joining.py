"""The questions about a latecomer, and about a seat that changes hands."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from engine.rules import LEVELS, LITTLE
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import just_pop
from firmware.controller.dialogs.menu_items import MenuItem
from firmware.controller.dialogs.moved_already import ask_if_moved
from firmware.controller.dialogs.players import seat_entry
from firmware.controller.lists import BACK, Entry, pick, with_first
from firmware.controller.narration import changes, narrator_for
from firmware.controller.narration.joining import line_up_parts, sitter_page
from firmware.controller.narration.narrator import Report
from firmware.controller.narration.pages import Part, parts_of, report_in_parts
from firmware.controller.narration.recap import recall_pop
from firmware.controller.question import Dialog
from firmware.match import joining
from firmware.match.commands import ChooseForDriver, Command, Join, SwapSeat
from firmware.match.history import Match
from firmware.match.offers import moves_on_offer
from firmware.match.set_up import PERSON, Option, sitter_name
from firmware.message import message

_KINDS = (PERSON, LITTLE, *with_first("normal", LEVELS))
_NEAR_THE_LAST = Entry("near-last", "car", message("join.near-last"), row=("car", "car"))


def items(context: Context) -> Iterator[MenuItem]:
    """For the menu."""
    if context.offers.free_seats:
        yield MenuItem(Entry("join", "new", message("menu.join")), partial(_join, context))
    if context.offers.swappable:
        yield MenuItem(Entry("swap", "robot", message("menu.swap")), partial(_swap, context))


def report(
    context: Context,
    command: Join | SwapSeat,
    before: Match | None,
    previous_move_announced: bool,
    play_on: Callable[[Context, Report], Dialog[Command]],
) -> Dialog[Command]:
    assert before
    match, colour = context.match, command.colour
    sitter = sitter_page(colour, command.driver)
    if not match.follows_pawns:
        return just_pop.after_a_join(context) if isinstance(command, Join) else just_pop.after_a_swap(context, sitter)
    own = line_up_parts(match, len(before.steps), previous_move_announced) if isinstance(command, Join) else [(sitter,)]
    parts = _robots_move(before) + own if previous_move_announced else own
    has_work = isinstance(command, Join) or parts != own or context.offers.due != "pop"  # or a question would hide it
    told = report_in_parts("joined" if isinstance(command, Join) else "swapped", parts, has_work=has_work)
    if not previous_move_announced:
        told = changes.add_board_check(narrator_for(match), told)
    elif context.offers.due == "drive" and moves_on_offer(before):
        return _hand_over_choice(context, before, told)
    return play_on(context, told)


def _join(context: Context) -> Dialog[Join | None]:
    saved, free = context.saved, context.offers.free_seats
    assert saved.match
    entries = (_seat(colour, joining.sitter(saved, colour).name) for colour in free)
    if not (colour := (yield pick("join", message("join.who"), [*entries, BACK]))):
        return None
    kind = PERSON
    if saved.match.follows_pawns:
        kind = yield from _who_sits(colour, with_first(joining.sitter(saved, colour).driver or PERSON, _KINDS))
    if not kind:
        return None
    if not joining.catch_up_places(saved, colour):
        return Join(colour, _driver(kind))
    at_start = Entry("at-start", "lane" if saved.match.board.shape == "ring" else "garage", message("join.at-start"))
    where = yield pick("join-where", message("join.where"), [_NEAR_THE_LAST, at_start, BACK], colour)
    return Join(colour, _driver(kind), catch_up=where == _NEAR_THE_LAST.value) if where else None


def _swap(context: Context) -> Dialog[SwapSeat | None]:
    sitters = {colour: joining.sitter(context.saved, colour) for colour in context.offers.swappable}
    entries = []
    for colour, (driver, name) in sitters.items():
        entry, who = _seat(colour, name), sitter_name(driver or PERSON)
        entries.append(entry._replace(note=name or who, speech=(entry.label, who)))
    if not (colour := (yield pick("swap", message("swap.which"), [*entries, BACK]))):
        return None
    kind = yield from _who_sits(colour, (kind for kind in _KINDS if _driver(kind) != sitters[colour].driver))
    return SwapSeat(colour, _driver(kind)) if kind else None


def _seat(colour: str, name: str) -> Entry:
    return Entry(colour, symbols.seat(colour), message(f"colour.{colour}"), name or None)


def _who_sits(colour: str, kinds: Iterable[str]) -> Dialog[str]:
    entries = (seat_entry(Option(kind, sitter_name(kind))) for kind in kinds)
    kind: str = yield pick("sitter", message("set-up.seat", colour=colour), [*entries, BACK], colour)
    return kind


def _driver(kind: str) -> str | None:
    return None if kind == PERSON else kind


def _robots_move(before: Match) -> list[Part]:
    """A robot pops unasked, so its move may still have been waiting for a hand. It is shown again, as a question."""
    since_the_pop = before.without_next_head_starts().steps[before.last_pop() :]
    if not since_the_pop or before.rewind or any(step.is_fix for step in since_the_pop):
        return []
    if not before.robot_level(before.before(before.last_pop()).turn):
        return []
    recalled = recall_pop(narrator_for(before))
    return parts_of(recalled) if recalled.pawns_to_move else []


def _hand_over_choice(context: Context, before: Match, told: Report) -> Dialog[Command]:
    """The box chooses only if the person who had the choice has not already moved a car."""
    return (yield from ask_if_moved(context, before, told)) or ChooseForDriver()
