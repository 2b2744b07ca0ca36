"""The template and the manual agree with the declarations."""

import re
import tomllib

from engine.catalogue import EVERY_GAME
from firmware.settings import review
from firmware.settings.model import Settings
from firmware.settings.reader import parse_settings
from firmware.settings.sections import DECLARED, GAMES_IN_TEMPLATE, list_keys
from firmware.settings.startup import load
from tests.tools import settings_docs

TEMPLATE = review.TEMPLATE.read_text(encoding="ascii")
UNCOMMENTED = re.sub(r"^# (\w+ = )", r"\1", TEMPLATE, flags=re.MULTILINE)
MANUAL = settings_docs.MANUAL.read_text(encoding="utf-8")
RULES = {name: {rule.name: rule.default for rule in EVERY_GAME[name].RULES} for name in GAMES_IN_TEMPLATE}
SECTIONS = (*DECLARED, "drivers", "head_start", *(f"rules.{name}" for name in RULES))
KEYS = {section: set(list_keys(section)) for section in SECTIONS}


def test_the_template_and_the_manuals_tables_are_up_to_date():
    advice = "run: python -m tests.tools.settings_docs"
    assert settings_docs.write_template() == TEMPLATE, advice
    assert settings_docs.write_manual() == MANUAL, advice


def test_the_template_as_installed_changes_nothing():
    assert parse_settings(TEMPLATE) == Settings()


def test_the_template_shows_every_key_in_strict_toml():
    given = tomllib.loads(UNCOMMENTED)
    given |= {f"rules.{name}": rules for name, rules in given.pop("rules").items()}
    assert {name: set(keys) for name, keys in given.items()} == KEYS


def test_the_template_shows_the_defaults():
    assert parse_settings(UNCOMMENTED) == Settings(rules=RULES)


def test_the_manual_has_every_key():
    assert [key for keys in KEYS.values() for key in keys if f"`{key}=" not in MANUAL] == []


def test_the_manuals_defaults_are_the_real_ones():
    generated = MANUAL.partition("<!--generated-keys-->")[2].partition("<!--end-->")[0]
    lines = [heading or line for heading, line in re.findall(r"### (.*)|`(\w+=.*?)`", generated)]
    assert len(lines) > 30
    assert parse_settings("\n".join(lines)) == Settings()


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
