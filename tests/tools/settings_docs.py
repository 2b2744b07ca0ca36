"""Writes the settings template, and the tables in docs/settings.md, from the declarations.

Usage: python -m tests.tools.settings_docs
"""

import json
import re
import textwrap
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from engine.catalogue import EVERY_GAME
from engine.rules import COLOURS, OFF
from firmware.settings import games
from firmware.settings.kinds import BOOLEAN, OPTIONAL_PIN, Kind
from firmware.settings.model import Settings
from firmware.settings.review import TEMPLATE
from firmware.settings.sections import DECLARED, GAMES_IN_TEMPLATE

MANUAL = Path(__file__).parents[2] / "docs/settings.md"
PREAMBLE = """\
# Settings for your Victory Lane box.
#
# The box works without any of them. To change one, delete the # at the start of its line and
# change what follows the =. Each line shows what the box does if you leave it alone.
# Leave the headings in [brackets] as they are. Save as plain text, then switch the box on.
# An edition takes the lines of rules.trouble under a heading of its own, such as rules.maedn.
# It has defaults of its own, such as its colour order, so copy only the lines that you want to change.
#
# A mistake does no harm: the box shows the line's number and plays with the last settings that worked.
"""
ABOUT_DRIVERS = 'Who plays. "little" is a small child; the last three are robots.'
ABOUT_HEAD_START = "Cars that begin in the lane, or in Race Champions cards from the line. It must fit the named game."
ABOUT_RULES = {
    "seats": "The board's colours.",
    "side": "Spaces from one Start to the next.",
    "cars": "Cars for each player.",
    "die": "The die's faces.",
    "flag_entry": '"ask" lets players decline to come out.',
    "extra_roll": '"ask" lets players decline another roll.',
    "detour_sign": "The sign that road works send you back to applies.",
    "limit_roll": "Which roll meets a speed limit. A fresh one moves nothing.",
    "next_starter": "Who starts the next race.",
    "warp": "Steps from Start to the Warp, fewer than side.",
    "double": "The same for Double Trouble.",
    "warp_ends": "The Warps at which a warping car bumps.",
    "red_one": "On a 1, the others bring a car out.",
    "one_finishes": "A red 1 still brings a last car home.",
    "first_out": "Everyone begins with a car on Start.",
    "forced_entry": "While cars wait, clear Start first, and enter on a 6.",
    "one_enters": "A 1 also brings a car out.",
    "three_tries": "Three tries for a 6 when no car can move.",
    "own_bump": "A car that lands on its own colour bumps it. Not with warp.",
    "again_on": "The face that gives another pop.",
}


class Row(NamedTuple):
    key: str
    default: str  # as TOML
    about: str
    kind: Kind


def list_rows(section):
    if section == "drivers":
        return [Row(colour, f'"{games.PERSON}"', ABOUT_DRIVERS, games.DRIVER) for colour in COLOURS]
    if section == "head_start":
        return [Row(colour, "0", ABOUT_HEAD_START, games.HEAD_START) for colour in COLOURS]
    if section.startswith("rules."):
        return [make_rule_row(rule) for rule in EVERY_GAME[section.removeprefix("rules.")].RULES]
    defaults = getattr(Settings(), section)
    return [
        Row(key, setting.load_kind().write(getattr(defaults, key)), setting.about, setting.load_kind())
        for key, setting in DECLARED[section].items()
    ]


def make_rule_row(rule):
    """A record spells every rule as text, and the file has TOML's own lists, numbers and booleans."""
    words = [
        int(word) if word.isdecimal() else {"on": True, OFF: False}.get(word, word) for word in rule.default.split(",")
    ]
    default = json.dumps(words if len(words) > 1 else words[0])
    return Row(rule.name, default, ABOUT_RULES[rule.name], games.make_rule_kind(rule))


def group_rows(rows):
    """Neighbours with the same description are described once."""
    return [list(group) for _, group in groupby(rows, key=lambda row: (row.about, row.kind.takes))]


def describe_section(section):
    """Its class's docstring, unless that is only the signature that NamedTuple fills in."""
    if section not in DECLARED:
        return ""
    section_class = type(getattr(Settings(), section))
    return "" if section_class.__doc__.startswith(f"{section_class.__name__}(") else section_class.__doc__


def write_comment(text):
    return textwrap.wrap(text, 110, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def write_template():
    lines = PREAMBLE.splitlines()
    for name in Settings._fields:
        for section in [f"rules.{game}" for game in GAMES_IN_TEMPLATE] if name == "rules" else [name]:
            lines += ["", f"[{section}]", *write_comment(describe_section(section))]
            for group in group_rows(list_rows(section)):
                lines += ["", *write_comment(f"{group[0].about} Use {group[0].kind.takes}.")]
                lines += [f"# {row.key} = {row.default}" for row in group]
    return "\n".join(lines) + "\n"


def write_table(rows):
    """Leaves out what a switch or a pin takes, which the manual says once."""
    lines = ["| Key and default | Meaning |", "|---|---|"]
    for group in group_rows(rows):
        _, _, about, kind = group[0]
        takes = "" if kind.takes == BOOLEAN.takes or kind.is_pin else f" Use {kind.takes}."
        optional = " Optional." if kind == OPTIONAL_PIN else ""
        lines.append(f"| {', '.join(f'`{row.key}={row.default}`' for row in group)} | {about}{takes}{optional} |")
    return "\n".join(lines)


def write_key_tables():
    parts = []
    for section in Settings._fields:
        if section != "rules":
            parts += [f"### [{section}]", describe_section(section), write_table(list_rows(section))]
    return "\n\n".join(filter(None, parts))


def write_rule_tables():
    """A rule that an earlier game has in the same form is only named."""
    parts, described = [], set()
    for game in EVERY_GAME:
        rows = {(row.key, row.default, row.kind.takes): row for row in list_rows(f"rules.{game}")}
        repeated = ", ".join(f"`{row.key}`" for form, row in rows.items() if form in described)
        new = [row for form, row in rows.items() if form not in described]
        parts += [f"### [rules.{game}]", repeated and f"As above: {repeated}.", write_table(new)]
        described |= set(rows)
    return "\n\n".join(filter(None, parts))


def write_manual():
    """The manual as it is, with fresh tables between its marks."""
    text = MANUAL.read_text(encoding="utf-8")
    for mark, tables in (("keys", write_key_tables()), ("rules", write_rule_tables())):
        before, after = re.split(rf"(?s)(?<=<!--generated-{mark}-->).*?(?=<!--end-->)", text)
        text = f"{before}\n\n{tables}\n\n{after}"
    return text


if __name__ == "__main__":
    TEMPLATE.write_text(write_template(), encoding="ascii")
    MANUAL.write_text(write_manual(), encoding="utf-8")
