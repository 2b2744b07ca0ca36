"""The place near the last player that a latecomer is offered."""

from random import Random

import pytest

from engine.catalogue import new_game
from engine.editions import editions
from firmware.match.catching_up import near_the_last, place_cars
from firmware.match.history import Match


def arranged(game, *actions):
    match = Match(1, new_game(game, ["red", "green"], {}), {}, {})
    for action in actions:
        match = match.play(action)
    return match


@pytest.mark.parametrize(
    ("game", "action", "places"),
    [
        ("cars-trouble", "place red -1 -1 4 9 green -1 -1 20 31", (8, 4, -1, -1)),
        ("cars-trouble", "place red -1 -1 4 9 green -1 0 1 31", (6, 4, -1, -1)),  # green stands on 7 and 8
        ("cars-trouble", "place red -1 -1 30 31 green -1 5 30 31", (31, 27, -1, -1)),
        ("cars-trouble", "place red -1 -1 -1 1 green -1 -1 -1 9", ()),
        ("cars-trouble", "place red -1 -1 -1 -1 green -1 -1 -1 9", ()),
        ("trouble", "place red -1 6 28 30 green 3 29 30 31", (30, 28, 5, -1)),
        ("race-champions", "place red 30 green 12", (11,)),
        ("race-champions", "place red 30 green 1", ()),
    ],
)
def test_it_follows_the_last_player_s_cars(game, action, places):
    assert near_the_last(arranged(game, action), "yellow") == places


@pytest.mark.parametrize("name", [name for name in editions() if name != "die"])
def test_it_is_always_legal_and_just_behind_the_last_player(name):
    chance, edition, offered = Random(name), editions()[name], 0
    game = new_game(edition.game, ["red", "green", "blue"], edition.every_rule({}))
    match = Match(1, game, {}, {})
    while not match.over and len(match.steps) < 400:
        if places := near_the_last(match, "yellow"):
            after = place_cars(match.play("join yellow"), "yellow", places).position
            racing = game.racing(match.position)
            assert game.progress(after, "yellow") < min(game.progress(after, colour) for colour in racing)
            assert (after.turn, after.options) == (match.position.turn, match.position.options)
            offered += 1
        match = match.play(chance.choice(match.position.options or [f"pop {face}" for face in game.faces]))
    assert offered > 50
