"""The head start that the box suggests, against games that its table was not made from."""

import pytest

from engine.editions import editions
from firmware.match.fairness import suggestion
from firmware.match.saved import Answers, Saved
from tests.sweeps import first_is_quick
from tests.tools.fair_starts import share

LAP_BOARDS = [name for name, edition in editions().items() if "cars" in edition.every_rule({})]
UNSEEN_SEED = 2


def suggested(board, cars, drivers):
    answers = Answers(board, rules={board: {"cars": str(cars)} if board in LAP_BOARDS else {}})
    seats = answers.to_game().seats
    players = seats[::2] if len(drivers) == 2 else seats[: len(drivers)]
    levels = {colour: level for colour, level in zip(players, drivers, strict=True) if level}
    return [suggestion(Saved(), answers._replace(players=players, drivers=levels)).get(each, 0) for each in players]


@pytest.mark.parametrize("board", first_is_quick(LAP_BOARDS))
@pytest.mark.parametrize("cars", first_is_quick([4, 3, 2, 1]))
def test_a_child_who_chooses_at_random_wins_about_half_against_the_normal_robot(board, cars):
    size, _ = suggested(board, cars, (None, "normal"))
    games = 200 if (board, cars) == ("cars-trouble", 4) else 800
    assert 0.4 <= share(board, cars, ("random", "normal"), size, games, UNSEEN_SEED) <= 0.6


@pytest.mark.parametrize(
    ("board", "drivers", "sizes"),
    [
        ("cars-trouble", (None, None), [0, 0]),
        ("cars-trouble", ("little", "little"), [0, 0]),
        ("cars-trouble", ("easy", "hard"), [0, 0]),
        ("cars-trouble", ("little", None, "little"), [0.5, 0, 0.5]),
        ("cars-trouble", (None, "easy", "normal", "little"), [1, 0, 0, 0.5]),
        ("race-champions", (None, "hard"), [0, 0]),
    ],
)
def test_only_a_person_with_a_stronger_rival_is_offered_one(board, drivers, sizes):
    assert suggested(board, 4, drivers) == sizes
