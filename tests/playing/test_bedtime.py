"""The ways to end a game by bedtime, through the pins."""

import pytest

from engine.catalogue import GAMES
from engine.record import read_record
from firmware.match.commands import JustPop, LastRounds, Pop, Start, SwapSeat
from firmware.scene.views import Landed, Placed, Standing
from tests.menu_paths import menu_items
from tests.rig import FOUR
from tests.tools.playtest.sizes import size_of

TRACK = ("mater",) * 41


def tap(rig, buttons):
    for button in buttons.split():
        rig.ready()
        rig.press(button)


@pytest.mark.parametrize("game", GAMES)
def test_finish_now_takes_five_presses_after_the_menu_opens_and_counts_as_a_game(boot, game):
    rig = boot(game, FOUR, track=TRACK).start()
    rig.play_until(lambda: len(rig.actions) > 12)
    order = rig.match.game.ranking(rig.match.position)
    rig.menu()
    tap(rig, "next next pop next pop")
    assert (rig.screen, rig.pictures[0].order, rig.actions[-1]) == ("podium", order, "finish")
    places = "wins-{} place.2 name-{} place.3 name-{} place.4 name-{} ".format(*order)
    awards = "".join(f"name-{prize.colour} award.{prize.award} " for prize in rig.pictures[1:5])
    assert rig.voice.clips == f"{places}{awards}results"
    rig.take("Rematch")
    assert rig.saved.results[0].winner == order[0]
    assert {player.seat: player.wins for player in rig.saved.totals.players} == {c: c == order[0] for c in order}


@pytest.mark.parametrize("game", GAMES)
def test_last_three_rounds_takes_four_presses_and_then_pop_alone_reaches_the_podium(boot, game):
    rig = boot(game, FOUR, track=TRACK).start()
    rig.menu()
    tap(rig, "next next pop pop")
    assert rig.voice.clips.startswith("last-rounds turn-red turns-left.3")
    rig.play_until(lambda: rig.screen == "podium", limit=40)
    assert len(rig.pictures[0].order) == 4


@pytest.mark.parametrize(("holds", "screen"), [((2.1, 0.05, 0.05), "last-rounds"), ((2.1, 0.05, 1.1, 0.05), "podium")])
def test_with_one_button_they_take_three_presses_and_four(boot, holds, screen):
    rig = boot(buttons=1).start()
    rig.menu()
    for seconds in holds:
        rig.ready()
        rig.press(seconds=seconds)
    assert rig.screen == screen


def test_the_count_follows_each_instruction_and_changes_neither_its_words_nor_its_timing(boot):
    def turns(calls):
        rig, told = boot(pace="relaxed"), []
        rig.remote(Start(rig.saved.answers))
        if calls:
            rig.remote(LastRounds())
        for face in ("1", "flag", "2", "1"):
            rig.ready()
            began = rig.now
            rig.pop(face)
            rig.ready()
            told.append((rig.voice.clips, round(rig.now - began, 3)))
            while rig.screen == "choose":
                rig.pop()
        rig.close()
        return told

    usual = zip(turns(calls=False), (" turns-left.3", "", " turns-left.2", ""), strict=True)
    assert turns(calls=True) == [(clips + count, took) for (clips, took), count in usual]


def test_each_player_sees_a_large_moon_for_each_turn_left_and_hears_the_count(boot):
    rig = boot(pace="brisk").start()
    rig.remote(LastRounds())
    counted = []
    for _ in range(6):
        rig.wait(5)
        whose_turn, said = rig.picture, rig.voice.phrases[-1]
        assert size_of("moon", rig.image()) >= 18
        rig.rolls.append("1")
        rig.press()
        rig.wait(0.35)
        assert rig.picture == Landed(whose_turn.colour, "1", whose_turn.turns_left)
        assert size_of("moon", rig.image()) >= 18
        counted.append((whose_turn.turns_left, said))
    assert counted == [(3, "Three turns left.")] * 2 + [(2, "Two turns left.")] * 2 + [(1, "Last turn!")] * 2


def test_the_last_move_is_told_in_full_before_the_podium_even_after_a_restart(boot):
    rig = boot().start()
    rig.remote(LastRounds())
    rig.pop("1", "1", "1")
    rig.restart()
    rig.play_until(lambda: rig.screen == "recap")
    assert rig.voice.phrases[-1] == "Two turns left."
    rig.pop("1", "1", "3")
    assert (rig.match.over, rig.screen, rig.frame.moves) == (True, "move", (("green", 2, 5),))
    assert "finished" not in rig.voice.clips
    rig.restart()
    assert (rig.screen, rig.frame.moves) == ("recap", (("green", 2, 5),))
    rig.pop()
    assert (rig.screen, rig.pictures[0].order) == ("podium", ("green", "red"))
    rig.undo()
    assert (rig.screen, rig.frame.moves) == ("put-back", (("green", 5, 2),))
    assert rig.voice.clips.endswith("turn-green turns-left.1")


def test_next_after_the_last_move_still_says_that_is_not_where_i_am(boot):
    rig = boot().start()
    rig.remote(LastRounds())
    rig.pop(*"222222")
    tap(rig, "next next pop")
    rig.play_until(lambda: rig.screen == "podium", limit=3)
    assert rig.pictures[0].order == ("red", "green")


def test_a_robot_with_the_last_turn_has_its_car_moved_before_the_podium(boot):
    rig = boot()
    rig.start().remote(SwapSeat("green", "normal"))
    rig.remote(LastRounds())
    rig.rolls.extend("111111")
    rig.play_until(lambda: rig.match.over)
    rig.wait(30)
    assert rig.voice.clips.endswith("robot-done")
    rig.pop()
    assert rig.screen == "podium"


def test_the_call_does_not_hide_a_robots_move_that_may_not_have_been_made(boot):
    rig = boot().start()
    rig.remote(SwapSeat("green", "normal"))
    rig.rolls.extend("13")
    rig.play_until(lambda: len(rig.actions) == 2)
    rig.remote(LastRounds())
    assert rig.voice.clips.startswith("last-rounds last-move")
    assert rig.frame.moves == (("green", 0, 3),)


def test_a_quick_second_undo_takes_back_the_call_and_shows_where_every_car_belongs(boot):
    rig = boot().start()
    rig.remote(LastRounds())
    rig.pop("3")
    rig.undo()
    rig.undo()
    assert rig.match.last_rounds_from is None
    assert rig.voice.clips.startswith("last-rounds-off check")


def test_the_exported_record_ends_with_the_finish_and_replays_to_the_same_podium(boot):
    rig = boot("race-champions", FOUR, track=TRACK).start().arrange("place green 7", "finish")
    record = read_record(rig.saved.newest_game().export())
    *_, (ended, _) = record.positions()
    assert ended.finished == rig.pictures[0].order == ("green", "blue", "yellow", "red")


@pytest.mark.parametrize("buttons", [1, 3])
@pytest.mark.parametrize("item", ["Finish now", "Last three rounds"])
def test_undo_takes_either_back_and_leaves_the_choice_open(boot, buttons, item):
    rig = boot(buttons=buttons).start().arrange("place red 3 5 -1 -1")
    rig.pop("2")
    before = rig.match.position
    rig.menu(item)
    assert rig.screen == ("podium" if item == "Finish now" else "last-rounds")
    rig.menu("Undo") if buttons == 1 else rig.undo()
    assert (rig.match.position, rig.match.last_rounds_from) == (before, None)
    assert rig.scene.sounds == ("undo",)
    rig.pop()
    assert rig.screen == "choose"


def test_two_stray_pops_after_finish_now_lose_nothing_but_pop_alone_still_leads_on(boot):
    rig = boot().start()
    rig.pop("3")
    rig.menu("Finish now")
    rig.pop()
    assert rig.screen == "standing"
    rig.pop()
    rig.undo()
    assert (rig.actions, rig.match.number) == (["pop 3"], 1)
    rig.arrange("finish").restart()
    assert rig.screen == "podium"
    rig.pop()
    assert rig.match.number == 2


def test_the_menu_calls_the_last_rounds_off(boot):
    rig = boot().start()
    rig.menu("Last three rounds")
    rig.menu("Play on to the end")
    assert rig.voice.clips == "last-rounds-off turn-red"
    rig.pop(*"1111111")
    assert not rig.match.over


def test_who_is_ahead_shows_and_says_the_order_and_its_reasons(boot):
    rig = boot(players=FOUR).start()
    rig.arrange("place red 9 -1 -1 -1 yellow 30 31 -1 -1 green 1 -1 -1 -1 blue 1 -1 -1 -1")
    before = rig.saved.match
    rig.menu("Who is ahead?")
    assert rig.voice.saying == (
        "In first place: Yellow, In second place: Red, In third place: Blue, In fourth place: Green, "
        "Yellow, 2 cars are in the lane. Red, No car is in the lane. Further along the track. "
        "Blue, No car is in the lane. Level with the next, but later in the order of play. "
        "Green, No car is in the lane."
    )
    assert [type(picture) for picture in rig.pictures] == [Standing, *[Placed] * 4]
    rig.wait(0.5)
    assert all(size_of(f"seat-{colour}", rig.image()) >= 18 for colour in FOUR.split())
    rig.next_picture()
    assert size_of("seat-yellow", rig.image()) >= 40
    rig.pop()
    assert (rig.saved.match, rig.screen != "standing") == (before, True)


def test_in_race_champions_a_token_outweighs_the_lead(boot):
    rig = boot("race-champions", track=TRACK).start().arrange("place red 30", "tokens green 1")
    rig.menu("Who is ahead?")
    assert rig.voice.clips == "place.1 name-green place.2 name-red holds-1-green holds-0-red"


def move_reds_car_on(rig):
    for wanted in ("car", "red", 0, "Further on", 1, "done"):
        rig.take(wanted)


@pytest.mark.parametrize("buttons", [1, 3])
def test_under_just_pop_the_rounds_are_counted_and_the_family_says_where_the_cars_are(boot, buttons):
    rig = boot(buttons=buttons).start()
    rig.remote(JustPop())
    rig.menu("Last three rounds")
    rig.pop(*"11111")
    assert (rig.pictures[-1].turns_left, rig.voice.phrases[-1]) == (1, "Last turn!")
    rig.pop("4")
    assert rig.pictures[0] == Landed("green", "4")
    popped = rig.saved.just_pop.actions
    rig.restart()
    for _ in range(8):
        rig.pop()
    assert (rig.screen, rig.saved.just_pop.actions) == ("time-is-up", popped)
    rig.take("Find the winner")
    move_reds_car_on(rig)
    assert (rig.screen, rig.pictures[0].order) == ("podium", ("red", "green"))
    rig.menu("Undo")
    assert (rig.screen, rig.saved.just_pop.actions) == ("time-is-up", popped)


def test_under_just_pop_the_last_roll_may_earn_another(boot):
    rig = boot("race-champions").start()
    rig.remote(JustPop())
    rig.remote(LastRounds())
    rig.pop(*"111111")
    rig.take(Pop("green"))
    assert (rig.screen, sum(rig.saved.just_pop.faces().values())) == ("time-is-up", 7)


def test_under_just_pop_finish_now_and_who_is_ahead_ask_first(boot):
    rig = boot().start()
    rig.remote(JustPop())
    rig.menu("Who is ahead?")
    move_reds_car_on(rig)
    assert rig.voice.clips.startswith("place.1 name-red")
    rig.pop()
    rig.take("Back to the game")
    rig.menu("Finish now", "No car has moved")
    assert rig.pictures[0].order == ("green", "red")
    rig.undo()
    assert (rig.screen, rig.actions) == ("just-pop", [])


def test_just_a_die_offers_none_of_it(boot):
    rig = boot("die").start()
    assert not {"last-rounds", "finish", "ahead"} & set(menu_items(rig.box.controller))


def test_a_call_does_not_make_a_restart_forget_the_pawns_that_an_undo_puts_back(boot):
    rig = boot().start()
    rig.pop(1, 2)
    rig.undo()
    rig.remote(LastRounds())
    rig.restart()
    rig.pop()
    rig.play_until(lambda: "Here is Green. On the green Start." in rig.voice.saying, limit=2)
    assert rig.actions == ["pop 1"]
