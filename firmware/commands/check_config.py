"""`victory-lane check-config`: checks settings and prints them as understood."""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from firmware import paths
from firmware.commands.output import complain
from firmware.doctor.saves import starting_preferences
from firmware.settings.model import Settings
from firmware.settings.reader import SettingsError
from firmware.settings.review import name_txt_file, review
from firmware.settings.sections import find_kind

_HIDDEN = "(not shown)"


def main(args: Namespace) -> int:
    path = Path(args.file)
    belongs_to_a_box = args.state_dir or path.absolute() == paths.INSTALLED_SETTINGS
    state = paths.state_folder(args.state_dir) if belongs_to_a_box else None
    reviewed = review(path, state)
    if reviewed.faults:
        raise SettingsError(path, reviewed.problems)
    for warning in reviewed.warnings:
        complain(f"{path}: {warning}")
    if path.name.lower() == name_txt_file(paths.INSTALLED_SETTINGS).name:
        complain(f"{path}: an installed box reads only the file named {paths.INSTALLED_SETTINGS.name}")
    if state and starting_preferences(reviewed.settings, state).page:
        complain(f"{path}: enabled is false under [web], but the box's menu has turned the page on")
    sections = _nest_as_in_file(reviewed.settings)
    print(json.dumps(sections) if args.json else "\n\n".join(_write_sections(sections)))
    return 0


def _nest_as_in_file(settings: Settings) -> dict[str, dict[str, Any]]:
    """The password shows only as set or not."""
    sections = (
        settings._replace(wifi=settings.wifi._replace(password=settings.wifi.password and _HIDDEN))._asdict().items()
    )
    return {name: dict(section) if isinstance(section, Mapping) else section._asdict() for name, section in sections}


def _write_sections(sections: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    """TOML that reads back as the same settings, but for the password."""
    for name, values in sections.items():
        if name == "rules":
            yield from _write_sections({f"rules.{game}": rules for game, rules in values.items()})
        elif values:
            lines = (f"{key} = {find_kind(name, key).write(value)}" for key, value in values.items())
            yield "\n".join([f"[{name}]", *lines])
