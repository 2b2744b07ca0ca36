"""The box with one button: a tap takes, a hold steps, and only scanning uses a timer."""

import pytest

from engine.catalogue import GAMES
from firmware.devices import bitmaps
from firmware.screens import marks
from firmware.settings.model import TableSettings


def choosing(rig):
    """Red has three cars to choose from."""
    rig.start().arrange("fix red -1 9", "fix red -1 17").pop("2")
    return rig


def test_a_press_is_acknowledged_at_once_and_acts_on_release(boot):
    rig = boot(buttons=1).start()
    rig.wait(1)
    rig.down()
    assert rig.model.bitmap()[bitmaps.CORNER] in marks.COUNTED
    rig.wait(1.9)
    assert rig.actions == []
    rig.up()
    rig.wait(0.02)
    assert len(rig.actions) == 1


@pytest.mark.parametrize("buttons", [None, 1, 3])
@pytest.mark.parametrize("seconds", [4, 8, 100])
def test_nothing_steps_on_a_timer(boot, buttons, seconds):
    rig = boot(pace="relaxed", buttons=buttons)
    while not rig.match:
        rig.wait(seconds)
        rig.press(seconds=0.4)
    assert (rig.match.game.name, rig.match.game.rules) == (
        "cars-trouble",
        GAMES["cars-trouble"](["red", "green"]).rules,
    )
    choosing(rig).wait(seconds)
    rig.press(seconds=0.9)
    assert rig.actions[-1] == "move 17"


def test_holding_steps_through_the_choices_and_on_to_the_menu(boot):
    rig, seen = choosing(boot(pace="relaxed", buttons=1)), []
    rig.down()
    for _ in range(6):
        rig.wait(0.5)
        seen.append((rig.screen, rig.choice.value))
        rig.wait(0.5)
    rig.up()
    rig.wait(0.1)
    assert seen == [*(("choose", f"move {car}") for car in (17, 9, 0)), *[("menu-gate", False)] * 3]
    rig.pop()
    assert (rig.screen, rig.choice.value, rig.actions[-1]) == ("choose", "move 17", "pop 2")


def test_letting_go_leaves_the_choice_showing_and_a_tap_takes_it(boot):
    rig = choosing(boot(pace="relaxed", buttons=1))
    rig.press(seconds=1.5)
    rig.wait(60)
    assert (rig.choice.value, rig.actions[-1]) == ("move 9", "pop 2")
    rig.press()
    assert rig.actions[-1] == "move 9"


def after_presses(rig, lengths):
    """Red has three cars to choose from, and the latest presses were so long."""
    rig.start()
    for seconds in lengths[:-1]:
        rig.rolls.append("flag")
        rig.ready()
        rig.press(seconds=seconds)
    rig.ready()
    rig.place({"red": [17, 9, 0, -1]})
    rig.rolls.append("2")
    rig.ready()
    rig.press(seconds=lengths[-1])
    rig.ready()
    return rig


@pytest.mark.parametrize(
    ("hold", "lengths", "steps_at"),
    [
        (2, [0.1] * 8, [0.6, 2]),
        (2, [0.4] * 8, [1, 2]),
        (2, [0.1] * 7 + [0.4], [1, 2]),
        (2, [0.8] + [0.1] * 7, [1, 2]),
        (2, [0.8] + [0.1] * 8, [0.6, 2]),
        (6, [0.4] * 8, [1.8, 6]),
        (1, [0.1] * 8, [0.5, 1]),
    ],
)
def test_the_first_car_comes_early_only_if_nobody_has_leant_on_pop(boot, hold, lengths, steps_at):
    rig, stepped = after_presses(boot(table=TableSettings("relaxed", 1, hold_seconds=hold)), lengths), []
    pressed_at = rig.now
    rig.down()
    for cursor in (1, 2):
        while rig.frame.moment.cursor != cursor:
            rig.wait(rig.frame.until - rig.now)
        stepped.append(rig.now - pressed_at)
    assert stepped == pytest.approx(steps_at, abs=0.02)


def test_a_child_who_leans_on_pop_keeps_its_car_among_quick_ones_and_after_mashing(boot):
    rig = after_presses(boot(pace="relaxed", buttons=1), [0.1] * 8 + [0.8])
    rig.press(seconds=0.35)
    for _ in range(12):
        rig.press()
        rig.wait(0.1)
    rig.place({"red": [17, 9, 0, -1]})
    rig.arrange("turn red").pop("2")
    rig.ready()
    rig.press(seconds=0.9)
    assert rig.actions[-2:] == ["pop 2", "move 17"]


def test_no_step_of_a_menu_comes_early(boot):
    rig = after_presses(boot(pace="relaxed", buttons=1), [0.1] * 8)
    rig.menu()
    rig.ready()
    rig.press(seconds=0.9)
    assert rig.screen == "choose"


def test_the_screen_shows_how_to_hold_and_how_far_the_hold_has_come(boot):
    def hint(rig):
        return rig.image().crop((0, 59, 28, 64)).histogram()[0]

    rig = after_presses(boot(buttons=1), [0.4])
    inked = [hint(rig)]
    rig.down()
    for _ in range(3):
        rig.wait(0.26)
        inked.append(hint(rig))
    rig.up()
    assert inked == sorted(set(inked))
    rig.restart(rig.settings._replace(table=TableSettings("instant", 3)))
    assert rig.frame.moment.hold is None


def test_in_the_menu_a_hold_comes_round_once_and_a_long_one_is_not_called_stuck(boot):
    rig = boot(buttons=1).start()
    rig.menu("Fix board", "One of the cars", "red", 0, "Further on")
    rig.down()
    rig.wait(20.5)
    assert (rig.choice.value, rig.frame.warning) == (21, None)
    rig.wait(20)
    assert (rig.screen, rig.choice.value, rig.frame.warning.words.key) == ("fix-where", 1, "warning.stuck")


@pytest.mark.parametrize("scan", [False, True])
def test_set_up_has_a_way_back(boot, scan):
    rig = boot(table=TableSettings("relaxed", 1, scan=scan))
    rig.take("trouble")
    rig.pop()
    rig.take("Go back")
    assert rig.screen == "board-check"
    rig.take("Go back")
    assert rig.start().match.game.name == "cars-trouble"


def test_the_menu_brings_the_last_move_back(boot):
    rig = boot(buttons=1).start()
    rig.pop("3")
    ordered = rig.picture
    rig.menu("Last move")
    assert rig.picture._replace(asking=False) == ordered
    rig.pop()
    assert rig.actions == ["pop 3"]


@pytest.mark.parametrize("seconds", [1.0, 2.5])
def test_with_scanning_choices_step_by_themselves_at_the_set_speed(boot, seconds):
    rig, cursors = choosing(boot(table=TableSettings("instant", 1, step_seconds=seconds, scan=True))), []
    for _ in range(5):
        cursors.append(rig.frame.moment.cursor)
        rig.wait(seconds)
    assert cursors == [0, 0, 1, 2, 0]


def test_with_scanning_a_slow_press_takes_the_choice_that_showed_when_it_began(boot):
    rig = choosing(boot(table=TableSettings("instant", 1, scan=True)))
    rig.wait(2.8)
    rig.press(seconds=1.5)
    assert rig.actions[-1] == "move 17"


@pytest.mark.parametrize("buttons", [1, 3])
@pytest.mark.parametrize("button", ["pop", "next"])
def test_a_long_press_that_wakes_the_box_does_nothing_else(boot, buttons, button):
    rig = choosing(boot(pace="relaxed", buttons=buttons))
    rig.wait(130)
    rig.press("pop" if buttons == 1 else button, seconds=6)
    assert (rig.screen, rig.choice.value, rig.actions[-1], rig.model.on) == ("choose", "move 17", "pop 2", True)


@pytest.mark.sweep
@pytest.mark.parametrize("buttons", [1, 3])
@pytest.mark.parametrize("gap", [0.7, 1.5, 20])
@pytest.mark.parametrize("line", ["dim_seconds", "blank_seconds"])
def test_the_shortest_sleep_locks_nobody_out(boot, buttons, gap, line):
    rig = boot(table=TableSettings("relaxed", buttons)._replace(**{line: 1}), drivers={"green": "easy"})
    for _ in range(60):
        rig.press()
        rig.wait(gap)
    assert len(rig.actions) >= 10


@pytest.mark.parametrize("scan", [False, True])
@pytest.mark.parametrize(("step", "hold"), [(0.2, 0.5), (60, 30)])
def test_the_extremes_of_every_timing_reach_another_car_and_the_end_of_the_menu(boot, scan, step, hold):
    rig = choosing(boot(table=TableSettings("relaxed", 1, step, hold, 1, 1, scan)))
    rig.take("move 0")
    assert rig.actions[-1] == "move 0"
    rig.menu("Power off")
    assert rig.screen == "power-off"
