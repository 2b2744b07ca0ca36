"""A seat changes between person, little driver and robot in mid-game."""

import pytest

from firmware.match.commands import JustPop, Start, SwapSeat
from firmware.match.refusals import Refused
from firmware.match.rematch import rematch
from tests.menu_paths import menu_items

TWO_OUT = "place red -1 -1 3 10"


def named(rig):
    rig.remote(Start(rig.saved.answers._replace(names={"red": "Sam", "green": "Mia"})))
    return rig


@pytest.mark.parametrize("buttons", [1, 3])
def test_a_robot_takes_a_seat_and_waits_for_a_press_before_it_pops(boot, buttons):
    rig = boot(buttons=buttons).start()
    rig.menu("Swap a seat", "red", "hard")
    assert rig.voice.clips == "seat.robot-red set-up.seat.robot-hard then-pop"
    rig.wait(60)
    assert (rig.match.drivers, rig.actions) == ({"red": "hard"}, [])
    rig.pop()
    rig.wait(10)
    assert len(rig.actions) == 1


def test_a_robot_that_was_about_to_pop_leaves_the_pop_to_the_person(boot):
    rig = boot(drivers={"green": "normal"}).start()
    rig.pop("3")
    rig.remote(SwapSeat("green", None))
    rig.wait(60)
    assert (rig.actions, rig.voice.clips) == (["pop 3"], "seat.person-green turn-green")


def test_a_robot_s_move_that_a_swap_breaks_into_is_shown_again_but_not_ordered_again(boot):
    rig = boot(drivers={"green": "normal"}).start()
    rig.rolls.extend("34")
    rig.pop()
    while len(rig.actions) < 2:
        rig.wait(0.5)
    rig.remote(SwapSeat("green", "little"))
    assert rig.voice.clips.endswith("from.start-green to.before-3-blue was-made then-pop")
    assert not rig.pictures[0].face
    rig.pop()
    assert rig.voice.clips == "seat.little-green turn-red"


@pytest.mark.parametrize(("moved", "cars"), [(None, [-1, -1, 3, 12]), ("move 3", [-1, -1, 5, 10])])
def test_the_box_takes_over_an_open_choice_only_if_no_car_has_been_moved(boot, moved, cars):
    rig = boot().start().arrange(TWO_OUT)
    rig.pop("2")
    rig.menu("Swap a seat", "red", "Little driver")
    rig.pop()
    assert (rig.screen, rig.actions[-1]) == ("moved-already", "pop 2")
    rig.take(moved)
    assert rig.cars("red") == cars
    assert ("face-2" in rig.voice.clips) == (moved is None)


def test_a_person_gets_the_choice_that_undo_has_opened_for_a_driver(boot):
    rig = boot(drivers={"red": "little"}).start().arrange(TWO_OUT)
    rig.pop("2")
    rig.undo()
    rig.wait(5)
    rig.remote(SwapSeat("red", None))
    rig.pop()
    assert (rig.screen, rig.cars("red")) == ("choose", [-1, -1, 3, 10])


def test_undo_and_a_restart_keep_a_swap(boot):
    rig = boot().start()
    rig.pop("3")
    rig.remote(SwapSeat("green", "easy"))
    rig.undo()
    rig.restart()
    assert (rig.actions, rig.match.drivers) == ([], {"green": "easy"})


def test_a_name_stays_with_a_little_driver_leaves_with_the_person_and_comes_back(boot):
    rig = named(boot().start())
    rig.remote(SwapSeat("red", "little"))
    rig.remote(SwapSeat("green", "normal"))
    rig.remote(SwapSeat("green", "hard", name="Bolt"))
    assert rig.match.names == {"red": "Sam", "green": "Bolt"}
    rig.restart()
    rig.remote(SwapSeat("green", None))
    assert rig.match.names == {"red": "Sam", "green": "Mia"}


def test_a_name_comes_back_even_in_the_rematch(boot):
    rig = named(boot().start())
    rig.remote(SwapSeat("green", "normal"))
    rig.remote(Start(rematch(rig.saved)))
    assert (rig.match.names, rig.match.drivers) == ({"red": "Sam"}, {"green": "normal"})
    rig.remote(SwapSeat("green", None))
    assert rig.match.names["green"] == "Mia"


def test_a_win_goes_to_whoever_finished_in_the_seat_and_cannot_be_swapped_away(boot):
    rig = named(boot(players="red green blue", rules={"cars": "1"}).start())
    rig.remote(SwapSeat("green", "normal"))
    rig.arrange("fix green 0 31")
    assert rig.frame.game.offers.swappable == ("red", "blue")
    with pytest.raises(Refused, match="not-racing"):
        rig.remote(SwapSeat("green", None))
    saved = rig.saved.archive_match()
    wins = {(each.seat, each.name, each.level): each.wins for each in saved.totals.players}
    assert wins == {("red", "Sam", None): 0, ("green", "", "normal"): 1, ("blue", "", None): 0}
    assert saved.results[0].name == ""


def test_a_seat_can_be_swapped_during_just_pop_but_not_with_just_a_die(boot):
    rig = named(boot().start())
    rig.remote(JustPop())
    rig.menu("Swap a seat", "red", "easy")
    assert (rig.screen, rig.pictures[-1].name) == ("just-pop", None)
    rig.undo()
    assert (rig.saved.just_pop, rig.match.drivers) == (None, {"red": "easy"})
    rig.remote(Start(rig.saved.answers._replace(game="die")))
    assert "swap" not in menu_items(rig.box.controller)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (SwapSeat("red", None), "nothing-to-fix"),
        (SwapSeat("blue", "easy"), "not-racing"),
        (SwapSeat("pink", "easy"), "pink"),
        (SwapSeat("red", "fast"), "fast"),
    ],
)
def test_a_wrong_swap_is_refused(boot, command, reason):
    with pytest.raises(Refused, match=reason):
        boot().start().remote(command)
