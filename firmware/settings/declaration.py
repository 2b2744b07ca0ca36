"""What a setting's declaration holds, and how the declarations are collected from the classes in model.py."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple, get_type_hints

from firmware.settings.kinds import BadValue, Kind


class Setting(NamedTuple):
    """Annotates one field of a section. The field gives the key's name and its default:

        port: Annotated[int, Setting(whole_number(1, 65535), "The page's port.")] = 8080

    Each of the three optional functions is given the section's settings.
    """

    kind: Kind | str  # or "module:NAME" of a kind that is imported only when it is needed
    about: str  # for the template and the manual
    used_if: Callable[[Any], bool] | None = None  # for a pin: whether it is in use, if not always
    reserves: Callable[[Any], Mapping[int, str]] | None = None  # other pins that it takes, and what has each
    if_left_out: Callable[[Any], Any] | None = None  # a default that depends on the section's other keys

    def load_kind(self) -> Kind:
        kind: Kind = resolve_name(self.kind) if isinstance(self.kind, str) else self.kind
        return kind

    @property
    def is_pin(self) -> bool:
        return isinstance(self.kind, Kind) and self.kind.is_pin


@cache
def collect_declarations(section: Any) -> dict[str, Setting]:
    """The declaration of each key of a section's class. Raises TypeError for one that is incomplete."""
    declarations = {}
    for key, annotation in get_type_hints(section, include_extras=True).items():
        name = f"{section.__name__}.{key}"
        setting = getattr(annotation, "__metadata__", [None])[0]
        if not (isinstance(setting, Setting) and setting.about):
            raise TypeError(f'{name} must be declared as Annotated[its type, Setting(its kind, "What it does.")]')
        if key not in section._field_defaults:
            raise TypeError(f"{name} needs a default")
        if isinstance(setting.kind, Kind) and not _reads_back(setting.kind, section._field_defaults[key]):
            raise TypeError(f"{name} has a default that is not {setting.kind.takes}")
        declarations[key] = setting
    return declarations


def _reads_back(kind: Kind, default: Any) -> bool:
    try:
        return bool(kind.read(tomllib.loads(f"value = {kind.write(default)}")["value"]) == default)
    except BadValue:
        return False


def find_fitted_pins(section: Any) -> dict[str, int]:
    """The pins that a section's settings put to use, by key."""
    return {
        key: pin
        for key, setting in collect_declarations(section.__class__).items()
        if setting.is_pin and (pin := getattr(section, key)) is not None
        if setting.used_if is None or setting.used_if(section)
    }
