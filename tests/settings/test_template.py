"""The installed template and the manual agree with the model."""

import re
import tomllib
from pathlib import Path

from engine.catalogue import EVERY_GAME
from engine.editions import NAMED
from engine.rules import COLOURS
from firmware.settings.keys import keys_of, tables
from firmware.settings.model import Settings
from firmware.settings.reader import parse_settings
from firmware.settings.startup import load

ROOT = Path(__file__).parents[2]
TEMPLATE = (ROOT / "firmware/settings/template.toml").read_text(encoding="ascii")
UNCOMMENTED = re.sub(r"^# (\w+ = )", r"\1", TEMPLATE, flags=re.MULTILINE)
MANUAL = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
RULES = {name: {rule.name: rule.default for rule in kind.RULES} for name, kind in EVERY_GAME.items()}
KEYS = {
    **{name: set(table._fields) for name, table in Settings()._asdict().items() if isinstance(table, tuple)},
    **{f"rules.{name}": set(rules) for name, rules in RULES.items()},
    "drivers": set(COLOURS),
}


def test_the_reader_knows_every_key_of_the_model():
    of_editions = {f"rules.{name}": KEYS[f"rules.{edition.game}"] for name, edition in NAMED.items()}
    assert {table: set(keys_of(table)) for table in tables()} == KEYS | of_editions


def test_the_template_as_installed_changes_nothing():
    assert parse_settings(TEMPLATE) == Settings()


def test_the_template_shows_every_key_in_strict_toml():
    given = tomllib.loads(UNCOMMENTED)
    given |= {f"rules.{name}": rules for name, rules in given.pop("rules").items()}
    assert {name: set(table) for name, table in given.items()} == KEYS


def test_the_template_shows_the_defaults():
    assert parse_settings(UNCOMMENTED) == Settings(rules=RULES)


def test_the_manual_has_every_key():
    assert [key for keys in KEYS.values() for key in keys if f"`{key}`" not in MANUAL] == []


def test_the_manuals_defaults_are_the_real_ones():
    rows = re.findall(r"^\| `\[(\w+)\]` \| `(\w+)` \| `(.*?)` \|", MANUAL, re.MULTILINE)
    assert len(rows) > 20
    assert parse_settings("\n".join(f"{table}.{key} = {default}" for table, key, default in rows)) == Settings()


def test_the_manuals_examples_work_or_give_the_message_shown(tmp_path):
    pattern = r"```toml\n(.*?)```(?:\s+```console\n[^\n]*\nvictory-lane: victory-lane.toml: (.*?)\n```)?"
    examples = re.findall(pattern, MANUAL, re.DOTALL)
    assert {bool(message) for _, message in examples} == {True, False}
    file = tmp_path / "victory-lane.toml"
    for text, message in examples:
        file.write_text(text)
        settings, problem = load(file, tmp_path)
        assert problem == (message or None)
        assert message or settings != Settings()
