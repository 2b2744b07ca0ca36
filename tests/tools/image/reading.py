"""Finds words, dice and QR codes among a panel's pixels."""

from functools import cache, lru_cache, partial

import zxingcpp
from PIL import Image

from firmware.art.shapes import FACES
from firmware.devices.bitmaps import COLUMNS, pack, unpack
from firmware.scene.views import Landed
from firmware.screens import die, font
from firmware.screens.canvas import drawn

_INVERSE = bytes.maketrans(b"\0\xff", b"\xff\0")


@cache
def _shapes(word: str) -> list[list[bytes]]:
    """Its rows in each size, light on dark and dark on light."""
    shapes = []
    for size in (font.SMALL, font.LARGE, font.NARROW):
        image = font.render(word, size)
        pixels = image.convert("L").tobytes()
        rows = [pixels[start : start + image.width] for start in range(0, len(pixels), image.width)]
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


def _right_half(bitmap: bytes) -> bytes:
    """Below the corner that marks a press."""
    return unpack(bitmap).crop((64, 8, 128, 64)).tobytes()


@cache
def _landed_dice() -> dict[bytes, str]:
    pictures = {face: drawn(partial(die.draw_landed, view=Landed("red", face))) for face in FACES}
    return {_right_half(pack(canvas.image)): face for face, canvas in pictures.items()}


def landed_face(bitmap: bytes) -> str | None:
    return _landed_dice().get(_right_half(bitmap))


def scan_qr_code(bitmap: bytes) -> str | None:
    """With a reader that knows nothing of the box."""
    found = zxingcpp.read_barcode(unpack(bitmap).convert("L").resize((512, 256), Image.Resampling.NEAREST))
    return found.text if found else None
