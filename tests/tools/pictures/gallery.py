"""Redraws the gallery, which is also the golden images."""

from pathlib import Path

from PIL import Image

from tests.tools.pictures.journeys import JOURNEYS, pictures

DOCS = Path(__file__).parents[3] / "docs"
SCREENS = DOCS / "screens"
SCALE = 2
_PER_ROW = 3
_PAGE = """# Every screen

These are the box's screens, as the firmware draws them. [Playing](playing.md) explains them.
`make pictures` redraws this page, and the tests compare the panel with the same pictures.
"""


def enlarged(image, scale=SCALE):
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def section(journey, shots):
    cells = [f"![{name}](screens/{name}.png)<br>{caption}" for name, caption, _ in shots]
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


if __name__ == "__main__":
    gallery()
