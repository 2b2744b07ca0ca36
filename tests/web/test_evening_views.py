"""What the page is told about latecomers, head starts, bedtime and unknown cards."""

import asyncio
import json
from random import Random

import pytest

from engine.editions import editions
from firmware.match.commands import Finish, Join, JustPop, LastRounds, Play, Pop
from firmware.match.perform import perform
from firmware.match.saved import Snapshot
from firmware.scene.game_state import game_state_of
from firmware.web import presenter, wire
from firmware.web.boards import drawing_of
from firmware.web.history import History
from firmware.web.verbs import read_command
from firmware.wording import in_language, languages
from tests.web.home import after, after_losses, played, started, store

MID_GAME = "place red -1 -1 0 20 green -1 -1 3 9"


def live_game(saved):
    return presenter.live_game(Snapshot("", saved, True), None)


def sentences(scene, part):
    return [line["words"] for line in scene[part]]


def test_a_head_start_is_told_as_one_and_not_as_a_fix():
    scene = live_game(started("trouble", head_starts={"green": 1}))["scene"]
    assert sentences(scene, "moves") == ["Green has a head start."]
    assert [(row["colour"], "begins" in row["words"]) for row in scene["lastMove"]] == [("green", True)]
    assert [player["headStart"] for player in scene["players"]] == [None, "Head start: 1 car"]


def test_each_race_begins_with_its_head_start_also_in_a_replay(tmp_path):
    saved = played(started("race-champions", race_head_starts={"green": 5}), "place red 41")
    saved = after(saved, Pop())
    assert sentences(live_game(saved)["scene"], "moves")[0] == "Green has a head start."
    present = started(saved=saved)
    store(tmp_path, present, [saved.match])
    past = asyncio.run(History(tmp_path).match(Snapshot("", present, True), 1))
    game_state = game_state_of(present._replace(match=past))
    told = sentences(presenter.scene(game_state, drawing_of(game_state), past, ()), "moves")
    assert [told[0], told[-1]] == ["Green has a head start."] * 2


def test_a_choice_that_was_open_during_a_join_is_still_told_and_shown():
    saved = after(played(started(), MID_GAME, "pop 2"), Join("blue", catch_up=True), Play("move 0"))
    scene = live_game(saved)["scene"]
    drive = "Red drives from the red Start to 2 spaces past the red Start."
    assert sentences(scene, "moves")[:2] == [drive, "Blue joins the game, near the last player."]
    assert sentences(scene, "lastMove")[-1] == drive


def test_a_join_at_the_start_leaves_the_last_move_showing():
    scene = live_game(after(played(started(), "pop 2"), Join("blue")))["scene"]
    assert [row["colour"] for row in scene["lastMove"]] == ["red", "blue"]


def test_the_standing_says_why_and_is_the_order_of_the_podium():
    saved = played(started(players="red green blue"), "place red -1 -1 0 2 green -1 -1 0 9 blue -1 -1 0 31")
    standing = live_game(saved)["menu"]["standing"]
    assert [(each["colour"], bool(each["why"])) for each in standing] == [
        ("blue", False),
        ("green", True),
        ("red", False),
    ]
    scene = live_game(after(saved, Finish()))["scene"]
    assert [each["colour"] for each in scene["podium"]] == ["blue", "green", "red"]
    assert scene["moves"][0]["colour"] == "blue"


def test_under_just_pop_the_last_rounds_run_out_and_ask_for_the_cars():
    saved, counts = after(started("race-champions"), JustPop(), LastRounds()), []
    while (view := live_game(saved))["offers"]:
        counts.append(view["scene"]["countdown"]["count"])
        saved = after(saved, Pop())
    assert counts == [3, 3, 2, 2, 1, 1]
    assert "say where the cars stand" in view["scene"]["news"]
    assert (view["menu"]["standing"], view["canFollowAgain"]) == ([], True)


@pytest.mark.parametrize(
    ("head_starts", "label"),
    [({}, "Rematch with a head start (Green: "), ({"red": 1}, "Rematch with less of a head start (Red: ")],
)
def test_a_run_of_losses_brings_a_second_rematch(head_starts, label):
    plain, fairer = live_game(after_losses(head_starts=head_starts))["offers"]
    assert (plain["label"], fairer["verb"]) == ("Rematch", "rematch")
    assert fairer["label"].startswith(label)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("face", range(1, 7))
def test_the_short_answers_about_a_card_are_the_groups_that_do_the_same(language, face):
    with in_language(language):
        offers = live_game(played(started("race-champions"), f"pop {face}"))["offers"]
    limits = [f"limit{limit}" for limit in range(1, 7)]
    stop, go = ("mater", *limits[: face - 1]), ("oil", *limits[face - 1 :])
    assert [offer["signs"] for offer in offers if "signs" in offer] == ([stop, go] if face > 1 else [go])
    assert len({offer["label"] for offer in offers}) == len(offers)


def requests_on_offer(view, chance):
    """A body for each control that the page would enable. Playing on is the likeliest."""
    menu = view["menu"]
    bodies = [{key: offer[key] for key in ("verb", "action", "head_start") if key in offer} for offer in view["offers"]]
    bodies = [chance.choice(bodies)] * 12 if bodies else []
    allowed = [
        (view["canUndo"], {"verb": "undo"}),
        (view["canJustPop"], {"verb": "just-pop"}),
        (view["canFollowAgain"], {"verb": chance.choice(["fix", "finish"]), "follow": True}),
        (menu["canCallLastRounds"], {"verb": "last-rounds"}),
        (menu["canPlayOn"], {"verb": "last-rounds", "on": False}),
        (menu["canFinish"] and not view["canFollowAgain"], {"verb": "finish"}),
        (menu["canStartAgain"] and chance.random() < 0.2, {"verb": "rematch", "new_track": menu["hasTrack"]}),
    ]
    for verb in ("join", "swap"):
        seat = chance.choice(menu[verb]["choices"])
        body = {"verb": verb, "colour": seat["value"], "driver": chance.choice(seat["drivers"]["choices"])["value"]}
        if verb == "join":
            body["catch_up"] = chance.choice(seat["places"]["choices"])["value"]
        allowed.append((seat["value"], body | {"name": f"Guest {chance.randrange(10**9)}"}))
    return bodies + [body for is_allowed, body in allowed if is_allowed]


@pytest.mark.sweep
@pytest.mark.parametrize("game", editions())
def test_whatever_the_page_offers_is_taken_and_then_shown_in_any_language(game):
    chance, verbs = Random(1), set()
    sent = Snapshot("", started(game, head_starts={"green": 1}, race_head_starts={"green": 5}), True)
    received = wire.unpack_snapshot(json.loads(wire.encode(wire.pack_snapshot(sent, None))), None)
    for _ in range(400):
        with in_language(chance.choice(list(languages()))):
            view = presenter.live_game(received, None)
            assert view == presenter.live_game(sent, None)
        body = chance.choice(requests_on_offer(view, chance))
        verbs.add(body["verb"])
        command = wire.unpack_command(json.loads(wire.encode(wire.pack_command(read_command(body, received), "", 1))))
        before, sent = sent, Snapshot("", perform(sent.saved, command, chance.choice, chance), True)
        received = wire.unpack_snapshot(json.loads(wire.encode(wire.pack_snapshot(sent, before))), received)
    assert verbs >= ({"join", "undo"} if game == "die" else {"join", "swap", "last-rounds", "finish", "rematch"})
