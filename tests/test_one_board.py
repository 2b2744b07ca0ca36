"""The panel's map, the page and the printed board all come from the game's Board."""

import pytest

from engine.catalogue import GAMES, new_game
from engine.layouts import lap_board
from engine.rules import COLOURS
from engine.trouble import Trouble
from firmware.printing.lap_layout import Layout
from firmware.scene.game_state import game_state_of
from firmware.web.boards import drawing_of
from tests.printing.paper import board, printed, shape_at
from tests.web.home import played_on, started


@pytest.mark.parametrize("name", GAMES)
def test_every_pawn_and_every_move_is_on_a_space_of_the_board(name):
    match = played_on(started(name, "red blue"), 1).match
    spaces = match.game.board
    for step in match.steps:
        assert all(pawn.place in spaces.places for pawn in match.game.pieces(step.position).pawns)
        assert all(spaces.space(event.colour, event.end) for event in step.events if event.moves_pawn)


@pytest.mark.parametrize("side", ["2", "7", "16"])
def test_two_places_share_a_point_just_when_the_rules_say_that_they_are_one_space(side):
    game = new_game("trouble", COLOURS, {"side": side})
    for colour in COLOURS:
        points = [game.board.space(colour, place).point for place in range(game.lap)]
        assert points == [game.board.track[game.space(colour, place)].point for place in range(game.lap)]
    own = {game.board.space(colour, place).point for colour in COLOURS for place in game.board.places}
    assert len(own) == game.lap + 4 * 5


def test_a_space_that_the_game_moves_moves_on_the_panel_the_page_and_the_paper(boot, monkeypatch):
    """Red's last lane space goes to a free spot below the middle."""
    usual = lap_board(("yellow", "blue", "red", "green"), 7, 1)
    red = usual.routes[2]
    moved = usual._replace(
        routes=(*usual.routes[:2], (*red[:-1], red[-1]._replace(point=(0.5, 0.66))), usual.routes[3])
    )
    monkeypatch.setattr(Trouble, "board", moved)
    rules = {"seats": "yellow,blue,red,green", "cars": "1"}

    rig = boot("trouble", "red blue green", rules=rules).start().arrange("fix red -1 31")
    rig.wait(10)
    x, y = 68 + round(55 * 0.5), 4 + round(55 * 0.66)
    assert rig.image().crop((x - 3, y - 3, x + 4, y - 2)).getextrema() == (255, 255)  # the lit car's upper edge

    drawing = drawing_of(game_state_of(rig.snapshots[-1].saved))
    assert drawing.cars(rig.scene.game_state.pieces, "red") == [(31, (500, round(76 + 0.66 * 848)))]

    layout = Layout(moved)
    x, y = (layout.road / 2 + share * (layout.size - layout.road) for share in (0.5, 0.66))
    assert shape_at(board(printed(rig.match.game)), x, y - 0.1 * layout.space) == "red"
