"""The small acts that animations share. Each picture is worked out from the time, so none is kept."""

from math import cos, pi, sin, tau

from PIL import Image

from firmware.screens import parts, sprites
from firmware.screens.animation import Act
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas, Figure, Spot

_WAVES_A_SECOND = 2.2
_CLOTH = {"face-flag": (0.34, 0.1, 0.88, 0.62), "lane": (0.1, 0, 1, 0.68)}  # its box, as shares of the figure's
_GOLDEN = 0.618034  # its multiples scatter evenly
_FALL_SECONDS = 1.3  # of the slowest piece of confetti


def between(start: float, end: float, share: float) -> int:
    return round(start + (end - start) * share)


def arch(share: float) -> float:
    """From 0 up to 1 and down again, as a thrown thing flies."""
    return max(4 * share * (1 - share), 0)


def draw_outlined(canvas: Canvas, sprite: Image.Image, middle: Spot, solid: Image.Image | None = None) -> None:
    """A dark margin parts it from whatever lies behind. Nothing shows through its `solid` form."""
    for mask, ink in ((sprites.widened(solid or sprite), False), (sprite, True)):
        canvas.stamp(mask, middle[0] - mask.width // 2, middle[1] - mask.height // 2, ink)


def turned(sprite: Image.Image, turns: float) -> Image.Image:
    """Clockwise."""
    return sprite.rotate(-360 * turns, expand=True)


def sprite_of(figure: Figure) -> Image.Image:
    return sprites.sprite(parts.art_of(figure.symbol), figure.size)


def rub_out(canvas: Canvas, figure: Figure) -> None:
    canvas.stamp(sprite_of(figure), figure.left, figure.top, ink=False)


def sparks(begins: float, middle: Spot, radius: int, reach: int = 12, rays: int = 10) -> Act:
    """Rays fly outwards from that radius."""
    seconds = 0.4

    def draw(canvas: Canvas, time: float) -> None:
        share = time / seconds
        ends = radius + reach * share**2, radius + reach * (0.35 + 0.65 * share**0.5)
        for ray in range(rays):
            across, down = cos(tau * (ray + 0.5) / rays), sin(tau * (ray + 0.5) / rays)
            spots = [(round(middle[0] + far * across), round(middle[1] + far * down)) for far in ends]
            canvas.line(spots, 2 if share < 0.5 else 1)

    return Act(begins, seconds, draw)


def confetti(begins: float, seconds: float, colour: str, pieces: int) -> Act:
    """Every fourth piece is the player's shape. The last has left the panel when the time is up."""
    shape = sprites.seat(colour, 7)

    def draw(canvas: Canvas, time: float) -> None:
        for piece in range(pieces):
            fallen = (time - (seconds - _FALL_SECONDS) * piece / pieces) / _FALL_SECONDS * (1 + piece % 3 / 4)
            if 0 < fallen < 1:
                x = round(WIDTH * (piece * _GOLDEN % 1) + 4 * sin(7 * fallen + piece))
                y = between(-4, HEIGHT + 4, fallen)
                wide = 1 + (y // 6 + piece) % 3
                if piece % 4:
                    canvas.fill((x, y, x + wide, y + 4 - wide))
                else:
                    canvas.stamp(shape, x - 3, y - 3)

    return Act(begins, seconds, draw)


def wave(begins: float, seconds: float, still: Canvas, flag: Figure) -> Act:
    """Ripples run from the pole to the tip: of the die's flag, or of the chequered one."""
    left, top, right, bottom = (round(flag.size * share) for share in _CLOTH[flag.symbol])
    cloth = flag.left + left, flag.top + top, flag.left + right, flag.top + bottom
    columns = [still.image.crop((x, cloth[1], x + 1, cloth[3])) for x in range(cloth[0], cloth[2])]
    is_on_white = bool(still.image.getpixel((flag.middle[0], flag.top + flag.size * 7 // 8)))

    def draw(canvas: Canvas, time: float) -> None:
        strength = min(1, 6 * time, 4 * (seconds - time))
        canvas.fill(cloth, is_on_white)
        for index, column in enumerate(columns):
            along = index / len(columns)
            ripple = (1 + sin(tau * (0.9 * along - _WAVES_A_SECOND * time))) / 2
            drop = round(0.26 * flag.size * strength * along**0.7 * ripple)
            canvas.image.paste(column, (cloth[0] + index, cloth[1] + drop))

    return Act(begins, seconds, draw, in_front=True)


def bounce(begins: float, seconds: float, figure: Figure, height: int, times: int) -> Act:
    def draw(canvas: Canvas, time: float) -> None:
        x, y = figure.middle
        rub_out(canvas, figure)
        draw_outlined(canvas, sprite_of(figure), (x, y - round(height * arch(times * time / seconds % 1))))

    return Act(begins, seconds, draw, in_front=True)


def rock(begins: float, seconds: float, figure: Figure, times: int) -> Act:
    def draw(canvas: Canvas, time: float) -> None:
        rub_out(canvas, figure)
        draw_outlined(canvas, turned(sprite_of(figure), 0.04 * sin(tau * times * time / seconds)), figure.middle)

    return Act(begins, seconds, draw, in_front=True)


def shake(begins: float, still: Canvas, figure: Figure) -> Act:
    """It stays upright, on the panel and clear of its neighbours, so that all can still be recognised."""
    seconds, right = 0.8, figure.left + figure.size
    row = [other for other in still.figures if abs(other.middle[1] - figure.middle[1]) < figure.size // 2]
    most = min([WIDTH, *(other.left - 1 for other in row if other.left > figure.left)]) - right
    least = max([0, *(other.left + other.size + 1 for other in row if other.left < figure.left)]) - figure.left

    def draw(canvas: Canvas, time: float) -> None:
        x, y = figure.middle
        aside = round(3 * (1 - time / seconds) * cos(4 * pi * time / seconds))
        rub_out(canvas, figure)
        draw_outlined(canvas, sprite_of(figure), (x + min(max(aside, min(least, 0)), max(most, 0)), y))

    return Act(begins, seconds, draw, in_front=True)
