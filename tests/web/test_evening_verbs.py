"""Joining, swapping, bedtime and head starts through `/api/act`."""

import pytest

from firmware.match import fairness
from firmware.match.commands import JustPop, LastRounds
from tests.web.client import until
from tests.web.home import after, after_losses, played, started

START = {"game": "trouble", "players": ["red", "green"]}
MID_GAME = ("place red -1 -1 0 20 green -1 -1 3 9",)


@pytest.fixture
def load(home, client):
    def load_and_wait(saved):
        """Until the server has heard of it too."""
        home.load(saved)
        until(lambda: client.stamp() == home.stamp)

    return load_and_wait


def state(client):
    return client.request("/api/state").json


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ({"verb": "join"}, 400, "colour must be"),
        ({"verb": "join", "colour": "pink"}, 400, "pink"),
        ({"verb": "join", "colour": "red"}, 409, "playing already"),
        ({"verb": "join", "colour": "blue", "driver": "genius"}, 400, "genius"),
        ({"verb": "join", "colour": "blue", "driver": None}, 400, "driver must be"),
        ({"verb": "join", "colour": "blue", "catch_up": "yes"}, 400, "catch_up must be true or false"),
        ({"verb": "join", "colour": "blue", "name": 7}, 400, "name must be"),
        ({"verb": "join", "colour": "blue", "name": "x" * 17}, 409, "16 characters"),
        ({"verb": "swap", "colour": "red"}, 400, "driver must be"),
        ({"verb": "swap", "colour": ["red"], "driver": "easy"}, 400, "colour must be"),
        ({"verb": "swap", "colour": "red", "driver": "nobody"}, 400, "nobody"),
        ({"verb": "swap", "colour": "blue", "driver": "easy"}, 409, "not in the race"),
        ({"verb": "swap", "colour": "red", "driver": "person"}, 409, "already"),
        ({"verb": "last-rounds", "on": 1}, 400, "on must be true or false"),
        ({"verb": "last-rounds", "on": False}, 409, "have not been called"),
        ({"verb": "finish", "follow": True, "cars": []}, 400, "cars must give"),
        ({"verb": "finish", "game_number": 0}, 409, "moved on"),
        ({"verb": "finish", "game_number": "1"}, 409, "moved on"),
        ({"verb": "rematch", "new_track": "yes"}, 400, "new_track must be true or false"),
        ({"verb": "rematch", "head_start": {"red": 4}}, 400, "cannot have a head start of 4"),
        ({"verb": "start", **START, "head_start": [1]}, 400, "must give each colour a number"),
        ({"verb": "start", **START, "head_start": {"red": True}}, 400, "must give each colour a number"),
        ({"verb": "start", **START, "head_start": {"red": -1}}, 400, "cannot have a head start"),
        ({"verb": "start", **START, "head_start": {"red": 1.5}}, 400, "cannot have a head start"),
        ({"verb": "start", **START, "head_start": {"red": float("inf")}}, 400, "cannot have a head start"),
        ({"verb": "start", **START, "head_start": {"pink": 1}}, 400, "pink"),
        ({"verb": "start", **START, "head_start": {"blue": 1}}, 400, "not playing"),
        ({"verb": "start", **START, "game": "die", "head_start": {"red": 1}}, 400, "no board"),
    ],
)
def test_a_wrong_request_says_why_and_changes_nothing(home, client, load, body, status, reason):
    load(played(started(), "pop 1"))
    before = home.saved
    response = client.act(**body)
    assert response.status == status
    assert reason in response.json["error"]
    assert home.saved == before


@pytest.mark.parametrize("verb", ["join", "swap", "last-rounds", "finish"])
def test_a_game_that_is_over_takes_none_of_them(client, load, verb):
    load(played(started(), "pop 1", "finish"))
    response = client.act(verb, colour="blue", driver="person")
    assert (response.status, response.json["error"]) == (409, "the game is over")


def test_a_latecomer_joins_near_the_last_player_and_one_undo_takes_it_all_back(home, client, load):
    load(played(started(), *MID_GAME))
    before = state(client)
    assert client.act("join", colour="blue", driver="little", name="Guest", catch_up=True).status == 200
    assert (home.match.names, home.match.drivers) == ({"blue": "Guest"}, {"blue": "little"})
    assert max(home.match.pieces.places("blue")) > 0
    assert client.act("undo").status == 200
    assert (state(client), home.match.names, home.match.drivers) == (before, {}, {})


def test_the_records_actions_join_and_finish_can_be_played(client, load):
    load(played(started(), *MID_GAME))
    assert [client.act("play", action=action).status for action in ("join blue", "finish")] == [200, 200]
    assert state(client)["finished"] == ["red", "green", "blue"]
    [game, *_] = client.request("/api/games").json["games"]
    assert game["result"] == "Red won, ahead when time was up"
    assert {each["colour"]: each["note"] for each in game["players"]} == {"red": "", "green": "", "blue": "joined late"}


def test_a_name_goes_away_with_its_person_and_comes_back(home, client, load):
    load(started(names={"green": "Guest"}))
    assert client.act("swap", colour="green", driver="hard").status == 200
    assert (home.match.names, home.match.drivers) == ({}, {"green": "hard"})
    assert client.act("swap", colour="green", driver="person").status == 200
    assert (home.match.names, home.match.drivers, home.actions) == ({"green": "Guest"}, {}, [])


def test_the_last_rounds_are_called_once_and_can_be_called_off(home, client, load):
    load(started())
    assert [client.act("last-rounds", game_number=home.match.number).status for _ in range(2)] == [200, 409]
    assert client.act("last-rounds", on=False).status == 200
    assert home.match.last_rounds_from is None


def test_under_just_pop_finish_needs_the_cars_and_undo_returns_to_the_die(client, load):
    load(after(played(started(), *MID_GAME), JustPop(), LastRounds()))
    assert client.act("finish").json == {"error": "first say where the cars stand"}
    page = client.live()
    car = next(car["id"] for car in page.next("game")["scene"]["cars"] if (car["colour"], car["at"]) == ("green", 9))
    page.close()
    assert client.act("finish", follow=True, cars={car: 31}).status == 200
    assert state(client)["finished"] == ["green", "red"]
    assert client.act("undo").status == 200
    assert state(client)["game"] == "die"


def test_just_a_die_takes_a_latecomer_but_no_robot_and_has_no_winner(home, client, load):
    load(started("die"))
    assert client.act("join", colour="blue", driver="easy").status == 409
    assert client.act("join", colour="blue").status == 200
    assert set(home.match.players) == {"red", "green", "blue"}
    for verb in ("last-rounds", "finish"):
        assert client.act(verb).json == {"error": "a die has no winner"}


def test_a_rematch_keeps_the_head_starts_and_a_start_has_only_those_that_it_names(home, client):
    assert client.act("start", **START, head_start={"red": 2.0}).status == 200
    assert client.act("finish").status == 200
    assert client.act("rematch", head_start={"green": 1}).status == 200
    assert (home.match.head_starts, state(client)["turn"]) == ({"red": 2, "green": 1}, "green")
    assert client.act("start", **START).status == 200
    assert (home.match.head_starts, home.actions) == ({}, [])


@pytest.mark.parametrize(("new_track", "first_sign"), [(False, "mater"), (True, "?")])
def test_a_rematch_forgets_the_track_only_if_asked(home, client, load, new_track, first_sign):
    load(played(started("race-champions"), "pop 1"))
    assert client.act("play", action="sign mater").status == 200
    assert client.act("rematch", new_track=new_track).status == 200
    assert home.match.pieces.signs[0] == first_sign


def suggested(client, **form):
    advice = client.request("/api/advice", {"game": "cars-trouble", "players": ["red", "green"], **form})
    return {each["colour"]: float(each["value"]) for each in advice.json["headStarts"]}


def test_set_up_suggests_what_the_box_would_for_those_players(home, client, load):
    load(started(drivers={"green": "normal"}))
    assert suggested(client, drivers={"green": "normal"}) == fairness.suggestion(home.saved, home.saved.answers) != {}


def test_a_head_start_for_a_run_of_losses_goes_by_name_and_does_not_grow_once_taken(home, client, load):
    names = {"red": "Guest", "green": "Visitor"}
    load(after_losses(names=names))
    offer = fairness.suggestion(home.saved, home.saved.answers)
    assert list(offer) == ["green"]
    assert suggested(client, names=names) == suggested(client, names=names, head_start=offer) == offer
    assert suggested(client, names={"green": "Newcomer"}) == {}


def test_the_boards_picture_follows_the_form(client):
    rules = {"side": "5", "seats": "red,blue,yellow,green"}
    usual, changed = (client.request("/api/board-picture", START | {"rules": each}).json for each in ({}, rules))
    assert len(usual["layout"]["spaces"]) - len(changed["layout"]["spaces"]) == 4 * 2
    assert usual["faces"] == list("123456")
    assert client.request("/api/board-picture", START | {"rules": {"side": "0"}}).status == 400
