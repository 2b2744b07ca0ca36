"""A clean settings file, and what it means."""

from firmware.settings.model import GameSettings, PanelSettings, Pins, Settings, TableSettings, WebSettings

CLEAN = """\
# Réglages
[game]
name = "trouble"
players = ["green", "red"]

[drivers]
red = "hard"

[rules.trouble]
cars = 2
three_tries = true
seats = ["red", "blue", "green", "yellow"]

[table]
pace = "brisk"  # it's "faster"
step_seconds = 1.5

[panel]
address = 0x3D

[pins]
lamp = false

[speech]
clips = ""

[web]
enabled = true
port = 8081
"""

UNDERSTOOD = Settings(
    game=GameSettings("trouble", ("green", "red")),
    drivers={"red": "hard"},
    rules={"trouble": {"cars": "2", "three_tries": "on", "seats": "red,blue,green,yellow"}},
    table=TableSettings(pace="brisk", step_seconds=1.5),
    panel=PanelSettings(address=0x3D),
    pins=Pins(lamp=None),
    web=WebSettings(enabled=True, port=8081),
)
