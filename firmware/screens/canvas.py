"""One picture being drawn, and the moment that it is drawn for."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from firmware.art.vector import Art
from firmware.scene.moment import Moment
from firmware.screens import font, sprites, typesetting
from firmware.screens.font import LARGE, SMALL, Size
from firmware.symbols import Symbol

WIDTH, HEIGHT = 128, 64
PixelRect = tuple[int, int, int, int]  # left, top, right, bottom; the last two lie just outside
Spot = tuple[int, int]


class Figure(NamedTuple):
    """A symbol, and the square in which it was drawn."""

    symbol: Symbol
    left: int
    top: int
    size: int

    @property
    def middle(self) -> Spot:
        return self.left + self.size // 2, self.top + self.size // 2


class Canvas:
    def __init__(self, moment: Moment | None = None) -> None:
        self.moment = moment or Moment()
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.badge: Spot = (WIDTH - 11, 0)  # where the warning mark goes; each screen moves it to where it hides least
        self.figures: list[Figure] = []  # in the order of their drawing, so that an animation can find them
        self.lettering: list[PixelRect] = []  # and so that it can keep clear of the words
        self._draw = ImageDraw.Draw(self.image)

    def copy(self) -> "Canvas":
        """The same pixels, to be drawn over."""
        canvas = Canvas(self.moment)
        canvas.image.paste(self.image)
        canvas.badge = self.badge
        return canvas

    def stamp(self, mask: Image.Image, x: int, y: int, ink: bool = True) -> None:
        self.image.paste(255 * ink, (x, y), mask)

    def art(self, art: Art, x: int, y: int, size: int, ink: bool = True) -> None:
        self.stamp(sprites.sprite(art, size), x, y, ink)

    def seat(self, colour: str, x: int, y: int, size: int, ink: bool = True) -> None:
        self.stamp(sprites.seat(colour, size), x, y, ink)

    def text(self, text: str, x: int, y: int, size: Size = SMALL, ink: bool = True) -> None:
        letters, top = font.render(text, size), y - font.rise(text, size)
        self.stamp(letters, x, top, ink)
        self.lettering.append((x, top, x + letters.width, top + letters.height))

    def centred(self, text: str, x: int, y: int, size: Size = SMALL, ink: bool = True) -> None:
        self.text(text, x - (font.width(text, size) + 1) // 2, y, size, ink)

    def fit(
        self,
        text: str,
        box: PixelRect,
        sizes: Sequence[Size] = (LARGE, SMALL),
        ink: bool = True,
        align: Literal["left", "centre", "right"] = "centre",
    ) -> None:
        """Sets text half way down the box, in the first size at which it fits."""
        left, top, right, bottom = box
        block = typesetting.fitted(text, sizes, right - left, bottom - top)
        y = top + (bottom - top - block.height) // 2
        for line in block.lines:
            spare = right - left - font.width(line, block.size)
            y = max(y, font.rise(line, block.size))
            self.text(line, left + {"left": 0, "centre": spare // 2, "right": spare}[align], y, block.size, ink)
            y += block.size.height + typesetting.LEADING

    def fill(self, box: PixelRect, ink: bool = True) -> None:
        self.image.paste(255 * ink, box)

    def outline(self, box: PixelRect, ink: bool = True) -> None:
        self._draw.rectangle((box[0], box[1], box[2] - 1, box[3] - 1), outline=255 * ink)

    def disc(self, box: PixelRect, ink: bool = True) -> None:
        self._draw.ellipse((box[0], box[1], box[2] - 1, box[3] - 1), fill=255 * ink)

    def polygon(self, corners: Sequence[Spot]) -> None:
        self._draw.polygon(list(corners), fill=255)

    def line(self, spots: Sequence[Spot], width: int = 1, ink: bool = True) -> None:
        self._draw.line(list(spots), fill=255 * ink, width=width)

    def dotted(self, start: Spot, end: Spot) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        count = max(abs(dx), abs(dy), 2) // 2
        self._draw.point([(start[0] + dx * n // count, start[1] + dy * n // count) for n in range(count)], fill=255)


Picture = Callable[[Canvas], None]


def one_line(left: int, top: int, right: int) -> PixelRect:
    """The room for a line of small letters."""
    return left, top, right, top + SMALL.height


def around(spot: Spot, size: int) -> PixelRect:
    x, y = spot[0] - size // 2, spot[1] - size // 2
    return x, y, x + size, y + size


def drawn(picture: Picture, moment: Moment | None = None) -> Canvas:
    canvas = Canvas(moment)
    picture(canvas)
    return canvas
