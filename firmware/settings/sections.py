"""Which sections and keys the file may have, and how their values become Settings."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from firmware.settings.declaration import collect_declarations
from firmware.settings.kinds import Kind
from firmware.settings.model import Settings, default_settings

Place = tuple[str, str]  # a section and a key

# Each section but [drivers], [head_start] and [rules.*], with the declarations of its keys.
DECLARED = {
    name: collect_declarations(section.__class__)
    for name, section in Settings()._asdict().items()
    if name not in ("drivers", "head_start", "rules")
}
# Their headings are known without the engine, so that the first picture does not wait for it.
GAMES_IN_TEMPLATE = ("cars-trouble", "race-champions", "trouble", "die")


def _load_engine_sections() -> dict[str, dict[str, Kind]]:
    from firmware.settings.games import list_engine_sections  # not before the first picture, unless a line needs it

    return list_engine_sections()


def list_sections() -> dict[str, list[str]]:
    """Every section, with its keys."""
    return {name: list(keys) for sections in (DECLARED, _load_engine_sections()) for name, keys in sections.items()}


def is_section(name: str) -> bool:
    in_template = name in (*DECLARED, "drivers", "head_start", *(f"rules.{game}" for game in GAMES_IN_TEMPLATE))
    return in_template or name in _load_engine_sections()


def list_keys(section: str) -> list[str]:
    """Empty for a section that does not exist."""
    return list(DECLARED[section] if section in DECLARED else _load_engine_sections().get(section, {}))


def find_kind(section: str, key: str) -> Kind:
    return DECLARED[section][key].load_kind() if section in DECLARED else _load_engine_sections()[section][key]


def build_settings(values: Mapping[Place, Any]) -> Settings:
    given: dict[str, dict[str, Any]] = defaultdict(dict)
    for (section, key), value in values.items():
        given[section][key] = value
    defaults = default_settings()
    return Settings(
        drivers={colour: driver for colour, driver in given["drivers"].items() if driver},
        head_start={colour: size for colour, size in given["head_start"].items() if size},
        rules={name.removeprefix("rules."): given[name] for name in sorted(given) if name.startswith("rules.")},
        **{name: _build_section(name, getattr(defaults, name), given[name]) for name in DECLARED},
    )


def _build_section(name: str, defaults: Any, given: Mapping[str, Any]) -> Any:
    section = defaults._replace(**given)
    for key, setting in DECLARED[name].items():
        if setting.if_left_out and key not in given:
            section = section._replace(**{key: setting.if_left_out(section)})
    return section
