"""A new output is one file, and one line that lists it."""

import json

from tests.changed_copy import ChangedCopy

LED_STRIP = '''
from math import inf

from firmware.outputs.output import Output

shown, closed = [], []


class LedStrip(Output):
    """Lights every car, and the move. It asks to be called again half a second after each change."""

    wakes_at = inf

    def show(self, frame, now):
        cars = frame.game and [pawn for pawn in frame.game.pieces.pawns if pawn.place >= 0]
        lit = {"scene": frame.scene.name, "cars": cars, "moves": frame.moves}
        if not shown or shown[-1]["lit"] != lit:
            shown.append({"lit": lit, "woken": False})
            self.wakes_at = now + 0.5
        elif now >= self.wakes_at:
            shown[-1]["woken"], self.wakes_at = now == self.wakes_at, inf
        return self.wakes_at

    def close(self):
        closed.append(True)
'''
ONE_TURN = """
import json
from pathlib import Path
from firmware.outputs import led_strip
from tests.rig import Rig, settings

rig = Rig(Path("state"), settings(pace="relaxed")).start().arrange("fix red 0 4")
rig.ready()
led_strip.shown.clear()
rig.pop("3")
rig.wait(2)
rig.box.close()
print(json.dumps([led_strip.shown[-3:], led_strip.closed]))
"""


def test_an_led_strip_stays_lit_through_the_tumble_learns_the_move_and_is_woken_and_closed(tmp_path):
    project = ChangedCopy(tmp_path)
    project.add_file("firmware/outputs/led_strip.py", LED_STRIP)
    project.add_lines("firmware/outputs/__init__.py", "OUTPUTS = (", '    "firmware.outputs.led_strip:LedStrip",')
    shown, closed = json.loads(project.run(ONE_TURN))
    before, after = [["red", 4], ["green", 0]], [["red", 7], ["green", 0]]
    assert [each["lit"] for each in shown] == [
        {"scene": "tumble", "cars": before, "moves": []},
        {"scene": "landed", "cars": before, "moves": []},
        {"scene": "move", "cars": after, "moves": [["red", 4, 7]]},
    ]
    assert (shown[-1]["woken"], closed) == (True, [True])
