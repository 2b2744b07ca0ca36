"""Race Champions on the box: the signs, the tokens, and the three ways to know the track."""

from collections import Counter

import pytest

from engine.deck import CARDS, OUR_DECK, SIGNS, UNKNOWN, equal_neighbours
from firmware.art import shapes
from firmware.screens import sprites
from firmware.wording import text
from tests.rig import FOUR
from tests.sweeps import first_is_quick

GAME = "race-champions"
FAMILY = (SIGNS * 4)[:CARDS]  # not our deck


def answer(rig, sign):
    if rig.screen == "sign-kind":
        rig.take("every-sign")
    rig.take(sign.rstrip("123456"))
    if sign[-1].isdigit():
        rig.take(sign)


def track(rig):
    return tuple(rig.state["track"])


def space(rig, colour):
    return rig.state["players"][colour]["space"]


def at_the_track_question(rig):
    rig.play_until(lambda: rig.screen == "track")
    return rig


def laid(rig):
    """The signs that the box walks the family through, by their numbers."""
    cards = {}
    while rig.screen == "cards":
        cards.update(enumerate(rig.view.signs, rig.view.first))
        rig.pop()
    return tuple(cards[number] for number in range(1, CARDS + 1))


def win_a_race(rig, colour="red"):
    rig.arrange(f"fix {colour} {space(rig, colour)} 41", *[f"turn {colour}"] * (rig.state["turn"] != colour))
    rig.pop("1")
    rig.pop()


def test_each_sign_has_its_own_picture():
    assert len({sprites.sprite(shapes.SIGNS[sign], 28).tobytes() for sign in (*SIGNS, UNKNOWN)}) == 12


@pytest.mark.parametrize("buttons", [1, 3])
@pytest.mark.parametrize("sign", SIGNS)
def test_it_learns_a_sign_by_kind_then_number(boot, sign, buttons):
    rig = boot(GAME, buttons=buttons).start()
    rig.pop("5")
    assert rig.screen == "sign-kind"
    answer(rig, sign)
    assert rig.actions == ["pop 5", f"sign {sign}"]


def test_a_first_game_asks_once_for_each_card_and_the_next_game_remembers(boot):
    rig, asked = boot(GAME, FOUR).start(), []
    while rig.screen != "podium":
        if rig.screen == "sign-kind":
            asked.append(space(rig, rig.state["turn"]))
            answer(rig, FAMILY[asked[-1] - 1])
        else:
            rig.pop()
    assert len(asked) == len(set(asked)) > 25
    known = tuple(sign if card in asked else UNKNOWN for card, sign in enumerate(FAMILY, 1))
    rig.pop()
    assert (rig.match.number, track(rig)) == (2, known)


def test_a_wrong_answer_is_corrected_at_each_stage(boot):
    rig = boot(GAME).start()
    rig.pop("5")
    rig.take("every-sign")
    rig.press("undo")
    rig.take("every-sign")
    rig.take("works")
    rig.press("undo")
    rig.take("limit")
    rig.take(None)
    answer(rig, "oil")
    rig.press("undo")
    answer(rig, "mater")
    assert rig.actions == ["pop 5", "sign mater"]
    rig.pop("5", "1")
    answer(rig, "oil")
    rig.menu("Fix board", "One of the signs", 5)
    answer(rig, "limit2")
    rig.take("done")
    assert track(rig)[4:6] == ("limit2", "oil")


def test_guido_says_beside_the_sign_and_on_the_missed_turn_put_it_back(boot):
    rig = boot(GAME, track=("guido", *["mater"] * 40)).start()
    rig.pop("1")
    assert "Put your car beside the sign" in rig.voice.saying
    rig.pop("2")
    assert "Red misses this turn. Put the car back on its sign. Over to Green." in rig.voice.saying
    assert rig.pictures[0].extras == ("seat-red", "undo")
    assert (rig.pictures[2].colour, rig.pictures[2].symbols) == ("red", ("sign-guido", "undo"))


def test_it_deals_our_deck_and_walks_through_laying_it(boot):
    rig = at_the_track_question(boot(GAME))
    rig.take("ours")
    shown = laid(rig)
    assert track(rig) == shown
    assert (Counter(shown), equal_neighbours(shown)) == (Counter(OUR_DECK), [])


def test_it_deals_the_familys_deck_after_asking_for_the_cards_it_has_not_met(boot):
    given = (*FAMILY[:38], UNKNOWN, UNKNOWN, UNKNOWN)
    rig = at_the_track_question(boot(GAME, track=given))
    rig.take("enter")
    for sign in FAMILY[38:]:
        answer(rig, sign)
    shown = laid(rig)
    assert track(rig) == shown != FAMILY
    assert (Counter(shown), equal_neighbours(shown)) == (Counter(FAMILY), [])


def test_the_familys_deck_outlasts_a_track_that_is_learned_afresh(boot):
    rig = at_the_track_question(boot(GAME, track=FAMILY))
    rig.take("learn")
    rig.restart()
    rig.menu("Fix board", "The track", "own")
    assert Counter(laid(rig)) == Counter(FAMILY)


def test_a_deck_that_cannot_be_dealt_is_refused_with_the_reason(boot):
    oily = (*["oil"] * 22, *FAMILY[:6] * 3, "mater")
    rig = at_the_track_question(boot(GAME, track=oily))
    rig.take("own")
    assert "22 cards are oil: more than 21" in text(rig.view.words)
    assert track(rig.start()) == oily


def test_a_given_track_with_equal_neighbours_gets_a_hint_not_a_refusal(boot):
    rig = at_the_track_question(boot(GAME, track=OUR_DECK))
    rig.pop()
    assert rig.screen == "track-hint"
    assert track(rig.start()) == OUR_DECK


@pytest.mark.parametrize("way", ["keep", "learn", "own"])
def test_between_races_the_track_is_kept_or_changed(boot, way):
    rig = boot(GAME, track=FAMILY).start()
    win_a_race(rig)
    assert rig.screen == "track"
    rig.take(way)
    expected = laid(rig) if way == "own" else {"keep": FAMILY, "learn": (UNKNOWN,) * CARDS}[way]
    assert (track(rig), rig.state["turn"], rig.state["players"]["red"]["tokens"]) == (expected, "green", 1)


def test_races_go_on_until_someone_holds_two_tokens(boot):
    rig = boot(GAME, track=FAMILY).start()
    for colour in ("red", "green"):
        win_a_race(rig, colour)
        rig.take("keep")
    win_a_race(rig, "green")
    assert (rig.screen, rig.state["finished"]) == ("podium", ["green"])


@pytest.mark.parametrize(("action", "turn"), [("again", "red"), ("stay", "green")])
def test_the_extra_roll_can_be_a_question(boot, action, turn):
    rig = boot(GAME, track=FAMILY, rules={"extra_roll": "ask"}).start()
    rig.pop("1")
    rig.take(action)
    assert rig.state["turn"] == turn


@pytest.mark.parametrize("between_races", [False, True])
def test_a_dealt_track_is_saved_before_it_is_laid(boot, between_races):
    rig = at_the_track_question(boot(GAME, track=FAMILY))
    if between_races:
        win_a_race(rig.start())
    rig.take("ours")
    first_page = rig.view.signs
    rig.pop()
    rig.restart()
    rig.pop()
    rig.pop()
    shown = laid(rig)
    assert (shown, shown[:4], Counter(shown)) == (track(rig), first_page, Counter(OUR_DECK))


def test_a_double_tap_neither_answers_twice_nor_skips_cards(boot):
    def double_tap():
        rig.pop()
        rig.wait(0.15)
        rig.press()

    rig = at_the_track_question(boot(GAME, pace="brisk"))
    rig.take("ours")
    double_tap()
    assert rig.view.first == 5
    rig.menu("Fix board", "The track", "learn")
    rig.pop("5")
    rig.step()
    double_tap()
    assert rig.actions[-2:] == ["pop 5", "go"]


def test_undo_at_set_ups_track_question_goes_back_one_question(boot):
    rig = boot(GAME).start()
    rig.pop("5")
    rig.menu("New game", True)
    at_the_track_question(rig).press("undo")
    assert (rig.screen, rig.actions) == ("players", ["pop 5"])


@pytest.mark.parametrize("buttons", first_is_quick([1, 3]))
def test_pop_alone_finishes_a_game_and_teaches_the_box_no_sign(boot, buttons):
    rig = boot(GAME, buttons=buttons)
    rig.play_until(lambda: rig.screen == "podium")
    assert rig.actions.count("sign ?") > 13
    rig.pop()
    assert (rig.match.number, track(rig), rig.saved.answers.deck) == (2, (UNKNOWN,) * CARDS, ())


def test_pop_alone_enters_no_card_either(boot):
    rig = at_the_track_question(boot(GAME))
    rig.take("enter")
    assert track(rig.start()) == (UNKNOWN,) * CARDS


@pytest.mark.parametrize(("cards", "back"), [({5: "works2"}, 2), ({5: "works2", 3: "works4"}, 5)])
def test_road_works_show_the_roll_going_forward_and_then_the_whole_way_back(boot, cards, back):
    signs = [cards.get(card, "mater") for card in range(1, CARDS + 1)]
    rig = boot(GAME, pace="relaxed", track=signs, rules={"detour_sign": "on"}).start()
    rig.pop("5")
    assert (rig.picture.face, rig.picture.move.end, rig.picture.extras) == ("5", 5, (f"back-{back}",))
    assert rig.pictures[len(cards)].move.end == 5 - back
    assert space(rig, "red") == 5 - back
    rig.wait(0.6)
    assert rig.lit("lamp")
