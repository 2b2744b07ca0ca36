"""What the server tells the page, and what crosses the link."""

import asyncio
import json
from contextlib import suppress
from itertools import combinations
from math import dist
from random import Random

import pytest

from engine.deck import OUR_DECK
from firmware.match.commands import ChooseForDriver, JustPop, Play, Pop, Start, Stop, Undo
from firmware.match.perform import perform
from firmware.match.preferences import Preferences
from firmware.match.refusals import Refused
from firmware.match.saved import Activity, Saved, Snapshot
from firmware.scene.game_state import game_state_of
from firmware.web import presenter, wire
from firmware.web.boards import drawing_of
from firmware.web.history import History
from firmware.web.set_up import unfinished_game
from tests.rig import Rig, settings
from tests.web.home import played, played_on, started, store

FOUR = "red yellow green blue"
GAMES = [
    ("cars-trouble", {"flag_entry": "ask", "cars": "2"}),
    ("trouble", {"side": "3", "cars": "3"}),
    ("race-champions", {"extra_roll": "ask", "detour_sign": "on"}),
]


def live_game(saved, before=None):
    return presenter.live_game(Snapshot("b", saved, True), before and Snapshot("a", before, True))


def up_to(saved, count):
    return saved._replace(match=saved.match._replace(steps=saved.match.steps[:count]))


@pytest.mark.parametrize(("game", "rules"), [*GAMES[:2], pytest.param(*GAMES[2], marks=pytest.mark.sweep)])
def test_every_position_of_a_game_offers_just_what_the_engine_allows(game, rules):
    whole = played_on(started(game, "red yellow blue", rules=rules), 7)
    for count in range(len(whole.match.steps)):
        saved = up_to(whole, count)
        view = json.loads(json.dumps(live_game(saved, up_to(whole, max(count - 1, 0)))))
        offered = [offer["action"] for offer in view["offers"] if offer["verb"] == "play"]
        assert sorted(set(offered) - {"sign ?", "go"}) == sorted(saved.match.position.options)
        cars = {(car["colour"], car["at"]) for car in view["scene"]["cars"]}
        assert {(offer["car"]["colour"], offer["car"]["at"]) for offer in view["offers"] if "car" in offer} <= cars
        spots = [
            tuple(target["spot"]) for offer in view["offers"] for target in offer.get("car", {}).get("targets", ())
        ]
        assert len(spots) == len(set(spots))
        assert len({offer["label"] for offer in view["offers"]}) == len(view["offers"])
    assert live_game(whole)["scene"]["headline"] == f"{whole.match.winner.title()} wins!"


@pytest.mark.parametrize("side", ["2", "7", "10", "16"])
def test_places_lie_on_the_board_and_apart(side):
    layout = drawing_of(game_state_of(started("trouble", FOUR, rules={"side": side}))).layout()
    for first, second in combinations(layout["spaces"], 2):
        assert dist(first["spot"], second["spot"]) >= (first["size"] + second["size"]) / 2
    assert all(40 <= number <= 960 for space in layout["spaces"] for number in space["spot"])


def test_the_board_turns_with_the_panels_map():
    game_state = game_state_of(started())
    assert [drawing_of(game_state, turns).spot("red", 0) for turns in (0, 1)] == [(76, 76), (924, 76)]


def test_undo_drives_a_car_back_and_a_new_game_moves_none():
    before = started()
    after = played(before, "pop 3")
    board = drawing_of(game_state_of(before))
    [way] = [car["way"] for car in live_game(before, after)["scene"]["cars"] if "way" in car]
    assert way == [board.spot("red", at) for at in (3, 2, 1, 0)]
    assert not any("way" in car for car in live_game(started(saved=after), after)["scene"]["cars"])


def test_the_move_list_tells_each_pop_and_fix():
    saved = played(started(names={"red": "Guest"}), "fix green 0 17", "pop 3", "pop flag", "drop green")
    assert [line["words"] for line in live_game(saved)["scene"]["moves"]] == [
        "Green leaves the game. Guest wins the game.",
        "Green comes out to the green Start. Guest comes out to the red Start. Green pops again.",
        "Guest drives from the red Start to 3 spaces past the red Start. Green is bumped back.",
        "Green is put right, from the green Start to 3 spaces past the red Start.",
    ]


def test_a_robots_choice_is_left_to_the_robot():
    saved = played(started(drivers={"red": "hard"}), "fix red -1 9", "pop 2")
    assert [offer["verb"] for offer in live_game(saved)["offers"]] == ["drive"]


def test_the_link_sends_only_new_steps_and_loses_nothing():
    long = played_on(started("race-champions", track=OUR_DECK), 3, lambda match: len(match.steps) == 30)
    sent = received = None
    sizes = []
    for saved in (long._replace(match=None), long, played(long, "pop 1"), up_to(long, 20), started(saved=long)):
        snapshot = Snapshot("stamp", saved, True)
        message = json.loads(wire.encode(wire.pack_snapshot(snapshot, sent)))
        sent, received = snapshot, wire.unpack_snapshot(message, received)
        assert presenter.live_game(received, None) == presenter.live_game(sent, None)
        sizes.append(len(message["steps"]))
    assert sizes == [0, 30, 1, 0, 0]


def test_the_box_takes_no_other_command_from_the_server():
    with pytest.raises(ValueError, match="may not ask for 'SetPreference'"):
        wire.unpack_command({"command": "SetPreference", "fields": {"sound": "off"}})


def test_wins_follow_names_and_the_fair_die_follows_each_games_faces(tmp_path):
    first = played(started(names={"red": "guest"}, rules={"die": "flag,flag,1,2,3,4"}), *["pop 1"] * 6, "drop green")
    second = played(started("trouble", saved=first, names={"green": "Guest"}), *["pop 2"] * 12, "drop red")
    present = played(started("trouble", saved=second), *["pop 5"] * 6)
    store(tmp_path, present, [first.match, second.match])
    overview = asyncio.run(History(tmp_path).overview(Snapshot("", present, True)))
    assert [game["result"] for game in overview["games"]] == ["Being played", "Guest won", "guest won"]
    wins = [(player["name"], player["wins"], player["games"]) for player in overview["wins"]]
    assert wins == [("Guest", 2, 2), ("Red", 0, 1), ("Green", 0, 1)]
    faces = {face["face"]: (face["count"], face["fair"]) for face in overview["faces"]}
    assert faces == {"1": (6, 4), "2": (12, 4), "3": (0, 4), "4": (0, 4), "5": (6, 3), "6": (0, 3), "flag": (0, 2)}


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "rules"), GAMES)
def test_the_box_carries_out_whatever_the_page_offers_amid_fixes_and_undos(tmp_path, game, rules):
    rig = Rig(tmp_path, settings(game, "red yellow blue", rules=rules, drivers={"blue": "easy"})).start()
    chance, kinds = Random(1), set()
    for _ in range(250):
        while rig.busy:  # a robot is popping
            rig.settle()
        view = presenter.live_game(rig.snapshots[-1], None)
        named = {
            "pop": Pop(),
            "drive": ChooseForDriver(),
            "stop": Stop(),
            "rematch": Start(rig.saved.answers),
        }
        offered = [Play(offer["action"]) if "action" in offer else named[offer["verb"]] for offer in view["offers"]] * 4
        offered += [Undo()] * view["canUndo"]
        if view["fixes"] and chance.random() < 0.2:
            car = chance.choice(view["scene"]["cars"])
            place = chance.choice(presenter.layout(rig.snapshots[-1])["places"][car["colour"]])
            with suppress(Refused):
                rig.arrange(f"fix {car['colour']} {car['at']} {place['at']}")
            continue
        if view["fixes"]:
            offered.append(Play(f"turn {chance.choice(view['fixes']['turn'])}"))
        command = chance.choice(offered)
        kinds.add(type(command))
        rig.remote(command)
        rig.settle()
        assert rig.snapshots[-1].stamp != view["stamp"]
    rig.close()
    assert kinds >= {Pop, Play, Undo}


def test_numbered_cars_keep_their_numbers_in_the_choices_on_the_board_and_in_the_move_list():
    saved = played(started(numbered_cars=True), "fix red -1 9", "fix green 0 17", "pop 3")
    view = live_game(saved._replace(preferences=Preferences(hints=True)))
    assert [(offer["number"], offer["label"], "hint" in offer) for offer in view["offers"]] == [
        (2, "Car 2: From 2 spaces past the yellow Start to 2 spaces before the green Start", False),
        (1, "Car 1: From the red Start to 3 spaces past the red Start, bumping Green", True),
    ]
    scene = live_game(played(saved, "move 0"))["scene"]
    assert {car["number"]: car["at"] for car in scene["cars"] if car["colour"] == "red"} == {1: 3, 2: 9, 3: -1, 4: -1}
    assert scene["moves"][0]["words"] == (
        "Red's car 1 drives from the red Start to 3 spaces past the red Start. Green's car 1 is bumped back."
    )


def test_a_little_driver_is_a_person_on_the_page():
    [red, _] = live_game(started(drivers={"red": "little"}))["scene"]["players"]
    assert (red["name"], red["about"]) == ("Red", "little driver, 0 of 4 in the lane")


def test_a_game_that_is_only_just_popped_is_in_progress_from_its_first_pop():
    saved = perform(started(), JustPop(), None, None)
    popped = perform(saved, Pop(), Random(0).choice, None)
    assert [unfinished_game(each) for each in (saved, popped)] == [None, 1]


def test_a_game_that_is_over_or_has_not_begun_is_not_unfinished():
    games = Saved(), started(), played(started(), "pop 1"), played(started(), "pop 1", "drop green")
    assert [unfinished_game(each) for each in games] == [None, None, 1, None]


def test_the_box_says_how_long_the_page_ignores_a_second_tap():
    snapshot = Snapshot("", started(), True, Activity(quiet_seconds=0.7))
    assert presenter.activity(snapshot)["quietSeconds"] == 0.7
