"""Panels on SPI, a reset line, and a bus that comes late."""

import errno
import sys
from random import Random
from types import SimpleNamespace

import pytest
import smbus2
from gpiozero import LED
from gpiozero.pins.mock import MockFactory
from luma.core.error import DeviceNotFoundError

from firmware.desktop.panel_model import PanelModel, behind_smbus
from firmware.devices import bitmaps
from firmware.devices.display import Display
from firmware.devices.panel import BRIGHT, Panel
from firmware.errors import BoxError
from firmware.settings.reader import parse_settings
from tests.devices.spi import wire_reset, wire_spi

NOISE, OTHER_NOISE = (Random(seed).randbytes(len(bitmaps.BLANK)) for seed in (1, 2))
SPI = "panel.interface = 'spi'\n"


@pytest.fixture
def factory():
    factory = MockFactory()
    yield factory
    factory.reset()


def panel_for(text, factory, **more):
    return Panel(parse_settings(text).panel, lambda: factory, **more)


@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_an_spi_panel_is_reset_drawn_and_turned_off(factory, monkeypatch, driver):
    model = PanelModel(driver)
    wire_spi(model, factory, monkeypatch)
    panel = panel_for(f"{SPI}panel.driver = '{driver}'", factory)
    for bitmap in (NOISE, bitmaps.with_corner(NOISE, bytes(8)), OTHER_NOISE):
        panel.show(bitmap)
        assert model.bitmap() == bitmap
    assert panel.probe()
    panel.close()
    assert not model.on


def test_an_spi_panel_that_lost_its_power_is_repaired_by_a_refresh_and_reset_only_in_the_dark(factory, monkeypatch):
    model = PanelModel("ssd1309")
    wire_spi(model, factory, monkeypatch)
    panel = panel_for(f"{SPI}panel.driver = 'ssd1309'", factory)
    panel.show(NOISE)
    model.power_cycle()
    factory.pin(25).clear_states()
    panel.begin_refresh()
    panel.refresh()
    assert (model.bitmap(), len(factory.pin(25).states)) == (NOISE, 1)
    panel.show(NOISE, None)
    model.plugged = False  # so badly upset that only a reset helps
    panel.show(NOISE)
    assert model.bitmap() == NOISE


@pytest.mark.parametrize(("text", "lit"), [("panel.reset_pin = 25", True), ("", False)])
def test_an_i2c_panel_may_need_its_reset_line_too(factory, monkeypatch, text, lit):
    model = PanelModel()
    wire_reset(model, factory, monkeypatch)
    with behind_smbus(model):
        display = Display(panel_for(text, factory))
    display.show(NOISE, BRIGHT)
    display.serve()
    assert (model.bitmap() == NOISE) == lit


@pytest.mark.parametrize(
    ("code", "words"), [(errno.ENOENT, "no SPI bus at /dev/spidev0.0"), (errno.EACCES, "spi group")]
)
def test_an_spi_bus_that_will_not_open_is_explained_and_leaves_the_pins_free(factory, monkeypatch, code, words):
    def refuse(port, device):
        raise OSError(code, "refused")

    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: SimpleNamespace(open=refuse)))
    for _ in range(2):
        with pytest.raises(BoxError, match=words):
            panel_for(SPI, factory)


def test_a_missing_spi_library_is_named(factory, monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    with pytest.raises(BoxError, match="python3-spidev"):
        panel_for(SPI, factory)


def test_a_pin_of_the_panels_that_is_taken_is_named(factory):
    with LED(25, pin_factory=factory), pytest.raises(BoxError, match=r"GPIO 25 \(reset_pin\)"):
        panel_for(SPI, factory)


def test_a_bus_that_is_waited_for_is_a_missing_panel_until_it_comes(factory, monkeypatch):
    def refuse(port):
        raise OSError(errno.EACCES, "refused")

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    model, reports = PanelModel(), []
    display = Display(panel_for("", factory, waits_for_bus=True))
    display.watch(reports.append)
    display.show(NOISE, BRIGHT)
    display.serve(probe=True)
    with behind_smbus(model):
        display.serve(probe=True)
    assert (reports, model.bitmap()) == ([False, True], NOISE)


AUTO = "panel.interface = 'auto'\npanel.driver = 'auto'\n"


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("chip", ["ssd1306", "ssd1309", "sh1106"])
def test_auto_drives_spi_until_a_panel_answers_on_i2c(factory, monkeypatch, chip, rotation):
    on_spi, on_i2c = PanelModel(chip), PanelModel(chip, 0x3D)
    wire_spi(on_spi, factory, monkeypatch)
    on_i2c.plugged, seen = False, bitmaps.upside_down if rotation else bytes
    with behind_smbus(on_i2c):
        panel = panel_for(f"{AUTO}panel.rotation = {rotation}", factory)
    panel.use_chip(chip)
    for bitmap in (NOISE, OTHER_NOISE):
        panel.show(bitmap)
        assert on_spi.bitmap() == seen(bitmap)
    assert panel.probe()
    on_i2c.plugged = True
    assert not panel.probe()
    panel.show(NOISE)
    assert on_i2c.bitmap() == seen(NOISE)


def test_auto_takes_no_pin_for_an_i2c_panel_and_knows_when_it_is_lost():
    model = PanelModel()
    with behind_smbus(model):
        panel = Panel(parse_settings(AUTO).panel, pytest.fail)
    panel.show(NOISE)
    model.plugged = False
    assert not panel.probe()
    with pytest.raises(DeviceNotFoundError):
        panel.show(NOISE)
    model.plugged, model.address = True, 0x3D
    panel.show(OTHER_NOISE)
    assert model.bitmap() == OTHER_NOISE
