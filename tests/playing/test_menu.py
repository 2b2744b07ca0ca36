"""The menu, and what happens when nobody presses anything."""

import pytest

from engine.drivers import rank
from firmware.match.commands import Pop
from firmware.outputs.panel import CONTRASTS, DIM_CONTRAST
from firmware.pace import PACES
from firmware.wording import text
from tests.rig import settings

both_layouts = pytest.mark.parametrize("buttons", [1, 3])


@both_layouts
def test_a_hold_only_asks_and_the_default_is_no(boot, buttons):
    rig = boot(buttons=buttons).start()
    rig.press("pop" if buttons == 1 else "next", 3)
    assert rig.screen == "menu-gate"
    rig.pop()
    assert (rig.screen, rig.actions) == ("line-up", [])


@both_layouts
def test_a_menu_left_alone_goes_back_to_the_game(boot, buttons):
    rig = boot(buttons=buttons).start()
    rig.press("pop" if buttons == 1 else "next", 2.1)
    rig.wait(15)
    assert rig.screen == "line-up"
    rig.menu()
    rig.wait(70)
    assert (rig.screen, rig.actions) == ("line-up", [])


@both_layouts
def test_a_new_game_is_confirmed_and_the_old_one_lasts_until_it_starts(boot, buttons):
    rig = boot(buttons=buttons).start()
    rig.pop("3")
    rig.menu("New game")
    rig.pop()
    assert rig.screen == "move"
    rig.menu("New game", True, "trouble")
    assert rig.actions == ["pop 3"]
    rig.play_until(lambda: rig.screen == "line-up")
    assert (rig.match.game.name, rig.actions) == ("trouble", [])


@both_layouts
def test_brightness_is_tried_out_and_remembered(boot, buttons):
    rig = boot(buttons=buttons).start()
    rig.menu("Screen brightness")
    rig.step()
    assert rig.model.contrast == CONTRASTS[1]
    rig.pop()
    rig.restart()
    assert rig.model.contrast == CONTRASTS[1]


def test_past_winners_come_with_a_count_of_each_face(boot):
    rig = boot(rules={"cars": "1"}).start()
    for winner, faces in (("red", ["1", "flag", "2", "2"]), ("green", ["5", "5", "3"])):
        rig.pop(*faces[:-1])
        rig.arrange(f"fix {winner} {rig.cars(winner)[0]} 27", *[f"turn {winner}"] * (rig.state["turn"] != winner))
        rig.pop(faces[-1])
        rig.play_until(lambda: rig.screen == "line-up")
    rig.restart()
    rig.menu("Past winners")
    shown = [choice.view for choice in rig.scene.choices]
    counted = [(text(page.title), {face: count for face, count in page.counts if count}) for page in shown]
    assert counted == [
        ("green won", {"5": 2, "3": 1}),
        ("red won", {"flag": 1, "1": 1, "2": 2}),
        ("Every pop", {"flag": 1, "1": 1, "2": 2, "3": 1, "5": 2}),
    ]


@both_layouts
def test_power_off_is_confirmed(boot, buttons):
    rig = boot(buttons=buttons).start()
    rig.menu("Power off")
    rig.pop()
    assert not rig.frame.is_powering_off
    rig.menu("Power off", True)
    assert rig.frame.is_powering_off


def test_with_three_buttons_nothing_steps_and_pop_has_no_hold(boot):
    rig = boot().start().arrange("fix red -1 9")
    rig.pop("2")
    for _ in range(5):
        rig.wait(2)
        assert rig.frame.moment.cursor == 0
    rig.press(seconds=4)
    assert rig.screen == "move"


def test_a_box_acts_as_one_button_until_another_is_pressed_and_remembers(boot):
    rig = boot(buttons=None).start()
    assert rig.one_button
    rig.press("undo")
    rig.restart()
    assert not rig.one_button


@both_layouts
@pytest.mark.parametrize(("idle", "on"), [(121, True), (601, False)])
def test_the_panel_dims_then_blanks_and_the_waking_press_does_not_pop(boot, buttons, idle, on):
    rig = boot(buttons=buttons, pace="brisk").start()
    rig.wait(100)
    bright = rig.model.bitmap()
    rig.wait(idle - 100)
    assert (rig.model.on, rig.model.contrast, rig.lit("lamp"), rig.lit("red")) == (on, DIM_CONTRAST, False, False)
    rig.press()
    rig.wait(1)
    assert (rig.actions, rig.model.bitmap(), rig.model.contrast) == ([], bright, CONTRASTS[2])
    rig.pop()
    assert len(rig.actions) == 1


def test_waking_keeps_the_choice_that_was_showing(boot):
    rig = boot().start().arrange("fix red -1 9")
    rig.pop("2")
    rig.step()
    shown = rig.choice.value
    rig.wait(125)
    rig.press()
    rig.pop()
    assert rig.actions[-1] == shown


@pytest.mark.parametrize("delay", range(2, 12))
def test_no_timing_of_pop_alone_throws_the_game_away_at_power_on(boot, delay):
    rig = boot(buttons=None).start()
    rig.pop("3")
    rig.restart()
    rig.wait(delay)
    rig.pop()
    assert rig.screen in ("recap", "board")


@both_layouts
def test_the_pace_is_in_the_menu_and_is_remembered_until_its_line_of_the_settings_changes(boot, buttons):
    rig = boot(pace="relaxed", buttons=buttons).start()
    rig.menu("Game speed", "Brisk")
    rig.restart()
    assert rig.frame.pace == PACES["brisk"]
    rig.restart(settings(pace="instant", buttons=buttons))
    assert rig.frame.pace == PACES["instant"]
    rig.restart(settings(pace="relaxed", buttons=buttons))
    assert rig.frame.pace == PACES["relaxed"]


def test_hints_mark_the_strongest_drivers_car_and_leave_the_order_alone(boot):
    rig = boot().start().arrange("fix red -1 9", "fix green 0 17")
    rig.pop("3")
    assert [(choice.value, choice.view.hinted) for choice in rig.scene.choices] == [
        ("move 9", False),
        ("move 0", False),
    ]
    rig.menu("Hints", "Show the best car")
    assert rank(rig.match.game, rig.match.position)[0] == "move 0"
    assert [(choice.value, choice.view.hinted) for choice in rig.scene.choices] == [("move 9", False), ("move 0", True)]
    rig.step()
    assert rig.voice.clips.endswith("option-back would-bump hint")


@both_layouts
def test_a_double_tap_answers_once_in_set_up_and_in_the_menu(boot, buttons):
    def double_tap():
        rig.pop()
        rig.wait(0.2)
        rig.press()

    rig = boot(pace="relaxed", buttons=buttons)
    double_tap()
    assert rig.screen == "board-check"
    rig.start().menu()
    while rig.choice.value != "new":
        rig.step()
    double_tap()
    assert rig.screen == "new-game"


@pytest.mark.parametrize(
    "path",
    [
        ("Sound",),
        ("Past winners",),
        ("Drop out", "red"),
        ("Show board",),
        ("Fix board", "One of the cars"),
        ("New game", True),
    ],
)
def test_whatever_the_menu_opens_closes_by_itself_and_changes_nothing(boot, path):
    rig = boot().start()
    rig.menu(*path)
    before = rig.saved
    rig.wait(50)
    assert rig.screen != "line-up"
    rig.wait(260)
    assert (rig.screen, rig.saved) == ("line-up", before)


def test_no_voice_lets_a_tune_finish_when_a_press_is_ignored(boot):
    def notes(sound):
        rig.press("undo")
        rig.prefer("sound", sound)
        rig.pop("5")
        heard = []
        for tick in range(150):
            if tick == 10:
                rig.press()
            rig.wait(0.01)
            heard.append(rig.pin("buzzer").frequency)
        return heard

    rig = boot(pace="relaxed").start()
    with_voice = notes("on")
    assert (notes("tunes"), any(with_voice[100:])) == (with_voice, True)


def test_the_pairing_screen_outlasts_the_pages_actions_keeps_its_code_good_and_closes(boot):
    rig = boot(pace="relaxed").start()
    rig.prefer("page", True)
    rig.menu("Pair a phone")
    rig.remote(Pop())
    assert rig.frame.scene.name == "pairing"
    rig.wait(250)
    assert (rig.screen, len(rig.actions), rig.page.invitations > 10) == ("pairing", 1, True)
    rig.wait(60)
    assert rig.screen != "pairing"
