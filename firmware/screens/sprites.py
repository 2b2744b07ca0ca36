"""Turns art into 1-bit images, once for each size."""

from functools import lru_cache

from PIL import Image, ImageDraw

from firmware.art.vector import Art
from firmware.screens import font

_FINE = 4  # art is drawn this many times too large, then averaged down
_LABELS = ((50, font.GIANT), (38, font.HUGE), (24, font.LARGE), (0, font.SMALL))  # by the least size of the art

# Below about ten pixels a shape has to be placed dot by dot.
_SMALL_SEATS = {
    ("red", 5): "##.## ##### ##### .###. ..#..",
    ("yellow", 5): "..#.. ..#.. ##### .###. .#.#.",
    ("green", 5): "..#.. ..#.. .###. .###. #####",
    ("blue", 5): "##### ##### ##### ##### #####",
    ("red", 7): ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    ("yellow", 7): "...#... ...#... ####### .#####. ..###.. .##.##. .#...#.",
    ("green", 7): "...#... ...#... ..###.. ..###.. .#####. .#####. #######",
    ("blue", 7): "....... .#####. .#####. .#####. .#####. .#####. .......",
}

dots = lru_cache(maxsize=64)(font.image_from_rows)


@lru_cache(maxsize=256)
def sprite(art: Art, size: int) -> Image.Image:
    fine = Image.new("L", (size * _FINE,) * 2)
    draw, scale = ImageDraw.Draw(fine), size * _FINE / 100
    for layer in art.layers:
        draw.polygon([(x * scale - 0.5, y * scale - 0.5) for x, y in layer.points], fill=255 * layer.ink)
    image = fine.reduce(_FINE).convert("1", dither=Image.Dither.NONE)
    if art.label:
        label = font.render(art.label, next(letters for least, letters in _LABELS if size >= least))
        image.paste(
            int(art.label_ink), ((size - label.width) // 2, round(size * art.label_y / 100 - label.height / 2)), label
        )
    return image


def silhouette(art: Art, size: int) -> Image.Image:
    """The art with its holes filled."""
    return sprite(art._replace(layers=tuple(layer for layer in art.layers if layer.ink), label_ink=True), size)


def widened(image: Image.Image) -> Image.Image:
    """One pixel more of ink on every side."""
    wide = Image.new("1", (image.width + 2, image.height + 2))
    for spot in ((1, 0), (0, 1), (1, 1), (2, 1), (1, 2)):
        wide.paste(255, spot, image)
    return wide


@lru_cache(maxsize=64)
def seat(colour: str, size: int) -> Image.Image:
    from firmware.art.shapes import SEATS  # it loads the engine, which the first picture must not wait for

    rows = _SMALL_SEATS.get((colour, size))
    return dots(rows) if rows else sprite(SEATS[colour], size)
