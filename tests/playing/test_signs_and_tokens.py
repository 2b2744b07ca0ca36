"""Race Champions on the box: a robot on an unknown card, and putting signs and tokens right."""

import pytest

from engine.deck import CARDS, UNKNOWN
from engine.events import Move
from firmware.pace import PACES
from firmware.scene.views import Item, PawnMove, WhoseTurn
from firmware.wording import text

GAME = "race-champions"
both_layouts = pytest.mark.parametrize("buttons", [1, 3])


def track(signs):
    return [signs.get(card, "mater") for card in range(1, CARDS + 1)]


def shown(rig):
    """The words on each page of the present choice, until it is somebody's turn."""
    pages = [picture for picture in rig.pictures if not isinstance(picture, WhoseTurn)]
    return [text(page.label if isinstance(page, Item) else page.caption) for page in pages]


def robot_on_an_unknown_card(boot, pace):
    rig = boot(GAME, pace=pace, track=track({5: UNKNOWN}), drivers={"green": "normal"}).start()
    rig.rolls.extend("15")
    rig.pop()
    rig.wait(60)
    return rig


@pytest.mark.parametrize("pace", PACES)
def test_a_robots_move_is_ordered_once_before_the_box_asks_about_its_card(boot, pace):
    rig = robot_on_an_unknown_card(boot, pace)
    assert rig.voice.clips.endswith("name-green face-5 between.mater and.mater from.line robot-done")
    assert (rig.pictures[0].face, rig.scene.moves) == ("5", (Move("green", 0, 5),))
    rig.pop()
    assert (rig.screen, rig.view.move, rig.scene.moves) == ("sign-kind", Move("green", 5, 5), ())
    assert rig.voice.clips == "name-green between.mater and.mater ask-sign stop-signs-5"
    rig.take("stop")
    assert "face-5" not in rig.voice.clips
    assert not any(isinstance(picture, PawnMove) for picture in rig.pictures)


def test_a_robot_sent_beside_guido_waits_for_a_hand(boot):
    rig = robot_on_an_unknown_card(boot, "brisk")
    rig.pop()
    rig.take("guido")
    assert rig.voice.clips == "sign-guido beside robot-done"


@both_layouts
@pytest.mark.parametrize("restart", [False, True])
def test_a_card_left_unknown_is_offered_first_and_its_sign_applies(boot, buttons, restart):
    rig = boot(GAME, buttons=buttons, track=track({5: UNKNOWN})).start()
    rig.pop("1", "2", "4")
    rig.pop()
    if restart:
        rig.restart()
        rig.pop()
    rig.menu("Fix board", "One of the signs")
    assert rig.choice.value == 5
    for answer in (5, "works", "works2", "done"):
        rig.take(answer)
    goes_back = "name-red to.mater between.mater and.mater card-count-3 after.line"
    assert rig.voice.clips == f"fixed works-2 between.mater and.mater {goes_back} turn-green"
    rig.restart()
    rig.pop()
    assert goes_back in rig.voice.clips
    rig.menu("Undo")
    assert "name-red between.mater and.mater card-count-5 after.line" in rig.voice.clips
    assert (rig.state["track"][4], rig.state["players"]["red"]["space"]) == (UNKNOWN, 5)


def test_a_sign_named_too_late_says_that_the_cars_stay(boot):
    rig = boot(GAME, track=track({})).start()
    rig.pop("5", "1")
    rig.arrange("card 5 works2")
    assert rig.voice.clips == "fixed works-2 between.mater and.mater cars-stay turn-red"


def test_a_false_guido_gives_back_the_turn_that_a_robot_was_about_to_take(boot):
    rig = boot(GAME, pace="brisk", track=track({3: "guido"}), drivers={"green": "easy"}).start()
    rig.rolls.extend("31")
    rig.pop()
    rig.wait(60)
    assert (rig.actions[1:], rig.state["turn"]) == (["pop 3", "pop 1"], "green")
    rig.menu("Fix board", "One of the signs", 3, "mater", "done")
    rig.wait(60)
    assert rig.voice.clips == "fixed sign-mater between.mater and.mater card-count-3 after.line turn-red"


def test_done_shows_and_says_every_change(boot):
    rig = boot(GAME, track=track({})).start()
    rig.menu("Fix board", "One of the signs", 7, "guido", "One of the signs", 7, "oil")
    assert (shown(rig), rig.view.row) == (["oil"], ("sign-mater", "sign-oil", "sign-mater"))
    for answer in ("Whose turn", "green", "The tokens", "red", 1, "One of the cars", "red", "Further on", 2):
        rig.take(answer)
    assert shown(rig) == ["Done?", "oil", "One token", "green next"]
    assert rig.voice.clips == (
        "name-red to.mater between.mater and.mater card-count-2 after.line "
        "sign-oil between.mater and.mater holds-1-red turn-green fix-done"
    )
    rig.next_picture()
    assert "sign-oil" in rig.picture.row


def test_done_shows_a_changed_turn_in_any_game(boot):
    rig = boot().start()
    rig.menu("Fix board", "Whose turn", "green")
    assert (shown(rig), rig.view.icon) == (["green next"], "seat-green")


def test_answers_that_change_nothing_leave_nothing_to_be_done(boot):
    rig = boot(GAME, track=track({})).start()
    rig.menu("Fix board", "One of the signs", 7, "mater", "The tokens", "red", 0)
    assert "done" not in [choice.value for choice in rig.scene.choices]


def test_a_token_is_told_when_it_is_given_and_when_that_is_undone(boot):
    rig = boot(GAME, track=track({})).start()
    rig.menu("Fix board", "The tokens", "green", 1, "done")
    assert (shown(rig), rig.voice.clips) == (["One token"], "fixed holds-1-green turn-red")
    rig.press("undo")
    assert (shown(rig), rig.voice.clips) == (["No token"], "undone holds-0-green turn-red")


@both_layouts
def test_races_won_under_just_pop_get_their_tokens(boot, buttons):
    rig = boot(GAME, buttons=buttons, track=track({})).start()
    rig.menu("Just pop", True)
    rig.pop("3")
    rig.menu("Follow the cars again", "The tokens", "green", 1, "done")
    rig.pop()
    assert "cars-green on.line tokens-1" in rig.voice.clips
    rig.restart()
    rig.pop()
    rig.menu("Just pop", True)
    rig.menu("Follow the cars again", "The tokens", "green", 2, "The tokens", "red", 1, "done")
    assert rig.voice.clips == "holds-1-red holds-2-green then-pop"
    rig.pop()
    assert (rig.screen, rig.state["finished"]) == ("podium", ["green"])


def test_only_one_player_can_be_made_champion(boot):
    rig = boot(GAME, track=track({})).start()
    rig.menu("Fix board", "The tokens", "green", 2, "The tokens", "red")
    assert [choice.value for choice in rig.scene.choices] == [0, 1]
    rig.take(1)
    rig.take("done")
    assert (rig.state["finished"], rig.state["players"]["red"]["tokens"]) == (["green"], 1)
