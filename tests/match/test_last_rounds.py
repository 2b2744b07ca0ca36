"""Everyone gets three last turns, whatever happens in them."""

from collections import Counter
from random import Random

import pytest

from engine.events import find
from firmware.match.bedtime import turns_left
from firmware.match.commands import AcceptTruth, ChooseForDriver, Finish, FixBoard, JustPop, LastRounds, Pop, Undo
from firmware.match.compacting import compact
from firmware.match.numbers import cars_of
from firmware.match.offers import offers
from firmware.match.perform import perform
from firmware.match.refusals import Refused
from firmware.match.truths import likely_truths
from tests.match.games import do, new, places

CALL, CALL_OFF = LastRounds(), LastRounds(on=False)
THREE = "red yellow green"
TRACK = ("mater", "guido", "oil", *("mater",) * 38)  # a 1 is a plain turn, a 2 meets Guido and a 3 rolls again


def race(players=THREE, track=TRACK, **rules):
    return new("race-champions", players, rules, track=track)


def left(saved):
    return list(turns_left(saved).values())


def refusal(saved, command):
    with pytest.raises(Refused) as refused:
        do(saved, command)
    return refused.value.reason.key


def placed(saved, **tokens):
    return FixBoard(cars_of(saved.match), tokens=tuple(tokens.items()))


def test_the_game_finishes_itself_after_three_turns_each_and_one_undo_takes_back_the_move_too():
    saved = do(new(), 1, CALL, 2, 1, 2, 1, 2)
    assert turns_left(saved) == {"red": 1, "green": 0}
    ended = do(saved, 4)
    assert ended.match.actions[-2:] == ("pop 4", "finish")
    assert (ended.match.position.finished, turns_left(ended)) == (("red", "green"), {})
    undone = do(ended, Undo())
    assert (undone.match.actions, turns_left(undone)) == (saved.match.actions, turns_left(saved))
    assert do(undone, 1).match.actions == ended.match.actions


def test_extra_pops_and_three_tries_belong_to_one_turn():
    saved = do(new("trouble", rules={"three_tries": "on"}), CALL, 2, 2)
    assert left(saved) == [3, 3]
    assert left(do(saved, 2)) == [2, 3]
    assert left(do(saved, 6, 6)) == [3, 3]
    assert left(do(saved, 6, 6, 1)) == [2, 3]


def test_a_flag_that_asks_another_player_is_still_the_poppers_turn_even_if_the_call_comes_then():
    saved = do(new(rules={"flag_entry": "ask"}), 1, 1)
    saved = do(perform(saved, Pop(), lambda faces: "flag", Random(0)), "stay", CALL)
    assert saved.match.position.turn == "green"
    assert left(do(saved, "stay")) == [3, 3]
    assert left(do(saved, "stay", 1)) == [2, 3]


def test_a_turn_that_is_under_way_is_the_first_of_the_three():
    saved = do(new("trouble"), 6, 6, 6, CALL, "move 6", 1, 1, 1, 1, 1)
    assert turns_left(saved) == {"red": 0, "green": 1}


def test_guido_costs_one_of_the_three_even_the_last():
    saved = do(race("red green"), CALL, 2, 1)
    assert (saved.match.position.turn, left(saved)) == ("green", [1, 2])
    assert do(race("red green"), CALL, 1, 4, 1, 1, 1).match.over


def test_a_player_whom_a_fix_passes_over_has_that_turn_at_the_end():
    saved = do(race(), CALL, 4, "turn green", 4, 1, 4, 1, 1, 1, 1)
    assert (saved.match.actions[-1], left(saved)) == ("turn yellow", [0, 1, 0])
    assert offers(saved).fixes.turn == ("green",)
    assert refusal(saved, Pop("red")) == "refusal.no-turn-left"
    assert do(saved, Undo()).match.actions == saved.match.actions[:-2]
    assert do(saved, 1).match.over


def test_a_fix_back_to_whoever_has_just_popped_lets_that_turn_go_on():
    saved = do(race(), CALL, 4, "turn red")
    assert left(saved) == [3, 3, 3]
    assert left(do(saved, 1)) == left(do(saved, "turn yellow")) == [2, 3, 3]


def test_a_fix_that_cancels_a_roll_costs_its_player_no_turn():
    saved = do(new(players=THREE), "place red 3 5 -1 -1", CALL, 1, "turn yellow")
    assert left(saved) == [3, 3, 3]


@pytest.mark.parametrize(
    ("starter", "order"),
    [
        ("left", "green red yellow green red yellow green"),
        ("winner", "yellow green red yellow green red green"),
        ("first", "red yellow green red yellow green green"),
    ],
)
def test_whoever_starts_the_next_race_everyone_has_three_turns(starter, order):
    saved, played = do(race(track=("mater",) * 41, next_starter=starter), "place yellow 41", CALL, 1, 1), []
    while not saved.match.over:
        played.append(saved.match.position.turn)
        saved = do(saved, 1)
    assert played == order.split()
    assert saved.match.winner == "yellow"
    assert len(saved.match.position.finished) == 3


def test_one_undo_takes_back_a_last_move_that_won_a_race_with_head_starts():
    saved = new("race-champions", track=("mater",) * 41, head_starts={"red": 5})
    saved = do(saved, "place green 39", CALL, 1, 1, 1, 1, 1)
    ended = do(saved, 1)
    assert ended.match.position.finished == ("green", "red")
    assert do(ended, Undo()).match.actions == saved.match.actions


def test_players_who_finish_or_drop_out_need_no_more_turns():
    saved = do(new(players="red yellow green blue", rules={"cars": "1"}), "place red 27", CALL, 1, 1, "drop green")
    assert turns_left(saved) == {"yellow": 2, "blue": 3}
    assert do(saved, 1, 1, 1, 1, 1).match.position.finished == ("red", "blue", "yellow")
    assert do(race(), CALL, 4, 4, 4, 1, 1, 1, 1, 1, "drop green").match.actions[-2:] == ("drop green", "finish")


def test_a_latecomer_plays_in_the_rounds_that_are_left_and_at_least_once():
    saved = do(race("red green"), CALL, 4)
    assert turns_left(do(saved, "join yellow", "join blue")) == {"red": 2, "yellow": 2, "green": 3, "blue": 3}
    late = do(saved, 4, 1, 1, 1, "join yellow", 1)
    assert (late.match.position.turn, left(late)) == ("yellow", [0, 1, 0])


def test_undo_takes_back_the_call_after_the_moves_that_followed_it_and_before_those_that_did_not():
    saved = do(new(), 1, CALL, 2, Undo())
    assert left(saved) == [3, 3]
    saved = do(saved, Undo())
    assert (saved.match.actions, left(saved)) == (("pop 1",), [])
    assert left(do(new(), CALL, Undo())) == []


def test_they_can_be_called_off_but_not_called_twice():
    saved = do(new(), CALL, 1, 1, 1, 1, 1)
    assert refusal(saved, CALL) == "refusal.last-rounds-on"
    assert not do(saved, CALL_OFF, 1).match.over
    assert left(do(saved, CALL_OFF, CALL)) == [3, 3]
    assert refusal(new(), CALL_OFF) == "refusal.last-rounds-off"


def test_a_truth_about_the_very_last_move_changes_the_podium_and_can_be_undone():
    saved = do(new(), CALL, 1, 1, 1, 1, 1, 1)
    assert saved.match.winner == "green"
    short = [truth.kind for truth in likely_truths(saved.match)].index("short")
    corrected = do(saved, AcceptTruth(short))
    assert (corrected.match.winner, corrected.match.actions[-1]) == ("red", "finish")
    assert do(corrected, Undo()).match.actions == saved.match.actions


def test_a_truth_about_the_move_before_the_call_does_not_count_that_move():
    saved = do(race(), 4, CALL)
    for index, truth in enumerate(likely_truths(saved.match)):
        corrected = do(saved, AcceptTruth(index))
        assert truth.replaces
        assert left(corrected) == left(do(corrected, Undo())) == [3, 3, 3]
        assert left(do(corrected, Undo(), Undo())) == []
    assert index


def test_the_count_is_the_same_when_the_call_lies_among_compacted_steps():
    saved = do(new(), 1, 1, CALL, 1, 1, 1)
    assert left(saved._replace(match=compact(saved.match, 1))) == left(saved) == [1, 2]


def test_finish_drops_a_pop_in_hand_and_undo_gives_it_back():
    saved = do(new(), "place red 3 5 -1 -1", 2)
    for command in (Finish(), "finish", " finish "):
        ended = do(saved, command)
        assert (places(ended, "red"), ended.match.winner) == (places(saved, "red"), "red")
        assert likely_truths(ended.match) == []
        assert do(ended, Undo()).match.position == saved.match.position


def test_the_count_goes_on_into_just_pop_and_out_of_it():
    saved = do(new(), CALL, 1, JustPop(), 1, 1)
    assert left(saved) == [1, 2]
    following = do(saved, placed(saved))
    assert left(following) == left(do(following, Undo())) == [1, 2]
    assert do(following, 1, 1, 1).match.over


def test_a_roll_that_just_pop_breaks_into_is_that_players_turn():
    assert left(do(new(), "place red 3 5 -1 -1", CALL, 2, JustPop())) == [2, 3]


def test_under_just_pop_the_end_waits_until_the_cars_are_placed():
    saved = do(race("red green"), JustPop(), *[1] * 38, CALL)
    assert left(do(saved, Undo())) == []
    saved = do(saved, *[1] * 6)
    assert (left(saved), saved.match.over) == ([0, 0], False)
    assert refusal(saved, Pop()) == "refusal.no-turn-left"
    assert refusal(saved, Finish()) == refusal(saved, "finish") == "refusal.cars-unknown"
    assert offers(saved).fixes.turn == ("green",)
    for command in (Finish(placed(saved, red=1)), placed(saved, red=1)):
        ended = do(saved, command)
        assert ended.match.position.finished == ("red", "green")
        assert do(ended, Undo()).just_pop.actions == saved.just_pop.actions


def test_just_a_die_has_no_end():
    saved = new("die")
    assert not offers(saved).can_finish
    assert {refusal(saved, command) for command in (CALL, Finish(), "finish")} == {"refusal.no-winner"}


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("cars-trouble", {"flag_entry": "ask"}),
        ("trouble", {"three_tries": "on"}),
        ("trouble-warp", {}),
        ("race-champions", {"extra_roll": "ask", "limit_roll": "fresh"}),
    ],
)
def test_in_random_games_with_robots_and_undos_the_turn_leaves_each_player_three_times(game, rules):
    for seed in range(12):
        chance = Random(seed)
        players = " ".join(chance.sample(["red", "yellow", "green", "blue"], chance.randint(2, 4)))
        saved = new(game, players, rules, drivers={players.split()[1]: "normal"})

        def play(saved, chance=chance):
            now = offers(saved)
            if now.due == "drive":
                return perform(saved, ChooseForDriver(), None, chance)
            if now.options:
                return do(saved, chance.choice(now.options).action)
            return perform(saved, Pop(), chance.choice, chance)

        for _ in range(1 + chance.randrange(12)):
            saved = play(saved)
        popper, called_at = saved.match.before(saved.match.last_pop()).turn, len(saved.match.steps)
        saved = do(saved, CALL)
        while not saved.match.over:
            saved = play(saved)
            saved = do(saved, Undo()) if chance.random() < 0.2 else saved
        turns = []
        for step in saved.match.steps[called_at:-1]:
            popper = step.events[0].colour if step.face else popper
            if not (step.position.options or find(step.events, "again")):
                turns += [popper, *(event.colour for event in step.events if event.kind == "missed")]
        three_each = 3 * len(players.split())
        assert Counter(turns[:three_each]) == dict.fromkeys(players.split(), 3), seed
        assert len(turns) == three_each or find(saved.match.steps[-2].events, "missed"), seed
