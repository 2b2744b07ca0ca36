"""How many presses it takes from a new box to its first pop, counted at the pins, and what those presses ask."""

from itertools import combinations

import pytest

from engine.editions import editions
from engine.rules import COLOURS, LITTLE
from firmware import symbols
from firmware.match.line_ups import Seated
from firmware.scene.views import BoardCheck
from firmware.wording import text
from tests.playing.setting_up import answer, board_differs, go_to, open_more
from tests.rig import Rig, settings

BOARDS = [name for name in editions() if name != "die"]


@pytest.fixture
def new_box(tmp_path):
    """Each call boots another, which offers that board first."""
    rigs = []

    def boot(board="cars-trouble", players="", **more):
        rig = Rig(tmp_path / str(len(rigs)), settings(board, players, **more))
        rigs.append(rig)
        return rig

    yield boot
    for rig in rigs:
        rig.close()


def first_pop(rig):
    rig.play_until(lambda: rig.match and any(action.startswith("pop") for action in rig.actions), limit=10)
    return rig.presses


def take_colours(rig, colours):
    rig.take(next(choice.value for choice in rig.scene.choices if is_of(choice, colours)))


def is_of(choice, colours):
    return isinstance(choice.value, Seated) and set(choice.value.players) == set(colours)


def seat_a_family(rig, parent, children):
    go_to(rig, "players")
    answer(rig, "With little drivers", parent)
    take_colours(rig, (parent, *children))
    presses = first_pop(rig)
    assert set(rig.match.game.players) == {parent, *children}
    assert rig.match.drivers == dict.fromkeys(children, LITTLE)
    assert rig.match.game.players[0] in children
    return presses


@pytest.mark.parametrize("board", editions())
@pytest.mark.parametrize("buttons", [1, 3])
def test_two_players_pop_with_the_fifth_press(new_box, board, buttons):
    rig = new_box(board, "red green" if board == "die" else "", buttons=buttons)
    assert (first_pop(rig), len(rig.match.game.players)) == (5, 2)


@pytest.mark.parametrize("board", ["cars-trouble", "race-champions", "kimble"])
def test_a_parent_and_two_little_drivers_take_ten_presses_in_any_three_colours(new_box, board):
    """The parent takes the first of the three in the board's order."""
    seats = editions()[board].every_rule({})["seats"].split(",")
    presses = [seat_a_family(new_box(board), parent, children) for parent, *children in combinations(seats, 3)]
    assert presses == [8, 9, 10, 9]


def test_the_parent_may_have_any_of_the_three(new_box):
    presses = [
        seat_a_family(new_box(), parent, children)
        for parent in COLOURS
        for children in combinations((colour for colour in COLOURS if colour != parent), 2)
    ]
    assert (len(presses), max(presses)) == (12, 13)


def test_any_colours_are_seated_within_twelve_presses(new_box):
    worst = {}
    for colours in (each for count in (2, 3, 4) for each in combinations(COLOURS, count)):
        rig = new_box()
        go_to(rig, "players")
        if not any(is_of(choice, colours) for choice in rig.scene.choices):
            rig.take(len(colours))
        take_colours(rig, colours)
        worst[len(colours)] = max(worst.get(len(colours), 0), first_pop(rig))
        assert (set(rig.match.game.players), rig.match.drivers) == (set(colours), {})
    assert worst == {2: 12, 3: 12, 4: 9}


@pytest.mark.parametrize(
    ("players", "level", "drivers"),
    [
        (("red", "green"), "normal", {"green": "normal"}),
        (("red", "green", "yellow"), "easy", {"yellow": "easy"}),
        (COLOURS, "hard", {"yellow": "hard", "blue": "hard"}),
    ],
)
def test_robots_play_against_the_first_player_or_join_everybody(new_box, players, level, drivers):
    rig = new_box()
    go_to(rig, "players")
    rig.take("With robots")
    rig.take(next(c.value for c in rig.scene.choices if is_of(c, players) and set(c.value.robots) == set(drivers)))
    rig.take(level)
    assert (set(rig.start().match.game.players), rig.match.drivers) == (set(players), drivers)


def test_little_drivers_can_play_without_a_grown_up(new_box):
    rig = new_box()
    go_to(rig, "players")
    answer(rig, "With little drivers", "Nobody")
    assert rig.start().match.drivers == {"red": LITTLE, "green": LITTLE}


def test_the_picture_of_the_board_shows_and_says_all_that_a_ruling_depends_on(new_box):
    rig = new_box("trouble-warp", rules={"side": "8"})
    rig.pop()
    faces, marks = ("red-1", *"23456"), ((3, symbols.mark("double")), (6, symbols.mark("warp")))
    assert rig.view == BoardCheck(rig.view.title, ("red", "green", "blue", "yellow"), 8, faces, marks)
    assert rig.voice.saying == (
        "Your board? Check this against your board. Clockwise: red green blue yellow Start to Start 8 spaces "
        "The die A red one! Two. Three. Four. Five. Six. Double Trouble 3 after Start Warp spaces 6 after Start "
        "If that is right, press pop."
    )


def test_the_picture_shows_the_board_as_the_family_last_gave_it(new_box):
    rig = new_box()
    board_differs(rig)
    answer(rig, "8", "flag,1,2,3,4,5", "red,blue,green,yellow")
    rig.start().restart()
    rig.menu("New game", True)
    go_to(rig, "board-check")
    assert (rig.view.seats, rig.view.steps) == (("red", "blue", "green", "yellow"), 8)
    assert "Check this" not in rig.voice.saying


@pytest.mark.parametrize(
    ("board", "listed"),
    [
        ("cars-trouble", "cars starter head-starts pawns spaces house-rules go"),
        ("race-champions", "starter head-starts house-rules go"),
        ("die", "starter seats house-rules go"),
    ],
)
def test_more_lists_what_the_game_has(new_box, board, listed):
    rig = new_box(board, "red green")
    open_more(rig)
    assert [choice.value for choice in rig.scene.choices] == listed.split()


def test_more_asks_only_what_is_picked_and_then_shows_the_new_answer(new_box):
    rig = new_box()
    open_more(rig, "Which pieces?", "With numbers")
    notes = {choice.value: choice.view.note for choice in rig.scene.choices}
    assert (rig.screen, text(notes["pawns"])) == ("more", "With numbers")
    rig.pop()
    assert rig.match.numbered


@pytest.mark.parametrize("board", ["cars-trouble", "race-champions", "trouble-warp", "die"])
def test_pop_alone_gets_to_a_game_from_anywhere_in_more(new_box, board):
    rig = new_box(board, "red green")
    open_more(rig)
    for item in [choice.value for choice in rig.scene.choices]:
        rig = new_box(board, "red green")
        open_more(rig, item)
        rig.play_until(lambda rig=rig: rig.match, limit=8)
        assert rig.match.game.rules == editions()[board].every_rule({})


@pytest.mark.parametrize("buttons", [1, 3])
def test_going_back_out_of_more_drops_what_was_changed_there(new_box, buttons):
    rig = new_box(buttons=buttons)
    open_more(rig, "How long?", "1")
    for screen in ("rule-cars", "more", "ready"):
        rig.take("Go back") if buttons == 1 else rig.undo()
        assert rig.screen == screen
    assert rig.start().match.game.rules["cars"] == "4"
