"""Settings files that were made from a released template."""

from pathlib import Path

import pytest

from firmware.settings.startup import load

TEMPLATES = sorted(Path(__file__).parent.glob("settings-*.toml"))


def started_with(text, tmp_path):
    (tmp_path / "victory-lane.toml").write_text(text, encoding="utf-8")
    return load(tmp_path / "victory-lane.toml", tmp_path / "state")


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.stem)
def test_a_released_template_reads_with_no_notice(template, tmp_path):
    text = template.read_text(encoding="utf-8").replace('# pace = "relaxed"', 'pace = "brisk"')
    settings, notice = started_with(text, tmp_path)
    assert (settings.table.pace, notice) == ("brisk", None)


@pytest.mark.parametrize(
    "board", ['[board]\nsensor = "mcp23017"\naddress = 0x21\nswitches = [2, 1]', "[Board]\nSensor = MCP23017"]
)
def test_a_sensor_line_is_explained_at_every_start_and_the_other_lines_apply(board, tmp_path):
    for _ in range(2):
        settings, notice = started_with(f'{board}\n[table]\npace = "brisk"\n', tmp_path)
        assert settings.table.pace == "brisk"
        assert notice.startswith("line 2: sensor does nothing")
        assert "Take the magnets off the pawns" in notice
