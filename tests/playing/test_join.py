"""A latecomer joins a running game."""

import pytest

from engine import read_record
from firmware.match.commands import FixBoard, Join, JustPop, Play, Pop, Start
from firmware.match.fixes import number_cars
from firmware.match.just_pop import STEPS_KEPT_BESIDE
from firmware.match.refusals import Refused
from firmware.match.slips import slips
from firmware.message import message
from firmware.storage.reader import past_games
from tests.menu_paths import menu_items
from tests.rig import FOUR

RACE = "race-champions"
MID_GAME = "place red -1 3 12 31 green -1 20 30 31"


def hear_out(rig):
    """Presses POP through a report's parts, and returns all that they say."""
    said, screen = [rig.voice.clips], rig.screen
    while rig.voice.clips.endswith("then-pop"):
        rig.pop()
        if rig.screen != screen:
            break
        said.append(rig.voice.clips)
    return said


def with_names(rig, **names):
    rig.remote(Start(rig.saved.answers._replace(names=names)))
    return rig


@pytest.mark.parametrize("buttons", [1, 3])
def test_a_latecomer_begins_near_the_last_player_and_is_told_where_each_car_goes(boot, buttons):
    rig = boot(buttons=buttons).start().arrange(MID_GAME)
    rig.menu("Join", "yellow", "Little driver", "Near the last player")
    assert rig.actions[1:] == ["join yellow", "place yellow 31 11 3 -1"]
    assert (rig.match.drivers, rig.state["turn"]) == ({"yellow": "little"}, "red")
    assert hear_out(rig) == [
        "joins-yellow cars-on name-yellow from.waiting to.past-3-yellow then-pop",
        "name-yellow from.waiting to.before-3-blue then-pop",
        "name-yellow from.waiting to.any-lane turn-red",
    ]
    rig.pop("1")
    rig.pop()
    assert rig.state["turn"] == "yellow"


def test_a_latecomer_may_take_the_usual_line_up_instead(boot):
    rig = boot().start().arrange(MID_GAME)
    rig.menu("Join", "blue", "Person", "From the beginning")
    assert (rig.actions[1:], rig.cars("blue")) == (["join blue"], [-1, -1, -1, 0])
    assert rig.voice.clips == "joins-blue cars-on name-blue from.waiting to.start-blue turn-red"


def test_no_place_is_offered_while_the_last_player_has_got_nowhere(boot):
    rig = boot("trouble").start().arrange("fix green -1 9")
    rig.menu("Join", rig.frame.game.offers.free_seats[0], "Person")
    assert rig.screen == "joined"
    assert [action.split()[0] for action in rig.actions] == ["fix", "join"]


def test_a_full_table_a_finished_game_and_a_die_without_turns_offer_no_seat(boot):
    rig = boot(players=FOUR).start()
    assert "join" not in menu_items(rig.box.controller)
    rig.arrange("drop blue")
    assert "join" in menu_items(rig.box.controller)
    rig.arrange("drop green", "drop yellow")
    assert "join" not in menu_items(rig.box.controller)
    rig.remote(Start(rig.saved.answers._replace(game="die", players=())))
    assert "join" not in menu_items(rig.box.controller)


def test_one_undo_takes_the_whole_join_back_even_after_a_restart(boot):
    rig = boot().start().arrange(MID_GAME)
    before = rig.saved
    rig.remote(Join("blue", "hard", catch_up=True))
    rig.restart()
    rig.pop()
    assert hear_out(rig)[0] == "joins-blue then-pop"
    rig.undo()
    assert rig.voice.clips == "undone dropped-blue turn-red"
    assert (rig.actions, rig.match.drivers, rig.saved.answers) == ([*before.match.actions], {}, before.answers)
    rig.restart()
    rig.pop()
    assert rig.voice.clips.startswith("undone dropped-blue")


def test_a_fix_of_the_latecomer_s_cars_is_undone_by_itself(boot):
    rig = boot().start().arrange("join blue", "place blue -1 -1 -1 4")
    rig.undo()
    assert rig.actions == ["join blue"]


def test_undo_gives_a_seat_back_to_the_player_who_had_left_it(boot):
    rig = with_names(boot(players="red green blue").start(), blue="Mia").arrange("drop blue")
    rig.remote(Join("blue", "easy"))
    assert (rig.match.names, rig.match.drivers) == ({}, {"blue": "easy"})
    rig.restart()
    rig.undo()
    assert (rig.match.names, rig.match.drivers) == ({"blue": "Mia"}, {})


def test_numbered_cars_are_set_out_with_number_one_in_front(boot):
    rig = boot(numbered=True, picture_spaces=True).start().arrange(MID_GAME)
    rig.remote(Join("yellow", catch_up=True))
    said = " ".join(hear_out(rig))
    assert "car-1 to.any-lane" in said
    assert "car-2 to.picture" in said
    rig.restart()
    assert [car.place for car in rig.frame.game.cars if car.colour == "yellow"] == [31, 11, 3, -1]


def test_a_latecomer_is_called_by_the_colour_of_their_pawns(boot):
    rig = boot().start()
    rig.remote(Start(rig.saved.answers.with_colours({"blue": "black"})))
    rig.remote(Join("blue"))
    assert rig.voice.saying.startswith("Black joins the game.")


def test_an_open_choice_is_asked_again_after_a_join(boot):
    rig = boot().start().arrange(MID_GAME)
    rig.pop("2")
    rig.remote(Join("blue", catch_up=True))
    hear_out(rig)
    assert (rig.screen, rig.state["options"]) == ("choose", ["move 3", "move 12"])


def test_a_robot_s_move_that_a_join_breaks_into_is_shown_again(boot):
    rig = boot(drivers={"green": "normal"}).start()
    rig.rolls.extend("34")
    rig.pop()
    while len(rig.actions) < 2:
        rig.wait(0.5)
    rig.remote(Join("blue"))
    assert (
        rig.voice.clips == "last-move name-green face-4 name-green from.start-green to.before-3-blue was-made then-pop"
    )


def test_in_a_race_the_latecomer_stands_just_behind_the_last_car_and_has_no_token(boot):
    rig = boot(RACE, "red green blue").start().arrange("place red 20 green 9 blue 30", "tokens green 1 blue 1")
    rig.arrange("drop blue").menu("Join", "blue", "Person", "Near the last player")
    assert rig.state["players"]["blue"] == {"space": 8, "tokens": 0}
    assert rig.voice.clips.endswith("card-count-1 before.car-green holds-0-blue turn-red")
    rig.undo()
    assert rig.voice.clips == "undone dropped-blue holds-1-blue turn-red"


def test_a_latecomer_has_the_name_that_the_answers_hold_unless_it_is_a_robot(boot):
    rig = with_names(boot().start(), yellow="Mia", blue="Sam")
    rig.remote(Join("yellow", "little"))
    rig.remote(Join("blue", "normal"))
    assert rig.match.names == {"yellow": "Mia"}
    rig.pop("3")
    assert rig.voice.speech[-1] == message("say.named.turn", colour="yellow", name="Mia")


def test_a_latecomer_s_win_is_counted_exported_and_followed_by_a_rematch(boot):
    rig = boot(rules={"cars": "1"}).start()
    rig.remote(Join("blue", "little", name="Sam"))
    rig.arrange("fix blue 0 31", "stop")
    rig.pop()
    assert (set(rig.match.game.players), rig.match.names) == ({"red", "green", "blue"}, {"blue": "Sam"})
    assert [(each.name, each.wins, each.games) for each in rig.saved.totals.players if each.seat == "blue"] == [
        ("Sam", 1, 1)
    ]
    rig.restart()
    [past] = past_games(rig.folder)
    record = read_record(past.export())
    assert (record.end().finished, record.names, record.drivers) == (("blue",), {"blue": "Sam"}, {"blue": "little"})


def test_a_latecomer_s_slips_are_found(boot):
    rig = boot().start().arrange(MID_GAME)
    rig.remote(Join("yellow", catch_up=True))
    rig.rolls.append("2")
    rig.remote(Pop("yellow"))
    rig.arrange("move 11")
    assert ("other-car", "yellow") in [slip[:2] for slip in slips(rig.match)]


def test_a_script_s_join_is_a_person_with_the_usual_line_up(boot):
    rig = boot(drivers={"blue": "hard"}, players="red green blue").start().arrange(MID_GAME, "drop blue")
    rig.remote(Play(" join  blue "))
    assert (rig.screen, rig.actions[-1], rig.match.drivers) == ("joined", "join blue", {})


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Join("red"), "red is playing already"),
        (Join("pink", catch_up=True), "pink"),
        (Join("blue", "random"), "random"),
        (Join("blue", name="a\nb"), "name-not-text"),
    ],
)
def test_a_wrong_join_is_refused_and_changes_nothing(boot, command, reason):
    rig = boot().start()
    before = rig.saved
    with pytest.raises(Refused, match=reason):
        rig.remote(command)
    assert rig.saved is before


def test_a_latecomer_joins_during_just_pop_and_has_cars_when_the_box_follows_again(boot):
    rig = boot().start().arrange(MID_GAME)
    rig.remote(JustPop())
    rig.menu("Join", "yellow", "Little driver")
    assert rig.voice.clips == "joins-yellow line-up turn-red"
    rig.restart()
    assert rig.voice.clips == "joins-yellow line-up turn-red"
    rig.pop(*"3" * (3 * STEPS_KEPT_BESIDE // 2 + 1))
    assert rig.frame.game.turn == "yellow"
    rig.remote(FixBoard(number_cars({"yellow": [6, -1, -1, -1]})))
    assert (rig.cars("yellow"), rig.state["turn"], rig.match.drivers) == (
        [-1, -1, -1, 6],
        "yellow",
        {"yellow": "little"},
    )


def test_undo_leads_back_into_just_pop_and_takes_the_join_out_of_both_games(boot):
    rig = boot().start()
    rig.remote(JustPop())
    rig.arrange("join yellow").remote(FixBoard(number_cars({"yellow": [6, -1, -1, -1]})))
    rig.undo()
    rig.undo()
    assert rig.voice.clips == "undone dropped-yellow turn-red"
    assert (rig.actions, rig.saved.just_pop.actions, rig.match.players) == ([], (), ("red", "green"))


def test_during_just_pop_a_player_who_left_may_come_back_but_one_who_finished_may_not(boot):
    rig = boot(players=FOUR, rules={"cars": "1"}).start().arrange("fix blue 0 31")
    rig.remote(JustPop())
    rig.arrange("drop green")
    assert rig.frame.game.offers.free_seats == ("green",)
    with pytest.raises(Refused):
        rig.remote(Join("blue"))
    rig.remote(Join("green"))
    rig.remote(FixBoard(number_cars({"green": [5]})))
    assert (rig.state["dropped"], rig.cars("green")) == ([], [5])


def test_a_latecomer_gets_turns_with_just_a_die(boot):
    rig = boot().start()
    rig.remote(Start(rig.saved.answers._replace(game="die")))
    rig.menu("Join", "yellow")
    assert rig.voice.clips == "joins-yellow turn-red"
    rig.pop("3")
    assert rig.frame.game.turn == "yellow"
    rig.undo()
    rig.undo()
    assert rig.match.players == rig.saved.answers.players == ("red", "green")
