"""The panel's pixels as lines of text."""

from firmware.devices.bitmaps import COLUMNS, PAGES

_BRAILLE_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # each column's dots, from the top
_LEFT, _RIGHT = (
    [sum(dot for row, dot in enumerate(dots) if n >> row & 1) for n in range(16)] for dots in _BRAILLE_DOTS
)


def _pages(bitmap: bytes) -> list[bytes]:
    return [bitmap[page * COLUMNS : (page + 1) * COLUMNS] for page in range(PAGES)]


def braille(bitmap: bytes) -> list[str]:
    """64 columns by 16 lines, with eight pixels to a character."""
    return [
        "".join(
            chr(0x2800 + _LEFT[a >> shift & 15] + _RIGHT[b >> shift & 15])
            for a, b in zip(page[::2], page[1::2], strict=True)
        )
        for page in _pages(bitmap)
        for shift in (0, 4)
    ]


def blocks(bitmap: bytes) -> list[str]:
    """128 columns by 32 lines, with solid pixels."""
    return ["".join(" ▀▄█"[byte >> shift & 3] for byte in page) for page in _pages(bitmap) for shift in (0, 2, 4, 6)]


def framed(lines: list[str]) -> list[str]:
    edge = "─" * len(lines[0])
    return [f"┌{edge}┐", *(f"│{line}│" for line in lines), f"└{edge}┘"]
