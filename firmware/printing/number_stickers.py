"""Draws the stickers that give each pawn its number."""

from functools import partial

from engine.board import Board
from firmware.art.palette import GREY, INK, PAPER
from firmware.printing.pen import Pen, seat_ink
from firmware.printing.sheets import WIDTH, Sheet
from firmware.wording import words

_ROWS = ((14, 16), (32, 16), (47, 10), (59, 10), (71, 10))  # how far down, and the diameter
_HEIGHT = 80


def sheet(board: Board) -> Sheet:
    return Sheet(words("print.numbers"), words("print.numbers.advice"), partial(_draw, board))


def _draw(board: Board, pen: Pen) -> None:
    pen.write(words("print.numbers.how"), (0, -2, WIDTH, 8.5), 3.3)
    for index, colour in enumerate(board.seats):
        row, column = divmod(index, 2)
        with pen.at(column * (WIDTH + 2) / 2, 8 + row * (_HEIGHT + 4)):
            pen.box((0, 0, WIDTH / 2 - 1, _HEIGHT), None, GREY, 3, 0.2)
            pen.seat(colour, (9, 14), 11)
            for y, diameter in _ROWS:
                for number in range(1, board.pawns_each + 1):
                    at = (8 + 18.5 * number, y)
                    pen.disc(at, diameter, seat_ink(colour), INK, 0.2)
                    pen.disc(at, 0.8 * diameter, PAPER)
                    pen.figure(str(number), at, 0.72 * diameter)
