"""The kernel's two lists of held pins, in the formats of pinmux.c and linux/gpio.h, against the box's pins."""

import re
from types import SimpleNamespace

import pytest

from firmware.doctor import held_pins
from firmware.settings.model import PanelSettings, Pins, Settings
from tests.doctor.bench import PINMUX
from tests.speech.bench import MAX98357A, MINIAMP, plug_in

I2C = dict.fromkeys((2, 3), "20804000.i2c")
I2S = dict.fromkeys((18, 19, 20, 21), "20203000.i2s")
SPI = dict.fromkeys((7, 8, 9, 10, 11), "20204000.spi")
SPI_PANEL = PanelSettings(interface="spi", reset_pin=25)


def pinmux_pins(owners, strict=False):
    lines = ["Pinmux settings per pin", "Format: pin (name): mux_owner gpio_owner hog?"]
    for pin in range(54):
        if pin in owners:
            state = f"device {owners[pin]}" if strict else f"{owners[pin]} (GPIO UNCLAIMED)"
            state += f" function alt0 group gpio{pin}"
        else:
            state = "UNCLAIMED" if strict else "(MUX UNCLAIMED) (GPIO UNCLAIMED)"
        lines.append(f"pin {pin} (gpio{pin}): {state}")
    return "\n".join(lines).encode()


@pytest.fixture
def consumers(monkeypatch):
    """Who has requested each pin from the GPIO chip."""
    names = {}

    def get_line_info(chip, request, info):
        assert (request, len(info)) == (0xC100B405, 256)
        pin = int.from_bytes(info[64:68], "little")
        return f"GPIO{pin}".encode().ljust(32, b"\0") + names.get(pin, "").encode().ljust(32, b"\0") + info[64:]

    monkeypatch.setattr(held_pins, "fcntl", SimpleNamespace(ioctl=get_line_info))
    return names


@pytest.fixture
def check(box, consumers):
    return lambda **settings: list(held_pins.check_held_pins(box.root, Settings(**settings)))


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("panel", [PanelSettings(), SPI_PANEL])
def test_the_buses_that_the_installer_turns_on_suit_the_default_pins(box, consumers, check, panel, strict):
    box.put(PINMUX, pinmux_pins(I2C | I2S | SPI, strict))
    consumers |= {8: "spi0 CS0", 7: "spi0 CS1"}
    plug_in(box.root, MAX98357A)
    assert [finding.verdict for finding in check(panel=panel)] == ["ok"]


@pytest.mark.parametrize("strict", [False, True])
def test_a_pin_that_a_bus_holds_is_named_with_advice_that_works(box, check, strict):
    box.put(PINMUX, pinmux_pins(I2S, strict))
    [finding] = check(pins=Pins(buzzer=18))
    assert finding.detail == "buzzer is on GPIO 18, which is held by 20203000.i2s"
    assert "set buzzer = 16 under [pins]" in finding.advice
    assert [finding.verdict for finding in check(pins=Pins(buzzer=16))] == ["ok"]


@pytest.mark.parametrize(("consumer", "words"), [("onewire@4", "held by onewire@4"), ("sdmode", "add ,no-sdmode")])
def test_a_pin_that_a_driver_has_requested(consumers, check, consumer, words):
    consumers[4] = consumer
    [finding] = check(pins=Pins(pop=4))
    assert finding.failed
    assert words in str(finding)


def test_a_pins_setting_at_boot_is_no_holder(box, check):
    box.put(PINMUX, b"pin 5 (gpio5): 20200000.gpio (GPIO UNCLAIMED) (HOG) function alt0 group gpio5\n")
    assert [finding.verdict for finding in check()] == ["ok"]


def test_on_a_pi_5_only_the_headers_pin_controller_counts(box, check):
    controllers = (box.root / PINMUX).parents[1]
    (box.root / PINMUX).parent.rename(controllers / "107d504100.pinctrl-pinctrl-bcm2712")
    box.put(controllers / "107d504100.pinctrl-pinctrl-bcm2712/pinmux-pins", pinmux_pins({17: "1001100000.mmc"}))
    box.put(controllers / "1f000d0000.gpio-pinctrl-rp1/pinmux-pins", pinmux_pins({12: "1f00098000.pwm"}))
    assert [finding.detail for finding in check()] == ["buzzer is on GPIO 12, which is held by 1f00098000.pwm"]


def test_without_the_pinmux_list_it_does_not_pass_but_still_asks_the_gpio_chip(box, consumers, check):
    (box.root / PINMUX).unlink()
    assert [finding.verdict for finding in check()] == ["skip"]
    consumers[12] = "gpio-fan@0"
    assert [finding.verdict for finding in check()] == ["FAIL", "skip"]


def test_a_miniamp_holds_two_pins_that_no_driver_claims(box, check):
    plug_in(box.root, MINIAMP)
    [finding] = check()
    assert finding.detail == "blue is on GPIO 26, which is held by a HiFiBerry MiniAmp's shutdown"
    assert "set blue = 24 under [pins]" in finding.advice
    assert [check(pins=Pins(blue=pin))[0].failed for pin in (24, 16)] == [False, True]


def test_each_part_is_offered_a_pin_of_its_own_while_any_is_free(consumers, check):
    consumers |= dict.fromkeys((12, 13, 23, 24, 26), "leds")
    findings = check(panel=PanelSettings(reset_pin=24))
    assert [re.search(r"set (.*?\])", finding.advice)[1] for finding in findings] == [
        "reset_pin = 16 under [panel]",
        "buzzer = 25 under [pins]",
        "lamp = 4 under [pins]",
        "green under [pins]",
        "blue under [pins]",
    ]


@pytest.mark.parametrize(
    ("panel", "detail"),
    [
        (PanelSettings(), "the panel's I2C bus is on GPIO 3, which is held by shutdown"),
        (SPI_PANEL, "the panel's SPI bus is on GPIO 10, which is held by myled1"),
        (PanelSettings(bus=3), "nothing else holds any of the box's pins"),
    ],
)
def test_a_held_bus_pin_is_a_fault_only_if_the_panel_is_on_that_bus(consumers, check, panel, detail):
    consumers |= {3: "shutdown", 10: "myled1"}
    assert [finding.detail for finding in check(panel=panel)] == [detail]
