"""Each kind of remark is made when it is true, and only then."""

from random import Random

import pytest

from engine.catalogue import new_game
from engine.deck import CARDS
from engine.drivers import choose
from engine.editions import editions
from firmware.commentary.highlights import highlights
from firmware.commentary.personal_bests import MOST_KEPT, is_personal_best, with_win
from firmware.match.compacting import compact
from firmware.match.history import Match
from firmware.match.remarks import PersonalBest
from firmware.storage.journal import WHOLE_STEPS

ONE_CAR = {"cars": "1"}
OPENING = ("pop 1", "pop 1")


def played(*actions, game="cars-trouble", rules=None, names=None, drivers=None):
    match = Match(1, new_game(game, ("red", "green"), rules or {}), names or {}, drivers or {})
    for action in actions:
        match = match.play(action)
    return match


def race(track, *actions):
    """The cards that are not given are tow trucks."""
    signs = [track.get(card, "mater") for card in range(1, CARDS + 1)]
    cards = (f"card {card} {sign}" for card, sign in enumerate(signs, 1))
    return played(*cards, *actions, game="race-champions")


def test_the_first_pop_is_the_start_and_an_ordinary_one_is_nothing():
    assert (highlights(played("pop 1")), highlights(played(*OPENING))) == ([("start", None)], [])


def test_a_bump_is_said_to_whoever_is_sent_back():
    assert highlights(played(*OPENING, "fix green 1 17", "pop 2")) == [("bump", "green")]


def test_a_revenge_is_a_bump_in_return_and_settles_the_matter():
    bump = (*OPENING, "fix green 1 17", "pop 2")
    revenge = (*bump, "fix green -1 15", "pop 2")
    assert highlights(played(*revenge))[:2] == [("revenge", "green"), ("bump", "red")]
    assert highlights(played(*revenge, "fix red -1 1", "pop 2"))[0] == ("bump", "green")
    assert ("revenge", "red") not in highlights(played(*bump, "turn red", "fix green -1 19", "pop 2"))


@pytest.mark.parametrize(("face", "found"), [(1, []), (2, [("near-miss", "green")]), (4, [("near-miss", "green")])])
def test_a_near_miss_ends_on_the_next_space(face, found):
    assert highlights(played(*OPENING, "fix green 1 18", f"pop {face}")) == found


def test_a_car_that_is_not_on_the_way_into_the_lane_is_not_missed():
    """Green stands on red's Start, which red turns off before."""
    assert highlights(played(*OPENING, "fix green 1 14", "fix red 1 25", "pop 2")) == []


def test_a_new_leader_must_have_been_behind_for_a_while():
    behind = ("fix green 0 4", *OPENING * 4)
    assert highlights(played(*behind, "pop 5")) == [("leader", "red")]
    assert highlights(played(*behind, "pop 4")) == []  # level
    assert highlights(played(*OPENING, "pop 4")) == []


def test_a_comeback_is_the_lead_after_being_far_behind():
    far_behind = played("fix green 0 20", *OPENING, "fix red 1 20", "pop 4", rules=ONE_CAR)
    assert highlights(far_behind) == [("comeback", "red")]


def test_three_turns_without_a_move_are_bad_luck_once():
    stuck = ("fix red 0 -1", *OPENING, *OPENING)
    found = [("bad-luck", "red") in highlights(played(*stuck[:-2], *OPENING * more, "pop 1")) for more in range(3)]
    assert found == [False, True, False]


def test_three_tries_to_come_out_are_one_turn():
    rules = editions()["maedn"].every_rule({})
    tries = played("place red -1 -1 -1 -1", "pop 1", "pop 1", "pop 1", game="trouble", rules=rules)
    assert (tries.position.turn, highlights(tries)) == ("green", [])


def test_the_third_move_of_one_turn_is_lucky():
    sixes = ("fix red -1 0", "pop 6", "pop 6")
    assert highlights(played(*sixes, game="trouble", rules=ONE_CAR)) == []
    assert highlights(played(*sixes, "pop 1", game="trouble", rules=ONE_CAR)) == [("lucky", "red")]


@pytest.mark.parametrize(("cars", "kind"), [("2", "one-to-go"), ("3", "home")])
def test_a_car_in_the_lane_is_home_or_leaves_one_to_go(cars, kind):
    assert highlights(played(*OPENING, "fix red 1 27", "pop 1", rules={"cars": cars})) == [(kind, "red")]


@pytest.mark.parametrize(("green", "first"), [(23, ("close-finish", "green")), (22, ("win", "red"))])
def test_a_finish_is_close_if_one_roll_would_have_won_it(green, first):
    assert highlights(played("fix red 0 27", f"fix green 0 {green}", "pop 1", rules=ONE_CAR))[0] == first


@pytest.mark.parametrize("sign", ["works2", "guido"])
def test_road_works_and_repairs_are_a_hold_up(sign):
    assert highlights(race({4: sign}, *OPENING, "pop 3")) == [("hold-up", "red")]


def test_the_first_token_leaves_one_race_to_go():
    assert highlights(race({}, *OPENING, f"fix red 1 {CARDS}", "pop 1"))[0] == ("one-race-to-go", "red")


def win_in(pops, **more):
    return played(*OPENING * (pops - 1), f"fix red {pops - 1} 27", "pop 1", **{"rules": ONE_CAR} | more)


def test_a_personal_best_beats_the_same_players_quickest_win_with_the_same_set_up():
    mia = {"red": "Mia"}
    bests = with_win(with_win((), win_in(3, names=mia)), win_in(5, names=mia))
    assert [is_personal_best(bests, win_in(pops, names={"red": "MIA"})) for pops in (2, 3, 4)] == [True, False, False]
    assert highlights(win_in(2, names=mia), bests)[0] == ("best", "red")
    others = [
        win_in(2, names={"red": "Tom"}),
        win_in(2, names=mia, drivers={"red": "easy"}),
        win_in(2, names=mia, rules=ONE_CAR | {"side": "7", "seats": "red,blue,green,yellow"}),
        win_in(2, names=mia)._replace(head_starts={"red": 0.5}),
        played("fix red 0 28", names=mia, rules=ONE_CAR),
        played("pop 5", "finish", names=mia, rules=ONE_CAR),
    ]
    assert [match.winner for match in others] == ["red"] * 6
    assert not any(is_personal_best(bests, match) for match in others)


def test_only_the_latest_winners_bests_are_kept():
    old = tuple(PersonalBest(str(number), 9) for number in range(MOST_KEPT))
    assert with_win(old, win_in(2))[1:] == old[:-1]


@pytest.mark.parametrize("game", ["cars-trouble", "trouble"])
def test_what_a_restart_forgets_of_a_long_game_changes_no_highlight(game):
    chance, match, kinds = Random(3), played(game=game), set()
    while not match.over:
        match = match.play(f"pop {chance.choice(match.game.faces)}")
        while match.position.options:
            match = match.play(choose("normal", match.game, match.position, chance))
        found = highlights(match)
        assert highlights(compact(match, WHOLE_STEPS)) == found
        kinds |= {highlight.kind for highlight in found}
    assert len(match.steps) > WHOLE_STEPS
    assert len(kinds) > 4
