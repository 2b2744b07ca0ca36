from itertools import combinations, groupby, permutations
from math import dist

import pytest

from engine.lap import CARS, SIDE
from engine.rules import COLOURS
from firmware.art.palette import SEAT_INKS
from firmware.printing.lap_layout import Layout
from tests.printing.paper import DOTS, board, game_of, printed, shape_at

ORDERS = [",".join(order) for order in permutations(COLOURS)]
BOARDS = [(side, ORDERS[7 * n % 24], CARS.offers[n % 4]) for n, side in enumerate(SIDE.offers)]


def white_runs(image, y):
    """The middle and the length of each white stretch along a line, in mm."""
    runs, x = [], 0
    for white, run in groupby(image.crop((0, round(y * DOTS), image.width, round(y * DOTS) + 1)).tobytes(), _is_white):
        length = len(list(run))
        runs += [((x + length / 2) / DOTS, length / DOTS)] * white
        x += length
    return runs


def _is_white(level):
    return level > 140


@pytest.mark.sweep
@pytest.mark.parametrize(("side", "seats", "cars"), BOARDS)
def test_a_grey_print_is_the_panels_map(side, seats, cars):
    """Each seat is read from its own side of the table, where its Start is at the bottom right."""
    game = game_of("trouble", side=side, seats=seats, cars=cars)
    whole, layout = board(printed(game)), Layout(game.board)
    space, edge, span = layout.space, layout.road / 2, whole.width / DOTS - layout.road

    def mm(place):
        point = game.board.space(game.seats[2], place).point
        return edge + span * point[0], edge + span * point[1]

    for seat, colour in enumerate(seats.split(",")):
        view = whole.rotate(180 + 90 * seat)
        x, y = mm(0)
        assert shape_at(view, x, y - 0.15 * space) == colour
        for place in game.board.lane:
            x, y = mm(place)
            assert shape_at(view, x, y - 0.1 * space) == colour
        x, y = mm(-1)
        assert [shape_at(view, x - dx, y - dy - 0.22 * space) for dx, dy in layout.bays()] == [colour] * int(cars)

        off_centre = 5
        runs = white_runs(view, edge + span + off_centre)
        discs = [(x, length) for x, length in runs if layout.road < x < span and length > 2]
        wanted = [mm(steps)[0] for steps in range(game.side - 1, 0, -1)]
        assert [x for x, _ in discs] == pytest.approx(wanted, abs=0.5)
        assert all(2 * dist((0, 0), (length / 2, off_centre)) > 19.5 for _, length in discs)


@pytest.mark.parametrize(
    "side", ["7", pytest.param("2", marks=pytest.mark.sweep), pytest.param("16", marks=pytest.mark.sweep)]
)
def test_each_colours_arrow_leaves_the_space_from_which_the_engine_enters_its_lane(side):
    game = game_of("trouble", side=side, cars="1", seats="blue,red,green,yellow")
    image, layout = board(printed(game), grey=False), Layout(game.board)
    for colour in game.players:
        position, _ = game.play(game.start._replace(turn=colour, popper=colour), f"fix {colour} -1 {game.lap - 1}")
        _, events = game.play(position, "pop 1")
        [move] = [event for event in events if event.kind == "lane"]
        start, end = layout.spot(colour, move.start), layout.spot(colour, move.end)
        share = 0.4 * layout.space / dist(start, end)
        on_rim = tuple(round(DOTS * (a + (b - a) * share)) for a, b in zip(start, end, strict=True))
        assert "#" + bytes(image.getpixel(on_rim)).hex() == SEAT_INKS[colour]


@pytest.mark.parametrize("side", SIDE.offers)
def test_a_20_mm_pawn_fits_on_every_place_at_once(side):
    for cars in CARS.offers:
        game = game_of("trouble", side=side, cars=cars)
        layout = Layout(game.board)
        places = [layout.spot("red", steps) for steps in range(game.lap)]
        places += [spot for colour in COLOURS for spot in layout.lane(colour)]
        for seat, colour in enumerate(game.seats):
            middle = complex(*layout.starting_area(colour))
            places += [(at.real, at.imag) for bay in layout.bays() for at in [middle + complex(*bay) * 1j**seat]]
        assert len(places) == game.lap + 4 * (len(game.board.lane) + int(cars))
        assert min(dist(a, b) for a, b in combinations(places, 2)) >= layout.space >= 20
        assert all(layout.space / 2 <= n <= layout.size - layout.space / 2 for place in places for n in place)


@pytest.mark.sweep
@pytest.mark.usefixtures("without_pictures")
def test_a_board_takes_one_sheet_for_as_long_as_pawns_fit():
    assert [len(printed(game_of("trouble", side=side))) - 3 for side in ("7", "8", "9")] == [1, 1, 4]
