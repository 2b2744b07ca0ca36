"""Whole games through mock pins, down to the bytes in a modelled panel."""

from functools import partial

import pytest

from engine.catalogue import GAMES
from engine.deck import OUR_DECK
from firmware.devices import bitmaps
from firmware.screens import presenter
from firmware.screens.canvas import drawn
from firmware.settings.model import PanelSettings
from firmware.storage.reader import read_saved
from tests.rig import FOUR
from tests.sweeps import first_is_quick

PANELS = [PanelSettings("ssd1306"), PanelSettings("ssd1309", address=0x3D), PanelSettings("sh1106", rotation=180)]


def on_the_glass(rig):
    """What the panel shows apart from the corner that acknowledges presses, the right way up."""
    bitmap = rig.model.bitmap()
    return bitmaps.with_corner(bitmaps.upside_down(bitmap) if rig.settings.panel.rotation else bitmap, bytes(8))


def meant(rig):
    frame = rig.frame
    return bitmaps.with_corner(
        bitmaps.pack(drawn(partial(presenter.draw, scene=frame.scene), frame.moment).image), bytes(8)
    )


@pytest.mark.parametrize(
    ("buttons", "players"),
    [
        (3, "red green"),
        pytest.param(1, "blue red yellow", marks=pytest.mark.sweep),
        pytest.param(3, FOUR, marks=pytest.mark.sweep),
    ],
)
@pytest.mark.parametrize(("game", "panel"), list(zip(GAMES, PANELS, strict=True)))
def test_pop_alone_gets_from_power_on_to_the_podium(boot, game, panel, buttons, players):
    rig = boot(game, players, buttons=buttons, panel=panel)

    def at_the_podium():
        assert on_the_glass(rig) == meant(rig)
        return rig.screen == "podium"

    rig.play_until(at_the_podium)
    game, position = rig.match.game, rig.match.game.start
    for action in rig.actions:
        position, _ = game.play(position, action)
    assert position == rig.match.position == read_saved(rig.folder).match.position
    assert position.turn is None
    assert len(position.finished) == (1 if game.name == "race-champions" else len(players.split()))
    assert rig.voice.saying.startswith(f"{position.finished[0].title()} is the winner!")


@pytest.mark.parametrize("pace", ["relaxed", "brisk"])
def test_a_short_race_at_an_animated_pace(boot, pace):
    rig = boot(pace=pace, rules={"cars": "2"})
    rig.play_until(lambda: rig.screen == "podium")
    assert sorted(rig.state["finished"]) == ["green", "red"]
    assert min(rig.cars(rig.state["finished"][0])) >= 28


@pytest.mark.parametrize("game", first_is_quick(GAMES))
def test_one_child_against_three_robots(boot, game):
    drivers = {"yellow": "easy", "green": "normal", "blue": "hard"}
    rules = {"extra_roll": "ask"} if game == "race-champions" else {"cars": "2"}
    rig = boot(game, FOUR, rules=rules, drivers=drivers, track=OUR_DECK)

    def at_the_podium():
        assert not (rig.frame.is_choosing and rig.state["turn"] in drivers)
        return rig.screen == "podium"

    rig.play_until(at_the_podium)
    assert rig.match.record().drivers == drivers
    assert rig.state["turn"] is None
