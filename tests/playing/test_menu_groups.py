"""Every item of the menu is within eight presses, counted through the pins once the menu is open."""

import pytest

from firmware.controller.question import GO_BACK
from firmware.settings.model import SpeechSettings
from tests.menu_paths import every_path, menu_items

MOST_PRESSES = 8


@pytest.fixture
def fullest(boot):
    """A box with every part, in a game in which every item is on offer."""

    def booted(buttons, game="cars-trouble"):
        rig = boot(game, "red yellow green", buttons=buttons, speech=SpeechSettings(enabled=True)).start()
        rig.prefer("page", True)
        rig.pop("1")
        return rig

    return booted


def presses_to_show(rig, path):
    """Up to the last POP, which is counted but not pressed."""
    rig.menu()
    before = rig.presses
    for group in path[:-1]:
        rig.take(group.value)
    for _ in rig.scene.choices:
        if rig.choice.value != path[-1].value:
            rig.step()
    assert (rig.screen, rig.choice.value) == ("menu", path[-1].value)
    return rig.presses - before + 1


@pytest.mark.parametrize(
    ("buttons", "game"), [(1, "cars-trouble"), pytest.param(3, "race-champions", marks=pytest.mark.sweep)]
)
def test_any_item_takes_at_most_eight_presses_and_is_spoken(fullest, buttons, game):
    rig = fullest(buttons, game)
    counts = {}
    for path in every_path(rig.box.controller):
        counts[path[-1].value] = presses_to_show(rig, path)
        assert path[-1].label in rig.voice.speech or path[-1].speech[0] in rig.voice.speech
        rig.wait(61)
    assert len(counts) > 25
    assert max(counts.values()) <= MOST_PRESSES


def test_no_two_items_have_one_name(fullest):
    values = menu_items(fullest(1).box.controller)
    assert len(set(values)) == len(values)


@pytest.mark.parametrize("buttons", [1, 3])
def test_a_group_leads_back_to_the_list_that_holds_it(fullest, buttons):
    rig = fullest(buttons)
    rig.menu("Sound and volume")
    for group in ("group-sound", "group-settings"):
        rig.take(GO_BACK) if buttons == 1 else rig.undo()
        assert group in [choice.value for choice in rig.scene.choices]
    assert rig.actions == ["pop 1"]


def test_a_group_that_is_left_alone_closes(fullest):
    rig = fullest(3)
    rig.menu("Bedtime")
    rig.wait(61)
    assert (rig.screen, rig.actions) == ("move", ["pop 1"])
