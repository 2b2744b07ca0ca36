"""What a child must recognise is 18 pixels or more on the real panel, and the main thing 40 or more."""

import pytest

from engine.catalogue import GAMES
from engine.deck import SIGNS
from engine.rules import COLOURS
from firmware.scene.views import Consequence, Instruction, Landed, PawnMove, Wave, WhoseTurn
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
        case PawnMove():
            needs = {} if view.number else {f"seat-{view.colour}": MAIN}  # a number is cut out of the shape
            needs |= {f"face-{view.face}": LEAST} if view.face else {}
            needs |= {f"seat-{view.victim}": LEAST} if view.victim else {}
        case Wave(popper, face, entrants):
            colours = [colour for entrant in entrants for colour in (entrant.colour, entrant.victim) if colour]
            needs = {f"seat-{colour}": LEAST for colour in colours} | {f"face-{face}": LEAST, f"seat-{popper}": MAIN}
        case Consequence(colour, symbols):
            needs = dict.fromkeys(symbols, LEAST) | ({f"seat-{colour}": MAIN} if colour else {})
        case _:
            return {}
    sizes = {symbol: (size_of(symbol, image), least) for symbol, least in needs.items()}
    if isinstance(view, Instruction | PawnMove):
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
            rig.display.serve(now=rig.frame.moment.shown_at)  # one that moves is measured as it came up
            assert too_small(rig.picture, rig.image()) == {}, rig.picture

    for _ in range(45):
        rig.ready()
        rig.press()
        rig.wait(0.32)  # the corner's mark has gone, and a die has landed
        measure()
        rig.wait(0.3)
        if isinstance(rig.picture, PawnMove | Instruction | Wave):
            assert not largest_word_is_another(rig.scene, rig.picture.colour)
        for _ in rig.pictures[1:]:
            measure()
            rig.next_picture()
        measure()
    assert {type(view) for view in measured} >= {WhoseTurn, Landed, PawnMove, Consequence}


def test_the_measure_tells_small_from_large_and_one_shape_from_another(boot):
    rig = boot().start()
    rig.pop("3")
    assert [size_of(f"seat-{colour}", image_of(rig.scene), (0, 0, 43, 44)) >= MAIN for colour in COLOURS] == [
        True,
        False,
        False,
        False,
    ]
    rig.next_picture()
    assert size_of("seat-red", rig.image()) < LEAST
    assert largest_word_is_another(rig.scene, "yellow")
