"""A square board, drawn in the right half of the panel."""

from collections.abc import Mapping, Sequence

from engine.board import Board, Pawn, Pieces, Space
from engine.events import Move
from firmware.screens import sprites
from firmware.screens.canvas import Canvas, PixelRect, Spot, around
from firmware.screens.parts import draw_target, map_spot

_START = ".###. #...# #...# #...# .###."
_MARKS = {"warp": "..#.. .#.#. #...# .#.#. ..#..", "double": "##... ##... ..... ...## ...##"}
_DIGITS = (
    "### #.# #.# #.# ###",
    ".#. ##. .#. .#. ###",
    "### ..# ### #.. ###",
    "### ..# .## ..# ###",
    "#.# #.# ### ..# ..#",
)
_LARGE_CARS_UP_TO, _LARGE_SPACES_UP_TO = 28, 40  # spaces in a lap


def draw(
    canvas: Canvas,
    board: Board,
    players: Sequence[str],
    pieces: Pieces,
    moves: Sequence[Move],
    lit: Sequence[Pawn],
    numbers: Mapping[Pawn, int],
) -> None:
    """The board, with each move's path and target. `lit` cars are drawn inverted, with their numbers if any."""
    canvas.badge = (90, 26)
    _draw_spaces(canvas, board, players)
    for move in moves:
        _draw_path(canvas, board, move)
    for move in moves:
        draw_target(canvas, _box(canvas, board, board.space(move.colour, move.end)))
    for colour in pieces.colours:
        for place in board.places_of(colour, "waiting"):
            waiting = Pawn(colour, place)
            _draw_starting_area(canvas, board, waiting, pieces.pawns.count(waiting), waiting in lit)
    for pawn in sorted(pieces.pawns, key=lit.__contains__):  # on a crowded board the lit cars stay whole
        if board.space(*pawn).kind != "waiting":
            _draw_car(canvas, board, pawn, pawn in lit, numbers.get(pawn))


def _spot(canvas: Canvas, board: Board, colour: str, place: int) -> Spot:
    return map_spot(canvas, board.space(colour, place).point)


def _car_size(board: Board, space: Space) -> int:
    return 7 if space.kind != "lane" and board.lap <= _LARGE_CARS_UP_TO else 5


def _box(canvas: Canvas, board: Board, space: Space) -> PixelRect:
    x, y = spot = map_spot(canvas, space.point)
    if space.kind == "waiting":
        return x - 6, y - 4, x + 7, y + 5
    return around(spot, _car_size(board, space) + 2)


def _draw_spaces(canvas: Canvas, board: Board, players: Sequence[str]) -> None:
    dot = 2 if board.lap <= _LARGE_SPACES_UP_TO else 1
    for space in board.track:
        x, y = map_spot(canvas, space.point)
        if space.kind == "start":
            canvas.stamp(sprites.dots(_START), x - 2, y - 2)
        elif space.mark:
            canvas.stamp(sprites.dots(_MARKS[space.mark]), x - 2, y - 2)
        else:
            canvas.fill(around((x, y), dot))
    for colour in players:
        for place in board.lane:
            canvas.fill(around(_spot(canvas, board, colour, place), 1))


def _draw_path(canvas: Canvas, board: Board, move: Move) -> None:
    low, high = sorted((move.start, move.end))
    spots = [_spot(canvas, board, move.colour, place) for place in range(low, high + 1)]
    if board.space(move.colour, low).kind == "waiting":
        canvas.dotted(spots[0], spots[-1])
        return
    canvas.line(spots)
    for spot in spots:
        canvas.fill(around(spot, 3))


def _draw_car(canvas: Canvas, board: Board, pawn: Pawn, lit: bool, number: int | None) -> None:
    spot, size = _spot(canvas, board, *pawn), _car_size(board, board.space(*pawn))
    box = around(spot, size)
    canvas.fill(around(spot, size + 2) if lit else box, lit)
    if lit and number:
        canvas.stamp(sprites.dots(_DIGITS[number]), spot[0] - 1, spot[1] - 2, False)
    else:
        canvas.seat(pawn.colour, box[0], box[1], size, not lit)


def _draw_starting_area(canvas: Canvas, board: Board, waiting: Pawn, count: int, lit: bool) -> None:
    x, y = _spot(canvas, board, *waiting)
    canvas.fill((x - 6, y - 4, x + 7, y + 5) if lit else (x - 5, y - 3, x + 6, y + 4), lit)
    canvas.seat(waiting.colour, x - 4, y - 2, 5, not lit)
    canvas.stamp(sprites.dots(_DIGITS[count]), x + 2, y - 2, not lit)
