"""One car's move on a ring of cards. The car stands on its sign, and the landing is between its two neighbours."""

from engine.board import Pieces
from engine.card_names import Count, name_card, name_landing, sign_at
from engine.deck import UNKNOWN
from firmware.places import card_symbol
from firmware.scene.views import PawnMove
from firmware.screens import font, parts, sign_groups
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas
from firmware.screens.font import LARGE, SMALL
from firmware.screens.lap_strip import PAWN
from firmware.screens.pawn_move import draw_pawn, draw_words
from firmware.symbols import Symbol

_NEIGHBOUR, _LANDING, _CARD = 24, 28, 34  # two sizes of sign, and the card round the landing's
_TOP_ROW = 20
_CARD_LEFT, _CARD_TOP = (PAWN + WIDTH - _CARD) // 2, _TOP_ROW + 4
LANDING_MIDDLE = _CARD_LEFT + _CARD // 2, _CARD_TOP + _CARD // 2
_UNDER_THE_CAR = 22
_WHITE_LEFT = PAWN + 1  # a square car must not run into it


def draw(canvas: Canvas, pieces: Pieces, view: PawnMove) -> None:
    """The cards lie in the order in which the car reaches them. A question has them on white."""
    canvas.badge = (WIDTH - 11, 0)
    _, start, end = view.move
    offered = _offered_signs(pieces, view)
    landing = offered[0] if len(offered) == 1 else _symbol_at(pieces, end)
    if view.asking:
        canvas.fill((_WHITE_LEFT, _CARD_TOP - 1, WIDTH, HEIGHT))
        parts.draw_pager(canvas, (PAWN + WIDTH) // 2, WIDTH - PAWN, ink=False, lower=1)
    draw_pawn(canvas, view, 0)
    if start == end:
        parts.draw_symbol(canvas, landing, (PAWN - _UNDER_THE_CAR) // 2, PAWN + 2, _UNDER_THE_CAR)
    else:
        parts.draw_symbol(canvas, _symbol_at(pieces, start), 4, PAWN + 2, _UNDER_THE_CAR)
        canvas.fill((28, 51, 33, 54))
        canvas.polygon([(33, 47), (38, 52), (33, 57)])
    row = [each for each in view.beside_the_pawn if each not in offered]
    count = _count(pieces, view)
    if offered[1:]:
        sign_groups.draw(canvas, offered, (_WHITE_LEFT, _TOP_ROW + 1, WIDTH, HEIGHT - 5))  # in place of the cards
        count = count or _count_from_a_neighbour(pieces, end)
    else:
        _draw_cards(canvas, pieces, view, landing)
    _draw_top_row(canvas, view, row, count)


def _offered_signs(pieces: Pieces, view: PawnMove) -> list[Symbol]:
    """The question about an unknown card has its answer among the extras. A single sign is drawn on the card."""
    if not view.asking or sign_at(pieces.signs, view.move.end) != UNKNOWN:
        return []
    return [symbol for symbol in view.extras if symbol.startswith("sign-")]


def _count_from_a_neighbour(pieces: Pieces, card: int) -> Count | None:
    counts = (Count(sign_at(pieces.signs, card - cards), cards) for cards in (1, -1))
    return next((count for count in counts if count.landmark != UNKNOWN), None)


def _symbol_at(pieces: Pieces, place: int) -> Symbol:
    return card_symbol(sign_at(pieces.signs, place))


def _draw_cards(canvas: Canvas, pieces: Pieces, view: PawnMove, landing: Symbol) -> None:
    ink, (_, start, end) = not view.asking, view.move
    canvas.fill((_CARD_LEFT + 1, _CARD_TOP, _CARD_LEFT + _CARD - 1, _CARD_TOP + _CARD), ink)
    canvas.fill((_CARD_LEFT, _CARD_TOP + 1, _CARD_LEFT + _CARD, _CARD_TOP + _CARD - 1), ink)
    margin = (_CARD - _LANDING) // 2
    parts.draw_symbol(canvas, landing, _CARD_LEFT + margin, _CARD_TOP + margin, _LANDING, not ink)
    step, top = -1 if end < start else 1, _CARD_TOP + (_CARD - _NEIGHBOUR) // 2
    for place, left in ((end - step, PAWN + 1), (end + step, WIDTH - _NEIGHBOUR - 1)):
        if 0 <= place <= len(pieces.signs) + 1:
            parts.draw_symbol(canvas, _symbol_at(pieces, place), left, top, _NEIGHBOUR, ink)


def _count(pieces: Pieces, view: PawnMove) -> Count | None:
    """The one that the voice gives: a short one after a throw or a detour, and otherwise a sure one."""
    card = view.move.end
    if not 1 <= card <= len(pieces.signs):
        return None
    if view.face or (view.reason or "").startswith("back-"):
        return name_landing(pieces, view.move).extra_count
    return name_card(pieces.signs, card).extra_count


def _draw_top_row(canvas: Canvas, view: PawnMove, row: list[Symbol], count: Count | None) -> None:
    """Pictures from the left, the count from the right, and words in any room that remains."""
    left, right = PAWN + 3, WIDTH
    for symbol in row[: (WIDTH - left + 1) // (_TOP_ROW + 1)]:
        parts.draw_symbol(canvas, symbol, left, 0, _TOP_ROW)
        left += _TOP_ROW + 1
    if count:
        right = _draw_count(canvas, count, left)
    draw_words(canvas, view, left + 1, right - 1)


def _draw_count(canvas: Canvas, count: Count, leftmost: int) -> int:
    """The landmark, and the cards from it, if there is room. Returns the left edge."""
    number = f"{count.cards:+}" if count.cards else "="
    for size in (LARGE, SMALL):
        left = WIDTH - font.width(number, size) - _TOP_ROW - 1
        if left >= leftmost:
            parts.draw_symbol(canvas, card_symbol(count.landmark), left, 0, _TOP_ROW)
            canvas.fit(number, (left + _TOP_ROW + 1, 0, WIDTH, _TOP_ROW), (size,))
            return left
    return WIDTH
