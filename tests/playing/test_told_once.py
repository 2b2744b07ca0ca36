"""Hands do as the box says, so each move must be ordered exactly once."""

import re

import pytest

from firmware.wording import text

RACE = "race-champions"


def signs(**cards):
    return [cards.get(f"card{number}", "?") for number in range(1, 42)]


def hear(rig):
    """All that has been said since the last call."""
    words = " ".join(rig.voice.said)
    rig.voice.said.clear()
    return words


def parts_heard(rig, count):
    """What is said at each part of a report, with POP pressed between them."""
    heard = [rig.voice.clips]
    for _ in range(count - 1):
        rig.pop()
        heard.append(rig.voice.clips)
    return heard


@pytest.mark.parametrize(("behind", "question"), [("?", "sign-kind"), ("oil", "roll-again")])
def test_a_detour_is_told_before_the_question_that_it_leads_to(boot, behind, question):
    rig = boot(RACE, track=signs(card1=behind, card5="works4"), rules={"detour_sign": "on", "extra_roll": "ask"})
    rig.start().pop("5")
    assert re.fullmatch("face-5 land.works .*detour-4 .*then-pop", rig.voice.clips)
    rig.pop()
    assert rig.screen == question
    assert "face-5" not in rig.voice.clips


@pytest.mark.parametrize("how", ["undo", "restart"])
def test_coming_back_to_a_sign_question_does_not_order_the_move_again(boot, how):
    rig = boot(RACE).start()
    rig.pop("5")
    assert rig.voice.clips == "face-5 from.line ask-sign stop-signs-5"
    if how == "undo":
        rig.take("stop")
        rig.press("undo")
    else:
        rig.restart()
        rig.play_until(lambda: rig.screen == "sign-kind", limit=3)
    assert rig.screen == "sign-kind"
    assert rig.voice.clips == "name-red ask-sign stop-signs-5"


def test_undoing_a_robots_answer_does_not_order_its_move_again(boot):
    rig = boot(RACE, "green red", track=signs(card3="oil"), rules={"extra_roll": "ask"}, drivers={"green": "hard"})
    rig.start().pop("3")
    rig.wait(10)
    assert "move it for me" in hear(rig)
    rig.press("undo")
    rig.down()
    assert rig.actions[1:3] == ["pop 3", "again"]
    assert "Three" not in hear(rig)


@pytest.mark.parametrize(("taken", "bumps"), [("move 12", False), ("move 3", True)])
def test_the_other_car_is_not_ordered_again_but_its_bump_is(boot, taken, bumps):
    rig = boot().start().arrange("fix red 0 3", "fix red -1 12", "fix green 0 1")
    rig.pop("3")
    rig.take(taken)
    rig.press("undo")
    rig.play_until(lambda: "next-for-other" in rig.voice.clips, limit=2)
    rig.press("next")
    rig.pop()
    assert rig.actions[-1] != taken
    assert "move-" not in rig.voice.clips
    assert ("name-green from.past-1-green to.waiting" in rig.voice.clips) == bumps


def test_an_answer_to_a_flag_is_not_ordered_again_but_its_bump_is_told_once(boot):
    rig = boot(players="red yellow green", rules={"flag_entry": "ask"}).start()
    rig.arrange("fix red 0 3", "fix yellow 0 2", "fix green 0 14")
    rig.pop("flag")
    rig.take("enter")
    assert rig.voice.clips == "back-green then-pop"  # red has picked, and is not ordered out as well
    hear(rig)
    rig.play_until(lambda: not rig.state["options"])
    words = hear(rig)
    assert [words.count(told) for told in ("Red brings", "goes back", "Yellow brings", "Green brings")] == [0, 0, 0, 0]
    assert words.count("Bring a car out?") == 2


def test_a_move_that_was_saved_but_never_shown_comes_up_after_power_on(boot):
    rig = boot(pace="relaxed").start()
    rig.rolls.append("4")
    rig.ready()
    rig.press()
    rig.restart()
    rig.pop()
    assert rig.voice.clips == "last-move name-red face-4 name-red from.start-red to.before-3-yellow was-made turn-green"


def test_undo_during_the_tumble_puts_no_pawn_back(boot):
    rig = boot(pace="relaxed").start()
    rig.rolls.append("4")
    rig.ready()
    rig.press()
    rig.press("undo")
    assert (rig.actions, rig.voice.saying) == ([], "Undo. Over to Red.")


def test_a_second_undo_waits_until_the_first_has_been_shown(boot):
    rig = boot(pace="relaxed").start()
    rig.pop("2", "3")
    rig.saving = False
    rig.press("undo")
    rig.press("undo")
    rig.saving = True
    rig.wait(1)
    assert rig.actions == ["pop 2"]


@pytest.fixture
def repairing(boot):
    rig = boot(RACE, "red yellow green", track=signs(card2="mater", card3="guido")).start()
    rig.pop("3", "2")
    return rig


def test_undoing_a_missed_turn_stands_the_car_beside_the_sign_again(repairing):
    repairing.pop("2")
    repairing.press("undo")
    repairing.pop()
    assert "Red, Put your car beside the sign." in repairing.voice.saying


def test_giving_the_turn_to_a_car_under_repair_puts_it_back(repairing):
    repairing.menu("Fix board", "Whose turn", "red", "done")
    assert "Red, Put the car back on its sign." in repairing.voice.saying


def test_a_drop_out_tells_only_of_itself_and_the_missed_turn(repairing):
    repairing.menu("Drop out", "green", True)
    assert [picture.colour for picture in repairing.pictures] == ["green", "red", "yellow"]
    assert "Red misses this turn." in repairing.voice.saying


def test_undoing_a_win_takes_back_the_token_and_places_each_car(boot):
    rig = boot(RACE).start().arrange("fix red 0 41", "fix green 0 20")
    rig.pop("1")
    rig.press("undo")
    assert "Give the token back." in rig.voice.saying
    for move in (("red", 0, 41), ("green", 0, 20)):
        rig.pop()
        assert rig.frame.moves == (move,)


def test_undo_during_a_robots_tumble_takes_back_all_that_was_never_shown(boot):
    rig = boot(
        RACE, "green red", "relaxed", track=signs(card3="oil"), rules={"extra_roll": "ask"}, drivers={"green": "hard"}
    )
    rig.rolls.append("3")
    rig.start().pop()
    while not rig.busy:
        rig.wait(0.1)
    rig.press("undo")
    assert rig.actions[1:] == []
    rig.pop()
    assert rig.voice.clips.startswith("face-3 land.oil name-green")


def test_changing_an_answer_to_stay_still_tells_the_robots_entry(boot):
    rig = boot(players="red yellow", rules={"flag_entry": "ask"}, drivers={"yellow": "hard"}).start()
    rig.arrange("fix red 0 3", "fix yellow 0 2").pop("flag")
    rig.take("enter")
    for button in ("undo", "undo", "pop", "pop", "next", "pop"):
        rig.press(button)
    assert rig.actions[-2:] == ["stay", "enter"]
    assert "name-yellow from.waiting to.start-yellow" in rig.voice.clips


def test_a_move_that_a_fix_has_forced_names_the_car_as_it_now_stands(boot):
    rig = boot("trouble").start().arrange("fix red -1 3", "fix red -1 12")
    rig.pop("5")
    rig.arrange("fix red 3 27")
    assert "move-back" in rig.voice.clips


@pytest.mark.parametrize(
    ("start", "words"), [(41, "takes a token. All cars go back to the start."), (2, "Put your car beside the sign.")]
)
def test_power_on_recalls_a_win_and_a_repair(boot, start, words):
    rig = boot(RACE, track=signs(card3="guido")).start().arrange(f"fix red 0 {start}")
    rig.pop("1")
    rig.restart()
    rig.pop()
    assert words in rig.voice.saying


def test_a_cut_on_an_undo_screen_still_says_what_to_put_back_and_orders_no_move(boot):
    rig = boot().start()
    rig.pop("2", "3")
    rig.press("undo")
    rig.restart()
    rig.pop()
    assert rig.frame.moves == (("green", 3, 0),)
    assert parts_heard(rig, 3) == [
        "put-back name-green from.past-3-green to.start-green then-pop",
        "check cars-red on.past-2-red cars-waiting-3 then-pop",
        "cars-green on.start-green cars-waiting-3 turn-green",
    ]


def test_a_cut_during_a_robots_winning_pop_tells_the_move_and_the_next_boot_does_not(boot):
    rig = boot(players="green red", pace="relaxed", rules={"cars": "1"}, drivers={"green": "easy"}).start()
    rig.rolls.append("2")
    rig.arrange("fix green 0 27").pop()
    while not rig.busy:
        rig.wait(0.1)
    rig.restart()
    assert "face-2 name-green from.before-1-green to.any-lane was-made" in rig.voice.clips
    rig.pop()
    rig.restart()
    assert rig.screen == "podium"


@pytest.mark.parametrize(
    ("game", "fix", "face", "words"),
    [
        (
            "cars-trouble",
            "fix green 0 17",
            "3",
            ["name-green from.past-3-red to.waiting", "to.past-3-red was-made"],
        ),
        ("cars-trouble", "fix red 0 5", "flag", ["face-flag name-red from.waiting to.start-red was-made"]),
        (RACE, "fix red 0 2", "3", ["face-3 name-red card-count-1 after.line was-made"]),
    ],
)
def test_the_recap_has_bumps_flags_and_road_works(boot, game, fix, face, words):
    rig = boot(game, track=signs(card5="works4")).start().arrange(fix)
    rig.pop(face)
    rig.restart()
    rig.pop()
    assert all(part in heard for part, heard in zip(words, parts_heard(rig, len(words)), strict=True))


def test_none_out_is_not_said_of_a_flag_that_has_brought_a_car_out(boot):
    rig = boot(players="red yellow green", rules={"flag_entry": "ask"}).start()
    rig.arrange("fix red 0 3", "fix yellow 0 2").pop("flag")
    rig.take("enter")
    rig.take("stay")
    assert text(rig.pictures[-1].last.caption) == "Cars out"
    rig.press("undo")
    rig.arrange("drop yellow")
    assert "No car comes out" not in hear(rig)


def test_going_back_from_the_list_of_signs_does_not_order_the_move_again(boot):
    rig = boot(RACE).start()
    rig.pop("5")
    rig.take("every-sign")
    rig.press("undo")
    assert rig.voice.clips == "ask-sign stop-signs-5"


@pytest.mark.parametrize("buttons", [1, 3])
@pytest.mark.parametrize("moved", [None, "move 9", "move 0"])
def test_a_restart_during_a_choice_asks_whether_a_car_has_been_moved(boot, buttons, moved):
    rig = boot(pace="relaxed", buttons=buttons).start().arrange("fix red -1 9", "fix green 0 17")
    rig.pop("3")
    rig.restart()
    rig.pop()
    assert "face-3 moved-already not-moved cars-red on.past-2-yellow on.start-red" in rig.voice.clips
    rig.take(moved)
    assert (rig.actions[-1], rig.screen) == ((moved, "fixed") if moved else ("pop 3", "choose"))
    assert "move-" not in rig.voice.clips
    assert ("name-green from.past-3-red to.waiting" in rig.voice.clips) == (moved == "move 0")


@pytest.mark.parametrize(
    ("game", "action", "words", "symbol"),
    [("trouble", "drop green", "dropped-green", "leave"), (RACE, "tokens green 1", "on.line tokens-1", "cup")],
)
def test_power_on_recalls_who_has_left_and_who_has_a_token(boot, game, action, words, symbol):
    rig = boot(game, "red yellow green").start().arrange(action)
    rig.restart()
    rig.play_until(lambda: words in rig.voice.clips, limit=4)
    assert any(page.colour == "green" and symbol in getattr(page, "symbols", ()) for page in rig.pictures)


def test_power_on_places_a_car_that_road_works_have_sent_back_to_where_it_set_out(boot):
    rig = boot(RACE, track=signs(card3="oil", card5="works2")).start().arrange("fix red 0 3")
    rig.pop("2")
    rig.restart()
    rig.pop()
    assert (rig.picture.move, "cars-red on.oil" in rig.voice.clips) == (("red", 3, 3), True)
