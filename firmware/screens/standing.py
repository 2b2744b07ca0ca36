"""Who is ahead: everybody on a flight of steps, and then each player with what their place rests on."""

from firmware import symbols
from firmware.scene.views import Placed, Standing
from firmware.screens import parts
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas
from firmware.symbols import Symbol
from firmware.wording import words

_SHAPE = 22
_DROP = 15  # from the highest step to the lowest
_LEFT = 48  # of all that stands beside a player's large shape
_SLOT = 20


def draw_standing(canvas: Canvas, view: Standing) -> None:
    """The leader stands highest. Each step holds that player's cars in the lane, or tokens."""
    canvas.badge = (WIDTH - 11, 0)
    pitch = min(WIDTH // len(view.ranks), 44)
    for place, rank in enumerate(view.ranks):
        left = (WIDTH - pitch * len(view.ranks)) // 2 + pitch * place
        middle, top = left + pitch // 2, _SHAPE + 1 + place * _DROP // max(len(view.ranks) - 1, 1)
        parts.draw_symbol(canvas, symbols.seat(rank.colour), middle - _SHAPE // 2, top - _SHAPE - 1, _SHAPE)
        canvas.outline((left, top + 1, left + pitch, HEIGHT + 1))  # a white step would merge with blue's square
        _draw_pile(canvas, view.prize, rank.home, middle, 18 if rank.home == 1 else 14)


def _draw_pile(canvas: Canvas, prize: Symbol, count: int, middle: int, size: int) -> None:
    """Two to a row, from the bottom."""
    for index in range(count):
        row, column = divmod(index, 2)
        x = middle - min(count - 2 * row, 2) * (size + 1) // 2 + column * (size + 1) + 1
        parts.draw_symbol(canvas, prize, x, HEIGHT - size - row * (size - 3), size)


def draw_placed(canvas: Canvas, view: Placed) -> None:
    """A slot for each car that must reach the lane, or each token. Below them a car shows how far the rest are."""
    rank = view.rank
    canvas.badge = (0, 53)
    parts.draw_symbol(canvas, symbols.seat(rank.colour), 0, 1, 44)
    canvas.fit(words(f"colour.{rank.colour}"), (0, 47, _LEFT - 2, HEIGHT))
    canvas.fit(words(f"story.standing.{view.place}"), (_LEFT, 0, WIDTH, 16))
    first = (_LEFT + WIDTH - _SLOT * rank.needed) // 2
    for index in range(rank.needed):
        x = first + _SLOT * index
        canvas.fill((x + 1, 38, x + _SLOT - 1, 40))
        if index < rank.home:
            parts.draw_symbol(canvas, view.prize, x + 1, 19, _SLOT - 2)
    if rank.home < rank.needed:
        canvas.dotted((_LEFT, HEIGHT - 1), (WIDTH - 14, HEIGHT - 1))
        parts.draw_symbol(canvas, "lane", WIDTH - 14, HEIGHT - 16, 14)
        parts.draw_symbol(canvas, "car", _LEFT + round((WIDTH - 32 - _LEFT) * rank.progress), HEIGHT - 18, 18)
