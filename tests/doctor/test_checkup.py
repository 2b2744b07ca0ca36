"""One fault at a time on a healthy box: doctor names it, blames nothing else, and gives advice."""

import errno
import os
import shutil

import pytest
from gpiozero import OutputDevice

from firmware.desktop.panel_model import PanelModel
from firmware.doctor import pi
from firmware.doctor.parts import NAMES
from firmware.settings.model import Pins
from firmware.storage.lock import locked
from tests.devices.spi import wire_spi


def only_fault(box, subject):
    faults = box.faults()
    assert list(faults) == [subject]
    return faults[subject]


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_a_healthy_box_passes_every_check(box, systemd, driver):
    box.panel = PanelModel(driver)
    box.put("settings.toml", f"panel.driver = '{driver}'".encode())
    findings = box.examine()
    assert [finding.subject for finding in findings if finding.verdict != "ok"] == ["Sound"]  # speech is off
    assert {finding.subject for finding in findings} >= {"Board", "I2C speed", "Held pins", "Panel", *NAMES.values()}
    assert (systemd / "log").read_text().split() == ["stop", "start"]
    assert not box.panel.on


@pytest.mark.parametrize(
    ("name", "data", "subject", "words"),
    [
        ("proc/device-tree/model", b"Orange Pi Zero\0", "Board", "Orange Pi Zero is not"),
        ("dev/gpiochip0", b"raspberrypi-exp-gpio", "GPIO chip", "no Raspberry Pi GPIO chip"),
        ("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4), "I2C speed", "100 kHz"),
        ("proc/mounts", b"overlayroot / overlay rw 0 0\n", "Save folder", "raspi-config"),
        ("settings.toml", b"[table]\npase = 'brisk'", "Settings", "line 2"),
        ("settings.toml", b"panel.bus = 3", "I2C", "/dev/i2c-3"),
    ],
)
def test_a_fault_in_the_system(box, name, data, subject, words):
    box.put(name, data)
    assert words in str(only_fault(box, subject))


def test_each_mistake_in_the_settings_is_a_fault(box):
    box.put("settings.toml", b"[table]\npase = 'brisk'\nbuttons = 2")
    details = [finding.detail.partition(": ")[2] for finding in box.examine() if finding.failed]
    assert details == [
        "line 2: unknown key 'pase': did you mean pace?",
        "line 3: buttons cannot be '2': use 1, 3 or auto (the checks below use the defaults)",
    ]


def test_settings_saved_under_another_name(box):
    box.put("settings.toml.txt", b"table.pace = 'brisk'")
    assert "'settings.toml.txt' is not read" in only_fault(box, "Settings").detail


def test_an_emptied_file_is_a_fault_and_the_panel_is_checked_as_the_box_would_drive_it(box):
    box.panel = PanelModel(address=0x3D)
    copy = box.put("state/last-good-settings.toml", b"panel.address = 0x3D")
    finding = only_fault(box, "Settings")
    assert "the file is empty" in finding.detail
    assert f"sudo cp {copy} " in finding.advice
    assert copy.read_bytes() == b"panel.address = 0x3D"


def test_a_data_partition_under_an_overlay_keeps_saves(box):
    box.put("proc/mounts", f"overlayroot / overlay rw 0 0\n/dev/mmcblk0p3 {box.state} ext4 rw 0 0\n".encode())
    assert box.faults() == {}


@pytest.mark.parametrize(
    ("group", "mode", "allowed"), [("i2c", 0o660, True), ("i2c", 0o640, False), ("root", 0o660, False)]
)
def test_the_service_needs_the_bus_through_its_group(box, monkeypatch, group, mode, allowed):
    monkeypatch.setattr(pi, "_group_name", lambda number: group)
    (box.root / "dev/i2c-1").chmod(mode)
    assert list(box.faults()) == ([] if allowed else ["I2C permissions"])


@pytest.mark.parametrize(("code", "advice"), [(errno.ENOSPC, "free some space"), (errno.EROFS, "replace it")])
def test_an_sd_card_that_takes_no_write(box, monkeypatch, code, advice):
    def refuse(handle):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", refuse)
    assert advice in only_fault(box, "Save folder").advice


def test_an_sd_card_that_is_nearly_full(box, monkeypatch):
    usage = shutil.disk_usage(box.state)._replace(free=3_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    assert "3 MB" in only_fault(box, "Save folder").detail


def test_a_missing_save_folder_is_not_made(box):
    box.state.rmdir()
    only_fault(box, "Save folder")
    assert not box.state.exists()


def test_a_copy_started_by_hand_keeps_its_panel(box):
    with locked(box.state):
        assert "another copy" in only_fault(box, "Panel and pins").detail


def test_no_panel(box):
    box.panel.plugged = False
    assert "SDA to pin 3" in only_fault(box, "Panel").advice


def test_a_panel_that_drops_out_during_a_bitmap(box):
    box.panel.fail_after = 500
    assert "check the panel's wires" in only_fault(box, "Panel").advice


def test_a_panel_that_answers_but_cannot_be_read_is_offered_the_other_drivers(box):
    box.panel = PanelModel("sh1106")
    assert 'set driver = "sh1106" or "ssd1309" under [panel]' in str(box.finding("Panel"))


def test_a_panel_at_the_other_address(box):
    box.panel = PanelModel(address=0x3D)
    assert only_fault(box, "Panel").advice == "set address = 0x3D under [panel]"


def rest_low(box, monkeypatch, *buttons):
    """The mock's pull-up would otherwise win over the switch."""
    monkeypatch.setattr(box.factory, "close", lambda: None)  # or the mock forgets its pins, and what is wired to them
    for button in buttons:
        pin = box.factory.pin(Pins().fitted[button])
        monkeypatch.setattr(pin, "_set_pull", lambda pull, pin=pin: (setattr(pin, "_pull", pull), pin.drive_low()))


def test_a_dead_pop_is_told_its_wiring_and_how_to_test_it(box, monkeypatch):
    advice = box.finding("POP button").advice
    assert "hold it down and run doctor again" in advice
    assert "between GPIO 17 and ground" in advice
    rest_low(box, monkeypatch, "pop")
    assert only_fault(box, "POP button").detail == "reads as held down"


@pytest.mark.parametrize("button", ["pop", "next", "undo"])
def test_a_button_that_works_the_other_way_round_passes_once_the_advice_is_taken(box, monkeypatch, button):
    rest_low(box, monkeypatch, button)
    advice = only_fault(box, NAMES[button]).advice
    assert f"a short from GPIO {Pins().fitted[button]} to ground" in advice
    assert f'set inverted = ["{button}"] under [pins]' in advice
    box.put("settings.toml", f'pins.inverted = ["{button}"]'.encode())
    assert box.faults() == {}


def test_the_advised_inverted_setting_suits_every_button_and_keeps_the_lamps(box, monkeypatch):
    rest_low(box, monkeypatch, "pop")
    box.put("settings.toml", b'pins.inverted = ["next", "red"]')
    faults = box.faults()
    assert list(faults) == ["POP button", "NEXT button"]
    assert all('set inverted = ["pop", "red"] under' in finding.advice for finding in faults.values())
    assert "a broken wire to GPIO 27" in faults["NEXT button"].advice


@pytest.fixture
def spi_box(box, monkeypatch):
    box.panel = PanelModel("ssd1309")
    box.put("settings.toml", b"[panel]\ninterface = 'spi'\ndriver = 'ssd1309'")
    box.put("dev/spidev0.0", b"").chmod(0o666)
    (box.root / "dev/i2c-1").unlink()
    monkeypatch.setattr(box.factory, "close", lambda: None)  # or the mock forgets its pins, and what is wired to them
    return box


def test_an_spi_panel_is_not_passed_but_told_its_wiring(spi_box, monkeypatch):
    wire_spi(spi_box.panel, spi_box.factory, monkeypatch)
    findings = {finding.subject: finding for finding in spi_box.examine()}
    assert [findings[subject].verdict for subject in ("SPI", "SPI permissions", "Panel")] == ["ok", "ok", "skip"]
    assert not any(finding.failed for finding in findings.values())
    assert "DC to GPIO 24, RES to GPIO 25" in findings["Panel"].advice


def test_spi_that_is_off(spi_box, monkeypatch):
    wire_spi(spi_box.panel, spi_box.factory, monkeypatch)
    (spi_box.root / "dev/spidev0.0").unlink()
    assert "install.sh --spi" in only_fault(spi_box, "SPI").advice


@pytest.mark.parametrize("part", ["pop", "green", "buzzer"])
def test_a_pin_that_is_taken(box, part):
    with OutputDevice(Pins().fitted[part]):
        assert "could not be opened" in only_fault(box, NAMES[part]).detail


def test_parts_that_are_not_fitted_are_no_fault(box):
    box.put("settings.toml", b"pins.lamp = false")
    others = {finding.subject: finding.verdict for finding in box.examine() if finding.verdict != "ok"}
    assert others == dict.fromkeys(["POP lamp", "Sound"], "skip")


def test_a_service_that_cannot_be_paused_keeps_its_panel(box, systemd):
    (systemd / "refuse-stop").touch()
    box.panel.wire = lambda count: pytest.fail("doctor drew on the game's panel")
    assert "sudo" in only_fault(box, "Service").advice


@pytest.mark.parametrize(("address", "verdict"), [(0x3C, "ok"), (0x3D, "ok"), (0x50, "skip")])
def test_a_panel_that_is_left_to_be_found(box, monkeypatch, address, verdict):
    box.put("dev/spidev0.0", b"").chmod(0o666)
    wire_spi(PanelModel(), box.factory, monkeypatch)
    box.panel = PanelModel("sh1106", address)
    box.put("settings.toml", b"[panel]\ninterface = 'auto'\ndriver = 'auto'")
    findings = {finding.subject: finding for finding in box.examine()}
    assert [findings[subject].verdict for subject in ("I2C", "SPI", "Panel")] == ["ok", "ok", verdict]
    assert not any(finding.failed for finding in findings.values())
    assert ("SDA to pin 3" in findings["Panel"].advice and "RES to" in findings["Panel"].advice) == (verdict == "skip")
