"""Every kind of animation, played by the panel's worker and read back from the modelled panel.

`python -m tests.tools.pictures.films FOLDER` draws a contact sheet of each.
"""

import argparse
import tempfile
from pathlib import Path
from typing import NamedTuple

from firmware.devices import bitmaps
from firmware.match.commands import Start
from firmware.outputs.panel import STEP_SECONDS
from firmware.scene.views import Prize
from tests.rig import FOUR, Rig, settings
from tests.tools.pictures.journeys import TRACK
from tests.tools.pictures.sheet import contact_sheets

_LONGEST_SECONDS = 5
_THREE = {"players": "red yellow green"}
_ONE_CAR = _THREE | {"rules": {"cars": "1"}}
_RACE = {"game": "race-champions", "track": TRACK}
_BUMP = ("fix red 0 5", "fix yellow 0 2")


class Take(NamedTuple):
    """How to bring one animation about."""

    settings: dict
    actions: tuple[str, ...]
    face: str
    page: int = 0


TAKES = {
    "drive": Take({}, ("fix red 0 1",), "4"),
    "drive-over-a-start": Take({}, ("fix red 0 4",), "5"),
    "drive-to-a-start": Take({}, ("fix red 0 3",), "4"),
    "drive-six": Take({"game": "trouble"}, ("place red 9 28 29 30",), "6"),
    "drive-numbered": Take({"numbered": True}, ("fix red 0 8",), "3"),
    "hop": Take({"rules": {"cars": "2"}, "drivers": {"red": "hard"}}, ("place red 1 3 green -1 18",), "2"),
    "come-out": Take({"game": "trouble"}, ("place red -1 -1 -1 -1",), "6"),
    "bump": Take(_THREE, _BUMP, "4"),
    "bump-on-a-start": Take(_THREE, ("fix red 0 4",), "3"),
    "spin-home": Take(_THREE, _BUMP, "4", page=1),
    "spin-home-numbered": Take(_THREE | {"numbered": True}, _BUMP, "4", page=1),
    "own-bump": Take({"game": "mens-erger-je-niet"}, ("place red -1 -1 0 3",), "3", page=1),
    "stickers": Take({"picture_spaces": True}, ("fix red 0 1",), "5"),
    "stickers-bump": Take(_THREE | {"picture_spaces": True}, _BUMP, "4"),
    "race": Take(_RACE, (), "5"),
    "race-won": Take(_RACE, ("fix red 0 39",), "5"),
    "race-token": Take(_RACE, ("fix red 0 39",), "5", page=1),
    "flag-wave": Take({"players": FOUR}, ("fix red 0 8", "fix yellow 0 8", "fix green 0 8", "fix blue 0 8"), "flag"),
    "flag-wave-bump": Take({"players": FOUR}, ("fix green 0 8", "fix blue 0 8", "fix red 0 14"), "flag"),
    "flag-one-out": Take({}, ("fix red 0 3",), "flag"),
    "flag-none-out": Take({}, (), "flag"),
    "dice-only": Take({"game": "die"}, (), "5"),
    "dice-only-flag": Take({}, ("just pop",), "flag"),
    "into-the-lane": Take({}, ("fix red 0 25",), "3"),
    "lane": Take({}, ("fix red 0 25",), "3", page=1),
    "lane-numbered": Take({"numbered": True}, ("fix red 0 25",), "3", page=1),
    "winning-move": Take(_ONE_CAR, ("fix red 0 25",), "3"),
    "winner": Take(_ONE_CAR, ("fix red 0 25",), "3", page=1),
    "race-winning-move": Take(_RACE, ("tokens red 1 green 0", "fix red 0 39"), "5"),
    "prize": Take({"rules": {"cars": "1"}}, ("fix red 0 25",), "3"),
}


def stage(folder, name, colours=None, **more):
    """A box on which that animation's picture has just come up."""
    take = TAKES[name]
    rig = Rig(folder, settings(**{"pace": "relaxed"} | take.settings | more)).start()
    if colours:
        rig.remote(Start(rig.saved.answers.with_colours(colours)))
    for action in take.actions:
        rig.menu("Just pop", True) if action == "just pop" else rig.arrange(action)
    rig.rolls.append(take.face)
    while rig.rolls:
        rig.pop()
    while rig.screen != "podium" and name == "prize":
        rig.pop()
    while rig.frame.moment.page < take.page or (name == "prize" and not isinstance(rig.picture, Prize)):
        rig.next_picture()
    return rig


def shoot(rig, seconds=_LONGEST_SECONDS):
    """Yields what the panel shows at each step since the picture came up. The game's thread sleeps meanwhile."""
    began_at = rig.frame.moment.shown_at or rig.now
    for step in range(round(seconds / STEP_SECONDS)):
        rig.display.serve(now=began_at + step * STEP_SECONDS)
        yield bitmaps.with_corner(rig.model.bitmap(), bytes(8))


def moving_part(shots):
    """Up to the picture that stays."""
    last_change = max((step for step, shot in enumerate(shots) if shot != shots[-1]), default=0)
    return shots[: last_change + 2]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name in TAKES:
        with tempfile.TemporaryDirectory() as state:
            rig = stage(Path(state), name)
            shots = list(enumerate(moving_part(list(shoot(rig)))))
            rig.close()
        captioned = [(f"{step * STEP_SECONDS:.2f} s", bitmaps.unpack(shot)) for step, shot in shots[::2]]
        for number, sheet in enumerate(contact_sheets(captioned), 1):
            sheet.save(path := folder / f"{name}-{number}.png")
            print(path)


if __name__ == "__main__":
    main()
