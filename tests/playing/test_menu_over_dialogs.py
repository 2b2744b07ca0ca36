"""The menu opens at any screen, and gives that screen back as it was."""

import pytest

from firmware.match.commands import SetPreference
from firmware.storage.journal import COPIES
from tests.playing.setting_up import open_more


def won(boot):
    rig = boot(rules={"cars": "1"}).start().arrange("fix red 0 27")
    rig.pop("3")
    return rig


def mute(rig, how):
    rig.menu("Sound", "Mute") if how == "menu" else rig.prefer("sound", "off")
    assert rig.saved.preferences.sound == "off"


@pytest.mark.parametrize("how", ["menu", "page"])
@pytest.mark.parametrize("killed", [False, True])
def test_a_preference_keeps_the_podium_and_the_set_up_that_follows_it(boot, killed, how):
    rig = won(boot)
    if killed:
        rig.restart()
    rig.play_until(lambda: rig.screen == "podium")
    rig.menu("Hints", SetPreference("hints", True))
    assert rig.screen == "podium"
    rig.take(False)
    rig.take("trouble")
    asked = rig.screen
    mute(rig, how)
    assert rig.screen == asked
    rig.play_until(lambda: rig.match.number == 2)
    assert rig.match.game.name == "trouble"


@pytest.mark.parametrize("buttons", [1, 3])
@pytest.mark.parametrize("first_game", [False, True])
def test_a_preference_keeps_the_answers_of_set_up(boot, buttons, first_game):
    rig = boot(buttons=buttons)
    if not first_game:
        rig.start().menu("New game", True)
    rig.take("trouble")
    open_more(rig, "starter")
    if buttons == 1 and not first_game:  # within the menu, holding POP only steps
        rig.prefer("sound", "off")
    else:
        mute(rig, "menu")
    assert rig.screen == "starter"
    rig.play_until(lambda: rig.screen == "line-up")
    assert rig.match.game.name == "trouble"


def test_a_preference_keeps_the_changes_made_in_fix_board(boot):
    rig = boot().start()
    rig.menu("Fix board", "Whose turn", "green")
    mute(rig, "menu")
    rig.take("done")
    assert rig.actions == ["turn green"]


def test_back_to_the_game_leaves_set_up(boot):
    rig = boot().start()
    rig.pop("2")
    rig.menu("New game", True, "trouble")
    rig.menu("Back to the game")
    assert (rig.screen, rig.actions) == ("move", ["pop 2"])


def test_a_notice_is_still_there_after_the_menu(boot):
    rig = boot().start()
    (rig.folder / COPIES[0]).write_bytes(b"not a save")
    rig.restart()
    mute(rig, "menu")
    assert rig.screen == "notice"


def test_after_the_buttons_check_undo_leads_out_of_the_menu(boot):
    rig = boot().start()
    rig.pop("2")
    rig.menu("Check the box", "buttons")
    rig.press("next")
    screens = []
    for _ in range(4):
        rig.press("undo")
        screens.append(rig.screen)
    assert (screens, rig.actions) == (["check-passed", "check", "menu", "move"], ["pop 2"])
