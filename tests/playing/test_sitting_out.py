"""A named robot sits a game out, by the buttons and by the settings."""

import pytest

from firmware.match.commands import Start

THREE = ("red", "green", "blue")


@pytest.fixture
def rig(boot):
    """Blue, the robot Bolt, has been left out on the box."""
    rig = boot().start()
    rig.remote(Start(rig.saved.answers._replace(players=THREE, names={"blue": "Bolt"}, drivers={"blue": "easy"})))
    new_game(rig, 2, (("red", "green"), ()))
    assert (rig.match.game.players, rig.match.names, rig.match.drivers) == (("red", "green"), {}, {})
    return rig


def new_game(rig, *answers_about_players):
    rig.menu("New game", True)
    rig.play_until(lambda: rig.screen == "players")
    for answer in answers_about_players:
        rig.take(answer)
    rig.play_until(lambda: rig.screen == "line-up")


@pytest.mark.parametrize(("kind", "names"), [("hard", {"blue": "Bolt"}), ("person", {})])
def test_the_name_waits_for_the_next_robot_on_that_seat(rig, kind, names):
    rig.restart()
    sitters = {"red": "person", "yellow": "nobody", "green": "person", "blue": kind}
    new_game(rig, "each-seat", *(sitters[seat] for seat in rig.match.game.seats))
    assert (set(rig.match.game.players), rig.match.names) == (set(THREE), names)


@pytest.mark.parametrize(("drivers", "names"), [({"blue": "hard"}, {"blue": "Bolt"}), ({}, {})])
def test_a_seat_that_the_settings_fill_has_a_robot_only_if_they_say_so(rig, drivers, names):
    rig.restart(rig.settings._replace(game=rig.settings.game._replace(players=THREE), drivers=drivers))
    new_game(rig)
    assert (set(rig.match.game.players), rig.match.names, rig.match.drivers) == (set(THREE), names, drivers)
