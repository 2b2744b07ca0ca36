"""Redraws the gallery, which is also the golden images, and the README's animation."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.rig import FOUR, Rig, settings
from tests.tools.pictures.journeys import JOURNEYS, pictures

DOCS = Path(__file__).parents[3] / "docs"
SCREENS = DOCS / "screens"
SCALE = 2
FRAME_SECONDS = 0.04
_PER_ROW = 3
_PAGE = """# Every screen

`make pictures` plays the firmware through mock pins and reads each picture back from a modelled panel.
The same files are the golden images of the tests. [Playing](playing.md) explains them.
"""


def enlarged(image, scale=SCALE):
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def section(journey, shots):
    cells = [f"![{caption}](screens/{name}.png)<br>{caption}" for name, caption, _ in shots]
    cells += [""] * (-len(cells) % _PER_ROW)
    rows = [cells[start : start + _PER_ROW] for start in range(0, len(cells), _PER_ROW)]
    lines = ["| " + " | ".join(row) + " |" for row in ([""] * _PER_ROW, ["---"] * _PER_ROW, *rows)]
    return f"\n## {journey.__doc__}\n\n" + "\n".join(lines) + "\n"


def gallery():
    SCREENS.mkdir(exist_ok=True)
    for stale in SCREENS.glob("*.png"):
        stale.unlink()
    page = _PAGE
    for journey in JOURNEYS:
        shots = list(pictures(journey))
        page += section(journey, shots)
        for name, _, image in shots:
            enlarged(image).save(SCREENS / f"{name}.png", optimize=True)
    (DOCS / "gallery.md").write_text(page)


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
    return picture.quantize(16)


def animation():
    shots = []

    def film(seconds):
        for _ in range(round(seconds / FRAME_SECONDS)):
            rig.wait(FRAME_SECONDS)
            shots.append(_on_the_box(rig))

    def press(button, then, face=None):
        rig.rolls.extend([face] if face else [])
        rig.down(button)
        film(0.16)
        rig.up(button)
        film(then)

    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(Path(folder), settings(players=FOUR, pace="relaxed")).start()
        rig.arrange("fix red -1 5", "fix red 0 15", "fix yellow 0 25", "fix green 0 5", "fix blue 0 3", "turn blue")
        rig.ready()
        rig.pop("2")
        rig.wait(6)
        film(1)
        press("pop", 3.4, "4")
        press("pop", 3.6)
        press("pop", 7.4, "5")
        press("pop", 5.0, "flag")
        rig.close()
    (DOCS / "images").mkdir(exist_ok=True)
    options = {"save_all": True, "duration": round(1000 * FRAME_SECONDS), "loop": 0, "optimize": True}
    shots[0].save(DOCS / "images" / "play.gif", append_images=shots[1:], **options)


if __name__ == "__main__":
    gallery()
    animation()
