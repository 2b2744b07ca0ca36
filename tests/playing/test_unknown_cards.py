"""Race Champions on a track that the family laid: the box asks only what a ruling needs."""

import json
import re

import pytest

from engine.deck import CARDS, LIMITS, OUR_DECK, SIGNS, UNKNOWN
from engine.errors import IllegalAction
from engine.race_champions import RaceChampions
from engine.record import read_record, write_record
from firmware.match.commands import FixBoard, Start
from firmware.match.compacting import compact
from firmware.match.history import Match
from firmware.match.track import BLANK, action
from firmware.match.truths import follow_truth, likely_truths
from firmware.match.unknown_cards import answer_if_settled, answers_to_offer, highest_rolls
from tests.tools.playtest.reader import signs_offered
from tests.web import home
from tests.web.test_presenter import live_game

GAME = "race-champions"
NUMBERS = dict(zip(("one", "two", "three", "four", "five", "six"), range(1, 7), strict=True))


def played(*actions, **rules):
    match = Match(1, RaceChampions(["red", "green"], rules), {}, {})
    for each in actions:
        match = match.play(each)
    return match


def offered(match, deck=()):
    return [group.action for group in answers_to_offer(match, deck)]


def values(rig):
    return [choice.value for choice in rig.scene.choices]


def red_goes_on_from_card_four(rig):
    """Red rolls a 4 and may roll again, but it is green's turn by the end."""
    rig.pop("4")
    rig.take("go")
    rig.pop("6")
    rig.pop()
    return rig


def signs_heard(words):
    """What a listener makes of an answer."""
    named = {"Tow truck": "mater", "Oil": "oil", "Repairs": "guido", "works, two": "works2", "works, four": "works4"}
    signs = {sign for name, sign in named.items() if name in words}
    if limit := re.search(r"(any )?limit( under)? ?(\w*)( or more)?", words):
        every, under, number, or_more = limit.groups()
        at = NUMBERS.get(number, 1) - 1
        signs |= set(LIMITS[:at] if under else LIMITS[at:] if every or or_more else [LIMITS[at]])
    return signs


@pytest.mark.parametrize("face", "123456")
def test_each_sign_is_seen_and_heard_in_the_one_answer_that_rules_as_the_sign_would(boot, face):
    rig = boot(GAME).start()
    rig.pop(face)
    found = []
    for group in answers_to_offer(rig.match, ()):
        rig.wait(1)
        signs = signs_offered(rig.model.bitmap())
        assert signs == signs_heard(rig.voice.phrases[-1]) == set(group.signs)
        for sign in signs:
            named, answered = (rig.match.play(each).position for each in (f"sign {sign}", group.action))
            assert answered._replace(track=()) == named._replace(track=())
        found += signs
        rig.step()
    assert sorted(found) == sorted(SIGNS)


@pytest.mark.parametrize("buttons", [1, 3])
@pytest.mark.parametrize(
    ("answer", "recorded", "turn"),
    [("stop", "sign ?", "green"), ("go", "go", "red"), ("works2", "sign works2", "green")],
)
def test_only_a_sign_that_was_shown_alone_is_recorded(boot, buttons, answer, recorded, turn):
    rig = boot(GAME, buttons=buttons).start()
    rig.pop("4")
    assert rig.state["options"] == [f"sign {sign}" for sign in SIGNS]
    rig.take(answer)
    assert (rig.actions, rig.state["turn"]) == (["pop 4", recorded], turn)
    assert set(rig.state["track"]) <= {UNKNOWN, answer}
    assert read_record(write_record(rig.match.record())).actions == rig.match.actions


def test_going_on_is_shown_and_said(boot):
    rig = boot(GAME).start()
    rig.pop("4")
    rig.take("go")
    assert (rig.pictures[0].symbols, rig.voice.saying, rig.scene.sounds) == (
        ("sign-?", "pop"),
        "Again Red.",
        ("again",),
    )


def test_a_card_that_let_a_roll_go_on_is_not_asked_about_for_a_lower_one_even_after_a_restart(boot):
    rig = red_goes_on_from_card_four(boot(GAME).start())
    rig.restart()
    rig.pop()
    rig.arrange("fix green 0 1")
    rig.pop("3")
    assert (rig.actions[-2:], rig.state["turn"], rig.state["options"]) == (["pop 3", "go"], "green", [])
    assert (rig.pictures[0].move, rig.pictures[1].symbols) == (("green", 1, 4), ("sign-?", "pop"))


def test_a_higher_roll_is_asked_about_without_the_signs_that_are_ruled_out():
    match = played("fix red 0 3", "pop 4", "go", "fix red 7 2", "pop 5")
    assert answer_if_settled(match, ()) == match
    assert offered(match) == ["sign ?", "go"]


def test_what_is_partly_known_outlasts_the_compacting_of_a_long_game():
    match = played("pop 4", "go", "pop 1", "sign ?", "pop 2", "go")
    assert highest_rolls(compact(match, 1)) == highest_rolls(match) == {4: 4, 2: 2}


def test_undo_brings_up_the_question_that_was_left_out_so_that_a_wrong_answer_can_be_put_right(boot):
    rig = red_goes_on_from_card_four(boot(GAME).start())
    rig.pop("4")
    rig.undo()
    assert values(rig) == ["stop", "go", "every-sign"]
    rig.pop()
    assert (rig.state["turn"], highest_rolls(rig.match)) == ("red", {})


def test_undo_forgets_the_answer(boot):
    rig = boot(GAME).start()
    rig.pop("4")
    rig.take("go")
    rig.undo()
    assert (values(rig)[:3], highest_rolls(rig.match)) == (["stop", "go", "works2"], {})


def test_fix_board_plays_the_roll_again_with_the_true_sign(boot):
    rig = boot(GAME).start()
    rig.pop("4")
    rig.take("go")
    rig.remote(FixBoard(cards=((4, "works2"),)))
    assert (rig.state["turn"], rig.match.position.spaces, highest_rolls(rig.match)) == ("green", (2, 0), {})


def test_the_familys_answer_goes_with_a_miscounted_car_but_the_boxs_own_does_not():
    def one_long(match):
        [truth] = (truth for truth in likely_truths(match) if truth.kind == "long")
        return follow_truth(match, truth)

    assert highest_rolls(one_long(played("pop 4", "go"))) == {5: 4}
    again = one_long(answer_if_settled(played("pop 4", "go", "pop 6", "sign ?", "pop 4"), ()))
    assert (highest_rolls(again), offered(again)[:2]) == ({4: 4}, ["sign ?", "go"])


def test_the_likeliest_answer_follows_the_first():
    assert offered(played("pop 3")) == ["sign ?", "go", "sign works2", "sign guido", "sign works4"]
    deck = (*["guido"] * 20, *["works4"] * 11, *["oil"] * 10)
    assert offered(played("pop 3"), deck) == ["sign ?", "sign guido", "sign works4", "go"]


def test_a_sign_that_lies_next_door_is_less_likely_but_still_offered():
    assert offered(played("card 2 works2", "pop 3"))[2:] == ["sign guido", "sign works4", "sign works2"]


def test_a_sign_that_the_deck_has_run_out_of_is_not_offered_unless_the_deck_does_not_fit():
    both = ("card 10 works4", "card 20 works4")
    assert "sign works4" in offered(played(*both, "pop 3"))
    assert "sign works4" not in offered(played(*both, "pop 3"), OUR_DECK)
    assert "sign works4" in offered(played(*both, "card 30 works4", "pop 3"), OUR_DECK)


@pytest.mark.parametrize(("face", "answer"), [("2", ["go"]), ("3", []), ("5", ["sign ?"])])
def test_nothing_is_asked_that_the_deck_settles(boot, face, answer):
    rig = boot(GAME)
    rig.remote(Start(rig.saved.answers._replace(deck=("limit2", *("limit2", "limit4") * 20))))
    rig.pop(face)
    assert rig.actions == [f"pop {face}", *answer]
    assert rig.pictures[0].move == ("red", 0, int(face))


def test_the_deck_alone_never_names_a_sign():
    match = played(action((UNKNOWN, *OUR_DECK[:-1])), "pop 1")
    assert (answer_if_settled(match, OUR_DECK), offered(match, OUR_DECK)) == (match, ["sign ?", "sign guido"])


def test_the_page_tells_of_a_card_that_gave_another_roll():
    told = json.dumps(live_game(home.played(home.started(GAME), "pop 4", "go")))
    assert "Red is on oil or within the limit. Red pops again." in told


def test_a_person_answers_for_a_robot_which_then_rolls_again(boot):
    rig = boot(GAME, drivers={"red": "normal"}).start()
    rig.rolls.extend("41")
    rig.play_until(lambda: rig.screen == "sign-kind")
    rig.take("go")
    rig.wait(30)
    assert (rig.actions, rig.pictures[0].move) == (["pop 4", "go", "pop 1"], ("red", 4, 5))


def test_an_extra_roll_can_still_be_declined(boot):
    rig = boot(GAME, rules={"extra_roll": "ask"}).start()
    rig.pop("4")
    rig.take("go")
    rig.take("stay")
    rig.pop("4")
    assert (rig.screen, rig.view.move, rig.actions[-1]) == ("roll-again", ("green", 0, 4), "go")


def test_a_limit_that_a_fresh_roll_will_meet_needs_its_number(boot):
    rig = boot(GAME, rules={"limit_roll": "fresh"}).start()
    rig.pop("4")
    with pytest.raises(IllegalAction):
        rig.match.play("go")
    for answer in ("check", None, "check", "limit2"):
        rig.take(answer)
    assert (rig.actions[-1], rig.match.position.checking) == ("sign limit2", True)


@pytest.mark.parametrize("before", [(), ("card 4 oil", "pop 4"), ("pop 4", "sign ?")])
def test_go_answers_only_the_question_about_a_card(before):
    with pytest.raises(IllegalAction, match="'go' is not open"):
        played(*before, "go")


def win_the_race(rig):
    rig.arrange(f"place {rig.state['turn']} 41").pop("1")
    return rig


@pytest.mark.parametrize(("way", "known"), [(None, {4: 4}), ("learn", {})])
def test_between_races_what_is_partly_known_is_kept_unless_the_cards_are_laid_afresh(boot, way, known):
    rig = win_the_race(red_goes_on_from_card_four(boot(GAME).start()))
    rig.pop()
    rig.take(way) if way else rig.pop()
    assert highest_rolls(rig.match) == known


def last_evening(rig):
    """It taught the box that the fourth card is Guido."""
    rig.start().pop("4")
    rig.take("guido")
    return rig


def between_races(rig):
    win_the_race(rig)


def at_the_podium(rig):
    rig.arrange("tokens red 2").play_until(lambda: rig.screen == "podium")


def before_a_rematchs_first_roll(rig):
    at_the_podium(rig)
    rig.play_until(lambda: rig.match.number == 2)
    assert rig.state["track"][3] == "guido"


@pytest.mark.parametrize("buttons", [1, 3])
@pytest.mark.parametrize("stop", [between_races, at_the_podium, before_a_rematchs_first_roll])
def test_after_power_on_pop_alone_starts_no_race_on_the_last_evenings_cards(boot, stop, buttons):
    rig = last_evening(boot(GAME, buttons=buttons))
    stop(rig)
    rig.restart()
    rig.play_until(lambda: rig.match.position.rolled, limit=12)
    assert tuple(rig.state["track"]) == BLANK


@pytest.mark.parametrize("stop", [between_races, before_a_rematchs_first_roll])
def test_cards_that_still_lie_there_after_power_on_are_kept_with_one_answer(boot, stop):
    rig = last_evening(boot(GAME))
    stop(rig)
    rig.restart()
    rig.play_until(lambda: rig.screen == "track", limit=6)
    rig.take("keep")
    rig.play_until(lambda: rig.match.position.rolled, limit=3)
    assert rig.state["track"][3] == "guido"


def test_a_race_that_was_cut_short_goes_on_with_its_cards(boot):
    rig = last_evening(boot(GAME))
    rig.restart()
    rig.play_until(lambda: len(rig.actions) > 2, limit=6)
    assert rig.state["track"][3] == "guido"


@pytest.mark.parametrize("stop", [between_races, at_the_podium, before_a_rematchs_first_roll])
def test_a_track_that_the_settings_give_is_kept_by_pop_alone(boot, stop):
    rig = last_evening(boot(GAME, track=("oil", *[UNKNOWN] * (CARDS - 1))))
    stop(rig)
    rig.restart()
    rig.play_until(lambda: rig.match.position.rolled, limit=12)
    assert rig.state["track"][:4] == ["oil", UNKNOWN, UNKNOWN, "guido"]
