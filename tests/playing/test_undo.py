"""Undo, in every game and from every screen."""

import pytest

from engine.catalogue import GAMES
from engine.deck import OUR_DECK
from firmware.scene.views import PawnMove
from tests.rig import FOUR
from tests.sweeps import first_is_quick


@pytest.mark.parametrize("game", first_is_quick(GAMES))
def test_undo_steps_back_from_the_podium_to_the_start_and_the_same_pops_come_again(boot, game):
    rig = boot(game, track=OUR_DECK, rules={} if game == "race-champions" else {"cars": "2"})
    rig.play_until(lambda: rig.screen == "podium")
    played, opening = rig.actions, rig.match.opening
    for count in reversed(range(opening, len(played))):
        rig.press("undo")
        assert rig.actions == played[:count]
    rig.press("undo")
    assert rig.actions == played[:opening]
    rig.restart()
    rig.chance.seed("another evening")
    rig.play_until(lambda: rig.screen == "podium")
    assert rig.actions == played


def test_another_choice_after_an_undo_fishes_for_nothing(boot):
    rig = boot().start().arrange("fix red -1 9")
    rig.pop("3")
    rig.take("move 9")
    rig.pop("5")
    rig.press("undo")
    rig.wait(3)
    rig.press("undo")
    rig.pop()
    rig.take("move 0")
    rig.rolls.append("1")
    rig.pop()
    assert rig.actions[1:] == ["pop 3", "move 0", "pop 5"]


def test_a_fix_does_not_use_up_an_undone_pop(boot):
    rig = boot().start()
    rig.pop("5")
    rig.press("undo")
    rig.wait(3)
    rig.menu("Fix board", "Whose turn", "green", "done")
    rig.pop("1")
    assert rig.actions == ["turn green", "pop 5"]


def test_undo_points_out_each_pawn_to_put_back(boot):
    rig = boot().start().arrange("fix green 0 17")
    rig.pop("3")
    rig.press("undo")
    assert (rig.screen, rig.frame.moves) == ("put-back", (("red", 3, 0),))
    assert rig.voice.clips == "put-back name-red from.past-3-red to.start-red then-pop"
    rig.pop()
    assert (rig.screen, rig.frame.moves) == ("put-back", (("green", -1, 17),))
    assert rig.voice.clips == "name-green from.waiting to.past-3-red turn-red"


@pytest.mark.parametrize("where", ["move", "resume", "choose", "tumble"])
def test_undo_works_from_any_screen_of_the_game(boot, where):
    rig = boot(pace="brisk").start().arrange("fix green -1 9")
    rig.pop("3")
    if where == "resume":
        rig.restart()
    elif where == "choose":
        rig.pop("2")
    elif where == "tumble":
        rig.ready()
        rig.press()
    assert rig.busy if where == "tumble" else rig.screen == where
    before = rig.actions
    rig.press("undo")
    rig.wait(1)
    assert (rig.actions, rig.screen) == (before[:-1], "put-back")


@pytest.mark.parametrize("where", ["board", "board-colour", "board-cards", "menu-gate", "menu", "board by the menu"])
def test_undo_closes_the_menu_and_show_board_and_takes_nothing_back(boot, where):
    rig = boot("race-champions", track=("mater",) * 41).start()
    rig.pop("3")
    before, screen = rig.actions, rig.screen
    if where == "menu-gate":
        rig.press("next", 2.1)
    elif "menu" in where:
        rig.menu(*["Show board"] * ("board" in where))
    else:
        rig.press("next")
        rig.take("board")
        for _ in range(5):
            if rig.screen != where:
                rig.press("next")
    assert rig.screen == where.split()[0]
    rig.press("undo")
    assert (rig.actions, rig.screen) == (before, screen)


@pytest.mark.parametrize("game", first_is_quick(GAMES))
def test_a_robot_waits_after_an_undo_so_that_undo_passes_through_its_turns(boot, game):
    drivers = dict.fromkeys(("yellow", "green", "blue"), "hard")
    rig = boot(game, FOUR, "brisk", drivers=drivers, track=OUR_DECK).start()
    rig.play_until(lambda: len(rig.actions) > 25)
    while rig.match.can_undo:
        before = rig.actions
        rig.press("undo")
        rig.wait(30)
        assert rig.actions == before[:-1]
    rig.play_until(lambda: len(rig.actions) > 25)


def test_we_moved_the_other_car_is_undo_next_and_pop(boot):
    rig = boot(pace="relaxed").start().arrange("fix red -1 9", "fix red -1 17")
    rig.pop("3")
    rig.take("move 9")
    for other in ("move 0", "move 17", "move 9"):
        rig.press("undo")
        rig.press("next")
        rig.take(other)
        assert rig.actions[2:] == ["pop 3", other]


def take_the_slip(rig, move):
    """Steps to the picture of the move that was really made."""
    if rig.screen != "slip" and not isinstance(rig.pictures[0], PawnMove):
        rig.pop()
    for _ in rig.scene.choices:
        if any(getattr(picture, "move", ())[::2] == move[::2] for picture in rig.pictures):
            return rig.pop()
        rig.step()
    raise AssertionError(f"{move} is not offered")


def test_with_one_button_too(boot):
    rig = boot(pace="relaxed", buttons=1).start().arrange("fix red -1 9")
    rig.pop("3")
    rig.take("move 9")
    rig.press(seconds=2.1)
    rig.take(True)
    rig.take("This game")
    rig.take("Fix board")
    take_the_slip(rig, ("red", 0, 3))
    assert rig.actions[1:] == ["pop 3", "move 9", "place red -1 -1 3 9"]


@pytest.mark.parametrize("gap", [0, 0.1, 0.3])
@pytest.mark.parametrize("pace", ["relaxed", "brisk"])
def test_a_burst_on_undo_takes_back_one_move(boot, pace, gap):
    rig = boot(pace=pace).start()
    rig.pop("2", "3")
    for _ in range(6):
        rig.press("undo")
        rig.wait(gap)
    assert (rig.actions, rig.frame.moves) == (["pop 2"], (("green", 3, 0),))


@pytest.mark.parametrize("pace", ["relaxed", "brisk"])
def test_a_double_tap_on_undo_in_the_menu_only_closes_it(boot, pace):
    rig = boot(pace=pace).start()
    rig.pop("2")
    rig.menu()
    rig.press("undo")
    rig.press("undo")
    assert (rig.actions, rig.screen) == (["pop 2"], "move")


@pytest.mark.parametrize(
    ("pace", "gap", "shows_both"), [("instant", 0, True), ("relaxed", 1, True), ("brisk", 3, False)]
)
def test_an_undo_that_cuts_another_short_shows_where_every_car_stands(boot, pace, gap, shows_both):
    rig = boot(pace=pace).start()
    rig.pop("2", "3")
    rig.press("undo")
    rig.wait(gap)
    rig.press("undo")
    assert rig.actions == []
    rig.pop()
    assert ("check cars-red on.start-red" in rig.voice.clips, rig.actions == []) == (shows_both, shows_both)


def test_an_undo_before_the_last_pawn_has_been_shown_checks_the_board_however_late_it_comes(boot):
    rig = boot().start().arrange("fix green 0 19")
    rig.pop("2", "1", "4")
    assert rig.screen == "bump"
    rig.press("undo")
    rig.wait(20)
    rig.press("undo")
    rig.pop()
    assert rig.voice.clips.startswith("check cars-red")
