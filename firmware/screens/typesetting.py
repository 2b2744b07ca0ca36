"""Breaks text into lines, and finds the size at which it fits its room."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from firmware.screens import font
from firmware.screens.font import NARROW, Size

LEADING = 2  # rows between lines
_LETTER = ".[\u0300-\u036f]*"  # with its combining marks


class Block(NamedTuple):
    lines: list[str]
    size: Size
    is_whole: bool  # no word is broken

    @property
    def width(self) -> int:
        return max((font.width(line, self.size) for line in self.lines), default=0)

    @property
    def height(self) -> int:
        return len(self.lines) * (self.size.height + LEADING) - LEADING


def wrapped(text: str, size: Size, room: int) -> Block:
    """Lines no wider than the room. They end at line breaks and plain spaces, or failing that after a hyphen."""
    lines: list[str] = []
    is_whole = True
    for paragraph in text.splitlines():
        first = len(lines)
        for word in re.findall("[^ \t]+", paragraph):
            if lines[first:] and font.width(f"{lines[-1]} {word}", size) <= room:
                lines[-1] += f" {word}"
                continue
            parts = [word] if font.width(word, size) <= room else re.findall("[^-]*-+|[^-]+", word)
            if any(font.width(part, size) > room for part in parts):
                parts, is_whole = re.findall(_LETTER, word), False
            lines += packed(parts, size, room)
    return Block(lines, size, is_whole)


def packed(parts: Sequence[str], size: Size, room: int) -> list[str]:
    """As many of the parts on each line as fit."""
    lines = [""]
    for part in parts:
        if lines[-1] and font.width(lines[-1] + part, size) > room:
            lines.append("")
        lines[-1] += part
    return lines


def fitted(text: str, sizes: Sequence[Size], width: int, height: int) -> Block:
    """In the first size at which it fits with its words whole. The last resort is the condensed letters."""
    for size in (*sizes, NARROW):
        block = wrapped(text, size, width)
        if block.is_whole and block.height <= height:
            break
    return block
