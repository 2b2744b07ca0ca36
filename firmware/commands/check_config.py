"""`victory-lane check-config`: checks settings and prints them as understood."""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from firmware import paths
from firmware.commands.output import complain
from firmware.settings.model import Settings
from firmware.settings.reader import SettingsError
from firmware.settings.review import review
from firmware.settings.strays import is_misnamed


def main(args: Namespace) -> int:
    path = Path(args.file)
    is_the_boxes = args.state_dir or path.absolute() == paths.INSTALLED_SETTINGS
    found = review(path, paths.state_folder(args.state_dir) if is_the_boxes else None)
    if found.faults or (is_the_boxes and found.text is None):
        raise SettingsError(path, found.problems)
    for doubt in found.doubts:
        complain(f"{path}: {doubt}")
    if is_misnamed(path):
        complain(f"{path}: an installed box reads only the file named {paths.INSTALLED_SETTINGS.name}")
    tables = _tables(found.settings)
    print(json.dumps(tables) if args.json else "\n\n".join(_as_toml(tables)))
    return 0


def _tables(settings: Settings) -> dict[str, dict[str, Any]]:
    """The settings, nested as in the file."""
    tables = settings._asdict().items()
    return {name: dict(table) if isinstance(table, Mapping) else table._asdict() for name, table in tables}


def _as_toml(tables: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    """Text that reads back as the same settings."""
    for name, table in tables.items():
        if name == "rules":
            yield from _as_toml({f"rules.{game}": rules for game, rules in table.items()})
        elif table:
            yield "\n".join([f"[{name}]", *(f"{key} = {_spelled(key, value)}" for key, value in table.items())])


def _spelled(key: str, value: Any) -> str:
    if key == "address":
        return f"0x{value:02X}"
    if value is None:
        return '"auto"' if key in ("buttons", "language") else "false"
    return json.dumps(value, ensure_ascii=False)
