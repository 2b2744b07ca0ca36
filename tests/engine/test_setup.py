"""Who may play, in what order, and under which rules."""

import pytest

from engine import BadSetup, new_game
from engine.catalogue import GAMES
from tests.engine.games import fresh, parsed


@pytest.mark.parametrize(
    ("name", "seats"),
    [
        ("cars-trouble", ("red", "yellow", "green", "blue")),
        ("race-champions", ("red", "yellow", "green", "blue")),
        ("trouble", ("red", "green", "yellow", "blue")),
    ],
)
def test_each_game_has_its_own_colour_order(name, seats):
    assert fresh(name, "red blue green yellow").game.players == seats


def test_the_first_named_starts_and_the_rest_follow_by_seat():
    scene = fresh("cars-trouble", "green yellow red blue")
    turns = [scene.turn] + [scene.play("pop 1").turn for _ in range(4)]
    assert turns == ["green", "blue", "red", "yellow", "green"]


def test_the_family_can_match_the_order_on_their_board():
    scene = fresh("trouble", "red green blue", "seats=red,blue,yellow,green")
    assert [scene.play("pop 1").turn for _ in range(3)] == ["blue", "green", "red"]


def test_two_players_may_sit_opposite_or_side_by_side():
    assert fresh("cars-trouble", "red green").game.space("green", 0) == 14
    assert fresh("cars-trouble", "red yellow").game.space("yellow", 0) == 7


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    ("players", "reason"),
    [
        ("", "two to four"),
        ("red", "two to four"),
        ("red red", "named twice"),
        ("red yellow green blue red", "named twice"),
        ("red gren", "did you mean green"),
    ],
)
def test_players_who_cannot_play_are_refused(name, players, reason):
    with pytest.raises(BadSetup, match=reason):
        new_game(name, players.split())


@pytest.mark.parametrize(
    ("name", "rule", "reason"),
    [
        ("ludo", "", "unknown game"),
        ("trouble", "die=1,2,3,4,5,6", "unknown rule"),
        ("trouble", "cars=0", "from 1 to 4"),
        ("trouble", "cars=5", "from 1 to 4"),
        ("trouble", "side=1", "from 2 to 16"),
        ("trouble", "side=17", "from 2 to 16"),
        ("trouble", "three_tries=yes", "off or on"),
        ("trouble", "seats=red,green", "once each"),
        ("trouble", "seats=red,red,green,blue", "once each"),
        ("cars-trouble", "die=1,2,3,4,5,6", "at least one flag"),
        ("cars-trouble", "die=flag,flag,flag,flag,flag,flag", "one number"),
        ("cars-trouble", "die=flag,1,2,3,4", "six faces"),
        ("cars-trouble", "die=flag,1,2,3,4,7", "1 to 6"),
        ("race-champions", "cars=2", "unknown rule"),
    ],
)
def test_a_rule_that_cannot_be_played_is_refused(name, rule, reason):
    with pytest.raises(BadSetup, match=reason):
        new_game(name, ["red", "green"], parsed(rule))
