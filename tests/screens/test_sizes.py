"""What a child must recognise is 18 pixels or more on the real panel, and the main thing 40 or more."""

from itertools import combinations

import pytest

from engine.catalogue import GAMES, new_game
from engine.deck import SIGNS
from engine.events import Move
from engine.rules import COLOURS
from firmware.scene.moment import Moment
from firmware.scene.views import Consequence, Instruction, Landed, OwnCars, Wave, WhoseTurn
from firmware.screens import own_cars
from firmware.screens.canvas import Canvas
from tests.rig import FOUR
from tests.tools.playtest.sizes import digit_height, image_of, largest_word_is_another, size_of, which_car_size

MAIN, LEAST = 40, 18


def too_small(view, image):
    """Each thing that the picture needs recognised, with its size, if that falls short."""
    match view:
        case WhoseTurn(colour):
            needs = {f"seat-{colour}": MAIN}
        case Landed(colour, face):
            needs = {f"seat-{colour}": MAIN, f"face-{face}": 64}
        case Instruction(colour, face, _, extras):
            needs = {f"seat-{colour}": MAIN} | {symbol: LEAST for symbol in extras if symbol.startswith("seat-")}
            needs |= {f"face-{face}": LEAST} if face else {}
        case Wave(face, entrants):
            colours = [colour for entrant in entrants for colour in (entrant.colour, entrant.victim) if colour]
            needs = {f"face-{face}": MAIN} | {f"seat-{colour}": LEAST for colour in colours}
        case Consequence(colour, symbols):
            needs = dict.fromkeys(symbols, LEAST) | ({f"seat-{colour}": MAIN} if colour else {})
        case _:
            return {}
    sizes = {symbol: (size_of(symbol, image), least) for symbol, least in needs.items()}
    if isinstance(view, Instruction):
        sizes["which car"] = which_car_size(view, image), LEAST
    if isinstance(view, Wave):
        sizes |= {each: (digit_height(each.number, image), LEAST) for each in view.entrants if each.number}
    return {what: size for what, (size, least) in sizes.items() if size < least}


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "numbered"), [("cars-trouble", True), *((game, False) for game in GAMES)])
def test_every_picture_of_a_turn_as_it_reaches_the_panel(boot, game, numbered):
    rules = {"race-champions": {}}.get(game, {"side": "3"})
    rig = boot(game, FOUR, "brisk", track=(SIGNS * 4)[:41], rules=rules, numbered=numbered).start()
    measured = set()

    def measure():
        if rig.picture not in measured:
            measured.add(rig.picture)
            assert too_small(rig.picture, rig.image()) == {}, rig.picture

    for _ in range(45):
        rig.ready()
        rig.press()
        rig.wait(0.32)  # the corner's mark has gone, and a die has landed
        measure()
        rig.wait(0.3)
        if isinstance(rig.picture, Instruction | Wave):
            assert not largest_word_is_another(rig.scene, rig.picture.colour)
        for _ in rig.pictures[1:]:
            measure()
            rig.next_picture()
        measure()
    assert {type(view) for view in measured} >= {WhoseTurn, Landed, Instruction, Consequence}


def test_the_measure_tells_small_from_large_and_one_shape_from_another(boot):
    rig = boot().start()
    rig.pop("3")
    assert [size_of(f"seat-{colour}", image_of(rig.scene), (0, 0, 43, 44)) >= MAIN for colour in COLOURS] == [
        True,
        False,
        False,
        False,
    ]
    rig.press("undo")
    assert size_of("seat-red", image_of(rig.scene)) < LEAST
    assert largest_word_is_another(rig.scene, "green")


@pytest.mark.parametrize("side", ["2", "7", "16"])
def test_on_the_small_map_no_car_hides_another_and_each_mover_looks_different(side):
    board = new_game("trouble", COLOURS, {"side": side}).board
    lap = len(board.track)
    for places in combinations((0, 1, 2, lap - 2, lap - 1, lap, lap + 1, lap + 2), 3):
        pictures = set()
        for mover in places:
            canvas, stamps = Canvas(Moment()), []
            canvas.art = lambda art, x, y, size, ink, stamps=stamps: stamps.append((x, y, x + size, y + size))
            own_cars.draw(canvas, board, OwnCars(places, Move("red", mover, mover + 1)))
            assert len(stamps) == 3
            for one, other in combinations(stamps, 2):
                assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]
            pictures.add(tuple(stamps))
        assert len(pictures) == 3
