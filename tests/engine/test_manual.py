"""docs/rules.md against the engine."""

from pathlib import Path

from engine.catalogue import EVERY_GAME

MANUAL = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")


def test_the_manual_explains_every_house_rule():
    rules = {rule.name for kind in EVERY_GAME.values() for rule in kind.RULES}
    assert [name for name in rules if f"`{name}`" not in MANUAL and f"`{name}=" not in MANUAL] == []
