"""Finds the way to an item of the menu, so that a test need not know which group holds it."""

from random import Random

from firmware.controller.context import make_context
from firmware.controller.dialogs import menu
from firmware.controller.dialogs.menu_items import Group
from firmware.wording import text


def every_path(controller):
    """For each group and item, the entries to take: its groups, and then itself."""
    return list(_paths(menu.contents(make_context(controller.saved, controller._equipment, Random(0)))))


def _paths(contents):
    for each in contents:
        if isinstance(each, Group):
            yield from ((each.entry, *path) for path in _paths(each.contents))
        yield (each.entry,)


def through_groups(controller, wanted):
    """The choices to take, with the groups that hold the first of them put in front."""
    for *groups, entry in every_path(controller) if wanted else ():
        if wanted[0] == entry.value or str(wanted[0]).lower() == text(entry.label).lower():
            return (*(group.value for group in groups), *wanted)
    return wanted


def menu_items(controller):
    """The value of every item, in whichever group."""
    return [path[-1].value for path in every_path(controller) if not str(path[-1].value).startswith("group-")]
