"""The minutes that set-up shows, against games played afresh."""

import pytest

from engine.duration import SECONDS_A_POP, minutes
from engine.simulation import seated
from tests.tools.lengths import mean_pops


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "players", "cars", "side"), [("cars-trouble", 4, 4, 7), ("trouble", 3, 3, 10), ("trouble", 2, 4, 4)]
)
def test_the_minutes_are_within_a_fifth_of_fresh_games(name, players, cars, side):
    played = mean_pops(name, players, cars, side, games=60, seed=2) * SECONDS_A_POP / 60
    assert minutes(seated(name, players, {"cars": str(cars), "side": str(side)})) == pytest.approx(played, rel=0.2)
