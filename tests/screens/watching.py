"""Finds an instruction, and the small car, in the pictures of an animation."""

from functools import partial
from itertools import product

from PIL import Image, ImageChops

from firmware.devices import bitmaps
from firmware.scene.views import Consequence, PawnMove, Prize
from firmware.screens import driving, parts, pawn_move, presenter, sprites
from firmware.screens.canvas import HEIGHT, WIDTH, drawn

_CORNER = (WIDTH - 8, 0, WIDTH, 8)
_SHIFTS = sorted(product(range(-3, 4), range(-6, 1)), key=lambda shift: abs(shift[0]) + abs(shift[1]))
_CABINS = {"strip": (driving.CAR, (7, 0, 16, 6)), "race": (driving.LOW_CAR, (5, 1, 14, 5))}


def still_of(frame):
    return drawn(partial(presenter.draw, scene=frame.scene), frame.moment)


def as_shot(canvas):
    return bitmaps.with_corner(bitmaps.pack(canvas.image), bytes(8))


class Instruction:
    """What a frame's still picture tells a child: each shape, the die, and each landmark, sticker or sign."""

    def __init__(self, frame):
        self._still, picture = still_of(frame), frame.scene.picture_at(frame.moment)
        self._still.fill(_CORNER, ink=False)
        kinds = ("seat-", "face-", "start-", "space-", "sign-", "warp", "double", "back-")
        kinds += () if isinstance(picture, Consequence) else ("garage",)
        kinds = ("seat-",) if isinstance(picture, Prize) else kinds
        self._figures = [each for each in self._still.figures if each.symbol.startswith(kinds) and each.size >= 18]
        self._ring = None
        if isinstance(picture, PawnMove) and frame.game.board.shape == "square":
            board = frame.game.board
            strip = None if pawn_move.landing_picture(board, picture) else pawn_move.strip_of(board, picture)
            self._ring = strip.middles[strip.end] if strip and strip.cells[strip.end].kind == "ring" else None

    def missing_from(self, shot):
        image = bitmaps.unpack(shot)
        missing = [figure.symbol for figure in self._figures if not self._shows(image, figure)]
        return missing + ["landing"] * (self._ring is not None and not self._shows_ring(image))

    def _shows(self, image, figure):
        """A colour's shape may be jolted, a flag may wave and a large pip may swell. All else is exact."""
        symbol, left, top, size = figure
        mask = sprites.silhouette(parts.art_of(symbol), size)
        wanted = self._still.image.crop((left, top, left + size, top + size))
        slack = size * size // 6 if symbol == "face-flag" else size * size // 12 if size == HEIGHT else 0
        for x, y in _SHIFTS if symbol.startswith("seat-") else [(0, 0)]:
            seen = image.crop((left + x, top + y, left + x + size, top + y + size))
            wrong = ImageChops.logical_and(ImageChops.logical_xor(seen, wanted), mask)
            for corner in (_CORNER, (_CORNER[0] - x, -y, WIDTH - x, 8 - y)):
                wrong.paste(0, (corner[0] - left, corner[1] - top, corner[2] - left, corner[3] - top))
            if lit(wrong) <= slack:
                return True
        return False

    def _shows_ring(self, image):
        """The car may stand on it and press it down, so its lower half is looked for."""
        left, right = self._ring - 2, self._ring + 3
        wanted = self._still.image.crop((left, 55, right, 59))
        return any(
            lit(ImageChops.logical_and(image.crop((left, 55 + sag, right, 59 + sag)), wanted)) == lit(wanted)
            for sag in range(6)
        )


def lit(image):
    return image.width * image.height - image.histogram()[0]


def car_in(shot, kind="strip"):
    """How far across the panel the middle of an upright car is, by its cabin. None if there is none."""
    rows, box = _CABINS[kind]
    cabin, image = sprites.dots(rows).crop(box), bitmaps.unpack(shot)
    wanted, seen = _rows(cabin), _rows(image)
    for y in range(HEIGHT - cabin.height):
        x = -1
        while (x := seen[y + cabin.height - 1].find(wanted[-1], x + 1)) >= 0:
            if all(seen[y + n][x : x + cabin.width] == row for n, row in enumerate(wanted)):
                return x + cabin.width // 2
    return None


def _rows(image):
    pixels = Image.composite(Image.new("L", image.size, 1), Image.new("L", image.size), image).tobytes()
    return [pixels[start : start + image.width] for start in range(0, len(pixels), image.width)]
