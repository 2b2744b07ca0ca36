"""Words for a section or key that is not known, with what was probably meant."""

from engine.editions import NAMED
from engine.errors import nearest, unknown
from firmware.settings.sections import is_section, list_keys, list_sections
from firmware.settings.spelling import join_with_or, quote


def explain_section(name: str) -> str:
    return unknown("section", name, list_sections())


def explain_key(section: str, key: str) -> str:
    if homes := [home for home in find_sections_with(key) if home.removeprefix("rules.") not in NAMED]:
        return f"{key} belongs under {join_with_or(f'[{home}]' for home in homes)}"
    if is_section(section):
        return unknown("key", key, list_keys(section))
    if is_section(key):
        return f"{key} is a section: write [{key}], and its keys on the lines below"
    guess = _guess_key(key)
    return f"unknown key {quote(key)}" + (f": did you mean {guess}?" if guess else "")


def find_sections_with(key: str) -> list[str]:
    return [section for section, keys in list_sections().items() if key in keys]


def is_misspelt_key(section: str, key: str) -> bool:
    """The keys of a section that is nothing like ours are not taken for slips."""
    is_foreign = section and not nearest(section, list_sections())
    return not is_foreign and _guess_key(key) is not None


def _guess_key(key: str) -> str | None:
    return nearest(key, {known for keys in list_sections().values() for known in keys})
