"""Just a die offers only what it can do, and leaves the players of the real games alone."""

import pytest

from firmware.match.commands import Start
from tests.playing.setting_up import answer, open_more

FAMILY = {
    "players": ("green", "blue", "red"),
    "drivers": {"blue": "little", "green": "hard"},
    "names": {"red": "Guest", "blue": "Tiny", "green": "Bolt"},
}


def seated(rig):
    return {"players": rig.match.game.players, "drivers": rig.match.drivers, "names": rig.match.names}


def offered(rig):
    return [choice.value for choice in rig.scene.choices]


def start_a_game(rig, *answers):
    number = rig.match.number
    rig.menu("New game", True, *answers)
    rig.play_until(lambda: rig.match.number > number, limit=20)


@pytest.fixture
def rig(boot):
    rig = boot().start()
    rig.remote(Start(rig.saved.answers._replace(**FAMILY)))
    return rig


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("turns", [("No turns",), (), ("Two players", (("yellow", "blue"), ()))])
def test_the_next_real_game_offers_the_earlier_players(rig, turns, restart):
    start_a_game(rig, "die", "1,2,3", *turns)
    die_players = rig.match.game.players
    assert (bool(die_players), rig.match.drivers, "green" in rig.match.names) == ("No turns" not in turns, {}, False)
    rig.pop("2")
    if restart:
        rig.restart()
    start_a_game(rig)
    assert (rig.match.game.name, rig.match.game.players) == ("die", die_players)
    start_a_game(rig, "cars-trouble")
    assert seated(rig) == FAMILY


def test_two_who_sat_opposite_before_the_die_do_so_on_another_board(boot):
    rig = boot(drivers={"green": "easy"}).start()
    start_a_game(rig, "die", "1,2,3", "No turns")
    start_a_game(rig, "trouble")
    assert (rig.match.game.players, rig.match.drivers) == (("red", "yellow"), {"yellow": "easy"})


def test_a_robot_put_in_the_settings_meanwhile_plays_in_the_next_real_game(rig):
    start_a_game(rig, "die", "1,2,3", "No turns")
    rig.restart(rig.settings._replace(drivers={"red": "easy"}))
    start_a_game(rig, "cars-trouble")
    assert seated(rig) == {"players": FAMILY["players"], "drivers": {"red": "easy"}, "names": {"blue": "Tiny"}}


def test_a_box_that_began_with_the_die_offers_its_players_for_the_first_real_game(boot):
    rig = boot("die", "blue red").start()
    start_a_game(rig, "cars-trouble")
    assert rig.match.game.players == ("blue", "red")


def test_only_people_are_seated(rig):
    rig.menu("New game", True, "die", "1,2")
    assert offered(rig) == [(FAMILY["players"], ()), ((), ()), 2, 3, (rig.match.game.seats, ())]


def test_three_players_are_asked_for_their_order(rig):
    start_a_game(rig, "die", "1,2", (FAMILY["players"], ()), "red,blue,green,yellow")
    assert rig.match.game.players == ("green", "red", "blue")


@pytest.mark.parametrize(
    ("die", "faces"), [("1,2,3,4,5,6", ["none", "6"]), ("flag,1,2,3,4,5", ["flag", "none"]), ("1,2,3", None)]
)
def test_only_a_face_of_the_chosen_die_can_pop_again(boot, die, faces):
    rig = boot("die", rules={"die": "flag,1,2,3,4,5", "again_on": "flag"})
    rig.pop()
    rig.take(die)
    open_more(rig)
    assert ("house-rules" in offered(rig)) == bool(faces)
    if faces:
        answer(rig, "house-rules", "again_on")
        assert offered(rig) == faces
    assert rig.start().match.game.again_on == (faces[0] if faces else "none")
