"""The minutes that set-up shows, against games played afresh."""

from random import Random

import pytest

from engine.duration import SECONDS_A_POP, expected_pops
from firmware.match.fairness import for_the_players
from firmware.match.game_length import in_round_figures, length_of
from firmware.match.head_starts import with_head_starts
from firmware.match.saved import Answers
from firmware.wording import text
from tests.tools.lengths import UNSEEN_SEED, SetUp, edition_set_up, every_edition, random_set_up


def seconds_in(label):
    figure, unit = text(label).split()
    return float(figure) * (1 if unit == "seconds" else 60)


def shown_over_played(edition, players, cars, driver, games):
    set_up = edition_set_up(edition, players, cars, driver)
    answers = Answers(edition, set_up.game.players, set_up.drivers, rules={edition: set_up.game.rules})
    return seconds_in(length_of(answers, None)) / (set_up.mean_pops(games, UNSEEN_SEED) * SECONDS_A_POP)


@pytest.mark.parametrize(
    ("edition", "players", "cars", "games"),
    [("trouble-warp", 4, 3, 40), ("trouble-warp", 2, 1, 150), ("maedn", 3, 2, 30), ("race-champions", 2, None, 40)],
)
def test_the_length_shown_is_within_15_percent(edition, players, cars, games):
    assert shown_over_played(edition, players, cars, "little", games) == pytest.approx(1, abs=0.15)


@pytest.mark.sweep
@pytest.mark.parametrize(("edition", "players", "cars"), list(every_edition()))
def test_so_is_that_of_every_edition(edition, players, cars):
    games = 600 if cars == 1 else 100  # a short game varies most
    assert shown_over_played(edition, players, cars, "little", games) == pytest.approx(1, abs=0.15)


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["cars-trouble", "trouble", "race-champions"])
def test_most_other_laps_dice_house_rules_robots_and_head_starts_are_allowed_for(game):
    chance = Random(UNSEEN_SEED)
    set_ups = [random_set_up(game, chance) for _ in range(30)]
    errors = [abs(expected_pops(*set_up) / set_up.mean_pops(100, UNSEEN_SEED) - 1) for set_up in set_ups]
    assert sum(error <= 0.15 for error in errors) >= 24


@pytest.mark.sweep
@pytest.mark.parametrize("edition", ["cars-trouble", "trouble", "maedn", "mens-erger-je-niet"])
@pytest.mark.parametrize("cars", [2, 3, 4])
def test_so_is_the_head_start_that_the_box_suggests_against_a_robot(edition, cars):
    game = edition_set_up(edition, 2, cars, "little").game
    person, robot = game.players
    answers = Answers(edition, game.players, {robot: "normal"}, rules={edition: game.rules})
    head_starts = for_the_players(answers)
    played = SetUp(game, {person: "little", robot: "normal"}, head_starts).mean_pops(200, UNSEEN_SEED)
    shown = seconds_in(length_of(with_head_starts(answers, head_starts), None))
    assert shown / (played * SECONDS_A_POP) == pytest.approx(1, abs=0.15)


def test_rounding_alone_is_never_out_by_more_than_a_ninth():
    assert all(seconds_in(in_round_figures(exact)) == pytest.approx(exact, rel=0.112) for exact in range(45, 20_000))


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [
        (1, "10 seconds"),
        (62, "1 minute"),
        (94, "90 seconds"),
        (118, "2 minutes"),
        (150, "2.5 minutes"),
        (170, "3 minutes"),
        (390.1, "7 minutes"),
        (2600, "45 minutes"),
    ],
)
def test_a_short_game_is_given_in_finer_steps(seconds, shown):
    assert text(in_round_figures(seconds)) == shown


def test_a_die_alone_has_no_length():
    assert length_of(Answers("die"), None) is None
