"""Films the README's animation from the running box."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.rig import Rig, settings
from tests.tools.pictures.gallery import DOCS, enlarged

FRAME_SECONDS = 0.04


class Film:
    def __init__(self, rig, paint):
        self._rig, self._paint, self._shots = rig, paint, []

    def run(self, seconds):
        for _ in range(round(seconds / FRAME_SECONDS)):
            self._rig.wait(FRAME_SECONDS)
            self._shots.append(self._paint())

    def press(self, then, face=None):
        self._rig.rolls.extend([face] if face else [])
        self._rig.down()
        self.run(0.16)
        self._rig.up()
        self.run(then)

    def save(self, name):
        options = {"save_all": True, "duration": round(1000 * FRAME_SECONDS), "loop": 0, "optimize": True}
        self._shots[0].save(DOCS / "images" / name, append_images=self._shots[1:], **options)


def _on_the_box(rig):
    """The panel beside the POP button, whose lamp and travel are read from the pins."""
    picture = Image.new("RGB", (720, 320), "#22262e")
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((16, 20, 552, 300), 10, "black")
    picture.paste("#d8f2ff", (28, 32), enlarged(rig.image(), 4))
    radius = 62 if rig.lit("pop") else 52
    draw.ellipse((636 - 68, 160 - 68, 636 + 68, 160 + 68), "black")
    draw.ellipse((636 - radius, 160 - radius, 636 + radius, 160 + radius), "#ff4136" if rig.lit("lamp") else "#6b1d18")
    draw.text((636, 160), "POP", "white", ImageFont.load_default(34), "mm")
    return picture


def playing(folder):
    """A drive, a bump, a flag, and the win."""
    rig = Rig(folder, settings(players="red yellow green", pace="relaxed", rules={"cars": "1"})).start()
    rig.arrange("fix red 0 22", "fix yellow 0 4", "turn green")
    rig.pop("2")
    rig.wait(6)
    film = Film(rig, lambda: _on_the_box(rig).quantize(16))
    film.run(1)
    for then, face in ((4.0, "3"), (6.6, "5"), (3.0, "flag"), (3.2, "1"), (7.3, "3")):
        film.press(then, face)
    film.save("play.gif")
    rig.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        playing(Path(folder))
