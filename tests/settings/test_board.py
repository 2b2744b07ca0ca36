"""The sensing board's settings."""

import pytest

from firmware.errors import BoxError
from firmware.settings.model import BoardSettings
from firmware.settings.reader import parse_settings


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("", BoardSettings("none", 0x20, ())),
        ('[board]\nsensor = "mcp23017"\naddress = 0x27', BoardSettings("mcp23017", 0x27)),
        ("[Board]\nSensor = MCP23017\nswitches = 2, 0, 55", BoardSettings("mcp23017", 0x20, (2, 0, 55))),
    ],
)
def test_they_are_read(text, board):
    assert parse_settings(text).board == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("board.sensor = 'mcp23s17'", "mcp23017"),
        ("board.address = 0x3C", "0x20 to 0x27"),
        ("board.switches = [1, 1]", "none twice"),
        ("board.switches = [56]", "0 to 55"),
        ("board.switches = [-1]", "0 to 55"),
        ("board.sensor = 'mcp23017'\npanel.interface = 'spi'\npins.pop = 2", "the sensing board's I2C bus"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(BoxError, match=cause):
        parse_settings(text)
