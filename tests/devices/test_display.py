"""Frames, what the panel is sent for them, and the worker that sends it."""

import errno
from functools import partial
from queue import SimpleQueue
from random import Random

import pytest
import smbus2
from PIL import Image

from engine.rules import NUMBERS
from firmware.desktop.panel_model import PanelModel, behind_smbus
from firmware.devices import bitmaps, display
from firmware.devices.bitmaps import BLANK, Window
from firmware.devices.display import Display
from firmware.devices.panel import BRIGHT, Panel
from firmware.errors import BoxError
from firmware.scene.moment import Moment
from firmware.scene.views import Tumble
from firmware.screens import die
from firmware.screens.canvas import drawn
from firmware.settings.model import PanelSettings

NOISE, OTHER_NOISE = (Random(seed).randbytes(len(BLANK)) for seed in (1, 2))
MARK = bytes(range(1, 9))
PATIENCE = 30


class Wired:
    """A panel that shows NOISE, its worker, and the size of each transfer since."""

    def __init__(self, driver="ssd1306", readable=True):
        self.model, self.sizes, self.reports = PanelModel(driver), [], []
        self.model.readable = readable
        with behind_smbus(self.model):
            self.panel = Panel(PanelSettings(driver))
        self.display = Display(self.panel)
        self.display.show(NOISE, BRIGHT)
        self.display.serve()
        self.display.watch(self.reports.append)
        self.model.wire = self.sizes.append

    def sights(self):
        """A list that gains what the panel shows after each transfer."""
        seen = []
        self.model.changed = lambda: seen.append(self.model.bitmap())
        return seen


def lit(*places):
    return bitmaps.patched(BLANK, [Window(page, column, b"\xff" * width) for page, column, width in places])


@pytest.mark.parametrize(("x", "y"), [(0, 0), (127, 0), (5, 7), (5, 8), (127, 63)])
def test_a_pixel_is_packed_as_the_panel_stores_it(x, y):
    image = Image.new("1", (128, 64))
    image.putpixel((x, y), 255)
    assert bitmaps.pack(image) == bitmaps.patched(BLANK, [Window(y // 8, x, bytes([1 << y % 8]))])


def test_unpacking_and_turning_agree_with_pillow():
    image = bitmaps.unpack(NOISE)
    assert bitmaps.pack(image) == NOISE
    assert bitmaps.pack(image.rotate(180)) == bitmaps.upside_down(NOISE)


def test_a_short_gap_is_sent_again_and_a_long_one_is_skipped():
    assert [len(window.data) for window in bitmaps.changes(BLANK, lit((2, 0, 1), (2, 11, 1)))] == [12]
    assert [len(window.data) for window in bitmaps.changes(BLANK, lit((2, 0, 1), (2, 12, 1)))] == [1, 1]


def test_a_window_does_not_run_on_into_the_next_page():
    assert bitmaps.changes(BLANK, lit((0, 127, 1), (1, 0, 1))) == [Window(0, 127, b"\xff"), Window(1, 0, b"\xff")]


def test_only_a_small_and_compact_change_is_one_tall_window():
    compact, sparse = lit((3, 9, 2), (4, 10, 2)), lit((0, 0, 1), (7, 9, 1))
    assert bitmaps.changes(BLANK, compact, tall=True) == [Window(3, 8, b"\0\xff\xff\0\0\0\xff\xff", 2)]
    assert [window.pages for window in bitmaps.changes(BLANK, sparse, tall=True)] == [1, 1]
    assert [window.pages for window in bitmaps.changes(BLANK, lit((0, 0, 128), (1, 0, 128)), tall=True)] == [1, 1]


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_each_picture_of_the_tumble_fits_a_thirtieth_of_a_second_at_100_khz(driver):
    wired, costs = Wired(driver), []
    for step in range(25):
        wired.panel.show(
            bitmaps.pack(drawn(partial(die.draw_tumble, view=Tumble("red", NUMBERS)), Moment(page=step)).image)
        )
        costs.append(sum(wired.sizes))
        wired.sizes.clear()
    assert 0 < min(costs[1:]) <= max(costs[1:]) <= 100_000 / 9 / 30


def test_an_ssd1306_takes_each_further_picture_of_the_tumble_in_one_transfer():
    wired = Wired()
    for step in range(14):
        bitmap = bitmaps.pack(drawn(partial(die.draw_tumble, view=Tumble("red", NUMBERS)), Moment(page=step)).image)
        wired.sizes.clear()
        wired.panel.show(bitmap)
        assert wired.model.bitmap() == bitmap
        assert step < 2 or wired.sizes == [202]


def test_an_equal_bitmap_sends_nothing():
    wired = Wired()
    wired.panel.show(bytes(bytearray(NOISE)))
    assert wired.sizes == []


def test_the_corner_goes_first():
    wired = Wired()
    seen = wired.sights()
    wired.panel.show(bitmaps.with_corner(OTHER_NOISE, MARK))
    assert seen[:2] == [NOISE, bitmaps.with_corner(NOISE, MARK)]
    assert sum(wired.sizes[:2]) == 18


def test_a_blank_panel_wakes_with_its_corner_before_any_page():
    wired = Wired()
    wired.panel.show(NOISE, None)
    wired.sizes.clear()
    seen, marked = wired.sights(), bitmaps.with_corner(NOISE, MARK)
    wired.panel.show(marked)
    assert set(seen) == {BLANK, marked}
    assert sum(wired.sizes[: seen.index(marked) + 1]) < 64


def test_a_new_panel_stays_dark_until_its_picture_is_whole():
    wired = Wired()
    wired.model.power_cycle()
    assert not wired.panel.probe()
    seen = wired.sights()
    wired.panel.show(OTHER_NOISE)
    assert set(seen) == {BLANK, OTHER_NOISE}


@pytest.mark.parametrize("readable", [True, False])
def test_a_probe_is_one_small_transfer_and_notices_a_pulled_plug(readable):
    wired = Wired(readable=readable)
    assert wired.panel.probe()
    assert wired.sizes == [4 if readable else 3]
    wired.model.plugged = False
    assert not wired.panel.probe()


def test_a_panel_that_was_turned_off_passes_its_probe():
    wired = Wired()
    wired.panel.show(NOISE, None)
    assert wired.panel.probe()


@pytest.mark.parametrize(("code", "words"), [(errno.ENOENT, "no I2C bus at /dev/i2c-1"), (errno.EACCES, "i2c group")])
def test_a_bus_that_will_not_open_is_explained(monkeypatch, code, words):
    def refuse(port):
        raise OSError(code, "refused")

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    with pytest.raises(BoxError, match=words):
        Panel(PanelSettings())


def test_a_new_bitmap_replaces_one_not_yet_sent():
    wired = Wired()
    wired.display.show(OTHER_NOISE, BRIGHT)
    wired.display.show(bitmaps.with_corner(NOISE, MARK), BRIGHT)
    wired.display.serve()
    assert (wired.model.bitmap(), len(wired.sizes)) == (bitmaps.with_corner(NOISE, MARK), 2)


@pytest.mark.parametrize("waking", [False, True])
@pytest.mark.parametrize("urgent", [False, True])
def test_only_an_urgent_bitmap_cuts_in(urgent, waking):
    wired, marked = Wired(), bitmaps.with_corner(OTHER_NOISE, MARK)
    if waking:
        wired.panel.show(NOISE, None)

    def press_during_a_page(size):
        wired.sizes.append(size)
        if size > 100:
            wired.model.wire = wired.sizes.append
            wired.display.show(marked, BRIGHT, urgent)

    wired.model.wire = press_during_a_page
    wired.display.show(OTHER_NOISE, BRIGHT)
    wired.display.serve()
    assert sum(size > 100 for size in wired.sizes) == (1 if urgent else 8)
    wired.display.serve()
    assert wired.model.bitmap() == marked


def spoiled_in_play():
    wired = Wired()
    wired.model.write(wired.model.address, 0x40, OTHER_NOISE)
    wired.display.keep_refreshing()
    wired.display.serve(probe=True)
    return wired


@pytest.mark.parametrize("urgent", [False, True])
def test_a_refresh_waits_for_quiet_and_gives_way_to_any_bitmap_after_one_small_transfer(urgent):
    wired, marked = spoiled_in_play(), bitmaps.with_corner(NOISE, MARK)
    assert wired.model.bitmap() == OTHER_NOISE
    wired.sizes.clear()

    def new_bitmap_during_a_slice(size):
        wired.sizes.append(size)
        if wired.sizes.count(34) == 5:
            wired.model.wire = bool
            wired.display.show(marked, BRIGHT, urgent)

    wired.model.wire = new_bitmap_during_a_slice
    wired.display.serve(quiet=True)
    assert wired.model.bitmap() == NOISE[:160] + OTHER_NOISE[160:]
    wired.display.serve(quiet=True)
    assert wired.model.bitmap() == marked


def test_a_bus_that_is_never_quiet_is_refreshed_by_the_next_probe():
    wired = spoiled_in_play()
    wired.display.serve(probe=True)
    assert wired.model.bitmap() == NOISE


def test_a_panel_that_is_lost_during_a_refresh_is_reported_and_set_up_again():
    wired = spoiled_in_play()
    wired.model.fail_after = 100
    wired.display.serve(quiet=True)
    wired.model.power_cycle()
    wired.model.plugged = True
    wired.display.serve(probe=True)
    assert (wired.reports, wired.model.bitmap()) == ([False, True], NOISE)


def test_a_lost_panel_is_reported_once_and_redrawn_when_it_is_back():
    wired = Wired()
    wired.model.plugged = False
    for _ in range(3):
        wired.display.serve(probe=True)
    assert wired.reports == [False]
    wired.model.power_cycle()
    wired.model.plugged = True
    wired.display.serve(probe=True)
    assert (wired.reports, wired.model.bitmap()) == ([False, True], NOISE)


def test_a_late_watcher_hears_of_a_panel_that_is_already_lost():
    wired, late = Wired(), []
    wired.model.plugged = False
    wired.display.serve(probe=True)
    wired.display.watch(late.append)
    assert late == [False]


def test_the_thread_sends_bitmaps_probes_by_itself_and_turns_the_panel_off(monkeypatch):
    monkeypatch.setattr(display, "PROBE_SECONDS", 0.01)
    wired, seen, reports = Wired(), SimpleQueue(), SimpleQueue()
    wired.model.changed = lambda: seen.put(wired.model.bitmap())
    wired.display.watch(reports.put)
    wired.display.start()
    try:
        wired.display.show(OTHER_NOISE, BRIGHT)
        while seen.get(timeout=PATIENCE) != OTHER_NOISE:
            pass
        for plugged in (False, True):
            wired.model.plugged = plugged
            assert reports.get(timeout=PATIENCE) == plugged
    finally:
        wired.display.close()
    assert not wired.model.on
