"""Pictures as the panel stores them: 8 pages of 128 bytes, each byte a column of 8 pixels, low bit on top."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image

COLUMNS, PAGES = 128, 8
BLANK = bytes(COLUMNS * PAGES)
CORNER = slice(COLUMNS - 8, COLUMNS)  # the top right 8 by 8 pixels, where a press is acknowledged

# A press waits for the window that is on the bus. This many bytes hold the die, and take 18 ms at 100 kHz.
LARGEST_WINDOW = 200
_SPARSEST = 3  # a tall window is worth its unchanged bytes while at least one in so many has changed
_GRID = 4  # tall windows keep to it, so that each picture of the tumble has the same one
_ONE_PAGE = (1 << 8 * COLUMNS) - 1
# Addressing a window costs about ten bytes, so a shorter run of equal bytes is cheaper to send again.
_CHANGED = re.compile(rb"[^\0]+(?:\0{1,10}[^\0]+)*")
_FLIPPED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Window(NamedTuple):
    page: int
    column: int
    data: bytes  # page after page
    pages: int = 1


def pack(image: Image.Image) -> bytes:
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return b"".join([columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)])


def unpack(bitmap: bytes) -> Image.Image:
    columns = bytearray(len(bitmap))
    for page in range(PAGES):
        columns[PAGES - 1 - page :: PAGES] = bitmap[page * COLUMNS : (page + 1) * COLUMNS]
    return Image.frombytes("1", (8 * PAGES, COLUMNS), bytes(columns)).transpose(Image.Transpose.ROTATE_90)


def with_corner(bitmap: bytes, corner: bytes) -> bytes:
    return bitmap[: CORNER.start] + corner + bitmap[CORNER.stop :]


def upside_down(bitmap: bytes) -> bytes:
    return bitmap[::-1].translate(_FLIPPED)


def whole_page(bitmap: bytes, page: int) -> Window:
    return Window(page, 0, bitmap[page * COLUMNS : (page + 1) * COLUMNS])


def changes(old: bytes, new: bytes, tall: bool = False) -> Sequence[Window]:
    """The windows that turn one bitmap into another. With `tall`, a compact change is one window over several pages."""
    bits = int.from_bytes(old, "little") ^ int.from_bytes(new, "little")
    if not bits:
        return []
    differs, pages = bits.to_bytes(len(new), "little"), _span(bits, 8 * COLUMNS)
    if tall:
        groups = _span(_overlaid(bits), 8 * _GRID)
        columns = range(_GRID * groups.start, _GRID * groups.stop)
        if len(pages) * len(columns) <= min(LARGEST_WINDOW, _SPARSEST * (len(new) - differs.count(0))):
            rows = [new[page * COLUMNS + columns.start : page * COLUMNS + columns.stop] for page in pages]
            return [Window(pages.start, columns.start, b"".join(rows), len(pages))]
    return [
        Window(page, run.start() % COLUMNS, new[run.start() : run.end()])
        for page in pages
        for run in _CHANGED.finditer(differs, page * COLUMNS, (page + 1) * COLUMNS)
    ]


def patched(bitmap: bytes, windows: Iterable[Window]) -> bytes:
    memory = bytearray(bitmap)
    for page, column, data, pages in windows:
        width = len(data) // pages
        for row in range(pages):
            start = (page + row) * COLUMNS + column
            memory[start : start + width] = data[row * width : (row + 1) * width]
    return bytes(memory)


def _span(bits: int, size: int) -> range:
    """From the first to the last group of so many bits that has any set."""
    return range(((bits & -bits).bit_length() - 1) // size, (bits.bit_length() - 1) // size + 1)


def _overlaid(bits: int) -> int:
    """A bitmap's eight pages, laid over one another."""
    for pages in (4, 2, 1):
        bits |= bits >> 8 * COLUMNS * pages
    return bits & _ONE_PAGE
