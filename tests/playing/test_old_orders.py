"""Kimble and Trouble with Warp have their own colour orders, also on a box that remembers classic Trouble's for them.

Commit b01e66f wrote the sample, with POP at each colour order: a whole game with Warp, and then six pops of Kimble.
"""

import shutil
from pathlib import Path

import pytest

from firmware.match.old_orders import forget_old_orders
from firmware.match.saved import Answers, Saved
from firmware.settings.model import Settings, TableSettings
from firmware.storage.reader import past_games, read_saved
from firmware.web import set_up
from tests.playing.setting_up import board_differs
from tests.rig import Rig

SAMPLE = Path(__file__).parents[1] / "released/kimble-b01e66f"
OLD = "red,green,yellow,blue"
RIGHT = {"kimble": "red,blue,yellow,green", "trouble-warp": "red,green,blue,yellow"}
AS_SAVED = Settings(table=TableSettings("instant", 3))


@pytest.fixture
def upgrade(tmp_path):
    """Boots today's box on the sample."""
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    rigs = []

    def boot(settings=AS_SAVED):
        rigs.append(Rig(tmp_path, settings))
        return rigs[-1]

    yield boot
    for rig in rigs:
        rig.close()


def play_to(rig, screen):
    rig.play_until(lambda: rig.screen == screen)


def rematch(rig):
    """Plays to the podium, restarts, and takes the rematch. Returns the next game's colour order."""
    play_to(rig, "podium")
    rig.restart()
    number = rig.match.number
    rig.pop()
    if rig.screen == "head-start-offer":
        rig.pop()
    assert rig.match.number == number + 1
    return rig.match.game.rules["seats"]


@pytest.mark.parametrize(
    ("edition", "next_colour"), [("kimble", "blue"), ("trouble-warp", "green"), ("frustration", "green")]
)
def test_pop_alone_on_a_new_box_bumps_as_the_real_board_does(boot, edition, next_colour):
    rig = boot(edition, "red yellow green blue").start()
    assert rig.match.game.rules["seats"] == RIGHT.get(edition, OLD)
    rig.arrange("fix red -1 5", f"fix {next_colour} -1 0").pop("2")
    assert rig.cars(next_colour) == [-1] * 4


def test_the_game_in_play_and_past_games_keep_their_order(upgrade):
    rig = upgrade()
    assert (rig.screen, len(rig.actions), rig.match.game.rules["seats"]) == ("resume", 6, OLD)
    assert [game.record.game.rules["seats"] for game in past_games(rig.folder)] == [OLD]


def test_pop_alone_is_asked_once_more_and_gets_the_right_order(upgrade):
    rig = upgrade()
    play_to(rig, "podium")
    rig.restart()
    rig.pop()
    rig.pop()
    assert (rig.screen, ",".join(rig.view.seats)) == ("board-check", RIGHT["kimble"])
    rig.play_until(lambda: rig.match.number == 3)
    assert (rig.match.game.rules["seats"], rig.match.game.rules["cars"]) == (RIGHT["kimble"], "1")
    assert rematch(rig) == RIGHT["kimble"]


def test_a_family_that_chooses_the_old_order_again_keeps_it(upgrade):
    rig = upgrade()
    play_to(rig, "board-check")
    board_differs(rig, "seats")
    rig.take(OLD)
    rig.play_until(lambda: rig.match.number == 3)
    assert rematch(rig) == OLD


def test_an_edition_that_was_not_played_last_is_corrected_too(upgrade):
    rig = upgrade()
    play_to(rig, "game")
    rig.take("trouble-warp")
    assert (rig.screen, ",".join(rig.view.seats)) == ("board-check", RIGHT["trouble-warp"])


def test_the_pages_form_offers_the_right_orders():
    games = set_up.form(read_saved(SAMPLE).answers)["games"]
    offered = {game["name"]: rule["value"] for game in games for rule in game["rules"] if rule["name"] == "seats"}
    assert RIGHT.items() <= offered.items()


def test_a_change_of_the_settings_does_not_bring_the_old_order_back(upgrade):
    rig = upgrade(AS_SAVED._replace(rules={"kimble": {"three_tries": "on"}}))
    assert rig.saved.answers.every_rule()["seats"] == RIGHT["kimble"]


@pytest.mark.parametrize(
    ("edition", "order", "lines"),
    [("kimble", OLD, {"seats": OLD}), ("kimble", "red,yellow,green,blue", {}), ("trouble", OLD, {})],
)
def test_an_order_that_was_no_wrong_default_is_left_alone(edition, order, lines):
    answers = Answers(edition, rules={edition: {"seats": order}})
    saved = Saved(answers=answers, from_settings={"rules": {edition: lines}}, answers_played=True)
    assert forget_old_orders(saved) == saved


def test_a_rematch_of_another_game_is_still_offered():
    saved = Saved(answers=Answers("cars-trouble", rules={"kimble": {"seats": OLD}}), answers_played=True)
    assert forget_old_orders(saved) == saved._replace(answers=Answers("cars-trouble", rules={"kimble": {}}))
