"""Whose wins a name stands for, and which names may stop a game from starting."""

import asyncio

import pytest

from engine.errors import BadSetup
from firmware.match.saved import Answers, Snapshot
from firmware.web import set_up
from firmware.web.history import History
from tests.web.home import played, started, store


def wins_of_red(folder, *set_ups):
    """Red wins one game with each set-up. Gives the wins and games of everybody who has won."""
    saved, matches = None, []
    for answers in set_ups:
        saved = played(started(saved=saved, **answers), "drop green")
        matches.append(saved.match)
    store(folder, saved, matches[:-1])
    overview = asyncio.run(History(folder).overview(Snapshot("", saved, True)))
    return [(player["wins"], player["games"]) for player in overview["wins"] if player["wins"]]


@pytest.mark.parametrize(
    "spellings",
    [
        ("José", "Jose\N{COMBINING ACUTE ACCENT}", "JOSÉ"),
        ("Mary Ann", "Mary  Ann", "Mary\N{NO-BREAK SPACE}Ann"),
        ("D'Arcy", "D\N{RIGHT SINGLE QUOTATION MARK}Arcy", "\N{FULLWIDTH LATIN CAPITAL LETTER D}'Arcy"),
    ],
)
def test_a_name_is_one_player_however_it_was_typed(tmp_path, spellings):
    assert wins_of_red(tmp_path, *({"names": {"red": name}} for name in spellings)) == [(3, 3)]


def test_a_robots_wins_are_not_a_persons_but_a_little_drivers_are(tmp_path):
    drivers = ({}, {"red": "little"}, {"red": "easy"})
    assert wins_of_red(tmp_path, *({"names": {"red": "Guest"}, "drivers": each} for each in drivers)) == [
        (2, 2),
        (1, 1),
    ]


def test_a_name_on_two_seats_has_played_one_game(tmp_path):
    assert wins_of_red(tmp_path, {"names": {"red": "Guest", "green": "Guest"}}) == [(1, 1)]


@pytest.mark.parametrize("name", ["x" * 17, "two\nlines"])
def test_a_name_that_is_invalid_is_refused_only_on_a_seat_that_is_taken(name):
    body = {"game": "trouble", "names": {"blue": name, "yellow": "Guest"}}
    assert set_up.answers(body | {"players": ["red", "green"]}, Answers()).names == {"yellow": "Guest"}
    with pytest.raises(BadSetup, match="a name"):
        set_up.answers(body | {"players": ["red", "blue"]}, Answers())


def test_the_form_offers_a_robots_name_only_to_another_robot():
    last = Answers(players=("red", "green"), names={"red": "Bolt"}, drivers={"red": "easy"})
    occupants = set_up.form(last)["seats"][0]["occupants"]
    assert [occupants[kind]["name"] for kind in ("person", "little", "hard")] == ["", "", "Bolt"]
