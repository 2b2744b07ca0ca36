"""The MCP23017's driver through the real smbus2, and the scanner that steadies it."""

import pytest

from firmware.desktop import chip_model
from firmware.desktop.chip_model import A, B, ChipModel
from firmware.devices.mcp23017 import Mcp23017
from firmware.devices.scanner import RETRY_SECONDS, SCAN_SECONDS, Scanner
from tests.devices.i2c_dev import Kernel


@pytest.fixture
def chip():
    chip = ChipModel()
    with Kernel(chip).in_place():
        yield chip


@pytest.fixture
def driver(chip):
    driver = Mcp23017(1, chip.address)
    yield driver
    driver.close()


@pytest.mark.parametrize("magnets", [*({switch} for switch in (0, 6, 7, 30, 55)), set(), {0, 1, 7}, set(range(56))])
def test_it_reads_the_switches_that_are_closed(chip, driver, magnets):
    chip.magnets = frozenset(magnets)
    assert driver.read() == magnets


def test_switch_n_is_in_row_n_over_seven_on_port_b_and_its_column_on_port_a(chip, driver):
    driver.read()
    chip.magnets = frozenset({17})
    chip.write(0x20, 0x15, 0b11111011)
    assert chip.read(0x20, 0x12) == 0b01110111


def test_the_two_pins_that_may_only_be_outputs_are_outputs(chip, driver):
    driver.read()
    assert [chip.registers[chip_model.IODIR][port] & 0x80 for port in (A, B)] == [0, 0]


def test_a_chip_that_another_program_left_in_bank_one_and_inverted_is_set_right(chip, driver):
    chip.write(0x20, 0x02, 0xFF)
    chip.write(0x20, 0x0A, 0x80)
    chip.magnets = frozenset({9})
    assert driver.read() == {9}


def test_a_chip_that_was_reset_gives_no_false_reading(chip, driver):
    chip.magnets = frozenset({9})
    driver.read()
    chip.power_cycle()
    with pytest.raises(OSError, match="reset"):
        driver.read()
    assert driver.read() == {9}


def scanned(chip, driver, readings):
    reports, scanner, waits = [], Scanner(driver), []
    scanner.watch(reports.append)
    for magnets in readings:
        chip.plugged, chip.magnets = magnets is not None, frozenset(magnets or ())
        waits.append(scanner.serve())
    return reports, waits


def test_a_change_counts_once_two_readings_agree(chip, driver):
    reports, _ = scanned(chip, driver, [{1}, {1}, set(), {1}, {1, 2}, {1}, {2}, {2}, {2}])
    assert reports == [{1}, {2}]


def test_one_failure_is_passed_over_and_three_lose_the_chip_until_it_answers(chip, driver):
    reports, waits = scanned(chip, driver, [{1}, {1}, None, {1}, None, None, None, None, {1}, {1}])
    assert reports == [{1}, None, {1}]
    assert waits[5:9] == [SCAN_SECONDS, RETRY_SECONDS, RETRY_SECONDS, SCAN_SECONDS]
