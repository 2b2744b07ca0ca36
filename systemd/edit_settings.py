"""Sets keys in a settings file and keeps every other line. The installer runs it for `--web` and `--speaker`.

Usage: edit_settings.py FILE TABLE.KEY=VALUE...
"""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from firmware.durable import write_file
from firmware.errors import BoxError
from firmware.settings.reader import LARGEST_FILE, parse_settings, reading
from firmware.settings.syntax import Entry, entries
from firmware.textfile import read_text


def with_setting(text: str, table: str, key: str, value: str) -> str:
    """Replaces the line that sets the key, or else its commented example, or else adds a line."""
    lines = text.removesuffix("\n").split("\n")
    places = {entry.path: entry.line - 1 for entry in entries(text) if isinstance(entry, Entry)}
    heading, setting = places.get((table,)), f"{key} = {value}"
    if (place := places.get((table, key))) is not None:
        lines[place] = setting if heading is not None and heading < place else f"{table}.{setting}"
    elif heading is None:
        lines += ["", f"[{table}]", setting]
    elif (example := _example(lines, heading, key)) is not None:
        lines[example] = setting
    else:
        lines.insert(heading + 1, setting)
    return "\n".join(lines) + "\n"


def _example(lines: Sequence[str], heading: int, key: str) -> int | None:
    for place in range(heading + 1, len(lines)):
        if lines[place].lstrip().startswith("["):
            break
        if re.match(rf"\s*#\s*{key}\s*=", lines[place]):
            return place
    return None


def edited(text: str, changes: Sequence[str]) -> str:
    """Raises BoxError unless the box reads the result as the old settings with just these changes."""
    wanted = parse_settings(text)
    for change in changes:
        name, value = change.split("=", 1)
        table, key = name.split(".")
        understood = getattr(getattr(parse_settings(change), table), key)
        wanted = wanted._replace(**{table: getattr(wanted, table)._replace(**{key: understood})})
        text = with_setting(text, table, key, value)
    if parse_settings(text) != wanted:
        raise BoxError("several keys share one line: put each on a line of its own")
    return text


def main(file: str, *changes: str) -> str | None:
    try:
        text = read_text(Path(file), LARGEST_FILE)
        if mistakes := reading(text).mistakes:
            return "\n".join(f"{file}: {mistake}" for mistake in mistakes)
        if (changed := edited(text, changes)) != text:
            write_file(Path(file), changed.encode())
    except (BoxError, OSError) as error:
        return f"{file}: {error}"
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
