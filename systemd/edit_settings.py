"""Sets keys in a settings file and keeps every other line. The installer runs it for its options.

Usage: edit_settings.py FILE SECTION.KEY=VALUE...

With ?= in place of =, a key that the file already sets is kept, and a line says so if its value differs.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from firmware.durable import write_file
from firmware.errors import BoxError
from firmware.settings.reader import LARGEST_FILE, check_text
from firmware.settings.sections import Place
from firmware.settings.syntax import Unreadable, split_statements
from firmware.textfile import read_text


def set_key(text: str, section: str, key: str, value: str) -> str:
    """Replaces the line that sets the key, or else its commented example, or else adds a line."""
    lines = text.removesuffix("\n").split("\n")
    places = {each.path: each.line - 1 for each in split_statements(text) if not isinstance(each, Unreadable)}
    heading, setting = places.get((section,)), f"{key} = {value}"
    if (place := places.get((section, key))) is not None:
        lines[place] = setting if heading is not None and heading < place else f"{section}.{setting}"
    elif heading is None:
        lines += ["", f"[{section}]", setting]
    elif (example := _find_example(lines, heading, key)) is not None:
        lines[example] = setting
    else:
        lines.insert(heading + 1, setting)
    return "\n".join(lines) + "\n"


def _find_example(lines: Sequence[str], heading: int, key: str) -> int | None:
    for place in range(heading + 1, len(lines)):
        if lines[place].lstrip().startswith("["):
            break
        if re.match(rf"\s*#\s*{key}\s*=", lines[place]):
            return place
    return None


def _read_values(text: str) -> dict[Place, object]:
    """What the text itself sets, without the defaults that follow from it. Raises its first mistake."""
    checked = check_text(text)
    if checked.mistakes:
        raise checked.mistakes[0]
    return checked.values


def apply_changes(text: str, changes: Sequence[str]) -> str:
    """Raises BoxError unless the box reads the result as the old settings with just these changes."""
    wanted = _read_values(text)
    for change in changes:
        name, value = change.split("=", 1)
        section, key = name.split(".")
        wanted |= _read_values(change)
        text = set_key(text, section, key, value)
    if _read_values(text) != wanted:
        raise BoxError("several keys share one line: put each on a line of its own")
    return text


def _select_changes(text: str, changes: Sequence[str]) -> Iterator[str]:
    """Leaves out each ?= change whose key is already set, and gives the others with a plain =."""
    present = _read_values(text)
    for change in changes:
        name, value = change.split("=", 1)
        section, key = name.removesuffix("?").split(".")
        plain = f"{section}.{key}={value}"
        if not name.endswith("?") or (section, key) not in present:
            yield plain
        elif present[section, key] != _read_values(plain)[section, key]:
            print(f"    {key} under [{section}] stays {present[section, key]}, as you set it; the usual one is {value}")


def main(file: str, *changes: str) -> str | None:
    try:
        text = read_text(Path(file), LARGEST_FILE)
        if mistakes := check_text(text).mistakes:
            return "\n".join(f"{file}: {mistake}" for mistake in mistakes)
        if (changed := apply_changes(text, list(_select_changes(text, changes)))) != text:
            write_file(Path(file), changed.encode())
    except (BoxError, OSError) as error:
        return f"{file}: {error}"
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
