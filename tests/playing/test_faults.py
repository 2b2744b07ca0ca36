"""The box keeps playing, or says on the panel what is wrong: the panel, the buttons and the pins."""

import atexit
import gc
import os
import threading

import pytest
from gpiozero import LED

from firmware.devices import bitmaps
from firmware.devices.display import PROBE_SECONDS
from firmware.errors import BoxError
from firmware.settings.model import PanelSettings
from firmware.wording import text

every_panel = pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])


def plug_in(rig):
    rig.model.power_cycle()
    rig.model.plugged = True


def warning(rig):
    return text(rig.frame.warning.words) if rig.frame.warning else ""


@every_panel
def test_a_panel_absent_at_boot_is_drawn_within_two_seconds_of_coming(boot, driver):
    expected = boot(panel=PanelSettings(driver)).model.bitmap()
    rig = boot(panel=PanelSettings(driver), parts={"plugged": False})
    rig.wait(30.5)
    plug_in(rig)
    rig.wait(2)
    assert rig.model.bitmap() == expected != bitmaps.BLANK


@every_panel
def test_a_panel_that_drops_out_mid_bitmap_is_redrawn_and_no_press_counts_in_the_dark(boot, driver):
    rig = boot(panel=PanelSettings(driver)).start()
    rig.model.fail_after = 100
    rig.pop("3")
    assert not rig.model.plugged
    for button in ("pop", "next", "pop", "undo"):
        rig.press(button)
    assert (rig.actions, rig.screen, rig.frame.invites_pop) == (["pop 3"], "move", False)
    plug_in(rig)
    rig.wait(2)
    found = rig.model.bitmap()
    rig.press("undo")
    rig.pop()
    rig.wait(2)
    assert found == rig.model.bitmap()


@pytest.mark.parametrize("readable", [True, False])
def test_a_panel_lost_under_a_still_picture_is_noticed(boot, readable):
    rig = boot()
    rig.model.readable = readable
    rig.restart()
    rig.start().wait(10)
    still, rig.model.plugged = rig.model.bitmap(), False
    rig.wait(PROBE_SECONDS + 0.01)
    rig.press()
    plug_in(rig)
    rig.wait(2)
    assert (rig.actions, rig.model.bitmap()) == ([], still)


def test_a_panel_that_lost_power_between_two_probes_is_noticed(boot):
    rig = boot().start()
    rig.pop("3")
    rig.wait(10)
    still = rig.model.bitmap()
    rig.model.power_cycle()
    rig.wait(2)
    assert rig.model.bitmap() == still


def test_no_robot_plays_in_the_dark(boot):
    rig = boot(pace="relaxed", drivers={"green": "easy"}).start()
    rig.pop("3")
    rig.model.plugged = False
    rig.wait(60)
    assert rig.actions == ["pop 3"]


def test_retries_leak_nothing(boot):
    def held():
        gc.collect()
        return len(os.listdir("/dev/fd")), threading.active_count(), atexit._ncallbacks(), len(gc.get_objects())

    def come_and_go(times):
        for _ in range(times):
            rig.model.plugged = False
            rig.wait(3)
            plug_in(rig)
            rig.wait(2)
            for pin in rig.factory.pins.values():
                pin.clear_states()

    rig = boot().start()
    come_and_go(100)  # long enough to fill the panel's cache of pictures
    *before, objects = held()
    come_and_go(300)
    *after, later = held()
    assert all(now <= then for now, then in zip(after, before, strict=True))
    assert later < objects + 100


@pytest.mark.parametrize("from_boot", [False, True])
@pytest.mark.parametrize("stuck", ["next", "undo"])
def test_a_stuck_button_is_named_and_does_not_lock_the_others_out(boot, stuck, from_boot):
    rig = boot(pace="brisk").start()
    rig.down(stuck)
    if from_boot:
        rig.pin(stuck)._set_pull = lambda pull: None  # the mock would let the pin rise
        rig.restart()
    rig.wait(15)
    assert warning(rig) == f"{stuck} is stuck"
    rig.play_until(lambda: len(rig.actions) > 10, limit=15)
    rig.up(stuck)
    rig.wait(0.1)
    assert warning(rig) == ""


def test_a_stuck_pop_leaves_undo_and_the_board(boot):
    rig = boot().start()
    rig.down()
    rig.wait(15)
    assert (warning(rig), len(rig.actions)) == ("pop is stuck", 1)
    rig.press("undo")
    rig.press("next")
    assert (rig.actions, rig.screen) == ([], "board")


def test_a_lost_release_does_not_open_the_menu_or_eat_the_next_press(boot):
    rig = boot(buttons=1).start()
    rig.down()
    rig.pin("pop")._change_state(True)  # the pin itself is up again, and that edge never comes
    rig.box.controls._parts["pop"]._last_active = False
    rig.wait(3)
    assert (rig.screen != "menu-gate", len(rig.actions)) == (True, 1)


def test_a_pin_that_is_taken_is_named_and_play_goes_on(boot):
    rig = boot()
    rig.close()
    with LED(rig.settings.pins.buzzer, pin_factory=rig.factory):
        rig.boot()
        assert "GPIO 12 (buzzer) could not be opened" in text(rig.view.words)
        rig.start().pop("3")
    assert rig.actions == ["pop 3"]


def test_without_pop_the_box_cannot_start(boot):
    rig = boot()
    rig.close()
    with LED(rig.settings.pins.pop, pin_factory=rig.factory), pytest.raises(BoxError, match=r"GPIO 17 \(pop\)"):
        rig.boot()
