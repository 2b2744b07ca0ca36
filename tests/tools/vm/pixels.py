"""What a person would read from the panel. A bitmap is 8 pages of 128 column bytes, with the top pixel in bit 0."""

from functools import cache
from typing import NamedTuple

from PIL import Image

from hardware.image.host import REPO

WIDTH, HEIGHT = 128, 64
BLANK = bytes(WIDTH * HEIGHT // 8)
# A warning can cover the top 16 rows, so a face is told by these pips: bottom left, centre, bottom right, middle left.
_PIPS = ((78, 49), (96, 32), (113, 49), (78, 32))
_SMALL_PIPS = ((54, 33), (65, 22), (76, 33), (54, 22))
_FACES = {"0100": "1", "1000": "2", "1100": "3", "1010": "4", "1110": "5", "1011": "6"}


class Die(NamedTuple):
    shape: bytes  # of the player who popped
    face: str


def lit(bitmap: bytes, x: int, y: int) -> bool:
    return bool(bitmap[y // 8 * WIDTH + x] >> y % 8 & 1)


def without_mark(bitmap: bytes) -> bytes:
    """The top right corner only says that a press was heard."""
    return bitmap[: WIDTH - 8] + bytes(8) + bitmap[WIDTH:]


def shape(bitmap: bytes) -> bytes:
    return b"".join(bitmap[page * WIDTH : page * WIDTH + 36] for page in range(2, 5))


def die(bitmap: bytes) -> Die | None:
    """The large die on the right, if it is showing."""
    if not all(lit(bitmap, x, y) and not lit(bitmap, 60, y) for x in (66, 87, 104, 125) for y in range(16, 56)):
        return None
    face = _face(bitmap, _PIPS)
    return Die(shape(bitmap), face) if face else None


def _small_die(bitmap: bytes) -> str | None:
    """The face in the middle of the panel, which stands for an earlier roll."""
    if not all(lit(bitmap, x, y) and not lit(bitmap, 45, y) for x in (47, 71, 84) for y in range(16, 39)):
        return None
    return _face(bitmap, _SMALL_PIPS)


def _face(bitmap: bytes, pips: tuple[tuple[int, int], ...]) -> str | None:
    return _FACES.get("".join("0" if lit(bitmap, *pip) else "1" for pip in pips))


def warns(bitmap: bytes) -> bool:
    """Whether a warning's mark or words cover part of the die."""
    return bool(die(bitmap)) and not lit(bitmap, 126, 10)


def is_undo(bitmap: bytes) -> bool:
    """A small die with the bent arrow beside it."""
    return bool(_small_die(bitmap)) and lit(bitmap, 122, 27) and not lit(bitmap, 106, 27)


def last_move(bitmap: bytes) -> str | None:
    """The face that the box asks about after a start: a small die with a question mark beside it."""
    return _small_die(bitmap) if lit(bitmap, 106, 27) and not lit(bitmap, 122, 27) else None


@cache
def golden(name: str) -> bytes:
    """A screen from the manual's gallery."""
    with Image.open(REPO / f"docs/screens/{name}.png") as file:
        image = file.convert("1").resize((WIDTH, HEIGHT))
    places = [(x, top) for top in range(0, HEIGHT, 8) for x in range(WIDTH)]
    return bytes(sum(bool(image.getpixel((x, top + bit))) << bit for bit in range(8)) for x, top in places)
