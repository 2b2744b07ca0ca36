"""One fault at a time on a healthy box: doctor names it, blames nothing else, and gives a fix."""

import errno
import os
import shutil

import pytest
from gpiozero import OutputDevice

from firmware.desktop.panel_model import PanelModel
from firmware.doctor import board
from firmware.doctor.parts import NAMES
from firmware.storage.lock import locked
from tests.devices.spi import wire_spi


def only_fault(box, subject, attended=True):
    faults = box.faults(attended)
    assert list(faults) == [subject]
    return faults[subject]


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_a_healthy_box_passes_every_check(box, systemd, driver):
    box.panel = PanelModel(driver)
    box.put("settings.toml", f"panel.driver = '{driver}'".encode())
    findings = box.examine()
    assert [finding.subject for finding in findings if finding.verdict != "ok"] == ["Sound"]  # speech is off
    assert {finding.subject for finding in findings} >= {"Board", "I2C speed", "Test card", *NAMES.values()}
    assert (systemd / "log").read_text().split() == ["stop", "start"]
    assert not box.panel.on


def test_with_nobody_there_what_needs_a_person_is_skipped_and_not_passed(box):
    assert {finding.subject for finding in box.examine(attended=False) if finding.verdict != "ok"} == {
        "Test card",
        "Sound",
        *NAMES.values(),
    }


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
    assert f"sudo cp {copy} " in finding.fix
    assert copy.read_bytes() == b"panel.address = 0x3D"


def test_a_data_partition_under_an_overlay_keeps_saves(box):
    box.put("proc/mounts", f"overlayroot / overlay rw 0 0\n/dev/mmcblk0p3 {box.state} ext4 rw 0 0\n".encode())
    assert box.faults() == {}


@pytest.mark.parametrize(
    ("group", "mode", "allowed"), [("i2c", 0o660, True), ("i2c", 0o640, False), ("root", 0o660, False)]
)
def test_the_service_needs_the_bus_through_its_group(box, monkeypatch, group, mode, allowed):
    monkeypatch.setattr(board, "_group_name", lambda number: group)
    (box.root / "dev/i2c-1").chmod(mode)
    assert list(box.faults()) == ([] if allowed else ["I2C permissions"])


@pytest.mark.parametrize(("code", "fix"), [(errno.ENOSPC, "free some space"), (errno.EROFS, "replace it")])
def test_a_card_that_takes_no_write(box, monkeypatch, code, fix):
    def refuse(handle):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", refuse)
    assert fix in only_fault(box, "Save folder").fix


def test_a_card_that_is_nearly_full(box, monkeypatch):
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
    assert "SDA to pin 3" in only_fault(box, "Panel").fix


def test_a_panel_that_drops_out_during_the_card(box):
    box.panel.fail_after = 1500
    assert "loose" in only_fault(box, "Panel").fix


def test_a_panel_at_the_other_address(box):
    box.panel = PanelModel(address=0x3D)
    assert only_fault(box, "Panel").fix == "set address = 0x3D under [panel]"


@pytest.mark.parametrize(("chip", "setting"), [("sh1106", "ssd1306"), ("sh1106", "ssd1309"), ("ssd1306", "sh1106")])
def test_the_card_tells_the_controllers_apart(box, chip, setting):
    box.panel = PanelModel(chip)
    box.put("settings.toml", f"panel.driver = '{setting}'".encode())
    assert only_fault(box, "Test card").fix == f'set driver = "{chip}" under [panel]'


def test_a_panel_fitted_upside_down_is_mended_by_the_fix(box):
    box.upside_down = True
    assert only_fault(box, "Test card").fix == "set rotation = 180 under [panel]"
    box.put("settings.toml", b"panel.rotation = 180")
    assert box.faults() == {}


@pytest.mark.parametrize("part", NAMES)
def test_a_broken_wire(box, part):
    pin, box.wiring[part] = box.wiring[part], None
    assert f"GPIO {pin}" in only_fault(box, NAMES[part]).fix


def test_swapped_buttons(box):
    box.wiring |= {"next": 22, "undo": 27}
    faults = box.faults()
    assert "next = 22" in faults.pop("NEXT button").fix
    assert "undo = 27" in faults.pop("UNDO button").fix
    assert faults == {}


def test_a_button_wired_to_its_normally_closed_tab_shows_with_nobody_there(box, monkeypatch):
    monkeypatch.setattr(box.factory.pin(17), "_get_state", lambda: 0)
    finding = only_fault(box, "POP button", attended=False)
    assert ("held down" in finding.detail, 'inverted = ["pop"]' in finding.fix) == (True, True)


def rest_low(box, monkeypatch, *buttons):
    """The mock's pull-up would otherwise win over the switch."""
    monkeypatch.setattr(box.factory, "close", lambda: None)  # or the mock forgets its pins, and what is wired to them
    for button in buttons:
        pin = box.factory.pin(box.wiring[button])
        monkeypatch.setattr(pin, "_set_pull", lambda pull, pin=pin: (setattr(pin, "_pull", pull), pin.drive_low()))


@pytest.mark.parametrize("part", [part for part in NAMES if part != "buzzer"])
def test_a_part_that_works_the_other_way_round_is_mended_by_the_fix(box, monkeypatch, part):
    box.inverted = {part}
    rest_low(box, monkeypatch, *box.inverted & {"pop", "next", "undo"})
    assert only_fault(box, NAMES[part]).fix == f'set inverted = ["{part}"] under [pins]'
    box.put("settings.toml", f'pins.inverted = ["{part}"]'.encode())
    assert box.faults() == {}


def test_each_fix_keeps_the_parts_that_were_inverted_or_found_before(box, monkeypatch):
    box.inverted = {"pop", "red", "blue"}
    rest_low(box, monkeypatch, "pop")
    box.put("settings.toml", b'pins.inverted = ["next", "red"]')
    assert [finding.fix for finding in box.faults().values()] == [
        'set inverted = ["pop", "next", "red"] under [pins]',
        'set inverted = ["pop", "red"] under [pins]',
        'set inverted = ["pop", "red", "blue"] under [pins]',
    ]


def test_a_short_to_ground_is_not_taken_for_a_touch_pad(box, monkeypatch):
    rest_low(box, monkeypatch, "undo")
    box.wiring["undo"] = None
    assert only_fault(box, "UNDO button").fix == "look for a short from GPIO 22 to ground"


@pytest.mark.parametrize(
    ("active", "inverted", "given", "wanted"),
    [
        (True, set(), "", "active_buzzer = true"),
        (True, {"buzzer"}, "", 'inverted = ["buzzer"] and active_buzzer = true'),
        (True, set(), "active_buzzer = true\ninverted = ['buzzer']", "inverted = []"),
        (False, set(), "active_buzzer = true", "active_buzzer = false"),
    ],
)
def test_each_kind_of_buzzer_is_told_by_ear(box, active, inverted, given, wanted):
    box.active_buzzer, box.inverted = active, inverted
    box.put("settings.toml", f"[pins]\n{given}".encode())
    assert only_fault(box, "Buzzer").fix == f"set {wanted} under [pins]"
    box.put("settings.toml", f"[pins]\nactive_buzzer = {active}\ninverted = {sorted(inverted)}".encode())
    assert box.faults() == {}


@pytest.fixture
def spi_box(box, monkeypatch):
    box.panel = PanelModel("ssd1309")
    box.put("settings.toml", b"[panel]\ninterface = 'spi'\ndriver = 'ssd1309'")
    box.put("dev/spidev0.0", b"").chmod(0o666)
    (box.root / "dev/i2c-1").unlink()
    monkeypatch.setattr(box.factory, "close", lambda: None)  # or the mock forgets its pins, and what is wired to them
    return box


def test_an_spi_panel_is_judged_by_its_card(spi_box, monkeypatch):
    wire_spi(spi_box.panel, spi_box.factory, monkeypatch)
    verdicts = {finding.subject: finding.verdict for finding in spi_box.examine()}
    assert [verdicts[subject] for subject in ("SPI", "SPI permissions", "Panel", "Test card")] == [
        "ok",
        "ok",
        "skip",
        "ok",
    ]
    assert "FAIL" not in verdicts.values()


def test_an_spi_panel_with_a_wrong_wire(spi_box, monkeypatch):
    wire_spi(spi_box.panel, spi_box.factory, monkeypatch, dc=16)
    assert "DC to GPIO 24, RES to GPIO 25" in only_fault(spi_box, "Test card").fix


def test_spi_that_is_off(spi_box, monkeypatch):
    wire_spi(spi_box.panel, spi_box.factory, monkeypatch)
    (spi_box.root / "dev/spidev0.0").unlink()
    assert "install.sh --spi" in only_fault(spi_box, "SPI").fix


@pytest.mark.parametrize("part", ["pop", "green"])
def test_a_pin_that_is_taken(box, part):
    with OutputDevice(box.wiring[part]):
        assert "could not be opened" in only_fault(box, NAMES[part]).detail


def test_parts_that_are_not_fitted_are_no_fault(box):
    box.put("settings.toml", b"pins.lamp = false")
    box.absent = {"undo", "blue"}
    box.wiring |= dict.fromkeys(["lamp", *box.absent])
    others = {finding.subject: finding.verdict for finding in box.examine() if finding.verdict != "ok"}
    assert others == dict.fromkeys(["POP lamp", "UNDO button", "Blue light", "Sound"], "skip")


def test_a_service_that_cannot_be_paused_keeps_its_panel(box, systemd):
    (systemd / "refuse-stop").touch()
    box.panel.wire = lambda count: pytest.fail("doctor drew on the game's panel")
    assert "sudo" in only_fault(box, "Service").fix
