"""Whatever the panel was sent before, partial updates leave it showing what luma's full redraw shows."""

import errno
from functools import cache
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from luma.core.interface.serial import i2c
from luma.oled import device as drivers
from PIL import Image, ImageChops

from firmware.desktop.panel_model import PanelModel, behind_smbus
from firmware.devices import bitmaps
from firmware.devices.panel import BRIGHT, PANEL_ERRORS, Panel
from firmware.settings.model import PanelSettings

SIZE = WIDTH, HEIGHT = 128, 64
CORNER = (120, 0, 8, 8)

pytestmark = [
    pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"]),
    pytest.mark.parametrize("rotation", [0, 180]),
    pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning"),
]


class LooseWire(PanelModel):
    """A panel whose transfer breaks off after so many more bytes, of commands and data alike."""

    breaks_after = None

    def write(self, address, control, payload):
        if self.breaks_after is not None:
            if self.breaks_after < len(payload):
                landed, self.breaks_after = payload[: self.breaks_after], None
                super().write(address, control, landed)
                raise OSError(errno.EREMOTEIO, "Remote I/O error")
            self.breaks_after -= len(payload)
        super().write(address, control, payload)


def panel_on(model, driver, rotation):
    with behind_smbus(model):
        return Panel(PanelSettings(driver, rotation=rotation))


@cache
def plain_luma(driver, rotation):
    model = PanelModel(driver)
    with behind_smbus(model):
        return model, getattr(drivers, driver)(i2c(), rotate=rotation // 90)


def redrawn(image, driver, rotation):
    model, device = plain_luma(driver, rotation)
    device.display(image)
    return model.bitmap()


def scribbled(image, box, seed):
    """The image with the pixels of a box flipped: all for a seed of 0, or else about half."""
    x, y, width, height = box
    noise = Random(seed).randbytes(WIDTH * HEIGHT // 8) if seed else b"\xff" * (WIDTH * HEIGHT // 8)
    flips = Image.new("1", SIZE)
    flips.paste(Image.frombytes("1", SIZE, noise).crop((0, 0, width, height)), (x, y))
    return ImageChops.logical_xor(image, flips)


boxes = st.one_of(
    st.just(CORNER),
    st.just((0, 0, *SIZE)),
    st.tuples(st.integers(-8, WIDTH - 1), st.integers(-8, HEIGHT - 1), st.integers(1, 48), st.integers(1, 48)),
)
steps = st.fixed_dictionaries(
    {
        "scribbles": st.lists(st.tuples(boxes, st.integers(0, 99)), max_size=3),
        "contrast": st.sampled_from([BRIGHT, BRIGHT, 1, None]),
        "overtaken_after": st.none() | st.integers(0, 9),
        "breaks_after": st.none() | st.integers(0, 60) | st.integers(0, 1200),
        "loses_power": st.booleans(),  # when the transfer breaks, or while the panel is off
    }
)


@settings(max_examples=40, derandomize=True, database=None, deadline=None)
@given(story=st.lists(steps, min_size=1, max_size=8))
def test_any_run_of_bitmaps_faults_and_interruptions(driver, rotation, story):
    model, image = LooseWire(driver), Image.new("1", SIZE)
    panel = panel_on(model, driver, rotation)
    for step in story:
        for box, seed in step["scribbles"]:
            image = scribbled(image, box, seed)
        contrast, limit, asked = step["contrast"], step["overtaken_after"], count()
        model.breaks_after = step["breaks_after"]
        try:
            panel.show(bitmaps.pack(image), contrast, bool if limit is None else lambda: next(asked) >= limit)  # noqa: B023
        except PANEL_ERRORS:
            if step["loses_power"]:
                model.power_cycle()
            continue
        if contrast is None:
            assert not model.on
            if step["loses_power"]:
                model.power_cycle()
        elif limit is None:
            assert (model.bitmap(), model.contrast) == (redrawn(image, driver, rotation), contrast)
    model.breaks_after = None
    panel.show(bitmaps.pack(image))
    assert (model.bitmap(), model.contrast) == (redrawn(image, driver, rotation), BRIGHT)


def test_a_waking_that_breaks_in_each_command_and_each_page(driver, rotation):
    before = scribbled(Image.new("1", SIZE), (0, 0, *SIZE), 1)
    during = scribbled(scribbled(before, CORNER, 0), (50, 20, 12, 14), 2)
    after = scribbled(before, (3, 60, 2, 2), 0)
    model, wanted = LooseWire(driver), redrawn(after, driver, rotation)
    panel = panel_on(model, driver, rotation)
    for sent in count():
        panel.show(bitmaps.pack(before), None)  # off, so that the next bitmap also sends the set-up and every page
        model.breaks_after = sent if sent < 80 else 80 + (sent - 80) * 37
        try:
            panel.show(bitmaps.pack(during))
        except PANEL_ERRORS:
            panel.show(bitmaps.pack(after))
            assert model.bitmap() == wanted, f"broken after {sent}"
        else:
            break
    assert sent > 100


@pytest.mark.parametrize("then", [BRIGHT, None])
def test_a_small_update_that_breaks_at_each_byte_in_turn(driver, rotation, then):
    before = scribbled(Image.new("1", SIZE), (0, 0, *SIZE), 1)
    during = scribbled(scribbled(before, CORNER, 0), (50, 20, 12, 14), 0)
    model, wanted = LooseWire(driver), redrawn(before, driver, rotation)
    panel = panel_on(model, driver, rotation)
    panel.show(bitmaps.pack(before))
    for sent in count():
        model.breaks_after = sent
        try:
            panel.show(bitmaps.pack(during))
        except PANEL_ERRORS:
            panel.show(bitmaps.pack(before), then)
            assert model.on == (then is not None), f"broken after {sent}"
            panel.show(bitmaps.pack(before))
            assert model.bitmap() == wanted, f"broken after {sent}"
        else:
            break
    assert sent > 8 + 3 * 12
    assert model.bitmap() == redrawn(during, driver, rotation)


@pytest.mark.parametrize("windows", [0, 1, 7])
def test_going_back_after_a_bitmap_was_overtaken(driver, rotation, windows):
    before = scribbled(Image.new("1", SIZE), (0, 0, *SIZE), 1)
    model, asked = PanelModel(driver), count()
    panel = panel_on(model, driver, rotation)
    panel.show(bitmaps.pack(before))
    panel.show(bitmaps.pack(scribbled(before, (0, 0, *SIZE), 0)), overtaken=lambda: next(asked) >= windows)
    panel.show(bitmaps.pack(before))
    assert model.bitmap() == redrawn(before, driver, rotation)
