"""Settings files that were made from a released template."""

from pathlib import Path

import pytest

from firmware.commands.cli import main
from firmware.settings.startup import load

TEMPLATES = sorted(Path(__file__).parent.glob("settings-*.toml"))
WITH_SENSOR = '[board]\nsensor = "mcp23017"\n[table]\npace = "brisk"\n'


def start_with(text, tmp_path):
    (tmp_path / "victory-lane.toml").write_text(text, encoding="utf-8")
    return load(tmp_path / "victory-lane.toml", tmp_path / "state")


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.stem)
def test_a_released_template_reads_with_no_notice(template, tmp_path):
    text = template.read_text(encoding="utf-8").replace('# pace = "relaxed"', 'pace = "brisk"')
    settings, notice = start_with(text, tmp_path)
    assert (settings.table.pace, notice) == ("brisk", None)


@pytest.mark.parametrize(
    "board", ['[board]\nsensor = "mcp23017"\naddress = 0x21\nswitches = [2, 1]', "[Board]\nSensor = MCP23017"]
)
def test_a_sensor_line_is_explained_at_every_start_and_the_other_lines_apply(board, tmp_path):
    for _ in range(2):
        settings, notice = start_with(f'{board}\n[table]\npace = "brisk"\n', tmp_path)
        assert settings.table.pace == "brisk"
        assert notice.startswith("line 2: sensor does nothing")
        assert "Take the magnets off the pawns" in notice


def test_check_config_explains_a_sensor_line_and_prints_the_other_lines(tmp_path, capsys):
    (tmp_path / "settings.toml").write_text(WITH_SENSOR)
    assert main(["check-config", str(tmp_path / "settings.toml")]) == 0
    printed = capsys.readouterr()
    assert 'pace = "brisk"' in printed.out
    assert "line 2: sensor does nothing" in printed.err


@pytest.mark.parametrize("broken", ["[table]\npase = 1", f"{WITH_SENSOR}pase = 1"])
def test_a_last_good_copy_with_a_sensor_line_applies_and_is_explained_once(broken, tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state/last-good-settings.toml").write_text(WITH_SENSOR)
    settings, notice = start_with(broken, tmp_path)
    assert settings.table.pace == "brisk"
    assert "unknown key 'pase'" in notice
    assert notice.count("line 2: sensor does nothing") == 1


def test_another_sections_key_under_board_is_still_a_mistake(tmp_path):
    assert start_with("[board]\npace = brisk", tmp_path)[1] == "line 2: pace belongs under [table]"
