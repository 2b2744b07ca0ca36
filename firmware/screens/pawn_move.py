"""One pawn's move on a square board. The pawn is the largest thing, and stands on its space of the track."""

from collections.abc import Sequence
from typing import assert_never

from engine.board import Board
from firmware import symbols
from firmware.scene.views import PawnMove
from firmware.screens import font, lap_strip, parts
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas, Spot, around, one_line
from firmware.screens.font import HUGE, LARGE, SMALL
from firmware.screens.lap_strip import MARK, PAWN, RING, Cell, Strip
from firmware.symbols import Symbol
from firmware.wording import text, words

ROAD = PAWN + 1  # the top of the strip
SMALL_PICTURE = 21  # the die, and what stands beside it
_LEAST_SIZES: dict[Symbol, int] = {symbols.seat("yellow"): MARK + 1}  # a small star loses the tips of its points
_NUMBER_TOP = {"red": 6, "yellow": 12, "green": 16, "blue": 9}  # where each shape is wide enough for a digit


def draw(canvas: Canvas, board: Board, view: PawnMove) -> None:
    """A move that may be picked has a white strip."""
    canvas.badge = (WIDTH - 11, 0)
    picture = landing_picture(board, view)
    if view.asking:
        canvas.fill((0, ROAD, WIDTH, HEIGHT))
        room = WIDTH - PAWN - 2 if picture else WIDTH  # a victim stands under the picture
        parts.draw_pager(canvas, room // 2, room, ink=False, lower=1)
    if picture:
        _draw_to_picture(canvas, board, view, picture)
    else:
        _draw_on_strip(canvas, board, view)


def landing_picture(board: Board, view: PawnMove) -> str | None:
    """The sticker that is shown large, in place of a strip."""
    picture = board.picture_at(view.colour, view.move.end)
    return picture if picture and _pictures_are_enough(board, view) else None


def strip_of(board: Board, view: PawnMove) -> Strip:
    return lap_strip.lay_out(board, view, _road_picture_size(view))


def draw_road(canvas: Canvas, view: PawnMove, strip: Strip, sags: Sequence[int]) -> None:
    """Each space lies lower by its sag."""
    ink, level = not view.asking, ROAD + _road_picture_size(view) // 2
    spots = [(middle, level + sag) for middle, sag in zip(strip.middles, sags, strict=True)]
    for cell, before, spot in zip(strip.cells[1:], spots, spots[1:], strict=False):
        if cell.follows:
            canvas.line((before, spot), ink=ink)
    for index in {strip.start, strip.end}:
        x, y = spots[index]
        canvas.fill((x - 1, ROAD, x + 2, y), ink)
    for cell, spot in zip(strip.cells, spots, strict=True):
        _draw_cell(canvas, view, cell, spot, strip.pitch)


def draw_pawn(canvas: Canvas, view: PawnMove, left: int) -> None:
    parts.draw_symbol(canvas, symbols.seat(view.colour), left, 0, PAWN)
    if view.number:
        if view.colour == "yellow":  # a star needs a fatter middle
            canvas.disc(around((left + PAWN // 2, 21), 26))
        canvas.centred(str(view.number), left + PAWN // 2, _NUMBER_TOP[view.colour], HUGE, ink=False)


def _road_picture_size(view: PawnMove) -> int:
    """A question leaves room for the dots that count its choices."""
    return MARK if view.asking else HEIGHT - ROAD - 1


def _draw_on_strip(canvas: Canvas, board: Board, view: PawnMove) -> None:
    cells, middles, _, start, end = strip = strip_of(board, view)
    draw_road(canvas, view, strip, [0] * len(cells))
    left = middles[start] - PAWN // 2
    draw_pawn(canvas, view, left)
    if end != start:
        _draw_landing(canvas, view, left + PAWN if end > start else left, middles[end])
    row = list(view.beside_the_pawn)
    if view.victim:
        row.append("bump")
    if cells[end].symbol == "lane" and "lane" in row:
        row.remove("lane")
    _draw_top_row(canvas, view, row, left, WIDTH)


def _draw_cell(canvas: Canvas, view: PawnMove, cell: Cell, spot: Spot, pitch: int) -> None:
    ink, largest, middle = not view.asking, _road_picture_size(view), spot[0]

    def draw_disc(size: int, ink: bool) -> None:
        canvas.disc(around(spot, size), ink)

    dot = min(7, (pitch - 2) | 1 if pitch > 5 else 3)
    match cell.kind:
        case "symbol":
            assert cell.symbol
            canvas.fill(box := around(spot, largest), not ink)
            parts.draw_symbol(canvas, cell.symbol, box[0], box[1], largest, ink)
        case "ring":
            size = (min(RING, pitch + 4) - 1) | 1
            draw_disc(size, ink)
            draw_disc(size - 4, not ink)
        case "lane":
            canvas.fill((middle - 3, spot[1] - 6, middle + 4, spot[1] + 7), ink)
            canvas.fill((middle - 2, spot[1] - 5, middle + 3, spot[1] + 6), not ink)
            canvas.fill((middle - 2, spot[1] - 5, middle + 1, spot[1]), ink)
            canvas.fill((middle, spot[1] + 1, middle + 3, spot[1] + 6), ink)
        case "own-car" if pitch > 10:
            canvas.fill(box := around(spot, pitch - 2), not ink)
            parts.draw_symbol(canvas, symbols.seat(view.colour), box[0], box[1], pitch - 2, ink)
        case "dot" | "own-car":
            draw_disc(dot, ink)
        case unknown:
            assert_never(unknown)


def _draw_landing(canvas: Canvas, view: PawnMove, pawns_edge: int, middle: int) -> None:
    """An arrow from the pawn down to the landing, or across to the pawn that stands there."""
    top, left = PAWN - MARK, middle - MARK // 2
    if view.victim:
        victim = symbols.seat(view.victim)
        size = _LEAST_SIZES.get(victim, MARK)
        left = min(left, WIDTH - size)
        parts.draw_symbol(canvas, victim, left, PAWN - size, size)
        if left - pawns_edge >= 12:
            canvas.fill((pawns_edge + 2, top + 8, left - 6, top + 11))
            canvas.polygon([(left - 8, top + 3), (left - 2, top + 9), (left - 8, top + 15)])
        return
    canvas.fill((min(pawns_edge + 2, middle - 2), top, max(pawns_edge - 2, middle + 3), top + 4))
    canvas.fill((middle - 2, top, middle + 3, PAWN - 8))
    canvas.polygon([(middle - 8, PAWN - 9), (middle + 8, PAWN - 9), (middle, PAWN - 1)])


def _draw_top_row(canvas: Canvas, view: PawnMove, row: Sequence[Symbol], pawns_left: int, right: int) -> None:
    """What does not fit to the right of the pawn goes to its left. Words take any room that remains."""
    pitch, x = SMALL_PICTURE + 1, pawns_left + PAWN + 2
    on_the_right = range(x, right - SMALL_PICTURE + 1, pitch)[: len(row)]
    on_the_left = range(0, pawns_left - SMALL_PICTURE, pitch)[: len(row) - len(on_the_right)]
    for symbol, left in zip(row, (*on_the_right, *on_the_left), strict=False):
        parts.draw_symbol(canvas, symbol, left, 0, SMALL_PICTURE)
    rooms = (x + pitch * len(row) + 1, right), (pitch * len(on_the_left), pawns_left - 2)
    draw_words(canvas, view, *max(rooms, key=lambda room: room[1] - room[0]))


def draw_words(canvas: Canvas, view: PawnMove, left: int, right: int) -> None:
    """The owner's colour, and the caption under it. They only repeat the pictures, so each is left out if too long."""
    name = words("panel.asking", colour=view.colour) if view.asking else words(f"colour.{view.colour}")
    fitting = [size for size in (LARGE, SMALL) if font.width(name, size) <= right - left]
    caption = text(view.caption or "")
    if not fitting:
        return
    if caption and fitting[0] is LARGE and font.width(caption, SMALL) <= right - left:
        canvas.fit(name, (left, 0, right, LARGE.height), fitting)
        canvas.fit(caption, one_line(left, LARGE.height + 1, right), (SMALL,))
    else:
        canvas.fit(name, (left, 0, right, SMALL_PICTURE), fitting)


def _is_throw(board: Board, view: PawnMove) -> bool:
    """If so, the landing's picture is the first of its kind that the pawn comes to."""
    return view.move.start != view.move.end and view.face is not None and lap_strip.is_short_drive(board, view)


def _pictures_are_enough(board: Board, view: PawnMove) -> bool:
    """On a long lap, two spaces with one picture may be equally near one Start."""
    colour, start, end = view.move

    def has_twin(place: int) -> bool:
        nearest, half = board.nearest_start(place), board.side // 2
        nearby = [board.picture_at(colour, near % board.lap) for near in range(nearest - half, nearest + half + 1)]
        return bool(picture := board.picture_at(colour, place)) and nearby.count(picture) > 1

    if _is_throw(board, view):
        return not (has_twin(start) and _has_a_car_on_the_same_picture(board, view))
    return not (has_twin(start) or has_twin(end))


def _has_a_car_on_the_same_picture(board: Board, view: PawnMove) -> bool:
    colour, start, _ = view.move
    return board.picture_at(colour, start) in {board.picture_at(colour, car) for car in view.others if car != start}


def _draw_to_picture(canvas: Canvas, board: Board, view: PawnMove, picture: str) -> None:
    """Each picture is on the board more than once, so its nearest Start is shown wherever there could be doubt."""
    colour, start, end = view.move
    size, ink = _road_picture_size(view), not view.asking
    is_drive = _is_throw(board, view)
    draw_pawn(canvas, view, 0)
    parts.draw_symbol(canvas, symbols.space(picture), WIDTH - PAWN, 0, PAWN)
    row = view.beside_the_pawn
    _draw_top_row(canvas, view, row[:2], 0, WIDTH - PAWN - 2)
    x = PAWN // 2 - size // 2
    if start != end:
        parts.draw_symbol(canvas, "move", (WIDTH - MARK) // 2, PAWN - MARK, MARK)
        in_doubt = not view.number and (not is_drive or _has_a_car_on_the_same_picture(board, view))
        for symbol in _place_symbols(board, colour, start)[: 2 if in_doubt else 1]:
            parts.draw_symbol(canvas, symbol, x, ROAD, size, ink)
            x += size + 1
    near = () if is_drive else _place_symbols(board, colour, end)[1:]
    bumped: tuple[Symbol, ...] = (symbols.seat(view.victim), "garage") if view.victim else ()
    below = [*row[2:], *bumped, *near]
    size = max(MARK, min(size, (WIDTH - x - 4) // max(len(below), 1) - 1))
    for left, symbol in zip(range(WIDTH - size, x, -size - 1), reversed(below), strict=False):
        parts.draw_symbol(canvas, symbol, left, ROAD + 1, max(size, _LEAST_SIZES.get(symbol, MARK)), ink)


def _place_symbols(board: Board, colour: str, place: int) -> tuple[Symbol, ...]:
    """For a board with stickers: what is at the place, and for a picture the nearest Start."""
    name = board.place_name(colour, place)
    if name.start is None:
        return ("garage" if name.kind == "waiting" else "lane",)
    picture = board.picture_at(colour, place)
    return (symbols.space(picture), symbols.start(name.start)) if picture else (symbols.start(name.start),)
