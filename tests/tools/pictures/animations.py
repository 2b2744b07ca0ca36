"""Films the manual's two animations from the running box."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from firmware.art.palette import SEAT_INKS, tint
from firmware.sensing.spaces import by_space, sensed_spaces
from tests.rig import FOUR, Rig, settings
from tests.sensing.sensed import FITTED, Sensed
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


def _on_the_box(rig, size=(720, 320)):
    """The panel beside the POP button, whose lamp and travel are read from the pins."""
    picture = Image.new("RGB", size, "#22262e")
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((16, 20, 552, 300), 10, "black")
    picture.paste("#d8f2ff", (28, 32), enlarged(rig.image(), 4))
    radius = 62 if rig.lit("pop") else 52
    draw.ellipse((636 - 68, 160 - 68, 636 + 68, 160 + 68), "black")
    draw.ellipse((636 - radius, 160 - radius, 636 + radius, 160 + radius), "#ff4136" if rig.lit("lamp") else "#6b1d18")
    draw.text((636, 160), "POP", "white", ImageFont.load_default(34), "mm")
    return picture


def _beside_the_board(rig, pawns):
    """`pawns` are the real ones: a colour for each space. Below is what the box last said."""
    picture = _on_the_box(rig, (1040, 360))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((724, 12, 1024, 312), 14, "#f6efdc")
    for number, space in enumerate(sensed_spaces(rig.match.game.board)):
        spot = 746 + 256 * space.point[0], 34 + 256 * space.point[1]
        draw.circle(spot, 12, tint(SEAT_INKS[space.colour], 0.25) if space.colour else "#d5d0c0")
        if number in pawns:
            draw.circle(spot, 15, SEAT_INKS[pawns[number]], "black", 3)
    draw.text((20, 335), rig.voice.saying, "white", ImageFont.load_default(22), "lm")
    return picture


def playing(folder):
    rig = Rig(folder, settings(players=FOUR, pace="relaxed")).start()
    rig.arrange("fix red -1 5", "fix red 0 15", "fix yellow 0 25", "fix green 0 5", "fix blue 0 3", "turn blue")
    rig.ready()
    rig.pop("2")
    rig.wait(6)
    film = Film(rig, lambda: _on_the_box(rig).quantize(16))
    film.run(1)
    for then, face in ((3.4, "4"), (3.6, None), (7.4, "5"), (5.0, "flag")):
        film.press(then, face)
    film.save("play.gif")
    rig.close()


def objecting(folder):
    rig = Sensed(Rig(folder, settings(pace="relaxed", board=FITTED))).begin(red=(1, -1, -1, -1), green=(3, 9, -1, -1))
    pawns = {space: pawn.colour for space, pawn in by_space(rig.match.game.board, rig.match.pieces.pawns).items()}
    film = Film(rig, lambda: _beside_the_board(rig, pawns).quantize(32))

    def hop(start, end, then):
        colour = pawns.pop(start)
        rig.lift(start, then=0)
        film.run(0.16)
        pawns[end] = colour
        rig.put(end, then=0)
        film.run(then)

    film.run(1)
    film.press(2.4, "3")
    for space in (1, 2, 3):
        hop(space, space + 1, 0.28)
    hop(4, 5, 5.6)
    hop(5, 4, 3)
    film.save("objection.gif")
    rig.close()


if __name__ == "__main__":
    for animation in (playing, objecting):
        with tempfile.TemporaryDirectory() as folder:
            animation(Path(folder))
