"""Slips are objected to, doubts are asked about, and faults are played round."""

import pytest

from firmware.wording import text
from tests.screens.test_sizes import LEAST, MAIN
from tests.tools.playtest.sizes import size_of


@pytest.fixture
def moving(sensed):
    """Red must move from space 2 to space 5. Green's cars are on spaces 17 and 20."""
    box = sensed().begin(red=(2, -1, -1, -1), green=(3, 6, -1, -1))
    box.pop("3")
    box.ready()
    return box


@pytest.fixture
def bumping(sensed):
    """Red must move from space 14 to space 17, where green stands."""
    box = sensed().begin(red=(14, -1, -1, -1), green=(3, -1, -1, -1))
    box.pop("3")
    return box


def notice(box):
    assert box.screen == "sensing-fault"
    return text(box.view[1])


@pytest.mark.parametrize(("stops_on", "seconds", "words"), [(4, 5.2, "1 space on"), (7, 1.7, "2 spaces back")])
def test_a_miscount_is_shown_and_said_and_mending_it_needs_no_press(moving, stops_on, seconds, words):
    moving.move(2, stops_on, then=seconds)
    assert moving.objection == ("miscount", "red", stops_on, 5)
    assert text(moving.view.caption) == words
    assert "red" in moving.voice.saying.lower()
    assert size_of("seat-red", moving.image()) >= MAIN
    assert size_of("move" if stops_on < 5 else "back", moving.image()) >= LEAST
    moving.move(stops_on, 5)
    assert (moving.screen, moving.scene.seat) == ("whose-turn", "green")


def test_the_wrong_colour_is_put_back_and_then_the_move_is_shown_again(moving):
    moving.move(20, 23, then=2)
    assert moving.objection == ("wrong-car", "green", 23, 20)
    moving.move(23, 20)
    assert moving.screen == "move"


def test_a_move_out_of_turn(moving):
    moving.move(2, 5, then=2)
    moving.move(5, 8, then=2)
    assert moving.objection == ("out-of-turn", "red", 8, 5)


def test_the_wrong_lane(sensed):
    box = sensed().begin(red=(26, -1, -1, -1))
    box.pop("4")
    box.move(26, 33, then=2)
    assert box.objection[:3] == ("wrong-lane", "red", 33)
    box.move(33, 29)
    assert box.screen == "whose-turn"


def test_a_forgotten_bump_is_asked_about_and_lifting_the_victim_answers(bumping):
    bumping.lift(14, then=6)
    assert (bumping.screen, *bumping.view[:3]) == ("was-it", "green", 17, None)
    bumping.lift(17)
    bumping.put(17)
    assert bumping.screen == "whose-turn"


def test_a_swap_on_start_that_was_too_quick_to_feel_is_asked_about(sensed):
    box = sensed("trouble", "red yellow").begin(red=(5, -1, -1, -1), yellow=(14, -1, -1, -1))
    box.pop("6")
    box.wait(8)
    assert (box.screen, box.actions[-1]) == ("was-it", "pop 6")
    box.pop()
    assert box.actions[-1] == "enter"


def test_a_car_in_the_hand_looks_like_a_quick_bump_and_the_family_may_say_not_yet(sensed):
    box = sensed().begin(red=(14, 2, -1, -1), green=(3, -1, -1, -1))
    box.pop("3")
    box.lift(14, then=6)
    assert (box.screen, box.actions[-1]) == ("was-it", "pop 3")
    box.take(None)
    assert (box.screen, box.actions[-1]) == ("choose", "pop 3")


def test_a_victim_that_is_put_back_is_not_taken_for_another_car_bumping_it(sensed):
    """The Warp on space 20 leads to space 6, so both of red's cars would bump green there."""
    box = sensed("trouble-warp", "red green").begin(red=(0, 14, -1, -1), green=(27, -1, -1, -1))
    box.pop("6")
    box.move(0, 20, then=0.3)
    box.lift(6, then=1)
    assert box.actions[-1] == "move 0"
    box.move(20, 0, then=0.3)
    box.put(6, then=0.3)
    box.lift(14, then=2)
    assert (box.screen, box.actions[-1]) == ("was-it", "move 0")


def test_two_colours_that_were_off_the_board_together_are_checked(moving):
    moving.move(2, 5, then=2)
    for step, space in ((moving.lift, 5), (moving.lift, 17), (moving.put, 5), (moving.put, 17)):
        step(space)
    assert moving.screen == "muddled"
    moving.pop()
    assert moving.screen == "whose-turn"


def test_pop_does_not_go_past_a_slip_unasked(moving):
    moving.move(2, 4)
    moving.pop()
    assert (moving.objection[0], moving.actions[-1]) == ("miscount", "pop 3")


def test_overruling_is_a_recorded_mend_that_survives_a_restart(moving):
    moving.move(2, 7, then=3)
    moving.ready()
    moving.press("next")
    moving.pop()
    moving.wait(5)
    assert moving.match.steps[-1].is_mend
    assert (moving.screen, moving.scene.seat) == ("fixed", "green")
    moving.restart()
    assert max(moving.match.pieces.places("red")) == 7


def test_after_a_knock_the_pawns_are_guided_back_one_at_a_time(moving):
    moving.move(2, 5, then=2)
    moving.chip.magnets = frozenset()
    moving.wait(2)
    asked = []
    while moving.screen == "objection" and len(asked) < 5:
        asked.append((moving.view.colour, moving.view.belongs))
        moving.put(moving.view.belongs)
    assert sorted(asked) == [("green", 17), ("green", 20), ("red", 5)]
    assert (moving.screen, moving.scene.seat) == ("whose-turn", "green")


def test_after_a_power_cut_a_pawn_that_has_shifted_is_guided_back(moving):
    moving.move(2, 5, then=2)
    moving.chip.magnets = frozenset({5, 17, 22})
    moving.chip.power_cycle()
    moving.restart()
    moving.pop()
    moving.wait(8)
    assert moving.objection[1:] == ("green", None, 20)
    moving.move(22, 20)
    assert (moving.screen, moving.scene.seat) == ("whose-turn", "green")


def test_a_dead_switch_is_named_and_played_round(moving):
    moving.chip.dead.add(5)
    moving.move(2, 5, then=6)
    moving.pop()
    assert "switch 5 (row 0, column 5) feels no car" in notice(moving)
    moving.wait(20)
    moving.pop("1")
    moving.move(17, 18)
    assert (moving.actions[-1], moving.screen) == ("move 3", "move")


def test_a_stuck_switch_is_named_and_played_round(moving):
    moving.move(2, 5, then=2)
    moving.chip.stuck.add(30)
    moving.wait(3)
    moving.pop()
    assert "switch 30 (row 4, column 2) stays closed" in notice(moving)
    moving.wait(20)
    moving.pop("1")
    moving.move(17, 18)
    assert moving.actions[-1] == "move 3"


def test_a_lost_chip_is_named_once_and_followed_again_when_it_is_back(moving):
    moving.chip.plugged = False
    moving.wait(2)
    assert "does not answer" in notice(moving)
    moving.wait(20)
    moving.move(2, 5)
    moving.play_until(lambda: moving.screen == "choose", limit=20)
    moving.chip.plugged = True
    moving.chip.power_cycle()
    moving.lay()
    start = min(place for place in moving.match.pieces.places("green") if place >= 0)
    count = len(moving.actions)
    moving.move(14 + start, 14 + start + int(moving.actions[-1][-1]))
    assert moving.actions[count:] == [f"move {start}"]


def test_a_board_with_too_many_spaces_is_played_without_the_switches(sensed):
    box = sensed(rules={"side": "12"}).start()
    box.wait(1)
    assert "do not match the number of spaces" in notice(box)


@pytest.mark.parametrize("fault", ["no pawns", "all stuck", "no chip"])
def test_pop_alone_can_always_go_on(sensed, fault):
    box = sensed(buttons=1, rules={"side": "3", "cars": "2"})
    box.chip.stuck |= set(range(56)) if fault == "all stuck" else set()
    box.chip.plugged = fault != "no chip"
    box.start().play_until(lambda: box.match.winner, limit=600)
    assert not any(step.is_mend for step in box.match.steps)
