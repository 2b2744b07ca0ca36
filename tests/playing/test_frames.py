"""What the outputs are told: each frame holds the move, and nothing but the controller's few methods is public."""

from random import Random

from engine.deck import CARDS
from firmware.controller.buttons import Intent
from firmware.controller.controller import Controller
from firmware.controller.equipment import Equipment
from firmware.match.saved import Saved
from tests.rig import settings


def test_a_move_is_followed_by_the_bump_that_it_makes(boot):
    rig = boot().start().arrange("fix red 0 11")
    rig.pop("3")
    assert rig.frame.moves == (("red", 11, 14), ("green", 0, -1))


def test_during_a_choice_it_is_the_move_under_the_cursor_and_then_the_one_taken(boot):
    rig = boot().start().arrange("fix red -1 9")
    rig.pop("2")
    first = rig.frame.moves
    rig.step()
    second = rig.frame.moves
    rig.pop()
    assert (first, second, rig.frame.moves) == ((("red", 9, 11),), (("red", 0, 2),), (("red", 0, 2),))


def test_an_undo_moves_the_car_back_and_a_restart_asks_about_the_same_move(boot):
    rig = boot().start()
    rig.pop("3")
    rig.restart()
    at_resume = rig.frame.moves
    rig.pop()
    at_recap = rig.frame.moves
    rig.press("undo")
    assert (at_resume, at_recap, rig.frame.moves) == ((), (("red", 0, 3),), (("red", 3, 0),))


def test_a_robots_move_is_held_like_a_persons(boot):
    rig = boot(drivers={"green": "easy"}).start()
    rig.rolls.extend(["1", "4"])
    rig.pop()
    rig.wait(10)
    assert rig.frame.moves == (("green", 0, 4),)


def test_a_move_through_a_warp_is_a_drive_and_then_a_leap(boot):
    rig = boot("trouble-warp").start().arrange("fix red -1 4")
    rig.pop("2")
    assert rig.frame.moves == (("red", 4, 6), ("red", 6, 20))


def test_a_race_car_drives_to_an_unknown_card_while_its_sign_is_asked_and_then_obeys_it(boot):
    rig = boot("race-champions", track=("?",) * CARDS).start()
    rig.pop("5")
    asking = rig.frame.moves
    rig.take("works2")
    assert (asking, rig.frame.moves) == ((("red", 0, 5),), (("red", 5, 3),))


def test_a_die_alone_moves_nothing(boot):
    rig = boot("die").start()
    rig.pop("3")
    assert (rig.frame.moves, rig.frame.game.last_pop.face) == ((), "3")


def test_the_controller_runs_with_no_devices_and_shows_a_result_only_once_it_is_saved():
    revisions = []
    equipment = Equipment(settings(), ("en",), lambda: None, None)
    controller = Controller(Saved(), equipment, (), lambda revision, _: revisions.append(revision), max, Random(1), 0)
    while not controller.saved.match:
        controller.press(Intent("press", "pop"), 0)
    assert (controller.tick(1).game, controller.tick(1).is_busy) == (None, True)
    controller.finish_save(revisions[-1], 2, 2)
    frame = controller.tick(2)
    assert (frame.scene.name, frame.game.turn, bool(frame.cues), controller.tick(2).cues) == (
        "line-up",
        "red",
        True,
        (),
    )


def test_the_controllers_public_surface(boot):
    public = {name for name in dir(boot().box.controller) if not name.startswith("_")}
    assert public == {
        *("press", "command", "tick", "finish_save", "set_panel_present", "show_invitation", "show_notice"),
        *("end_wait", "offer_update", "saved", "stamp"),
    }
