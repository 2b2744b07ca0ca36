"""Draws our deck of signs, the start line and the tokens."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.board import Board, Point
from engine.deck import DETOURS, LIMITS, OUR_DECK
from firmware.art import icons
from firmware.art.palette import GOLD, GREY, INK, ORANGE, PAPER, ROAD, SEAT_INKS, tint
from firmware.art.shapes import SIGNS
from firmware.art.vector import Art
from firmware.printing.pen import Pen, seat_ink
from firmware.printing.sheets import WIDTH, Sheet
from firmware.printing.typeface import BOLD, RACING
from firmware.wording import capitalised, words

COLUMNS, ROWS = 5, 5
CARD_WIDTH, CARD_HEIGHT = WIDTH / COLUMNS, 45
CAR_SPACE = 24  # four cars of this size stand on one card

_Piece = tuple[int, Callable[[Pen], None]]  # how many cards wide, and how to draw it
_INKS = {  # for each sign: its ink, and its card's background
    **dict.fromkeys(LIMITS, (SEAT_INKS["red"], PAPER)),
    **dict.fromkeys(DETOURS, (INK, tint(ORANGE, 0.55))),
    "oil": (INK, tint(SEAT_INKS["green"], 0.3)),
    "mater": (INK, tint(GOLD, 0.4)),
    "guido": (INK, tint(SEAT_INKS["blue"], 0.22)),
}


def sheets(board: Board) -> list[Sheet]:
    tokens = (
        len(board.seats) * (board.tokens_to_win - 1) + 1
    )  # enough for everyone to be one short, and then the winner's
    pieces: list[_Piece] = [(1, partial(_draw_sign_card, sign)) for sign in OUR_DECK]
    pieces += [(3, partial(_draw_start_line, board.seats)), *[(1, _draw_token)] * tokens]
    pages = _lay_out_pages(pieces)
    return [
        Sheet(
            words("print.cards", number=number, of=len(pages)), words("print.cards.advice"), partial(_draw_page, page)
        )
        for number, page in enumerate(pages, 1)
    ]


def _lay_out_pages(pieces: Sequence[_Piece]) -> list[list[tuple[Point, _Piece]]]:
    """Fills rows from the left. A piece that is wider than a card ends its row."""
    pages: dict[int, list[tuple[Point, _Piece]]] = {}
    row = column = 0
    for piece in pieces:
        if column + piece[0] > COLUMNS:
            row, column = row + 1, 0
        pages.setdefault(row // ROWS, []).append(((column * CARD_WIDTH, row % ROWS * CARD_HEIGHT), piece))
        column = column + 1 if piece[0] == 1 else COLUMNS
    return list(pages.values())


def _draw_page(placed: Sequence[tuple[Point, _Piece]], pen: Pen) -> None:
    for corner, (width, draw) in placed:
        with pen.at(*corner):
            draw(pen)
            pen.box((0, 0, width * CARD_WIDTH, CARD_HEIGHT), None, GREY, weight=0.2)


def _effect(sign: str) -> tuple[Art, str]:
    if sign in LIMITS:
        return icons.AGAIN, words("print.effect.limit", count=int(sign[-1]))
    if sign in DETOURS:
        return icons.BACK, words("print.effect.works", count=DETOURS[sign])
    return {"oil": icons.AGAIN, "mater": icons.STOP, "guido": icons.LEAVE}[sign], words(f"print.effect.{sign}")


def draw_sign(pen: Pen, sign: str, at: Point, size: float) -> None:
    """A sign on a patch of its card's colour."""
    ink, ground = _INKS[sign]
    pen.box((at[0] - size / 2, at[1] - size / 2, size, size), ground, INK, size / 8)
    pen.art(SIGNS[sign], at, 0.74 * size, ink, ground)


def _draw_sign_card(sign: str, pen: Pen) -> None:
    (ink, ground), (icon, effect) = _INKS[sign], _effect(sign)
    face, middle = (1.5, 1.5, CARD_WIDTH - 3, CARD_HEIGHT - 3), CARD_WIDTH / 2
    with pen.within(face, 3.5):
        pen.box(face, ground)
        pen.box((0, 35.5, CARD_WIDTH, 10), ROAD)
    pen.box(face, None, ROAD, 3.5, 0.6)
    pen.write(capitalised(words(f"sign.{sign}")), (3.5, 2.3, CARD_WIDTH - 7, 7), 3.6, RACING, align="centre")
    pen.art(SIGNS[sign], (middle, 21.6), 23, ink, ground)
    pen.art(icon, (6, 39.4), 4.2, PAPER, ROAD)
    pen.write(effect, (9, 35.9, CARD_WIDTH - 12, 7), 3.2, BOLD, PAPER, "centre")


def _draw_start_line(seats: Sequence[str], pen: Pen) -> None:
    width = 3 * CARD_WIDTH
    face = (1.5, 1.5, width - 3, CARD_HEIGHT - 3)
    with pen.within(face, 3.5):
        pen.box(face, ROAD)
        pen.chequers(1.5, 1.5, 3, 12, 3.5)
    pen.box(face, None, ROAD, 3.5, 0.6)
    pen.write(words("print.start-line"), (16, 3.5, width - 36, 10), 6.4, RACING, PAPER)
    pen.art(icons.MOVE, (width - 13, 8.5), 9, GOLD)
    for index, colour in enumerate(seats):
        left = 15.5 + 24 * index
        pen.box((left, 16, 22, 24), tint(seat_ink(colour), 0.15), seat_ink(colour), 3, 0.9)
        pen.seat(colour, (left + 11, 28), 12)


def _draw_token(pen: Pen) -> None:
    with pen.at(CARD_WIDTH / 2, CARD_HEIGHT / 2):
        with pen.within((-17, -17, 34, 34), 17):
            pen.chequers(-18, -18, 12, 12, 3)
        pen.disc((0, 0), 34, None, INK)
        pen.disc((0, 0), 27, tint(GOLD, 0.4), INK)
        pen.art(icons.CUP, (0, -2.4), 13.5, GOLD, edge=INK)
        pen.write(words("print.token"), (-9.3, 5.2, 18.6, 4), 3.2, RACING, align="centre")
