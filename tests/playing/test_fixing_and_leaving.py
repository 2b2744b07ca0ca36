"""Showing the board, fixing it, dropping out and turning the map: by the buttons, in every game."""

import pytest

from engine.catalogue import GAMES
from engine.deck import OUR_DECK
from firmware.storage.reader import read_saved
from firmware.wording import text
from tests.rig import FOUR

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(params=[1, 3], ids=["one-button", "three-buttons"])
def rig(boot, game, request):
    rig = boot(game, FOUR, buttons=request.param, track=OUR_DECK, rules={"seats": FOUR.replace(" ", ",")}).start()
    return rig.arrange(*(f"fix {colour} {-(game == 'trouble')} 3" for colour in ("red", "green")))


def front(rig, colour):
    player = rig.state["players"][colour]
    return player["space"] if "space" in player else player["cars"][-1]


def fix_red(rig, way, end):
    rig.menu("Fix board", "One of the cars", "red")
    if rig.screen == "fix-which":
        rig.take(front(rig, "red"))
    rig.take(way)
    if rig.screen == "fix-where":
        rig.take(end)
    rig.take("done")


def walk_through(rig):
    """The screens and the lit seats of Show board."""
    seen = []
    while rig.screen.startswith("board"):
        seen.append((rig.screen, *(colour for colour in FOUR.split() if rig.lit(colour))))
        rig.pop()
    return seen[:5]


WALK = [("board",), *(("board-colour", colour) for colour in FOUR.split())]


def test_show_board_gives_the_whole_position_then_each_colour(rig):
    before, screen = rig.actions, rig.screen
    rig.menu("Show board") if rig.one_button else rig.press("next")
    assert walk_through(rig) == WALK
    assert (rig.actions, rig.screen) == (before, screen)


def test_resuming_offers_the_same(rig):
    before = rig.actions
    rig.restart()
    rig.take("board")
    assert walk_through(rig) == WALK
    assert (rig.actions, rig.screen) == (before, "recap")


@pytest.mark.parametrize(("way", "end"), [("Further on", 6), ("Further back", 1)])
def test_a_fix_is_an_action_that_is_saved_and_can_be_undone(rig, way, end):
    before, actions = rig.state, rig.actions
    fix_red(rig, way, end)
    assert front(rig, "red") == end
    assert read_saved(rig.folder).match.record().actions[len(actions) :] == (
        " ".join(["place red", *map(str, rig.match.pieces.places("red"))]),
    )
    rig.menu("Undo")
    assert rig.state == before


def test_whose_turn_it_is(rig):
    rig.menu("Fix board", "Whose turn", "blue", "done")
    assert (rig.state["turn"], rig.lit("blue"), rig.lit("red")) == ("blue", True, False)


def test_a_taken_space_is_refused_with_the_reason_where_cars_cannot_share(rig, game):
    before = rig.actions
    fix_red(rig, "Further on", 17)  # green's third space on the lap board
    if game == "race-champions":
        assert front(rig, "red") == 17
        return
    assert (rig.screen, rig.actions) == ("refused", before)
    assert "A red car and a green car are on one space." in text(rig.view.words)


def test_a_player_drops_out_and_the_rest_play_on(rig):
    rig.menu("Drop out", "red", True)
    turns = set()
    for _ in range(40):
        turns.add(rig.state["turn"])
        rig.pop()
    assert turns == {"yellow", "green", "blue"}


def test_dropping_out_is_confirmed(rig):
    before = rig.actions
    rig.menu("Drop out", "red")
    rig.pop()
    assert rig.actions == before


def test_the_last_player_left_wins(rig):
    for colour in ("red", "yellow", "blue"):
        rig.menu("Drop out", colour, True)
    rig.play_until(lambda: rig.screen == "podium", limit=3)
    assert rig.state["finished"][0] == "green"


def test_the_map_turns_and_stays_turned(rig):
    def the_map():
        rig.menu("Show board")
        rig.wait(1)
        shown = rig.image().crop((64, 0, 128, 64)).tobytes()
        rig.menu("Back to the game")
        return shown

    maps = [the_map()]
    for _ in range(4):
        rig.menu("Turn the map")
        rig.step()
        rig.pop()
        maps.append(the_map())
        assert read_saved(rig.folder).preferences.turns == (len(maps) - 1) % 4
    assert len(set(maps)) == 4
    assert maps[0] == maps[4]
