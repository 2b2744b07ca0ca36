"""Finds the art's pictures among a panel's pixels.

A picture is held as one large number with a bit for each pixel, so that one shift and one AND try a pixel of a shape
at every position at once.
"""

from functools import cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageFilter, ImageOps

from firmware.art.library import picture
from firmware.art.vector import filling
from firmware.devices import bitmaps
from firmware.screens import font, sprites
from firmware.screens.canvas import HEIGHT, WIDTH

WHOLE = (0, 0, WIDTH, HEIGHT)
_STRIDE = WIDTH + 8  # bits in a row. The panel lies one pixel in from the left and the top
_PROBES = 40  # pixels of a shape that are tried everywhere, before the whole of it is tried where those fit


class Found(NamedTuple):
    """A picture, and the square that it was drawn in."""

    symbol: str
    left: int
    top: int
    size: int

    @property
    def middle(self):
        return self.left + self.size // 2

    @property
    def right(self):
        return self.left + self.size

    @property
    def bottom(self):
        return self.top + self.size


class _Shape(NamedTuple):
    ink: int
    ground: int
    probes: tuple[tuple[int, bool], ...]  # a pixel's bit, and whether it is ink


class Sight:
    """Beyond the panel's edge is bare ground. In the corner where a press leaves its mark, anything fits."""

    def __init__(self, bitmap):
        self._lit = _bits(ImageOps.expand(bitmaps.unpack(bitmap), 1))
        corner = _area((WIDTH - 8, 0, WIDTH, 8))
        self._may_be = {True: self._lit | corner, False: _area(WHOLE) & ~self._lit | corner}

    def row(self, y, ink=True):
        """A bit for each pixel of the row that has that ink, with the left one lowest."""
        lit = self._lit >> (y + 1) * _STRIDE + 1
        return (lit if ink else ~lit) & (1 << WIDTH) - 1

    def find(self, symbols, sizes, box=WHOLE, ink=True, hollow=False):
        """From left to right, each of the symbols whose square begins in the box, at the first size that has any.

        With `hollow`, its middle may hold anything.
        """
        for size in sizes:
            found = [
                Found(symbol, x, y, size)
                for symbol in symbols
                for x, y in self._places(_symbol(symbol, size, hollow), box, ink)
            ]
            if found:
                return sorted(found, key=lambda each: each.left)
        return []

    def digit(self, box, ink):
        """The car's number that begins in the box, in figures of 18 pixels or more."""
        return next((number for number in (1, 2, 3, 4) if self._places(_digit(number), box, ink)), None)

    def small_digits(self, box, ink):
        """The numbers that begin in the box, in the figures of a speed limit's sign."""
        return [number for number in range(1, 7) if self._places(_small_digit(number), box, ink)]

    def _places(self, shape, box, ink):
        planes = {True: self._may_be[ink], False: self._may_be[not ink] | _BEYOND_THE_EDGE}
        fitting = _area(box) >> _STRIDE + 1
        for bit, is_ink in shape.probes:
            fitting &= planes[is_ink] >> bit
            if not fitting:
                return []
        places = []
        while fitting:
            at = fitting.bit_length() - 1
            fitting ^= 1 << at
            if planes[True] >> at & shape.ink == shape.ink and planes[False] >> at & shape.ground == shape.ground:
                places.append((at % _STRIDE, at // _STRIDE))
        return places


@cache
def _symbol(symbol, size, hollow):
    """A colour's shape may be a plain square, so it must also end where it should, below and at each side."""
    is_seat = symbol.startswith("seat-")
    ink = ImageOps.expand(sprites.sprite(filling(picture(symbol)) if is_seat else picture(symbol), size), 1)
    matters = Image.new("1", ink.size)
    matters.paste(1, (0, 1, *ink.size) if is_seat else ink.getbbox())
    if hollow:
        matters.paste(0, (7, 5, size - 5, size - 1))
    return _shape(ink, matters)


@cache
def _digit(number):
    ink = ImageOps.expand(font.render(str(number), font.HUGE), 1)
    return _shape(ink, ink.convert("L").filter(ImageFilter.MaxFilter(3)).convert("1"))


@cache
def _small_digit(number):
    """Its ring may touch its corners."""
    ink = ImageOps.expand(font.render(str(number), font.LARGE), 1)
    matters = Image.new("1", ink.size)
    matters.paste(1, ink.getbbox())
    matters.paste(1, (0, 4, ink.width, ink.height - 4))
    return _shape(ink, matters)


def _shape(image, matters):
    ink, ground = _bits(image) & _bits(matters), ~_bits(image) & _bits(matters)
    chance = Random(0)
    inked, bare = (
        chance.choices([bit for bit, digit in enumerate(f"{pixels:b}"[::-1]) if digit == "1"], k=_PROBES // 2)
        for pixels in (ink, ground)
    )
    probes = (probe for one, other in zip(inked, bare, strict=True) for probe in ((one, True), (other, False)))
    return _Shape(ink, ground, tuple(probes))


def _bits(image):
    return int.from_bytes(image.crop((0, 0, _STRIDE, image.height)).tobytes("raw", "1;R"), "little")


@cache
def _area(box):
    left, top, right, bottom = box
    row = (1 << max(right - left, 0)) - 1 << left + 1
    return sum(row << (y + 1) * _STRIDE for y in range(top, bottom))


_BEYOND_THE_EDGE = ~_area(WHOLE) & (1 << _STRIDE * (HEIGHT + 2)) - 1
