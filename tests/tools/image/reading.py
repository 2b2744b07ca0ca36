"""Finds words, dice and QR codes among a panel's pixels."""

from functools import cache, lru_cache
from itertools import product

import zxingcpp
from PIL import Image

from firmware import symbols
from firmware.art.shapes import FACES
from firmware.devices.bitmaps import COLUMNS, unpack
from firmware.scene.moment import Moment
from firmware.scene.views import TUMBLE_STEPS, Tumble
from firmware.screens import die, font, parts
from firmware.screens.canvas import Canvas, drawn

_WHERE_IT_TUMBLES = (76, 8, 116, 48)
_INVERSE = bytes.maketrans(b"\0\xff", b"\xff\0")


def _rows(image: Image.Image) -> list[bytes]:
    pixels = image.convert("L").tobytes()
    return [pixels[start : start + image.width] for start in range(0, len(pixels), image.width)]


@cache
def _shapes(word: str) -> list[list[bytes]]:
    """Its rows in each size, light on dark and dark on light."""
    shapes = []
    for size in (font.SMALL, font.LARGE, font.NARROW):
        rows = _rows(font.render(word, size))
        shapes += [rows, [row.translate(_INVERSE) for row in rows]]
    return shapes


def _holds(pixels: bytes, rows: list[bytes]) -> bool:
    at = -1
    while (at := pixels.find(rows[0], at + 1)) >= 0:
        if all(pixels.startswith(row, at + down * COLUMNS) for down, row in enumerate(rows)):
            return True
    return False


@lru_cache(maxsize=4096)
def shows(bitmap: bytes, words: str) -> bool:
    """Whether each of the words stands somewhere, as lines may break between any two."""
    pixels = unpack(bitmap).convert("L").tobytes()
    return all(any(_holds(pixels, rows) for rows in _shapes(word)) for word in words.split())


def has_four_edges(bitmap: bytes) -> bool:
    """A frame of one pixel, apart from the corner that marks a press."""
    image = unpack(bitmap)
    edges = [(0, 0, 120, 1), (0, 63, 128, 64), (0, 0, 1, 64), (127, 8, 128, 64)]
    inside = [(1, 1, 3, 63), (125, 8, 127, 63)]
    return all(image.crop(box).getextrema()[0] for box in edges) and not any(
        image.crop(box).getbbox() for box in inside
    )


@cache
def _die(face: str, size: int) -> list[bytes]:
    """Without its edge, which the mark of a press or a neighbour may touch."""
    canvas = drawn(lambda canvas: parts.draw_symbol(canvas, symbols.face(face), 0, 0, size))
    return _rows(canvas.image.crop((size // 8, size // 8, size - size // 8, size - size // 8)))


def die_face(bitmap: bytes, size: int) -> str | None:
    pixels = unpack(bitmap).convert("L").tobytes()
    return next((face for face in FACES if _holds(pixels, _die(face, size))), None)


@cache
def _tumbling_dice() -> set[bytes]:
    dice = set()
    for face, step in product(FACES, range(TUMBLE_STEPS)):
        die.draw_tumble(canvas := Canvas(Moment(page=step)), Tumble("red", (face,)))
        dice.add(canvas.image.crop(_WHERE_IT_TUMBLES).tobytes())
    return dice


def is_tumbling(bitmap: bytes) -> bool:
    return unpack(bitmap).crop(_WHERE_IT_TUMBLES).tobytes() in _tumbling_dice()


def scan_qr_code(bitmap: bytes) -> str | None:
    """With a reader that knows nothing of the box."""
    found = zxingcpp.read_barcode(unpack(bitmap).convert("L").resize((512, 256), Image.Resampling.NEAREST))
    return found.text if found else None
